"""What the polls gave, and where that evidence is weak."""

from cutline.report.occupancy.evaluation import FEWEST_ROWS
from cutline.report.outputs import Outputs, first, known
from cutline.report.parts import Cell, Column, Panel, Row, Table, View
from cutline.report.wording import count, counted, decimal, percent, plain, shown

_USED = {"point": "Point label", "interval": "Labels over a stretch"}


def pair_outcomes(outputs: Outputs) -> Panel:
    title = "What became of the poll pairs"
    rows = outputs.rows("select * from occupancy__pair_outcomes order by n_pairs desc, outcome")
    polls = outputs.rows("select * from occupancy__poll_outcomes order by n_polls desc, outcome")
    note = "Polls: " + ", ".join(
        f"{count(row['n_polls'])} {plain(row['outcome']).lower()}"
        for row in polls
        if row["n_polls"]
    )
    if not rows:
        return Panel(title, View("No vehicle was polled twice on a route.", note=f"{note}."))
    sizes = {row["outcome"]: row["n_pairs"] for row in rows}
    table = Table(
        rows,
        {"Outcome": shown("outcome", lambda outcome: _USED.get(outcome, plain(outcome)))},
        {"Pairs": shown("n_pairs", count)},
        is_marked=lambda row: row["outcome"] in _USED,
    )
    reading = (
        f"Of {counted(sum(sizes.values()), 'pair')} of successive polls, "
        f"{count(sizes.get('point', 0))} label one stop exactly and "
        f"{count(sizes.get('interval', 0))} label a stretch of stops."
    )
    return Panel(title, View(reading, [table], f"{note}."))


def routes(outputs: Outputs) -> Panel:
    rows = outputs.rows(
        "select * from occupancy__routes "
        "order by is_lost desc, lost_share desc nulls last, n_lost desc, route_id"
    )
    table = Table(
        rows,
        {"Route": lambda row: Cell(row["route_id"], tone="stop" if row["is_lost"] else None)},
        {
            "Polls": shown("n_polls", count),
            "Readings": shown("n_readings", count),
            "Lost": lambda row: Cell(percent(row["lost_share"]), plain(row["main_loss"] or "")),
        },
        source="occupancy__routes",
        limit=10,
    )
    reading = "A reading is a poll of a bus that has moved. The routes that lose most come first."
    return Panel("Polls, route by route", View(reading, [table]) if rows else {})


def failure_slices(outputs: Outputs) -> Panel:
    title = "Where the evidence is weak"
    rows = outputs.rows(
        f"""
        select * from occupancy__diagnostics
        where coalesce(n_pairs, n_labels) >= {FEWEST_ROWS} or n_cells is not null
        order by n_pairs is null, n_labels is null, length(slice), slice
        """
    )
    if not rows:
        return Panel(title, {})
    thin = first(known(rows, "share_of_cells"), slice="thin_cells")
    reading = "A full rate that differs between slices warns of bias in which pairs give a label."
    if thin:
        reading = f"{percent(thin['share_of_cells'])} of cells rest on 10 point labels or fewer."
    figures: dict[str, Column] = {"Figure": lambda row: Cell(_figure(row), _size(row))}
    if known(rows, "brier_live"):
        figures["Brier, live"] = lambda row: (
            decimal(row["brier_live"]) if (row["n_labels"] or 0) >= FEWEST_ROWS else ""
        )
    table = Table(rows, {"Slice": shown("description")}, figures, folded_under="Show the slices")
    note = f"Slices of under {FEWEST_ROWS} pairs or labels are withheld."
    return Panel(title, View(reading, [table], note))


def _size(row: Row) -> str:
    units = {"n_pairs": "pair", "n_labels": "label", "n_cells": "cell"}
    return next(counted(row[key], unit) for key, unit in units.items() if row[key] is not None)


def _figure(row: Row) -> str:
    if row["n_cells"] is not None:
        return percent(row["share_of_cells"])
    return "" if row["full_rate"] is None else f"{percent(row['full_rate'])} full"
