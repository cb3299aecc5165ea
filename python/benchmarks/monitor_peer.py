"""`python monitor_peer.py STUDY LATER` prints the weeks in which Evidently's defaults see drift.

It imports nothing of Cutline's, because Evidently needs an environment of its own.
"""

import json
import sys
from importlib import import_module
from typing import Any


def drifted_weeks(study: str, later: str) -> list[int]:
    pandas, evidently = import_module("pandas"), import_module("evidently")
    preset = import_module("evidently.presets").DataDriftPreset
    reference, events = pandas.read_parquet(study), pandas.read_parquet(later)
    columns = [name for name in ("score", "label") if name in events]
    week = (events["event_at"] - events["event_at"].min().normalize()).dt.days // 7

    def has_drifted(current: Any) -> bool:
        report = evidently.Report([preset()]).run(current[columns], reference[columns])
        return bool(report.dict()["metrics"][0]["value"]["count"])

    return [int(number) for number, current in events.groupby(week) if has_drifted(current)]


if __name__ == "__main__":
    print(json.dumps(drifted_weeks(*sys.argv[1:])))
