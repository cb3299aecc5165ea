"""ROC AUC and average precision through `ranking_metrics`, beside rapidstats and scikit-learn.

The function counts in a kernel. The macro of that name is plain SQL, and is timed with a key.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import rapidstats.metrics
import sklearn.metrics

import cutline
from benchmarks.harness import Result
from benchmarks.in_turns import timed_in_turns
from benchmarks.macro_sql import render

N_ROWS = 10_000_000
QUERY = "select roc_auc, average_precision from ranking_metrics('events')"
KEYED_QUERY = """
with keyed as (select model, score, label as is_positive, 1 as weight from events)
select roc_auc, average_precision from ({{ cutline.ranking_columns('keyed', ['model']) }})
"""


def run(scale: float) -> Iterator[Result]:
    n_rows = int(N_ROWS * scale)
    rare = scored_events(n_rows, 0.01)
    yield from _beside_peers("1% positive", rare, ["rapidstats", "scikit-learn"])
    keyed = {**rare, "model": np.zeros(n_rows, np.int32)}
    yield from _beside_peers("1% positive, by key", keyed, ["rapidstats"], render(KEYED_QUERY))
    shapes = {
        "balanced classes": scored_events(n_rows, 0.5),
        "heavy ties": {**rare, "score": rare["score"].round(2)},
        "weighted": {**rare, "weight": np.random.default_rng(1).lognormal(size=n_rows)},
    }
    for shape, events in shapes.items():
        yield from _beside_peers(shape, events, ["rapidstats"])


def scored_events(n_rows: int, prevalence: float) -> dict[str, np.ndarray]:
    generator = np.random.default_rng(0)
    labels = generator.random(n_rows) < prevalence
    return {"label": labels, "score": generator.normal(2 * labels)}


def _beside_peers(
    shape: str, events: dict[str, np.ndarray], names: list[str], query: str = QUERY
) -> Iterator[Result]:
    with cutline.connect() as connection:
        connection.from_arrow(pa.table(events)).create("events")
        (seconds, [found]), *peers = timed_in_turns(
            lambda: connection.execute(query).fetchall(),
            *(partial(_peer, peer, events) for peer in names),
        )
    work = f"AUC and average precision, {len(events['score']):,} rows, {shape}"
    for peer, (peer_seconds, expected) in zip(names, peers, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-9, rtol=0)
        yield Result(work, seconds, peer, peer_seconds)


def _peer(peer: str, events: dict[str, np.ndarray]) -> list[float]:
    functions = {
        "rapidstats": (rapidstats.metrics.roc_auc, rapidstats.metrics.average_precision),
        "scikit-learn": (sklearn.metrics.roc_auc_score, sklearn.metrics.average_precision_score),
    }[peer]
    labels, scores, weights = events["label"], events["score"], events.get("weight")
    return [function(labels, scores, sample_weight=weights) for function in functions]
