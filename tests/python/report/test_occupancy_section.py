"""The occupancy section: its verdict, what it draws, and what it withholds."""

import re

import numpy as np
import pytest
from pyarrow import parquet
from report_inputs import KOREAN, polls
from report_pages import Page

from cutline.simulate.occupancy import simulate

MAPS, FULLEST = "Where buses leave full", "Departures most often full"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A simulated route whose collector is off for an hour at noon."""
    directory = tmp_path_factory.mktemp("simulated")
    simulate(directory, 3, dates=21, routes=1, stops=20, headway_s=400, file_format="parquet")
    polled = parquet.read_table(directory / "polls.parquet").to_pandas()
    polled[polled.observed_at.dt.hour != 12].to_parquet(directory / "polls.parquet", index=False)
    return directory


@pytest.fixture(scope="module")
def simulated(build, folder):
    return build(folder, report=True, bootstrap_replicates=200)


@pytest.fixture(scope="module")
def thin(build):
    rows = [*polls(KOREAN, 3, 5), *polls("rare route", 2, 1)]
    return build({"polls": rows}, report=True, bootstrap_replicates=50)


def drawn_beside_polled(page, polled):
    """The drawn chance and the polls' own full rate, wherever 30 polls fell in a cell."""
    clock = polled.observed_at.dt
    cells = (polled.seats == 0).groupby(
        [
            np.where(clock.day_of_week > 4, "weekend", "weekday"),
            clock.floor("30min").dt.strftime("%H:%M"),
            polled.stop_seq,
        ]
    )
    drawn = {
        (grid["day"], time, int(stop.split()[1])): percent and percent / 100
        for grid in page.heat_maps()
        for time, row in zip(grid["rows"], grid["percents"], strict=True)
        for stop, percent in zip(grid["columns"], row, strict=True)
    }
    rates = cells.mean()[cells.size() >= 30]
    return np.array([drawn[cell] for cell in rates.index]), rates


def test_the_maps_show_what_the_polls_did(simulated, folder):
    page = Page.beside(simulated)
    polled = parquet.read_table(folder / "polls.parquet").to_pandas().query("seats >= 0")
    polled["stop_seq"] -= polled.state == 1
    drawn, rates = drawn_beside_polled(page, polled)
    assert set(rates.index.get_level_values(0)) == {"weekday", "weekend"}
    assert np.abs(drawn - rates)[rates > 0.2].mean() < 0.08
    assert drawn[rates == 0].mean() < 0.005
    for grid in page.heat_maps():
        assert len(grid["columns"]) == 20
        assert set(grid["percents"][grid["rows"].index("12:30")]) == {None}
    first, last = polled.observed_at.dt.date.agg(["min", "max"])
    assert f"{folder.name} {first} to {last}" in page.text()


def test_the_fullest_departures_are_the_maps_highest_half_hours_in_order(simulated):
    page = Page.beside(simulated)
    highest = {
        f"{time}, {grid['day']}s": max(filter(None, row), default=0)
        for grid in page.heat_maps()
        for time, row in zip(grid["rows"], grid["percents"], strict=True)
    }
    listed = re.findall(r"\d\d:\d\d, week\w+", page.text(FULLEST))
    assert len(set(listed)) == 10
    assert [highest[when] for when in listed] == sorted(highest.values(), reverse=True)[:10]


def test_polls_with_no_reading_still_date_the_page(build):
    rows = [row | {"seats": None} for row in polls("R", 3, 2)]
    warehouse = build({"polls": rows}, report=True)
    assert warehouse.value("select status from occupancy__verdict") == "no_decision"
    first, *_, last = sorted(str(row["observed_at"])[:10] for row in rows)
    assert f"{first} to {last}" in Page.beside(warehouse).text()


def test_the_decision_is_the_verdicts(simulated, tmp_path):
    [verdict] = simulated.rows("from occupancy__verdict")
    assert f"{verdict['reason']} [Holds]" in Page.beside(simulated).said("Occupancy")
    changed = "update occupancy__verdict set status = 'broken', reason = 'Because.'"
    assert "Because. [Broken]" in Page.after(changed, simulated, tmp_path).said("Occupancy")


def test_a_cut_list_of_routes_keeps_and_names_the_worst(simulated, tmp_path):
    sql = """
        insert into occupancy__timetable select t.* replace (
            concat('copy ', range) as route_id, if(range = 69, 0.99, p_full / 2) as p_full
        ) from occupancy__timetable as t, range(70);
        insert into occupancy__routes select r.* replace (
            concat('copy ', range) as route_id, range = 68 as is_lost
        ) from occupancy__routes as r, range(70);
        insert into occupancy__reading_metrics select m.* replace (
            concat('route=copy ', range) as cohort, estimate * (range + 1) / 100 as estimate
        ) from occupancy__reading_metrics as m, range(70) where cohort = 'route=R1'
    """
    page = Page.after(sql, simulated, tmp_path)
    assert "Of 71 routes" in page.text(MAPS)
    assert "are drawn: copy 69, R1," in page.text(MAPS)
    assert "copy 68" in page.text("Polls, route by route")
    assert "route=copy 69" in page.text("Models, gate and verdicts")
    assert "route=copy 0" not in page.text("Models, gate and verdicts")
    assert len(page.panel(MAPS)) < 700_000


def test_small_cohorts_and_maps_are_withheld(thin, tmp_path):
    page = Page.beside(thin)
    assert "route=rare route" not in page.text()
    assert f"route={KOREAN}" in page.text("Models, gate and verdicts")
    assert "Route rare route has too few readings" in page.text(MAPS)
    assert "No data for weekends" in page.text(MAPS)
    assert len(page.heat_maps()) == 1

    assert "100 readings with a seat (there are 31)" in page.said("Occupancy")
    small = Page.after("update occupancy__reading_metrics set n_events = 29", thin, tmp_path)
    assert "withheld" in small.said("Occupancy")
    assert "not full" not in small.said("Occupancy") + small.text()


def test_the_map_of_a_real_route_shows_its_full_evenings(build, real_data):
    page = Page.beside(build(real_data / "bus_season", report=True, bootstrap_replicates=50))
    polled = parquet.read_table(real_data / "bus_season/polls.parquet").to_pandas()
    polled["observed_at"] = polled.observed_at.dt.tz_convert("America/Sao_Paulo")
    drawn, rates = drawn_beside_polled(page, polled)
    assert len(page.heat_maps()[0]["columns"]) == 78
    assert np.abs(drawn - rates).mean() < 0.025
    assert drawn[rates > 0.7].min() > 0.6


def test_one_real_morning_gives_a_map_for_each_route(build, real_data):
    page = Page.beside(build(real_data / "bus_morning", report=True))
    assert len(page.heat_maps()) == 5
    assert "4,022 label one stop exactly and 519" in page.text("What became of the poll pairs")
