"""A Spark cluster of two executor processes on this machine, and what its event log says."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

MASTER = "local-cluster[2,1,3072]"

KERNELS = {
    "DTW": "int_verification__dtw_scores",
    "trial scoring": "int_verification__held_out_blocks",
    "bootstrap": "int_classifier__groups_resampled",
}


def cluster_environment(folder: Path, configuration: dict[str, str]) -> dict[str, str]:
    """Variables under which Spark keeps its event log and its workers' files in `folder`."""
    for name in ("conf", "events"):
        (folder / name).mkdir(parents=True)
    for name in ("bin", "jars", "python"):
        (folder / name).symlink_to(str(files("pyspark") / name))
    configuration = {
        "spark.executor.memory": "3g",
        "spark.sql.shuffle.partitions": "2",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": (folder / "events").as_uri(),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
        **configuration,
    }
    lines = [f"{name} {value}\n" for name, value in configuration.items()]
    (folder / "conf" / "spark-defaults.conf").write_text("".join(lines))
    return {"SPARK_HOME": str(folder), "SPARK_CONF_DIR": str(folder / "conf")}


@dataclass
class Work:
    """What it took to write one table.

    Attributes:
        seconds: The tasks' time, by executor.
        python_seconds: The same, for tasks that sent rows to a Python kernel.
        python_tasks: How many such tasks there were, by stage.
        bytes_to_driver: The most that one task sent to the driver.
        rows_in_one_window: The most rows that were gathered in one partition for a window.
    """

    seconds: Counter[str] = field(default_factory=Counter)
    python_seconds: Counter[str] = field(default_factory=Counter)
    python_tasks: Counter[int] = field(default_factory=Counter)
    bytes_to_driver: int = 0
    rows_in_one_window: int = 0


def work_by_table(folder: Path, start: float = 0, end: float = math.inf) -> dict[str, Work]:
    """The tasks that began between two times. Those that wrote no table are under no name."""
    [log] = (folder / "events").glob("[!.]*")
    work: dict[str, Work] = defaultdict(Work)
    table_of_query: dict[int, str] = {}
    table_of_stage: dict[int, str] = {}
    window_rows: dict[int, int] = {}
    with log.open() as lines:
        for event in map(json.loads, lines):
            if plan := event.get("sparkPlanInfo"):
                table_of_query.setdefault(event["executionId"], _written_table(plan))
                window_rows |= dict.fromkeys(_gathering_counters(plan, False), 0)
            elif event["Event"] == "SparkListenerJobStart":
                query = int(event["Properties"].get("spark.sql.execution.id", -1))
                table_of_stage |= dict.fromkeys(event["Stage IDs"], table_of_query.get(query, ""))
            elif "Task Metrics" in event and start <= _launched(event) < end:
                _add_task(work[table_of_stage[event["Stage ID"]]], event, window_rows)
    return dict(work)


def _launched(event: dict[str, Any]) -> float:
    return event["Task Info"]["Launch Time"] / 1000


def _add_task(work: Work, event: dict[str, Any], window_rows: dict[int, int]) -> None:
    executor, metrics = event["Task Info"]["Executor ID"], event["Task Metrics"]
    seconds = metrics["Executor Run Time"] / 1000
    work.seconds[executor] += seconds
    work.bytes_to_driver = max(work.bytes_to_driver, metrics["Result Size"])
    counters = event["Task Info"]["Accumulables"]
    if any(c["Name"] == "data sent to Python workers" and int(c["Update"]) for c in counters):
        work.python_seconds[executor] += seconds
        work.python_tasks[event["Stage ID"]] += 1
    for counter in counters:
        if counter["ID"] in window_rows:
            window_rows[counter["ID"]] += int(counter["Update"])
            work.rows_in_one_window = max(work.rows_in_one_window, window_rows[counter["ID"]])


def _written_table(plan: dict[str, Any]) -> str:
    written = re.match(r"Execute InsertInto\w+ \S*/(\w+),", plan["simpleString"])
    if written:
        return written[1]
    return _written_table(plan["children"][0]) if plan["nodeName"] == "AdaptiveSparkPlan" else ""


def _gathering_counters(plan: dict[str, Any], feeds_window: bool) -> Iterator[int]:
    """The ids of the row counts of exchanges that bring a window's rows to one partition."""
    if plan["nodeName"] == "Exchange":
        if feeds_window and "SinglePartition" in plan["simpleString"]:
            counters = {metric["name"]: metric["accumulatorId"] for metric in plan["metrics"]}
            yield counters["shuffle records written"]
        feeds_window = False
    for child in plan["children"]:
        yield from _gathering_counters(child, feeds_window or plan["nodeName"] == "Window")
