"""Tomorrow's chance of a full bus: every stop against the time of day."""

from bisect import bisect

from cutline.report import charts
from cutline.report.occupancy.evaluation import FEWEST_ROWS
from cutline.report.outputs import Outputs, Row, grouped, known
from cutline.report.parts import Chart, Column, Series, Table, View, Views
from cutline.report.wording import count, listed, percent, shown

# These bound the page's size.
_MOST_CELLS, _MOST_ROUTES = 25_000, 60
_MOST_LISTED, _OFTEN = 10, 0.25
_EDGES = (0.05, 0.1, 0.25, 0.5, 0.75)
_SHADES = {
    "Under 5%": "#fdf4e3",
    "5 to 10%": "#fbdfab",
    "10 to 25%": "#f9c37f",
    "25 to 50%": "#ec8b3c",
    "50 to 75%": "#c64a1f",
    "75% or more": "#7a1c14",
}
_NO_DATA = "#c9d2de"
_NOTE = (
    "Half-hour means of occupancy__timetable, fitted on all dates. No data: nothing was read "
    f"within two stops in that half hour, or under {FEWEST_ROWS} readings around it."
)

_AT_ONCE = "partition by route_id, day_type, half_hour"
_ALONG = f"{_AT_ONCE} order by stop_seq"
# A half hour's slots count by their readings, so that it describes the buses that really ran.
_CHANCES = f"""
    with half_hours as (
        select
            route_id, day_type, stop_seq, max(stop_name) as stop_name,
            cast(floor(minute_of_day / 30) as int) as half_hour,
            sum(p_full * (n_readings + 1e-6)) / sum(n_readings + 1e-6) as p_full,
            sum(n_readings) as n_readings
        from occupancy__timetable
        group by all
    ),
    along as (
        select
            *,
            sum(n_readings) over ({_ALONG} rows between 2 preceding and 2 following) as n_near,
            sum(n_readings) over ({_ALONG} rows between 8 preceding and 8 following) as n_along
        from half_hours
    ),
    cells as (
        select
            route_id, day_type, stop_seq, stop_name, half_hour,
            case when n_near > 0 and {FEWEST_ROWS} <= sum(n_along) over (
                partition by route_id, day_type, stop_seq
                order by half_hour range between 2 preceding and 2 following
            ) then p_full end as chance
        from along
    )
"""
_CELLS = f"""{_CHANCES},
    routes as (
        select
            route_id, count(*) as n_cells, count(*) over () as n_routes,
            row_number() over (order by max(chance) desc nulls last, route_id) as place
        from cells group by route_id
    )
    select * from cells
    inner join (
        select *, sum(n_cells) over (order by place) - n_cells as n_before from routes
    ) as ranked using (route_id)
    where place <= {_MOST_ROUTES} and n_before < {_MOST_CELLS}
    order by place, day_type, stop_seq, half_hour
"""
# One crowd fills a bus for many stops, so a route's half hour is listed once.
_FULLEST = f"""{_CHANCES},
    stops as (
        select
            *,
            row_number() over ({_AT_ONCE} order by round(chance, 9) desc, stop_seq) as place,
            count(case when chance >= {_OFTEN} then 1 end) over ({_AT_ONCE}) as n_stops_often
        from cells
        where chance >= {_EDGES[0]}
    )
    select * from stops where place = 1
    order by round(chance, 9) desc, route_id, day_type, half_hour limit {_MOST_LISTED}
"""


def fullest(outputs: Outputs) -> View | None:
    rows = outputs.rows(_FULLEST)
    labels: dict[str, Column] = {
        "Route": shown("route_id", str),
        "Half hour from": lambda row: f"{_clock(row['half_hour'])}, {row['day_type']}s",
        "Fullest at": _stop,
    }
    figures = {
        "Leaves full": shown("chance", percent),
        f"Stops at {_OFTEN:.0%} or more": shown("n_stops_often"),
    }
    reading = "Each route's half hours, ranked by the chance at their fullest stop."
    note = "Times are at that stop. The chances are half-hour means, as in the maps."
    return View(reading, [Table(rows, labels, figures)], note) if rows else None


def heat_maps(outputs: Outputs) -> Views:
    cells = outputs.rows(_CELLS)
    routes = grouped(cells, "route_id")
    note = _NOTE
    if cells and cells[0]["n_routes"] > len(routes):
        note += (
            f" Of {count(cells[0]['n_routes'])} routes, the {len(routes)} with the highest chances "
            f"are drawn: {listed(list(routes))}."
        )
    first = int(outputs.settings["service_day_starts"].split(":")[0]) * 2
    return {name: _route(name, own, first, note) for name, own in routes.items()}


def _route(route: str, cells: list[Row], first_half_hour: int, note: str) -> View:
    drawn = known(cells, "chance")
    if not drawn:
        return View(f"Route {route} has too few readings, so its map is withheld.")
    worst = max(drawn, key=lambda cell: cell["chance"])
    reading = (
        f"On route {route}, the highest chance is {percent(worst['chance'])}: at {_stop(worst)}, "
        f"in the half hour from {_clock(worst['half_hour'])} on a {worst['day_type']}."
    )
    days = grouped(drawn, "day_type")
    reading += "".join(f" No data for {day}s." for day in ("weekday", "weekend") if day not in days)
    stops = {cell["stop_seq"]: _stop(cell) for cell in cells}
    steps = [(cell["half_hour"] - first_half_hour) % 48 for cell in drawn]
    times = [(first_half_hour + step) % 48 for step in range(min(steps), max(steps) + 1)]
    maps = [_heat_map(day, own, stops, times) for day, own in days.items()]
    return View(reading, maps, note)


def _heat_map(day_type: str, cells: list[Row], stops: dict[int, str], times: list[int]) -> Chart:
    chances = {(cell["half_hour"], cell["stop_seq"]): cell["chance"] for cell in cells}
    grid = [[chances.get((time, stop)) for stop in stops] for time in times]
    shaded: list[list[tuple[int, int]]] = [[] for _ in _SHADES]
    for y, row in enumerate(grid):
        for x, chance in enumerate(row):
            if chance is not None:
                shaded[bisect(_EDGES, chance)].append((x, y))

    # A little over a stop wide, or rounding would leave seams.
    def bars(name: str, ink: str, places: list[tuple[int, int]], length: int = 1) -> Series:
        x, tops = [x for x, _ in places], [y - 0.5 for _, y in places]
        return Series(name, x, [top + length for top in tops], ink, "bars", bases=tops, width=1.05)

    layers = [bars("No data", _NO_DATA, [(x, 0) for x in range(len(stops))], len(times))]
    layers += [bars(*shade, own) for shade, own in zip(_SHADES.items(), shaded, strict=True)]
    clocks = [_clock(time) for time in times]
    percents = [[chance and round(100 * chance, 1) for chance in row] for row in grid]
    return Chart(
        layers,
        charts.named_axis("Stop", list(map(str, stops))),
        charts.named_axis(f"Chance of leaving full, {day_type}s", clocks, downwards=True),
        max(150, 7 * len(times)),
        {"columns": list(stops.values()), "rows": clocks, "percents": percents},
    )


def _stop(cell: Row) -> str:
    return f"stop {cell['stop_seq']}" + (f" ({cell['stop_name']})" if cell["stop_name"] else "")


def _clock(half_hour: int) -> str:
    return f"{half_hour // 2:02}:{half_hour % 2 * 30:02}"
