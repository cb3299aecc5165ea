"""Tomorrow's chance of a full bus, by stop and time of day."""

from dataclasses import dataclass
from itertools import groupby

from cutline.report import charts
from cutline.report.occupancy.evaluation import FEWEST_ROWS, Evaluation
from cutline.report.outputs import first, grouped
from cutline.report.parts import Chart, Panel, Row, View
from cutline.report.wording import count, counted, percent

# These bound the page's size. The routes with most labels come first.
_MOST_CELLS = 20_000
_MOST_ROUTES = 200
_SHADES = [[0, "#fdf6ec"], [0.25, "#f8cf94"], [0.6, "#e0792f"], [1, "#8c2318"]]


@dataclass
class Stretch:
    """Neighbouring cells of one route and band that are drawn as one."""

    cells: list[Row]

    def __post_init__(self) -> None:
        self.n_labels = sum(cell["n_labels"] for cell in self.cells)
        self.p_full = sum(cell["n_labels"] * cell["p_full"] for cell in self.cells) / self.n_labels

    @property
    def name(self) -> str:
        start, end = self.cells[0], self.cells[-1]
        if start is not end:
            return f"stops {start['stop_seq']} to {end['stop_seq']}"
        return f"stop {start['stop_seq']}" + (
            f" ({start['stop_name']})" if start["stop_name"] else ""
        )


def heat_maps(evaluation: Evaluation) -> Panel:
    outputs = evaluation.outputs
    if first(evaluation.notes, topic="intervals_hurt"):
        model, forecast, labels = "point_only", "p_full_point_only", "point_count"
    else:
        model, forecast, labels = "interval_weighted", "p_full", "point_count + interval_weight"
    cells = outputs.rows(
        f"""
        with cells as (
            select
                route_id, stop_seq, stop_name, time_band,
                {forecast} as p_full, {labels} as n_labels
            from occupancy__cells where {labels} > 0
        ),
        sizes as (
            select route_id, count(*) as n_cells, sum(n_labels) as size from cells group by route_id
        ),
        routes as (
            select route_id, count(*) over () as n_routes from sizes
            qualify row_number() over (order by size desc, route_id) <= {_MOST_ROUTES}
                and sum(n_cells) over (order by size desc, route_id) < {_MOST_CELLS} + n_cells
        )
        select * from cells inner join routes using (route_id)
        order by route_id, stop_seq, time_band
        """
    )
    routes = grouped(cells, "route_id")
    note = (
        f"Forecasts of {model}, fitted on all dates. Neighbouring stops with under {FEWEST_ROWS} "
        "labels are averaged until they have that many, or else withheld in grey."
    )
    if cells and cells[0]["n_routes"] > len(routes):
        note += (
            f" The {len(routes)} routes with most labels are drawn; occupancy__cells has all "
            f"{count(cells[0]['n_routes'])}."
        )
    drawn = {
        name: [part for band in grouped(own, "time_band").values() for part in stretches(band)]
        for name, own in routes.items()
    }
    order = sorted(routes, key=lambda name: -max((s.p_full for s in drawn[name]), default=-1))
    bands = list(outputs.settings["time_bands"])
    views = {name: _route(name, routes[name], drawn[name], bands, note) for name in order}
    return Panel("Where buses leave full", views, "Route", is_wide=True)


def stretches(cells: list[Row]) -> list[Stretch]:
    """One band's cells, in stop order, as stretches that each have enough labels to be shown."""
    groups: list[list[Row]] = []
    for is_enough, run in groupby(cells, key=lambda cell: _is_enough([cell])):
        # A cell that can stand alone does, so that a full stop is not blurred by its neighbours.
        neighbours = list(run)
        groups += [[cell] for cell in neighbours] if is_enough else _pooled(neighbours)
    return [Stretch(group) for group in groups]


def _pooled(thin_cells: list[Row]) -> list[list[Row]]:
    groups: list[list[Row]] = []
    waiting: list[Row] = []
    for cell in thin_cells:
        waiting.append(cell)
        if _is_enough(waiting):
            groups.append(waiting)
            waiting = []
    if groups:
        groups[-1] += waiting
    return groups


def _is_enough(cells: list[Row]) -> bool:
    return sum(cell["n_labels"] for cell in cells) >= FEWEST_ROWS - 1e-9


def _route(route: str, cells: list[Row], drawn: list[Stretch], bands: list[str], note: str) -> View:
    if not drawn:
        return View(
            f"Route {route} has under {FEWEST_ROWS} labels in each time band, so its map is "
            f"withheld. The warehouse has its {counted(len(cells), 'cell')} in occupancy__cells."
        )
    worst = max(drawn, key=lambda stretch: stretch.p_full)
    reading = (
        f"On route {route}, the highest chance shown is {percent(worst.p_full)}, in the band "
        f"“{worst.cells[0]['time_band']}” at {worst.name}."
    )
    return View(reading, [_heat_map(cells, drawn, bands, worst.p_full)], note)


def _heat_map(cells: list[Row], drawn: list[Stretch], named: list[str], highest: float) -> Chart:
    stops = list(grouped(cells, "stop_seq"))
    present = grouped(cells, "time_band")
    bands = [band for band in dict.fromkeys([*named, *present]) if band in present]
    shown = {_place(cell): stretch for stretch in drawn for cell in stretch.cells}
    thin = set(map(_place, cells)) - set(shown)
    grid = [[shown.get((band, stop)) for stop in stops] for band in bands]
    shared = {"type": "heatmap", "xgap": int(len(stops) <= 60), "ygap": 2, "hoverongaps": False}
    withheld = {
        **shared,
        "z": [[0 if (band, stop) in thin else None for stop in stops] for band in bands],
        "colorscale": [[0, "#dde1e7"], [1, "#dde1e7"]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    forecasts = {
        **shared,
        "z": [[stretch and float(f"{stretch.p_full:.3g}") for stretch in row] for row in grid],
        "text": [[stretch and charts.label(stretch.name, 40) for stretch in row] for row in grid],
        "customdata": [[stretch and round(stretch.n_labels) for stretch in row] for row in grid],
        "hovertemplate": f"<b>%{{text}}</b><br>%{{z:{charts.PERCENT}}} full, "
        "from %{customdata:,} labels<extra></extra>",
        "colorscale": _SHADES,
        "zmin": 0,
        # A route that is never full must not look alarming.
        "zmax": max(highest, 0.25),
        "colorbar": {"tickformat": "~%", "thickness": 10, "outlinewidth": 0, "xpad": 4},
    }
    layout = {
        "xaxis": charts.columns_axis([str(stop) for stop in stops], "Stop"),
        "yaxis": charts.rows_axis(bands),
    }
    traces = [withheld, forecasts] if thin else [forecasts]
    return Chart(traces, layout, 80 + max(90, min(48 * len(bands), 600)))


def _place(cell: Row) -> tuple[str, int]:
    return cell["time_band"], cell["stop_seq"]
