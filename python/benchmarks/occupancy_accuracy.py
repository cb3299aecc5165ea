"""The timetable and `live` beside LightGBM, each date forecast from earlier dates alone.

LightGBM gets what they get: the same readings, with route, stop, minute and day type, and for
`live` the bus's distance and seats. The real routes are read from CUTLINE_REAL_DATA, if it is set.
A difference is ours less LightGBM's, with a 95% interval over the dates judged.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import expit

from benchmarks.harness import Result
from cutline.project import WAREHOUSE_FILE
from cutline.simulate.occupancy import simulate
from cutline.warehouse.build import run_build

# The terms were chosen on the first of these, and are confirmed on the second.
SIMULATED: dict[str, dict[str, Any]] = {
    "simulated": {"seed": 7, "dates": 45, "routes": 3},
    "simulated_long": {"seed": 11, "dates": 24, "routes": 2, "stops": 45, "headway_s": 900},
}
REAL = ("bus_season", "bus_madison")
JUDGED_DATES = 7
LEADS_S = (60, 300, 900, 1800)
PLACE = ["route_number", "stop_number", "minute_of_day", "is_weekend"]
BUS = ["bus_distance", "bus_seats"]
_TREES = {"objective": "binary", "learning_rate": 0.1, "min_data_in_leaf": 50, "verbose": -1}


def run(scale: float) -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        for name, shape in SIMULATED.items():
            smaller = {"dates": max(6, round(shape["dates"] * min(1, scale)))}
            simulate(work / name, file_format="parquet", **shape | smaller)
        real = os.environ.get("CUTLINE_REAL_DATA")
        directories = [work / name for name in SIMULATED]
        for directory in directories + [Path(real, name) for name in REAL if real]:
            run_build(directory, work / "out", report=False)
            n_dates = max(2, round(JUDGED_DATES * scale))
            yield from compared(directory.name, work / "out" / WAREHOUSE_FILE, n_dates)


def compared(name: str, warehouse: Path, n_dates: int) -> Iterator[Result]:
    with duckdb.connect(warehouse, read_only=True) as connection:
        # Joined from the terms, so that LightGBM also learns from the first date.
        readings = connection.sql(
            f"""
            select
                date_number, lead_s, is_full, {", ".join(PLACE + BUS)},
                timetable_log_odds, live_log_odds
            from main_intermediate.int_occupancy__targets_termed
            left join (
                select vehicle_number, at_us, is_label, lead_s, timetable_log_odds, live_log_odds
                from main_intermediate.int_occupancy__targets_weighed
            ) using (vehicle_number, at_us, is_label, lead_s)
            where not is_label and not is_tomorrow and lead_s in {LEADS_S}
            order by at_us, vehicle_number, lead_s
            """
        ).df()
    readings = readings.astype({"route_number": "category"} | dict.fromkeys(BUS, float))
    # LightGBM needs most of a short study to learn from.
    n_dates = min(n_dates, (readings.date_number.max() + 1) // 3)
    once = readings[readings.lead_s == LEADS_S[0]]
    yield _result(f"timetable, {name}", _walk_forward(once, PLACE, n_dates), "timetable")
    for lead_s, judged in _walk_forward(readings, PLACE + BUS, n_dates).groupby("lead_s"):
        yield _result(f"live at {lead_s:g} s, {name}", judged, "live")


def _walk_forward(readings: pd.DataFrame, features: list[str], n_dates: int) -> pd.DataFrame:
    """The last dates, with LightGBM's forecasts. Dates before those choose its size."""
    import lightgbm

    def dataset(rows: pd.DataFrame) -> Any:
        return lightgbm.Dataset(rows[features], rows.is_full)

    dates = readings.date_number
    first = dates.max() - n_dates + 1
    split = min(first - 1, 0.8 * first)
    train, check = readings[dates < split], readings[(dates >= split) & (dates < first)]
    stop = lightgbm.early_stopping(20, verbose=False)
    trials = {
        leaves: lightgbm.train(
            _TREES | {"num_leaves": leaves}, dataset(train), 500, [dataset(check)], callbacks=[stop]
        )
        for leaves in (8, 31)
    }
    leaves = min(trials, key=lambda size: trials[size].best_score["valid_0"]["binary_logloss"])
    judged = []
    for date in range(first, first + n_dates):
        earlier, today = dataset(readings[dates < date]), readings[dates == date]
        model = lightgbm.train(
            _TREES | {"num_leaves": leaves}, earlier, trials[leaves].best_iteration
        )
        judged.append(today.assign(peer=model.predict(today[features])))
    return pd.concat(judged)


def _result(work: str, judged: pd.DataFrame, model: str) -> Result:
    ours, peer = (
        (forecast - judged.is_full) ** 2
        for forecast in (expit(judged[f"{model}_log_odds"]), judged.peer)
    )
    difference = np.mean(ours - peer)
    by_date = (ours - peer - difference).groupby(judged.date_number).sum()
    error = by_date.sem() * len(by_date) / len(judged)
    lower, upper = stats.t.interval(0.95, len(by_date) - 1, difference, error)
    note = (
        f"{ours.mean():.5f} against {peer.mean():.5f}: {difference:+.5f} "
        f"({lower:+.5f} to {upper:+.5f}), on {len(judged):,} readings of {len(by_date)} dates"
    )
    return Result(f"Brier of {work}", peer="LightGBM", note=note)
