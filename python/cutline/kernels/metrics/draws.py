"""How often each cluster is drawn in each bootstrap replicate.

Replicates come in tiles of `LANES`. A tile is one flat array of counts, and the counts of a
cluster are the `LANES` entries from its slot's offset on, so kernels add them in vector lanes.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np
import pyarrow as pa

from cutline.kernels.compiling import compiled
from cutline.kernels.metrics.lanes import LANES, drawn_sums

MAX_EXACT_CLUSTERS = 10_000
# Above MAX_EXACT_CLUSTERS, a cluster's id picks one of this many Poisson streams. Clusters that
# share one move together, which alters a variance by about sqrt(2 / streams), or 0.6%: far less
# than the noise of 1,000 replicates. In return the draws of any number of clusters stay in cache.
POISSON_STREAMS = 1 << 16


@dataclass(frozen=True)
class Draws:
    """The draws of one set of clusters: a function of the seed and the ids alone."""

    seed: int
    replicates: int
    n_slots: int
    first_tile: int = 0

    @property
    def stride(self) -> int:
        """Distance between the offsets of two slots. Poisson streams overlap."""
        return 1 if self.n_slots == POISSON_STREAMS else LANES

    @property
    def tiles(self) -> range:
        return range(-(-self.replicates // LANES))

    def tile(self, index: int) -> np.ndarray:
        return _tile(self.seed, self.n_slots, self.first_tile + index)

    def part(self, part: int, n_parts: int) -> Self:
        """One of `n_parts` runs of whole tiles, which end to end are these draws."""
        first, last = (len(self.tiles) * each // n_parts for each in (part, part + 1))
        count = min(last * LANES, self.replicates) - first * LANES
        return replace(self, replicates=count, first_tile=first)

    def sums(self, slots: np.ndarray, columns: list[np.ndarray]) -> np.ndarray:
        """Each column's sum in each replicate, as (columns, replicates)."""
        used = np.flatnonzero(np.bincount(slots))
        totals = np.array([np.bincount(slots, column)[used] for column in columns])
        offsets = used * self.stride
        by_tile = [drawn_sums(totals, offsets, self.tile(index)) for index in self.tiles]
        return np.concatenate(by_tile, axis=1)[:, : self.replicates]


def draws_for(keys: np.ndarray, seed: int, replicates: int) -> tuple[Draws, np.ndarray]:
    """The draws for rows with these cluster keys, and each row's slot."""
    streams = (keys & np.uint64(POISSON_STREAMS - 1)).astype(np.intp)
    # Counting the streams in use spares a hash table of millions of distinct keys.
    if len(keys) <= MAX_EXACT_CLUSTERS or _count_distinct(streams) <= MAX_EXACT_CLUSTERS:
        encoded = pa.array(keys).dictionary_encode()
        if len(encoded.dictionary) <= MAX_EXACT_CLUSTERS:
            ranks = np.argsort(np.argsort(encoded.dictionary.to_numpy()))
            return Draws(seed, replicates, len(ranks)), ranks[encoded.indices.to_numpy()]
    return Draws(seed, replicates, POISSON_STREAMS), streams


def id_keys(ids: pa.Array, seed: int) -> pa.Array:
    """A seeded 64-bit hash of each id's bytes, and NULL for a NULL id."""
    _, offsets, text = ids.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(ids) + 1, 4 * ids.offset)
    keys = _hashed(np.frombuffer(text or b"", np.uint8), bounds, seed).view(np.int64)
    return pa.array(keys, mask=ids.is_null().to_numpy(zero_copy_only=False))


def unsigned(keys: pa.Array) -> np.ndarray:
    """Keys as `draws_for` takes them, with 0 for NULL."""
    return np.asarray(keys.fill_null(0)).view(np.uint64)


def numbered_keys(count: int, seed: int) -> np.ndarray:
    """Keys for clusters that have no id, to be dealt out in an order that their values fix."""
    return np.random.default_rng([seed, 0]).bit_generator.random_raw(count)


def _count_distinct(streams: np.ndarray) -> int:
    return int(np.count_nonzero(np.bincount(streams)))


@lru_cache(maxsize=64)
def _tile(seed: int, n_slots: int, index: int) -> np.ndarray:
    generator = np.random.default_rng([seed, n_slots, index])
    if n_slots == POISSON_STREAMS:
        return generator.poisson(1, n_slots + LANES).astype(np.uint8)
    return _multinomial(n_slots, int(generator.integers(1 << 62)))


@compiled()
def _mixed(state: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@compiled()
def _hashed(text: np.ndarray, bounds: np.ndarray, seed: int) -> np.ndarray:
    keys = np.empty(len(bounds) - 1, np.uint64)
    start = _mixed(np.uint64(seed + 1))
    for row in range(len(keys)):
        state = start
        for position in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            state = (state ^ np.uint64(text[position])) * np.uint64(0x9E3779B97F4A7C15)
        keys[row] = _mixed(state)
    return keys


@compiled()
def _multinomial(n_clusters: int, start: int) -> np.ndarray:
    counts = np.zeros(n_clusters * LANES, np.uint8)
    picks = np.empty(LANES, np.uint64)
    half = np.uint64(32)
    for draw in range(n_clusters):
        for lane in range(LANES):
            state = np.uint64(start + draw * LANES + lane) * np.uint64(0x9E3779B97F4A7C15)
            cluster = (_mixed(state) >> half) * np.uint64(n_clusters) >> half
            picks[lane] = cluster * np.uint64(LANES) + np.uint64(lane)
        for lane in range(LANES):
            counts[picks[lane]] += 1
    return counts
