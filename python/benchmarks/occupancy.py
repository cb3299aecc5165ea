"""Occupancy on simulated polls: cell forecasts beside pandas, and the whole area."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np

from benchmarks.harness import Result, Usage, timed_command, timed_run
from benchmarks.in_turns import timed_in_turns
from benchmarks.occupancy_peer import CELL_MODELS
from cutline.project import WAREHOUSE_FILE
from cutline.simulate.occupancy import simulate

ROUTES = 40
DATES = 90
MEMORY_LIMIT = "2GB"

# Each side is a new process that reads the same files and saves its forecasts.
_CELLS = """
import sys
from pathlib import Path
from cutline.garbage import collect_rarely
collect_rarely()
from cutline.warehouse.build import run_build
run_build(*map(Path, sys.argv[1:]), select=["int_occupancy__cells_forecast"])
"""
_PEER = """
import sys
from pathlib import Path
from benchmarks.occupancy_peer import cell_forecasts, read
cell_forecasts(*read(Path(sys.argv[1]))).to_parquet(Path(sys.argv[2]) / "cells.parquet")
"""


def run(scale: float) -> Iterator[Result]:
    routes = max(1, round(ROUTES * scale))
    with TemporaryDirectory() as folder:
        work = Path(folder)
        # The first run compiles the kernels and parses the project.
        _simulate(work / "warm", 1, 3)
        timed_run(work / "warm", work / "warm-out")
        n_polls = _simulate(work / "all", routes, DATES)
        size = f"{n_polls:,} polls, {DATES} dates"
        yield _cells(work, size)

        _simulate(work / "few", routes, DATES // 10)
        (seconds, whole), (few_seconds, _) = timed_in_turns(
            partial(_whole, work, "all"), partial(_whole, work, "few"), rounds=2
        )
        yield Result(
            f"Whole occupancy build, {size}",
            seconds,
            peak_gb=whole.peak_gb,
            note=f"{seconds / few_seconds:.1f} times the time of a tenth of the dates",
        )
        held = _whole(work, "all", memory_limit=MEMORY_LIMIT)
        yield Result(
            f"The same under memory_limit: {MEMORY_LIMIT}", held.seconds, peak_gb=held.peak_gb
        )


def _simulate(directory: Path, routes: int, dates: int) -> int:
    return simulate(
        directory, routes=routes, dates=dates, stops=44, headway_s=600, file_format="parquet"
    ).n_polls


def _emptied(out: Path) -> Path:
    rmtree(out, ignore_errors=True)
    out.mkdir()
    return out


def _whole(work: Path, name: str, **settings: Any) -> Usage:
    return timed_run(work / name, _emptied(work / "out"), **settings)


def _python(script: str, polls: Path, out: Path) -> Usage:
    return timed_command([sys.executable, "-c", script, str(polls), str(_emptied(out))])


def _cells(work: Path, size: str) -> Result:
    (seconds, ours), (peer_seconds, peer) = timed_in_turns(
        partial(_python, _CELLS, work / "all", work / "cells"),
        partial(_python, _PEER, work / "all", work / "peer"),
    )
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
            [str(work / "peer" / "cells.parquet")],
        ).df()
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)
    return Result(
        f"Polls to walk-forward cell forecasts, {size}",
        seconds,
        "pandas",
        peer_seconds,
        peak_gb=ours.peak_gb,
        note=f"from start-up to saved forecasts; pandas peaks at {peer.peak_gb:.1f} GB",
    )
