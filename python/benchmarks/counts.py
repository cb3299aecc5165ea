"""The stored functions `threshold_counts` and `confusion_at`, beside rapidstats."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import rapidstats.metrics

import cutline
from benchmarks.harness import Result
from benchmarks.in_turns import timed_in_turns
from benchmarks.ranking import scored_events

CUTOFF = 2
# rapidstats' names for the columns that `threshold_counts` returns.
COLUMNS: list[Any] = ["tp", "fp", "fn", "tn", "acc", "precision", "tpr", "fpr", "fbeta", "mcc"]


def run(scale: float) -> Iterator[Result]:
    for n_rows in (3000, int(10_000_000 * scale)):
        events = scored_events(n_rows, 0.01)
        yield _compare(f"confusion_at('events', {CUTOFF})", _peer_confusion, events)
        yield _compare("threshold_counts('events')", _peer_curve, events)


def _compare(call: str, peer: Callable[..., Any], events: dict[str, np.ndarray]) -> Result:
    with cutline.connect() as connection:
        connection.from_arrow(pa.table(events)).create("events")
        query = f"from {call} where isfinite(threshold)"
        (seconds, found), (peer_seconds, false_positives) = timed_in_turns(
            lambda: connection.sql(query).to_arrow_table(), partial(peer, events)
        )
    np.testing.assert_array_equal(np.sort(found["fp"]), np.sort(false_positives()))
    return Result(f"`{call}`, {len(events['score']):,} rows", seconds, "rapidstats", peer_seconds)


def _peer_confusion(events: dict[str, np.ndarray]) -> Callable[[], Any]:
    matrix = rapidstats.metrics.confusion_matrix(events["label"], events["score"] >= CUTOFF)
    return lambda: [matrix.fp]


def _peer_curve(events: dict[str, np.ndarray]) -> Callable[[], Any]:
    curve = rapidstats.metrics.confusion_matrix_at_thresholds(
        events["label"], events["score"], metrics=COLUMNS
    )
    return lambda: curve.filter(metric="fp")["value"]
