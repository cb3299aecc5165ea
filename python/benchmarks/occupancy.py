"""Occupancy on simulated polls: cell forecasts beside pandas, and the whole area."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np

from benchmarks.harness import Result, Usage, timed_command, timed_run
from benchmarks.occupancy_peer import CELL_MODELS
from cutline.project import WAREHOUSE_FILE
from cutline.simulate.occupancy import simulate

ROUTES = 40
DATES = 90

# Each script takes its input and its output, and notes the time from polls at hand to its end.
_CELLS = """
import sys, time
from pathlib import Path
from cutline.garbage import collect_rarely
collect_rarely()
from cutline.warehouse.build import run_build
starts = []
run_build(
    *map(Path, sys.argv[1:]),
    select=["+int_occupancy__cells_forecast"],
    progress=lambda step, done, total: done and starts.append(time.perf_counter()),
)
Path(sys.argv[2] + ".seconds").write_text(str(time.perf_counter() - starts[0]))
"""
_PEER = """
import sys, time
from pathlib import Path
from benchmarks.occupancy_peer import cell_forecasts, read
inputs = read(Path(sys.argv[1]))
start = time.perf_counter()
cell_forecasts(*inputs).to_parquet(sys.argv[2])
Path(sys.argv[2] + ".seconds").write_text(str(time.perf_counter() - start))
"""


def run(scale: float) -> Iterator[Result]:
    routes = max(1, round(ROUTES * scale))
    with TemporaryDirectory() as folder:
        work = Path(folder)
        # The first run compiles the kernels and parses the project.
        _simulate(work / "warm", 1, 3)
        timed_run(work / "warm", work / "warm-out")
        n_polls = _simulate(work / "all", routes, DATES)
        yield from _cells(work, f"{n_polls:,} polls, {DATES} dates")

        _simulate(work / "few", routes, DATES // 10)
        few, whole = (timed_run(work / name, work / f"{name}-out") for name in ("few", "all"))
        yield Result(
            f"Whole occupancy build, {n_polls:,} polls, {DATES} dates",
            whole.seconds,
            peak_gb=whole.peak_gb,
            note=f"{whole.seconds / few.seconds:.1f} times the time of a tenth of the dates",
        )


def _simulate(directory: Path, routes: int, dates: int) -> int:
    sizes = {"routes": routes, "dates": dates, "stops": 44, "headway_s": 600}
    return simulate(directory, **sizes, file_format="parquet").n_polls


def _python(script: str, *paths: Path) -> Usage:
    return timed_command([sys.executable, "-c", script, *map(str, paths)])


def _cells(work: Path, size: str) -> Iterator[Result]:
    ours = _python(_CELLS, work / "all", work / "cells")
    peer = _python(_PEER, work / "all", work / "peer.parquet")
    with duckdb.connect(work / "cells" / WAREHOUSE_FILE, read_only=True) as connection:
        columns = ", ".join(CELL_MODELS)
        found = connection.execute(
            f"""
            select {columns} from main_intermediate.int_occupancy__cells_forecast
            join main_intermediate.int_occupancy__dates_numbered using (service_date)
            join main_intermediate.int_occupancy__routes_numbered using (route_number)
            where not is_tomorrow order by route_id, band_number, stop_number, service_date
            """
        ).df()
        expected = connection.execute(
            f"select {columns} from read_parquet(?) order by route_id, band, stop_seq, date",
            [str(work / "peer.parquet")],
        ).df()
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)
    yield Result(
        f"Polls to walk-forward cell forecasts, {size}",
        ours.seconds,
        "pandas",
        peer.seconds,
        peak_gb=ours.peak_gb,
        note=f"start-up included on both sides; pandas peaks at {peer.peak_gb:.1f} GB",
    )
    seconds, peer_seconds = (
        float((work / f"{name}.seconds").read_text()) for name in ("cells", "peer.parquet")
    )
    yield Result("The same, without start-up and reading", seconds, "pandas", peer_seconds)
