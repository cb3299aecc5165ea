"""The whole classifier build on simulated mail, report included."""

from collections.abc import Callable, Iterator
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np

from benchmarks import classifier_peer as peer
from benchmarks.harness import Result, Usage, timed, timed_run
from benchmarks.in_turns import timed_in_turns
from cutline.project import WAREHOUSE_FILE
from cutline.simulate.classifier import simulate

ROWS = 10_000_000
REPLICATES, TIMED_REPLICATES = 1000, 4
SIZES: dict[str, Any] = {
    "n_models": 2,
    "n_accounts": 20_000,
    "prevalence": 0.01,
    "passed_label_share": 1,
    "file_format": "parquet",
}


def run(scale: float) -> Iterator[Result]:
    rows = int(ROWS * scale)
    with TemporaryDirectory() as name:
        folder = Path(name)
        # A small build first, so that compiling the kernels is not timed.
        simulated_build(folder, 20_000)()
        (seconds, usage), (point_seconds, (tables, groups)) = timed_in_turns(
            simulated_build(folder, rows),
            lambda: peer.point_tables(folder / "in" / "predictions.parquet", _capacity(rows // 2)),
            rounds=2,
        )
        sample_seconds, _ = timed(lambda: peer.interval_tables(groups, TIMED_REPLICATES))
        _check_agreement(folder / "out" / WAREHOUSE_FILE, tables)
    work, name = f"Classifier build, {rows:,} rows", "scikit-learn and pandas"
    yield Result(work, seconds, f"{name}, no intervals", point_seconds, usage.peak_gb)
    yield Result(
        work,
        seconds,
        f"{name}, with intervals",
        point_seconds + sample_seconds * REPLICATES / TIMED_REPLICATES,
        note=f"The peer's bootstrap is scaled from {TIMED_REPLICATES} of {REPLICATES:,} replicates",
    )


def simulated_build(
    folder: Path, rows: int, sizes: dict[str, Any] | None = None, **settings: Any
) -> Callable[[], Usage]:
    """Write the input, and give the call that builds it into an empty folder."""
    sizes = SIZES | (sizes or {})
    n_events = rows // sizes["n_models"]
    simulate(folder / "in", n_events=n_events, **sizes)
    settings["review_capacity"] = _capacity(n_events)

    def build() -> Usage:
        rmtree(folder / "out", ignore_errors=True)
        return timed_run(folder / "in", folder / "out", **settings)

    return build


def _capacity(n_events: int) -> int:
    """About 1% of a day's mail, so that the queue matters to the choice."""
    return max(n_events // 4000, 1)


def _check_agreement(warehouse: Path, tables: dict[str, Any]) -> None:
    with duckdb.connect(str(warehouse), read_only=True) as connection:
        metrics, policies, calibrators = (
            connection.sql(query).fetchall()
            for query in (
                "select model, split, segment, metric, estimate from classifier__metrics",
                """select model, review_threshold, block_threshold, cost
                from classifier__policies where split = 'validation' and is_chosen""",
                """select model, split, brier, log_loss, ece
                from classifier__calibrators where calibrator = 'isotonic'""",
            )
        )
    assert len(metrics) == len(tables["metrics"]) * len(peer.METRICS)
    for *key, metric, estimate in metrics:
        np.testing.assert_allclose(estimate, tables["metrics"][tuple(key)][metric], rtol=1e-7)
    for model, review, block, cost in policies:
        same = tables["policies"][model].set_index(["review", "block"]).loc[review, block]
        assert same["is_feasible"]
        np.testing.assert_allclose(cost, same["cost"])
    for model, split, *losses in calibrators:
        expected, _ = tables["calibration"][model]["isotonic", split]
        np.testing.assert_allclose(losses, expected, atol=1e-7)
