"""The series, axes and charts that the areas share."""

import math
from collections.abc import Sequence
from datetime import date
from typing import Any

from cutline.report.outputs import Row, values
from cutline.report.parts import Axis, Cell, Chart, Series
from cutline.report.wording import count, estimated, percent

BLUE, ORANGE, GREEN, RED, GREY = "#2563a8", "#d9822b", "#2a8a6b", "#c2413b", "#8a94a1"
PALE_BLUE, PALE_GREY, INK = "#8fb3dc", "#c3cad3", "#1b2430"
PALETTE = (BLUE, ORANGE, GREEN, "#8a5fb5", "#c9567f", "#5aa9c9")
DIAGONAL = Series("", [0, 1], [0, 1], GREY, "dashed", tips=[])


def square(text: str, detail: str, share: float, is_right: bool) -> Cell:
    """A cell of a matrix, shaded by its share of the row."""
    ink, opacity = (BLUE, 0.05 + 0.3 * share) if is_right else (ORANGE, 0.06 + 0.5 * share)
    return Cell(text, detail, shade=f"{ink}{round(255 * opacity):02x}")


def series(name: str, rows: Sequence[Row], x: str, y: str, ink: str, **more: Any) -> Series:
    return Series(name, values(rows, x), values(rows, y), ink, **more)


def rule(along: str, at: float, name: str = "", ink: str = GREY) -> Series:
    """A line across the plot at a value of the axis `along`."""
    fixed, across = [at, at], [-math.inf, math.inf]
    x, y = (fixed, across) if along == "x" else (across, fixed)
    return Series(name, x, y, ink, "dashed", tips=[])


def rate_axis(title: str, **more: Any) -> Axis:
    return Axis(title, percent, lambda tick: f"{100 * tick:.8g}%", **more)


def unit_axis(title: str, top: float = 1) -> Axis:
    return rate_axis(title, low=0, high=top)


def named_axis(title: str, names: Sequence[str], *, downwards: bool = False) -> Axis:
    """Names at 0, 1, 2, and so on."""
    low, high = sorted([-0.5, len(names) - 0.5], reverse=downwards)
    return Axis(title, lambda at: names[round(at)], low=low, high=high, names=names)


def calendar(title: str, days: Sequence[str], step: int = 1) -> tuple[Axis, list[int]]:
    """An axis of every day or week from the first to the last, and each day's place on it."""
    numbers = [date.fromisoformat(day).toordinal() for day in days]
    every = range(min(numbers), max(numbers) + 1, step)
    axis = named_axis(title, [date.fromordinal(number).isoformat() for number in every])
    return axis, [(number - every.start) // step for number in numbers]


def intervals(rows: list[Row], names: list[str], column: str, inks: list[str], x: Axis) -> Chart:
    """A dot for each row's estimate on a bar for its interval."""
    drawn = []
    for place, (row, name, ink) in enumerate(zip(rows, names, inks, strict=True)):
        tips = [f"{name}: {estimated(row, column)}"]
        drawn += [
            Series("", [row["ci_lower"], row["ci_upper"]], [place, place], ink, tips=[]),
            Series("", [row[column]], [place], ink, "dots", radii=[5], tips=tips),
        ]
    return Chart(drawn, x, named_axis("", names, downwards=True), max(60, 34 * len(rows)))


def reliability(bins_by_name: dict[str, list[Row]], rows_are: str) -> Chart:
    """Observed against predicted rates."""
    rows = [row for bins in bins_by_name.values() for row in bins]
    largest, drawn = max(values(rows, "n_events")), []
    for (name, bins), ink in zip(bins_by_name.items(), PALETTE, strict=False):
        radii = [2.5 + 4.5 * math.sqrt(row["n_events"] / largest) for row in bins]
        tips = [
            f"predicted {percent(row['mean_predicted'])}, observed "
            f"{percent(row['observed_rate'])} of {count(row['n_events'])} {rows_are}"
            for row in bins
        ]
        line = series(name, bins, "mean_predicted", "observed_rate", ink, radii=radii, tips=tips)
        drawn.append(line)
    # Rare events can leave every bin in one corner of the unit square.
    top = min(1, 1.5 * max(values(rows, "mean_predicted") + values(rows, "observed_rate"))) or 1
    return Chart([DIAGONAL, *drawn], unit_axis("Predicted", top), unit_axis("Observed", top))
