"""On two executors: how the work is split, and how it grows with the input.

Each area is built from its inputs up to its heaviest step. Planning the queries takes as long at
any size, so the executors' own time is given as well.
"""

import os
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.harness import Result
from benchmarks.spark_cluster import KERNELS, MASTER, Work, cluster_environment, work_by_table
from cutline.errors import InputError
from cutline.simulate.classifier import simulate as simulate_mail
from cutline.simulate.occupancy import simulate as simulate_buses
from cutline.simulate.verification import simulate as simulate_clips
from cutline.spark.requirements import require_spark
from cutline.warehouse.build import build_areas
from cutline.warehouse.study import find_study

_SELECTION = [*KERNELS.values(), "occupancy__cells"]


def run(scale: float) -> Iterator[Result]:
    try:
        require_spark()
    except InputError as missing:
        yield Result("Spark", note=f"not run: {missing}")
        return
    from cutline.spark.session import spark_session

    with TemporaryDirectory() as name:
        folder = Path(name)
        environment = cluster_environment(folder, {})
        with patch.dict(os.environ, environment), spark_session(folder, MASTER) as session:
            # The larger build goes first and pays for the warm-up, which can only overstate growth.
            periods = [_build(session, folder / f"x{size}", size * scale) for size in (10, 1)]
        large, small = (work_by_table(folder, *period) for period in periods)
    large_seconds, small_seconds = (end - start for start, end in periods)
    yield Result("Spark, three areas", small_seconds, note=_summary(small))
    yield Result(
        "Spark, ten times the input",
        large_seconds,
        note=f"{_summary(large)}; {large_seconds / small_seconds:.1f}x the time, "
        f"{_task_seconds(large).total() / _task_seconds(small).total():.1f}x the tasks' time",
    )
    for kernel, table in KERNELS.items():
        seconds = large[table].python_seconds
        growth = seconds.total() / small[table].python_seconds.total()
        note = f"split {_split(seconds)}; {growth:.1f}x the smaller build's"
        yield Result(f"Spark, {kernel} tasks, ten times the input", seconds.total(), note=note)


def _build(session: Any, folder: Path, scale: float) -> tuple[float, float]:
    """When the build began and ended."""
    from cutline.spark.engine import SparkEngine

    (inputs := folder / "inputs").mkdir(parents=True)
    _simulate(inputs, scale)
    engine, schema = SparkEngine(session), folder.name
    engine.execute(f"create schema {schema}")
    start = time.time()
    build_areas(engine, schema, find_study(inputs, {}), _SELECTION)
    return start, time.time()


def _simulate(directory: Path, scale: float) -> None:
    """At scale 1: 100,000 predictions, about 120,000 polls, and 2,300 clips of 80 references."""
    simulate_mail(
        directory,
        n_events=round(50_000 * scale),
        n_accounts=round(1000 * scale),
        file_format="parquet",
    )
    simulate_buses(directory, routes=max(1, round(4 * scale)), file_format="parquet")
    simulate_clips(directory, form="features", non_speech=round(2000 * scale))


def _task_seconds(work: dict[str, Work]) -> Counter[str]:
    return sum((each.seconds for each in work.values()), Counter())


def _split(seconds: Counter[str]) -> str:
    return " / ".join(f"{each / seconds.total():.0%}" for _, each in seconds.most_common())


def _summary(work: dict[str, Work]) -> str:
    seconds = _task_seconds(work)
    to_driver = max(each.bytes_to_driver for each in work.values())
    in_window = max(each.rows_in_one_window for each in work.values())
    return (
        f"tasks {seconds.total():.0f} s, split {_split(seconds)}; at most {to_driver / 1e6:.1f} MB "
        f"from a task to the driver and {in_window:,} rows in an unpartitioned window"
    )
