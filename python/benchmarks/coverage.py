"""How often a 95% interval holds the truth, in simulated studies: rates, then metrics."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from scipy.special import expit, ndtr, ndtri

import cutline
from benchmarks.harness import Result
from benchmarks.macro_sql import render
from cutline.settings import validated

RATE_STUDIES = 2000
N_ACCOUNTS = [15, 40, 200]
# The median number of events in an account, and the standard deviation of its logarithm.
SIZES = [(5, 0), (50, 0), (500, 0), (50, 1)]
CORRELATIONS = [0, 0.02, 0.2, 0.8]
RATES = [0.002, 0.01, 0.05, 0.3]

METRIC_STUDIES = 500
N_POSITIVES = [5, 10, 20, 50]
N_NEGATIVES = 1000
RANKING_METRICS = ["roc_auc", "average_precision", "eer", "min_dcf"]

PROBABILITY_METRICS = ["brier", "log_loss", "ece"]
# Clusters, and the events in each.
SHAPES = [(5, 200), (10, 100), (30, 30), (200, 1)]

RATE_COVERAGE = """
select avg(($truth between ci_lower and ci_upper)::int)
from ({{ cutline.rate_intervals(
    'studies', ['study'], 'n', 'copies', hit_weight='hit_weight', miss_weight='miss_weight'
) }})
"""
METRIC_COVERAGE = """
with resampled as (
    {{ cutline.resampled_metrics('studies', ['study'], metrics) }}
)
select
    avg(coalesce(truth between ci_lower and ci_upper, false)::int),
    avg(coalesce(truth between alone.ci_lower and alone.ci_upper, false)::int)
from ({{ cutline.replicate_intervals('resampled', ['study']) }})
join (select study, metric, cutline_percentile_interval(replicates, 0.95) as alone from resampled)
    using (study, metric)
join (select unnest($metrics) as metric, unnest($truths) as truth) using (metric)
group by metric
order by list_position($metrics, any_value(metric))
"""


@dataclass(frozen=True)
class World:
    """Unit normal scores. All but a `hidden` share of the positives are raised by `shift`."""

    shift: float
    hidden: float = 0
    account_size: int = 1
    negative_weight: float = 1
    ceiling: float = np.inf


WORLDS = {
    "a weak classifier": World(1),
    "a strong classifier": World(3),
    "classes nearly always separated": World(5.5),
    "one positive in ten like a negative": World(4, hidden=0.1),
    "accounts of five alike events": World(2, account_size=5),
    "one negative in twenty kept": World(3.5, negative_weight=20),
    "a sixth of the scores tied at the top": World(1.5, ceiling=1),
}


@dataclass(frozen=True)
class Forecaster:
    """Normal log-odds. The truth adds each cluster's `shock`, and the score adds `off`."""

    mean: float
    spread: float
    shock: float = 0
    off: float = 0

    def studies(self, generator: np.random.Generator, shape: tuple[int, int, int]) -> pa.Table:
        study, cluster, _ = np.indices(shape).reshape(3, -1)
        odds = generator.normal(self.mean, self.spread, len(study))
        shocks = generator.normal(0, self.shock, shape[:2])[study, cluster]
        columns = {
            "study": study,
            "score": expit(odds + self.off),
            "is_positive": generator.random(len(study)) < expit(odds + shocks),
            "weight": np.ones(len(study)),
            "cluster_id": cluster,
        }
        return pa.table(columns)

    def truths(self) -> list[float]:
        normal = ndtri((np.arange(2000) + 0.5) / 2000)
        odds = self.mean + self.spread * normal
        score, rate = (
            expit(odds + self.off),
            expit(odds[:, None] + self.shock * normal).mean(axis=1),
        )
        gaps = np.bincount((score * 10).astype(int), rate - score) / len(odds)
        return [
            np.mean(rate * (1 - score) ** 2 + (1 - rate) * score**2),
            -np.mean(rate * np.log(score) + (1 - rate) * np.log1p(-score)),
            np.abs(gaps).sum(),
        ]


FORECASTERS = {
    "calibrated, on a common event": Forecaster(-1, 1),
    "calibrated, on a rare event": Forecaster(-4.5, 1.5),
    "a rare event whose clusters differ": Forecaster(-4.5, 1.5, shock=1),
    "scores that run high": Forecaster(-2, 1.5, shock=0.7, off=1),
}


def run(scale: float) -> Iterator[Result]:
    generator = np.random.default_rng(0)
    with cutline.connect() as connection:
        yield from _rates(connection, generator, max(int(RATE_STUDIES * scale), 20))
        yield from _metrics(connection, generator, max(int(METRIC_STUDIES * scale), 5))


def _rates(
    connection: DuckDBPyConnection, generator: np.random.Generator, n_studies: int
) -> Iterator[Result]:
    query = render(RATE_COVERAGE)

    def lowest(work: str, settings: Iterator[tuple[str, float, pa.Table]]) -> Result:
        found = {}
        for name, truth, studies in settings:
            connection.register("studies", studies)
            [(found[name],)] = connection.execute(query, {"truth": truth}).fetchall()
        worst = min(found, key=found.__getitem__)
        return Result(
            f"Coverage of 95% rate intervals, {work}",
            note=f"Lowest of {len(found)} settings: {found[worst]:.1%}, with {worst}. "
            f"Median {np.median(list(found.values())):.1%}; {n_studies:,} studies each",
        )

    yield lowest("unweighted", _accounts(generator, n_studies, weight_spread=0))
    yield lowest("lognormal weights by account", _accounts(generator, n_studies, weight_spread=1))
    yield lowest("precision with undersampled negatives", _undersampled(generator, n_studies))


