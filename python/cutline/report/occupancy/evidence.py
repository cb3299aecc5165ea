"""What the polls gave, and where that evidence is weak."""

from cutline.report.occupancy.evaluation import FEWEST_ROWS
from cutline.report.outputs import Outputs, Row, first, known
from cutline.report.parts import Cell, Column, Table, View
from cutline.report.wording import count, counted, decimal, percent, plain, shown

_USED = {"point": "Point label", "interval": "Labels over a stretch"}


def pair_outcomes(outputs: Outputs) -> View:
    rows = outputs.table("pair_outcomes order by n_pairs desc, outcome")
    polls = outputs.table("poll_outcomes where n_polls > 0 order by n_polls desc, outcome")
    fates = ", ".join(f"{count(row['n_polls'])} {plain(row['outcome']).lower()}" for row in polls)
    sizes = {row["outcome"]: row["n_pairs"] for row in rows}
    labels = {"Outcome": shown("outcome", lambda outcome: _USED.get(outcome, plain(outcome)))}
    table = Table(rows, labels, {"Pairs": shown("n_pairs")})
    table.is_marked = lambda row: row["outcome"] in _USED
    unit = "stop visit" if first(outputs.sources, input="stop_visits") else "pair"
    reading = (
        f"Of {counted(sum(sizes.values()), unit)}, {count(sizes.get('point', 0))} label one stop "
        f"exactly and {count(sizes.get('interval', 0))} label a stretch of stops."
    )
    note = "A pair is two successive polls of one bus. " * (unit == "pair") + f"Polls: {fates}."
    return View(reading if rows else "No vehicle was polled twice on a route.", [table], note)


def routes(outputs: Outputs) -> View | None:
    worst_first = "order by is_lost desc, lost_share desc nulls last, n_lost desc, route_id"
    rows = outputs.table(f"routes {worst_first}")

    def lost(row: Row) -> Cell:
        cause = plain(row["main_loss"] or "")
        return Cell(percent(row["lost_share"]), cause, "stop" if row["is_lost"] else None)

    labels = {"Route": shown("route_id", str)}
    figures = {"Polls": shown("n_polls"), "Readings": shown("n_readings"), "Lost": lost}
    table = Table(rows, labels, figures, source="occupancy__routes", limit=10)
    note = (
        "A reading is a poll of a bus that has moved, and Lost is the share of such polls that "
        "cannot be used. Each pattern of stops counts as a route."
    )
    return View("The routes that lose most polls come first.", [table], note) if rows else None


def failure_slices(outputs: Outputs) -> View | None:
    rows = outputs.table(f"""diagnostics
        where coalesce(n_pairs, n_labels) >= {FEWEST_ROWS} or n_cells is not null
        order by n_pairs is null, n_labels is null, length(slice), slice
    """)
    reading = "A full rate that differs between slices warns of bias in which pairs give a label."
    if thin := first(known(rows, "share_of_cells"), slice="thin_cells"):
        reading = f"{percent(thin['share_of_cells'])} of cells rest on 10 point labels or fewer."
    figures: dict[str, Column] = {
        "Size": _size,
        "Full": shown("full_rate", lambda rate: "" if rate is None else percent(rate)),
        "Brier, live": lambda r: decimal(r["brier_live"]) * ((r["n_labels"] or 0) >= FEWEST_ROWS),
    }
    table = Table(
        rows, {"Slice": shown("description", str)}, figures, folded_under="Show the slices"
    )
    note = f"Slices of under {FEWEST_ROWS} pairs or labels are withheld."
    return View(reading, [table], note) if rows else None


def _size(row: Row) -> Cell:
    if row["n_cells"] is not None:
        return Cell(count(row["n_cells"]), f"{percent(row['share_of_cells'])} of cells")
    unit = "labels" if row["n_pairs"] is None else "pairs"
    return Cell(count(row[f"n_{unit}"]), unit)
