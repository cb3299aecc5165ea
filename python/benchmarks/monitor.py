"""False alarms and detection of `cutline check`, over simulated years of weekly checks.

Each year has a study and an export of its own. A week's alarm rests on no later week, so one check
of a whole year gives the answer of all 52. EVIDENTLY_PYTHON names a Python that has Evidently
0.7, which needs pandas 2.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

import cutline
from benchmarks.harness import Result
from benchmarks.monitor_years import SETTINGS, Change, World, week_of
from cutline.project import WAREHOUSE_FILE
from cutline.warehouse.build import build_areas, open_engine
from cutline.warehouse.check import find_check
from cutline.warehouse.exporting import export_warehouse

_YEARS, _PEER_YEARS = 40, 3
# What changes, and in how many weeks it must be caught. A change of load is judged with no labels.
_CHANGES: dict[str, tuple[dict[str, float], int]] = {
    "Recall falls from 85% to 70%: caught in six weeks": ({"recall": 0.7}, 6),
    "Scores double the load: caught in its first week": ({"load": 2}, 1),
    "Traffic doubles the load: caught in its first week": ({"volume": 2}, 1),
}
_UNCHANGED = "Nothing changes: a false alarm within a year"


def run(scale: float) -> Iterator[Result]:
    peer = os.environ.get("EVIDENTLY_PYTHON")
    ours: dict[str, list[bool]] = {work: [] for work in (_UNCHANGED, *_CHANGES)}
    theirs: dict[str, list[bool]] = {work: [] for work in ours}
    for seed in range(max(1, round(_YEARS * scale))):
        with TemporaryDirectory() as folder:
            world, place = World(seed), Path(folder)
            _export(world.study(), place)
            for work, events, weeks in _scenarios(world, seed):
                ours[work].append(not weeks.isdisjoint(_alarms(events, place)))
                if peer and seed < _PEER_YEARS * scale:
                    theirs[work].append(not weeks.isdisjoint(_drifts(peer, events, place)))
    for work, found in ours.items():
        note = f"{sum(found)} of {len(found)} years"
        if peer:
            note += f"; Evidently {sum(theirs[work])} of {len(theirs[work])}"
        yield Result(work, note=note)


def _scenarios(world: World, seed: int) -> Iterator[tuple[str, pa.Table, set[int]]]:
    """Each with the weeks in which an alarm counts."""
    yield _UNCHANGED, world.later(52), set(range(52))
    week = seed % 13
    for work, (changes, n_weeks) in _CHANGES.items():
        events = world.later(week + n_weeks, Change(week, **changes))
        unlabelled = events if "recall" in changes else events.drop("label")
        yield work, unlabelled, set(range(week, week + n_weeks))


def _export(study: pa.Table, place: Path) -> None:
    pq.write_table(study, place / "study.parquet")
    cutline.run(out=place / "out", predictions=study, **SETTINGS).close()
    export_warehouse(place / "out" / WAREHOUSE_FILE, place / "policy", allow_broken=True)


def _alarms(events: pa.Table, place: Path) -> list[int]:
    check = find_check(place / "policy", None, {}, {"predictions": "later"})
    engine = open_engine(":memory:", check.settings)
    with engine.connection:
        engine.connection.register("later", events)
        build_areas(engine, "main", check)
        alarms = engine.rows("select period from classifier__monitor where is_alarm")
    return [week_of(row["period"]) for row in alarms]


def _drifts(python: str, events: pa.Table, place: Path) -> list[int]:
    pq.write_table(events, place / "later.parquet")
    script = Path(__file__).with_name("monitor_peer.py")
    # -I keeps this folder's modules from hiding Evidently's own imports.
    command = [python, "-I", str(script), "study.parquet", "later.parquet"]
    quiet = os.environ | {"DO_NOT_TRACK": "1"}
    ran = subprocess.run(command, cwd=place, env=quiet, stdout=subprocess.PIPE, check=True)
    return list(json.loads(ran.stdout))
