"""Any shape of input builds to a report, or is refused with its cause."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from cutline.errors import InputError
from cutline.project import REPORT_FILE

SHAPES = {
    "kind": ["polls", "polls", "stop_visits"],
    "n_routes": [1, 3],
    "n_dates": [1, 2, 4],
    "n_buses": [1, 4],
    "n_stops": [1, 2, 9, 9],
    "first_stop": [0, 1, 10],
    "stride": [1, 3, 10, -1],
    "gap_s": [0, 60, 60, 400, 4000],
    "hour": [2.95, 8, 23.95],
    "seats": [[0], [7], [0, 1, 2], [0, 40, None], [0, 5, 2**31 - 1], [None]],
    "state": [None, None, [2], [0, 1, 2], [1], [None]],
    "trip_id": [None, "given", "blank"],
    "stop_list": [None, None, "whole", "one stop", "no boarding", "one route"],
    "settings": [{}, {"max_step": 1}, {"frozen_on": "2026-03-06"}, {"forecast_lead_s": 86_400}],
}
N_CASES = 24


def drawn(case):
    """Each choice is dealt evenly over the cases, in an order of its own."""
    rng = np.random.default_rng(0)
    return {name: of[rng.permutation(N_CASES)[case] % len(of)] for name, of in SHAPES.items()}


def inputs_of(shape, rng):
    stops = [shape["first_stop"] + 9 + shape["stride"] * n for n in range(shape["n_stops"])]
    stops = [stop - min(stops) + shape["first_stop"] for stop in stops]
    start = datetime(2026, 3, 6) + timedelta(hours=shape["hour"])
    is_visits, rows = shape["kind"] == "stop_visits", []
    for route, day, bus, n in np.ndindex(
        *(shape[f"n_{x}"] for x in ("routes", "dates", "buses", "stops"))
    ):
        at = start + timedelta(day, 600 * bus + n * shape["gap_s"])
        row = {"route_id": f"r{route}", "stop_seq": stops[n], "seats": rng.choice(shape["seats"])}
        if is_visits:
            row |= {"departed_at": at, "trip_id": f"trip{bus}"}
        else:
            row |= {"observed_at": at, "vehicle_id": f"bus{bus}"}
            if shape["state"]:
                row["state"] = rng.choice(shape["state"])
            if shape["trip_id"]:
                row["trip_id"] = f"trip{day}" if shape["trip_id"] == "given" else None
        rows.append(row)
    listed = [
        {
            "route_id": f"r{route}",
            "stop_seq": stop,
            "is_boarding": shape["stop_list"] != "no boarding",
        }
        for route in range(1 if shape["stop_list"] == "one route" else shape["n_routes"])
        for stop in stops[: 1 if shape["stop_list"] == "one stop" else None]
    ]
    return {shape["kind"]: rows} | ({"stops": listed} if shape["stop_list"] else {})


@pytest.mark.parametrize("case", range(N_CASES))
def test_every_shape_builds_or_is_refused(build, case):
    shape = drawn(case)
    inputs = inputs_of(shape, np.random.default_rng(case))
    if shape["kind"] == "stop_visits" and shape["seats"] == [None]:
        with pytest.raises(InputError, match="seats"):
            build(inputs)
        return
    warehouse = build(inputs, report=True, bootstrap_replicates=50, **shape["settings"])
    [verdict] = warehouse.rows("from occupancy__verdict")
    assert verdict["status"] in ("no_decision", "unconfirmed")
    assert verdict["reason"] in " ".join(warehouse.findings)
    assert warehouse.path.with_name(REPORT_FILE).is_file()
