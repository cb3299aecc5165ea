"""The Python functions behind macros/metrics.

Replicates travel as a blob of doubles, with NaN where a metric is undefined.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from cutline.kernels.metrics.percentiles import percentile_intervals
from cutline.kernels.parallel import thread_map
from cutline.kernels.udf import BIGINT, BLOB, BOOLEAN, DOUBLE, TEXT, arrow_udf, rows

_EVENTS = rows(score=DOUBLE, signed_weight=DOUBLE, cluster_key=BIGINT)
_CLUSTERS = rows(cluster_hits=DOUBLE, cluster_total=DOUBLE, cluster_key=BIGINT)
_REPLICATES = rows(
    metric=TEXT, replicates=BLOB, event_share=DOUBLE, cluster_share=DOUBLE, best_case=DOUBLE
)
_STEPS = rows(
    **dict.fromkeys(["threshold", "tp", "fp", "fn", "tn", "positives", "negatives"], DOUBLE)
)
_INTERVAL = pa.struct(
    dict.fromkeys(("ci_lower", "ci_upper", "mean", "variance"), DOUBLE) | {"n_undefined": BIGINT}
)
_Drawn = tuple[str, bytes, float, float, float | None]


@arrow_udf(args=[rows(score=DOUBLE, signed_weight=DOUBLE), BOOLEAN], returns=_STEPS)
def cutline_count_steps(blocks: pa.Array, every_score: pa.Array) -> pa.Array:
    """`every_score` is a constant."""
    from cutline.kernels.metrics.steps import count_steps

    events = [[_numbers(column) for column in block.values.flatten()] for block in blocks]
    return count_steps(events, any(every_score.to_pylist()))


@arrow_udf(args=[TEXT, BIGINT], returns=BIGINT)
def cutline_id_key(ids: pa.Array, seed: pa.Array) -> pa.Array:
    """Eight bytes for an id of any length, because a block cannot spill. `seed` is a constant."""
    from cutline.kernels.metrics.draws import id_keys

    return id_keys(ids, seed[0].as_py()) if len(ids) else pa.array([], BIGINT)


@arrow_udf(
    args=[_EVENTS, TEXT, BIGINT, BIGINT, DOUBLE, BIGINT, BIGINT, BIGINT], returns=_REPLICATES
)
def cutline_metric_replicates(blocks: pa.Array, *options: pa.Array) -> pa.Array:
    """Options: metric names joined by commas, seed, replicates, DCF prior, bins, part, parts."""
    from cutline.kernels.metrics import bootstrap

    def one_block(row: int) -> list[_Drawn]:
        names, seed, replicates, prior, bins, *part = (option[row].as_py() for option in options)
        wanted = set(names.split(","))
        (scores, signed_weights), cluster_keys = _columns(blocks[row])
        sample = bootstrap.sorted_sample(scores, signed_weights, cluster_keys, seed, replicates)
        sample = replace(sample, draws=sample.draws.part(*part))
        found: list[_Drawn] = []
        if wanted.intersection(bootstrap.RANKING_METRICS):
            values = bootstrap.ranking_replicates(sample, prior)
            of_event, of_cluster = bootstrap.unit_shares(sample)
            for name, each, share in zip(bootstrap.RANKING_METRICS, values, of_event, strict=True):
                best = bootstrap.top_precision(sample) if name == "average_precision" else None
                found.append((name, each.tobytes(), share, of_cluster, best))
        if wanted.intersection(bootstrap.PROBABILITY_METRICS):
            values = bootstrap.probability_replicates(sample, bins)
            shares = bootstrap.weight_shares(sample, np.abs(sample.signed_weights))
            for name, each in zip(bootstrap.PROBABILITY_METRICS, values, strict=True):
                found.append((name, each.tobytes(), *shares, None))
        return found

    return pa.array(thread_map(one_block, range(len(blocks))), _REPLICATES, from_pandas=True)


@arrow_udf(args=[_CLUSTERS, BIGINT, BIGINT], returns=BLOB)
def cutline_rate_replicates(blocks: pa.Array, seed: pa.Array, replicates: pa.Array) -> pa.Array:
    from cutline.kernels.metrics.bootstrap import rate_replicates

    def one_block(row: int) -> bytes:
        (hits, totals), cluster_keys = _columns(blocks[row])
        options = seed[row].as_py(), replicates[row].as_py()
        return rate_replicates(hits, totals, cluster_keys, *options).tobytes()

    return pa.array(thread_map(one_block, range(len(blocks))), BLOB)


@arrow_udf(args=[BLOB, DOUBLE], returns=_INTERVAL)
def cutline_percentile_interval(replicates: pa.Array, confidence: pa.Array) -> pa.Array:
    return _intervals(_matrix(replicates), confidence)


@arrow_udf(args=[BLOB, BLOB, DOUBLE], returns=_INTERVAL)
def cutline_difference_interval(
    replicates: pa.Array, baseline: pa.Array, confidence: pa.Array
) -> pa.Array:
    return _intervals(_matrix(replicates) - _matrix(baseline), confidence)


@arrow_udf(args=[DOUBLE, DOUBLE, DOUBLE], returns=DOUBLE)
def cutline_beta_quantile(a: pa.Array, b: pa.Array, share: pa.Array) -> pa.Array:
    from scipy.special import betaincinv

    return _nullable(betaincinv(_numbers(a), _numbers(b), _numbers(share)))


@arrow_udf(args=[DOUBLE, DOUBLE, DOUBLE], returns=DOUBLE)
def cutline_binomial_upper(rate: pa.Array, size: pa.Array, level: pa.Array) -> pa.Array:
    """Clopper and Pearson's one-sided limit, for a size that need not be whole."""
    from scipy.special import betaincinv

    def limit(share: np.ndarray, count: np.ndarray, chance: np.ndarray) -> np.ndarray:
        hits = share.clip(0, 1) * count
        return np.where(share > 1 - 1e-12, 1, betaincinv(hits + 1, count - hits, chance))

    return _once_for_each_run(limit, rate, size, level)


