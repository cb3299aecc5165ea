"""Tomorrow's chance of a full bus: every stop against the time of day."""

from cutline.report import charts
from cutline.report.occupancy.evaluation import FEWEST_ROWS
from cutline.report.outputs import Outputs, grouped, known
from cutline.report.parts import Chart, Panel, Row, View
from cutline.report.wording import count, listed, percent

# These bound the page's size.
_MOST_CELLS = 25_000
_MOST_ROUTES = 60
_SHADES = [[0, "#fdf6ec"], [0.25, "#f8cf94"], [0.6, "#e0792f"], [1, "#8c2318"]]
_NO_DATA = "#dde1e7"
_NOTE = (
    "Half-hour means of occupancy__timetable, fitted on all dates. No data: nothing was read "
    f"within two stops in that half hour, or under {FEWEST_ROWS} readings round it."
)

_ALONG = "partition by route_id, day_type, half_hour order by stop_seq"
# A half hour's slots count by their readings, so that it describes the buses that really ran.
_CELLS = f"""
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
    ),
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


def heat_maps(outputs: Outputs) -> Panel:
    cells = outputs.rows(_CELLS)
    routes = grouped(cells, "route_id")
    note = _NOTE
    if cells and cells[0]["n_routes"] > len(routes):
        note += (
            f" Of {count(cells[0]['n_routes'])} routes, the {len(routes)} with the highest chances "
            f"are drawn: {listed(list(routes))}."
        )
    first = int(outputs.settings["service_day_starts"].split(":")[0]) * 2
    views = {name: _route(name, own, first, note) for name, own in routes.items()}
    return Panel("Where buses leave full", views, "Route", is_wide=True)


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
    chances = {(cell["half_hour"], cell["stop_seq"]): round(cell["chance"], 3) for cell in cells}
    clocks = [_clock(time) for time in times]
    forecasts = {
        "type": "heatmap",
        "name": day_type,
        "x": [charts.label(name, 60) for name in stops.values()],
        "y": clocks,
        "z": [[chances.get((time, stop)) for stop in stops] for time in times],
        "hoverongaps": False,
        "hovertemplate": f"<b>%{{x}}</b><br>%{{y}}: %{{z:{charts.PERCENT}}} full<extra></extra>",
        "colorscale": _SHADES,
        "zmin": 0,
        "zmax": 1,
        "colorbar": {"tickformat": "~%", "thickness": 10, "outlinewidth": 0, "xpad": 4},
    }
    swatch = {"symbol": "square", "size": 12, "color": _NO_DATA}
    key = {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "marker": swatch}
    numbers = charts.columns_axis(list(map(str, stops)), "Stop")
    # Exactly on a tick, Plotly would hover its number in place of the stop's name.
    numbers["tickvals"] = [place + len(stops) / 5000 for place in numbers["tickvals"]]
    layout = {
        "xaxis": numbers | {"type": "category"},
        "yaxis": charts.named_axis(clocks, 2 * (len(times) // 24) + 2)
        | charts.axis(f"{day_type.capitalize()}s", range=[len(times) - 0.5, -0.5], type="category"),
        "plot_bgcolor": _NO_DATA,
        "showlegend": True,
    }
    return Chart([key | {"name": "No data"}, forecasts], layout, 110 + max(90, 8 * len(times)))


def _stop(cell: Row) -> str:
    return f"stop {cell['stop_seq']}" + (f" ({cell['stop_name']})" if cell["stop_name"] else "")


def _clock(half_hour: int) -> str:
    return f"{half_hour // 2:02}:{half_hour % 2 * 30:02}"
