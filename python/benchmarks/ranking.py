"""ROC AUC and average precision through `ranking_metrics`, beside rapidstats and scikit-learn."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import rapidstats.metrics
import sklearn.metrics

import cutline
from benchmarks.harness import Result, timed

N_ROWS = 10_000_000
QUERY = "select roc_auc, average_precision from ranking_metrics('events')"


def run(scale: float) -> Iterator[Result]:
    n_rows = int(N_ROWS * scale)
    rare = scored_events(n_rows, 0.01)
    yield from _beside_peers("1% positive", rare, {"rapidstats": 2, "scikit-learn": 8})
    shapes = {
        "balanced classes": scored_events(n_rows, 0.5),
        "heavy ties": {**rare, "score": rare["score"].round(2)},
        "weighted": {**rare, "weight": np.random.default_rng(1).lognormal(size=n_rows)},
    }
    for shape, events in shapes.items():
        yield from _beside_peers(shape, events, {"rapidstats": None})


def scored_events(n_rows: int, prevalence: float) -> dict[str, np.ndarray]:
    generator = np.random.default_rng(0)
    labels = generator.random(n_rows) < prevalence
    return {"label": labels, "score": generator.normal(2 * labels)}


def _beside_peers(
    shape: str, events: dict[str, np.ndarray], floors: dict[str, float | None]
) -> Iterator[Result]:
    with cutline.connect() as connection:
        connection.from_arrow(pa.table(events)).create("events")
        seconds, [found] = timed(lambda: connection.execute(QUERY).fetchall(), repeats=3)
    work = f"AUC and average precision, {len(events['score']):,} rows, {shape}"
    for peer, floor in floors.items():
        peer_seconds, expected = _timed_peer(peer, events)
        np.testing.assert_allclose(found, expected, atol=1e-9, rtol=0)
        yield Result(work, seconds, peer, peer_seconds, floor)


def _timed_peer(peer: str, events: dict[str, np.ndarray]) -> tuple[float, list[float]]:
    functions = {
        "rapidstats": (rapidstats.metrics.roc_auc, rapidstats.metrics.average_precision),
        "scikit-learn": (sklearn.metrics.roc_auc_score, sklearn.metrics.average_precision_score),
    }[peer]
    labels, scores, weights = events["label"], events["score"], events.get("weight")
    return timed(lambda: [f(labels, scores, sample_weight=weights) for f in functions], repeats=2)
