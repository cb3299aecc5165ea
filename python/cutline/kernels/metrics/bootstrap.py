"""The cluster bootstrap: each metric's value in each replicate, and NaN where it has none."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from cutline.kernels.metrics.draws import Draws, draws_for, numbered_keys, unsigned
from cutline.kernels.metrics.lanes import LANES, knots, ranking_tile
from cutline.kernels.metrics.logistic import log_losses
from cutline.kernels.metrics.sorting import ascending, taken
from cutline.kernels.parallel import thread_map

RANKING_METRICS = ("roc_auc", "average_precision", "eer", "min_dcf")
PROBABILITY_METRICS = ("brier", "log_loss", "ece")

_EVENTS_WORTH_THREADS = 20_000


@dataclass(frozen=True)
class Sample:
    """Events by descending score, with their draws. A negative event has a negative weight."""

    scores: np.ndarray
    signed_weights: np.ndarray
    slots: np.ndarray
    draws: Draws


def sorted_sample(
    scores: np.ndarray,
    signed_weights: np.ndarray,
    cluster_keys: pa.Array,
    seed: int,
    replicates: int,
) -> Sample:
    order, scores = ascending(-scores)
    scores *= -1
    if cluster_keys.null_count:
        order = _ties_by_weight(order, scores, signed_weights)
    keys = taken(unsigned(cluster_keys), order)
    if cluster_keys.null_count:
        has_no_id = cluster_keys.is_null().to_numpy(zero_copy_only=False)[order]
        keys[has_no_id] = numbered_keys(cluster_keys.null_count, seed)
    draws, slots = draws_for(keys, seed, replicates)
    return Sample(scores, taken(signed_weights, order), slots, draws)


def ranking_replicates(sample: Sample, prior: float) -> np.ndarray:
    """`RANKING_METRICS`, as (4, replicates)."""
    weights, draws = sample.signed_weights, sample.draws
    class_totals = draws.sums(sample.slots, [np.maximum(weights, 0), np.maximum(-weights, 0)])
    starts, ends = knots(sample.scores, weights > 0)
    offsets = sample.slots * draws.stride

    def one_tile(index: int) -> np.ndarray:
        totals = class_totals[:, index * LANES : (index + 1) * LANES].copy()
        return ranking_tile(weights, offsets, starts, ends, draws.tile(index), totals, prior)

    is_large = len(weights) >= _EVENTS_WORTH_THREADS
    tiles = thread_map(one_tile, draws.tiles) if is_large else list(map(one_tile, draws.tiles))
    values = np.concatenate(tiles, axis=1)[:, : draws.replicates]
    return np.where(class_totals.all(axis=0), values.clip(0, 1), np.nan)


def probability_replicates(sample: Sample, bins: int) -> np.ndarray:
    """`PROBABILITY_METRICS`, as (3, replicates)."""
    scores, draws = sample.scores, sample.draws
    if scores[0] > 1 or scores[-1] < 0:
        return np.full((3, draws.replicates), np.nan)
    below_edge = np.searchsorted(scores[::-1], np.arange(1, bins) / bins)
    edges = np.unique(len(scores) - np.concatenate([[0], below_edge, [len(scores)]]))
    sums = np.zeros((4, draws.replicates))
    for start, end in pairwise(edges):
        is_positive = sample.signed_weights[start:end] > 0
        weights = np.abs(sample.signed_weights[start:end])
        errors = is_positive - scores[start:end]
        losses = log_losses(scores[start:end], is_positive)
        columns = [weights * errors**2, weights * losses, weights * errors, weights]
        sums += np.abs(draws.sums(sample.slots[start:end], columns))
    return _quotient(sums[:3], sums[3])


def weight_shares(sample: Sample, weights: np.ndarray) -> tuple[float, float]:
    """The part of the weights that one event makes up, and one cluster: 1 over Kish's number."""
    total = weights.sum()
    if not total or sample.draws.n_slots == 1:
        return np.nan, np.nan
    clusters = np.bincount(sample.slots, weights)
    of_event, of_cluster = (np.einsum("i,i", each, each) / total**2 for each in (weights, clusters))
    return of_event, of_cluster


def unit_shares(sample: Sample) -> tuple[np.ndarray, float]:
    """`weight_shares` in the class where they are larger: an event's for each ranking metric."""
    classes = [np.maximum(sample.signed_weights, 0), np.maximum(-sample.signed_weights, 0)]
    of_event, of_cluster = np.transpose([weight_shares(sample, weights) for weights in classes])
    shares = np.full(len(RANKING_METRICS), of_event.max())
    if not np.isnan(shares).any():
        # Precision sets a negative against the positives, which an undersampled one can outweigh.
        against_positives = of_event[1] * classes[1].sum() / classes[0].sum()
        shares[RANKING_METRICS.index("average_precision")] = max(of_event.max(), against_positives)
    return shares, float(of_cluster.max())


def top_precision(sample: Sample) -> float:
    """The precision at the highest score, were its lightest negative a positive.

    Where many events share that score, an unseen positive would share it too, and not outrank them.
    """
    top = sample.signed_weights[sample.scores == sample.scores[0]]
    negatives = -top[top < 0]
    if not len(negatives):
        return 1
    return float(1 - (negatives.sum() - negatives.min()) / np.abs(top).sum())


def rate_replicates(
    hits: np.ndarray, totals: np.ndarray, cluster_keys: pa.Array, seed: int, replicates: int
) -> np.ndarray:
    """Sum of hits over sum of totals."""
    draws, slots = draws_for(unsigned(cluster_keys), seed, replicates)
    return _quotient(*draws.sums(slots, [hits, totals]))


def _ties_by_weight(order: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Put tied events in order of label and weight, so that row order decides nothing."""
    is_new = scores[1:] != scores[:-1]
    if is_new.all():
        return order
    run = np.concatenate([[0], np.cumsum(is_new)])
    return order[np.argsort(run + weights[order] / (3 * np.abs(weights).max()))]


def _quotient(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return numerator / np.where(denominator > 0, denominator, np.nan)