def _accounts(
    generator: np.random.Generator, n_studies: int, weight_spread: float
) -> Iterator[tuple[str, float, pa.Table]]:
    """Beta-binomial errors: at a low rate, a few accounts make nearly all of them."""
    for n_accounts, (size, spread), correlation, rate in product(
        N_ACCOUNTS, SIZES, CORRELATIONS, RATES
    ):
        count = n_studies * n_accounts
        events = np.maximum(size * generator.lognormal(0, spread, count), 1).round().astype(int)
        rates = np.full(count, rate)
        if correlation:
            concentration = 1 / correlation - 1
            rates = generator.beta(rate * concentration, (1 - rate) * concentration, count)
        weights = generator.lognormal(0, weight_spread, count)
        columns = {
            "study": np.arange(count) // n_accounts,
            "hits": generator.binomial(events, rates) * weights,
            "total": events * weights,
            "n": events,
            "copies": np.ones(count),
            "hit_weight": np.zeros(count),
            "miss_weight": np.zeros(count),
        }
        sizes = "unequal sizes" if spread else f"{size} events"
        name = f"{n_accounts} accounts of {sizes}, correlation {correlation}, rate {rate:.1%}"
        yield name, rate, pa.table(columns)


def _undersampled(
    generator: np.random.Generator, n_studies: int
) -> Iterator[tuple[str, float, pa.Table]]:
    for n_true, weight, precision in product([20, 200, 2000], [10, 100], [0.1, 0.5, 0.9, 0.99]):
        expected = [n_true, n_true * (1 / precision - 1) / weight]
        columns = {
            "study": np.arange(2 * n_studies) // 2,
            "hits": np.tile([1, 0], n_studies),
            "total": np.tile([1, weight], n_studies),
            "n": np.ones(2 * n_studies),
            "copies": generator.poisson(np.tile(expected, n_studies)),
            "hit_weight": np.ones(2 * n_studies),
            "miss_weight": np.full(2 * n_studies, weight),
        }
        name = f"{n_true} true positives, 1 negative in {weight}, precision {precision:.0%}"
        yield name, precision, pa.table(columns)


def _metrics(
    connection: DuckDBPyConnection, generator: np.random.Generator, n_studies: int
) -> Iterator[Result]:
    def lowest(name: str, metrics: list[str], found: list[np.ndarray]) -> Result:
        shares = ", ".join(
            f"{metric} {ours:.1%} ({alone:.1%})"
            for metric, (ours, alone) in zip(metrics, np.min(found, axis=0), strict=True)
        )
        return Result(
            f"Coverage of 95% intervals, {name}",
            note=f"Lowest of {len(found)} sizes (and of percentiles alone): {shares}; "
            f"{n_studies:,} studies each",
        )

    for name, world in WORLDS.items():
        found = [
            covered(
                connection,
                _scored(generator, world, n, n_studies),
                RANKING_METRICS,
                _truths(world, n),
            )
            for n in N_POSITIVES
        ]
        yield lowest(name, RANKING_METRICS, found)
    for name, forecaster in FORECASTERS.items():
        samples = (forecaster.studies(generator, (n_studies, *shape)) for shape in SHAPES)
        found = [
            covered(connection, each, PROBABILITY_METRICS, forecaster.truths()) for each in samples
        ]
        yield lowest(name, PROBABILITY_METRICS, found)


def covered(
    connection: DuckDBPyConnection, studies: pa.Table, metrics: list[str], truths: list[float]
) -> np.ndarray:
    """For each metric, the share of intervals that hold its truth, and of plain percentiles."""
    connection.register("studies", studies)
    query = render(f"{{% set metrics = {metrics} %}}{METRIC_COVERAGE}")
    return np.array(connection.execute(query, {"metrics": metrics, "truths": truths}).fetchall())


def _scored(
    generator: np.random.Generator, world: World, n_positives: int, n_studies: int
) -> pa.Table:
    """An account's level makes up half of the variance of its scores."""
    study, event = np.divmod(
        np.arange(n_studies * (n_positives + N_NEGATIVES)), n_positives + N_NEGATIVES
    )
    is_positive = event < n_positives
    levels = generator.normal(size=len(event) // world.account_size).repeat(world.account_size)
    noise = (levels + generator.normal(size=len(event))) / np.sqrt(2)
    is_raised = is_positive & (generator.random(len(event)) >= world.hidden)
    columns = {
        "study": study,
        "score": np.minimum(noise + world.shift * is_raised, world.ceiling),
        "is_positive": is_positive,
        "weight": np.where(is_positive, 1, world.negative_weight),
        "cluster_id": event // world.account_size,
    }
    return pa.table(columns)


def _truths(world: World, n_positives: int) -> list[float]:
    thresholds = np.linspace(min(world.ceiling, 14), -8, 40_001)
    fpr = ndtr(-thresholds)
    recall = (1 - world.hidden) * ndtr(world.shift - thresholds) + world.hidden * fpr
    precision = recall / (recall + fpr * N_NEGATIVES * world.negative_weight / n_positives)
    prior = validated({}).dcf_prior
    roc = np.append(0, fpr), np.append(0, recall)
    return [
        np.trapezoid(roc[1], roc[0]),
        recall[0] * precision[0] + np.trapezoid(precision, recall),
        np.maximum(fpr, 1 - recall).min(),
        min(np.min(1 - recall + fpr * (1 - prior) / prior), 1),
    ]
