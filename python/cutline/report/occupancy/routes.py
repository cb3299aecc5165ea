"""Tomorrow's chance of a full bus, by stop and time of day."""

from cutline.report import charts
from cutline.report.occupancy.evaluation import FEWEST_ROWS, Evaluation
from cutline.report.outputs import first, grouped, known
from cutline.report.parts import Chart, Panel, Row, View
from cutline.report.wording import count, counted, percent

# These bound the page's size. The routes with most labels come first.
_MOST_CELLS = 30_000
_MOST_ROUTES = 200
_SHADES = [[0, "#fdf6ec"], [0.25, "#f8cf94"], [0.6, "#e0792f"], [1, "#8c2318"]]


def heat_maps(evaluation: Evaluation) -> Panel:
    outputs = evaluation.outputs
    if first(evaluation.notes, topic="intervals_hurt"):
        model, forecast, labels = "point_only", "p_full_point_only", "point_count"
    else:
        model, forecast, labels = "interval_weighted", "p_full", "point_count + interval_weight"
    cells = outputs.rows(
        f"""
        with cells as (
            select route_id, stop_seq, stop_name, time_band, {forecast} as p_full, {labels} as n
            from occupancy__cells
        ),
        routes as (
            select
                route_id,
                count(*) over () as n_routes,
                row_number() over (order by sum(n) desc, route_id) as place,
                sum(count(*)) over (order by sum(n) desc, route_id) - count(*) as cells_before
            from cells group by route_id
        )
        select
            route_id, n_routes, stop_seq, stop_name, time_band,
            case when n >= {FEWEST_ROWS} - 1e-9 then p_full end as p_full,
            case when n >= {FEWEST_ROWS} - 1e-9 then n end as n_labels
        from cells inner join routes using (route_id)
        where place <= {_MOST_ROUTES} and cells_before < {_MOST_CELLS}
        order by route_id, stop_seq, time_band
        """
    )
    routes = grouped(cells, "route_id")
    note = f"Forecasts of {model}, fitted on all dates. Grey cells have under {FEWEST_ROWS} labels "
    note += "and are withheld; blank ones have none."
    if cells and cells[0]["n_routes"] > len(routes):
        note += (
            f" The {len(routes)} routes with most labels are drawn; occupancy__cells has all "
            f"{count(cells[0]['n_routes'])}."
        )
    fullest_first = sorted(routes, key=lambda name: -max(c["p_full"] or 0 for c in routes[name]))
    bands = outputs.settings["time_bands"]
    views = {name: _route(name, routes[name], bands, note) for name in fullest_first}
    return Panel("Where buses leave full", views, "Route", is_wide=True)


def _route(route: str, cells: list[Row], hours: dict[str, str], note: str) -> View:
    shown = known(cells, "p_full")
    if not shown:
        return View(
            f"Every cell of route {route} has under {FEWEST_ROWS} labels, so its map is withheld. "
            f"The warehouse has its {counted(len(cells), 'cell')} in occupancy__cells."
        )
    worst = max(shown, key=lambda cell: cell["p_full"])
    reading = (
        f"On route {route}, the highest chance shown is {percent(worst['p_full'])}: "
        f"{_stop_name(worst)}, in the {worst['time_band']} band."
    )
    return View(reading, [_heat_map(cells, hours, worst["p_full"])], note)


def _heat_map(cells: list[Row], hours: dict[str, str], highest: float) -> Chart:
    stops = grouped(cells, "stop_seq")
    present = grouped(cells, "time_band")
    bands = [band for band in dict.fromkeys([*hours, *present]) if band in present]
    found = {(cell["time_band"], cell["stop_seq"]): cell for cell in cells}
    grid = [[found.get((band, stop)) for stop in stops] for band in bands]
    shared = {"type": "heatmap", "xgap": 1, "ygap": 2, "hoverongaps": False}
    withheld = {
        **shared,
        "z": [[0 if cell and cell["p_full"] is None else None for cell in row] for row in grid],
        "colorscale": [[0, "#dde1e7"], [1, "#dde1e7"]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    forecasts = {
        **shared,
        "z": [[cell and charts.values([cell], "p_full")[0] for cell in row] for row in grid],
        "hovertext": [[_hover(cell) for cell in row] for row in grid],
        "hovertemplate": f"%{{hovertext}}<br>full: %{{z:{charts.PERCENT}}}<extra></extra>",
        "colorscale": _SHADES,
        "zmin": 0,
        # A route that is never full must not look alarming.
        "zmax": max(highest, 0.25),
        "colorbar": {"tickformat": "~%", "thickness": 10, "outlinewidth": 0, "xpad": 4},
    }
    layout = {
        "xaxis": charts.named_axis([str(stop) for stop in stops], **charts.axis("Stop")),
        "yaxis": charts.rows_axis(bands),
    }
    return Chart([withheld, forecasts], layout, 80 + max(90, min(48 * len(bands), 600)))


def _hover(cell: Row | None) -> str:
    if cell is None or cell["p_full"] is None:
        return ""
    return f"{charts.label(_stop_name(cell), 48)}<br>{count(cell['n_labels'])} labels"


def _stop_name(cell: Row) -> str:
    number = f"stop {cell['stop_seq']}"
    return f"{cell['stop_name']} ({number})" if cell["stop_name"] else number