@arrow_udf(args=[DOUBLE, DOUBLE, DOUBLE], returns=DOUBLE)
def cutline_beta_cdf(a: pa.Array, b: pa.Array, x: pa.Array) -> pa.Array:
    from scipy.special import betainc

    return _nullable(betainc(_numbers(a), _numbers(b), _numbers(x)))


@arrow_udf(args=[DOUBLE, DOUBLE], returns=DOUBLE)
def cutline_t_quantile(degrees: pa.Array, share: pa.Array) -> pa.Array:
    from scipy.special import stdtrit

    return _once_for_each_run(stdtrit, degrees, share)


def _once_for_each_run(function: Callable[..., np.ndarray], *columns: pa.Array) -> pa.Array:
    """A quantile costs microseconds, and along a curve its arguments often repeat."""
    arguments = np.array([_numbers(column) for column in columns])
    is_new = np.ones(arguments.shape[1], bool)
    is_new[1:] = (arguments[:, 1:] != arguments[:, :-1]).any(axis=0)
    return _nullable(function(*arguments[:, is_new])[np.cumsum(is_new) - 1])


def _columns(block: pa.ListScalar) -> tuple[list[np.ndarray], pa.Array]:
    """A block's numbers, and its keys. Those stay in Arrow: with a NULL, NumPy rounds them."""
    *numbers, cluster_keys = block.values.flatten()
    return [_numbers(column) for column in numbers], cluster_keys


def _numbers(column: pa.Array) -> np.ndarray:
    return np.asarray(column.to_numpy(zero_copy_only=False))


def _nullable(values: np.ndarray) -> pa.Array:
    return pa.array(values, DOUBLE, from_pandas=True)


def _matrix(replicates: pa.Array) -> np.ndarray:
    """One row of replicates for each blob. A NULL blob gives a row of NaN."""
    blobs = replicates.to_pylist()
    width = max((len(blob) // 8 for blob in blobs if blob), default=1)
    missing = np.full(width, np.nan).tobytes()
    return np.frombuffer(b"".join(blob or missing for blob in blobs)).reshape(-1, width)


def _intervals(replicates: np.ndarray, confidence: pa.Array) -> pa.Array:
    lower, upper, n_undefined = percentile_intervals(replicates, _numbers(confidence))
    defined = np.ma.masked_invalid(replicates)
    moments = defined.mean(axis=1).filled(np.nan), defined.var(axis=1).filled(np.nan)
    columns = [*map(_nullable, (lower, upper, *moments)), pa.array(n_undefined, BIGINT)]
    return pa.StructArray.from_arrays(columns, fields=list(_INTERVAL))
