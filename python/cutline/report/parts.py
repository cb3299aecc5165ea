"""What a page is made of. Every string here is plain text: the template escapes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from cutline.report.outputs import Outputs, Row

Tone = Literal["good", "caution", "stop", "plain"]
UNDEFINED = "n/a"


@dataclass
class Cell:
    """A figure with a line of small print. A tone makes it a badge, and a shade colours it."""

    text: str
    detail: str = ""
    tone: Tone | None = None
    shade: str = ""


Column = Callable[[Row], str | Cell]


@dataclass
class Table:
    """Columns by heading: `labels` on the left, then right-aligned `figures`, then `remarks`."""

    rows: Sequence[Row]
    labels: Mapping[str, Column]
    figures: Mapping[str, Column] = field(default_factory=dict)
    remarks: Mapping[str, Column] = field(default_factory=dict)
    is_marked: Callable[[Row], bool] = lambda row: False
    folded_under: str = ""
    # The table that has the rows past the limit.
    source: str = "the warehouse"
    limit: int = 60
    style: Literal["rows", "rules", "matrix"] = "rows"
    # The name of a control that steps through the rows, from the marked one.
    slider: str = ""

    def columns(self) -> list[tuple[str, str, list[Cell]]]:
        """Each column's kind, heading and cells. One that says nothing in any row is left out."""
        kinds, found = {"label": self.labels, "figure": self.figures, "remark": self.remarks}, []
        for kind, columns in kinds.items():
            for heading, column in columns.items():
                shown = map(column, self.rows[: self.limit])
                cells = [Cell(cell) if isinstance(cell, str) else cell for cell in shown]
                if kind == "label" or any(c.detail or c.text not in ("", UNDEFINED) for c in cells):
                    found.append((kind, heading, cells))
        return found


@dataclass
class Axis:
    """It spans what is drawn and `reaches`, unless `low` or `high` fixes an end."""

    title: str
    show: Callable[[Any], str] = "{:,.6g}".format
    tick: Callable[[Any], str] = "{:,.12g}".format
    low: float | None = None
    high: float | None = None
    reaches: float | None = None
    is_log: bool = False
    names: Sequence[str] = ()


@dataclass
class Series:
    """Points, of which None breaks a line. A name puts the series in the legend."""

    name: str
    x: Sequence[Any]
    y: Sequence[Any]
    ink: str
    style: Literal["line", "dashed", "dots", "rings", "bars"] = "line"
    steps: Literal["", "hv", "vh"] = ""
    # Of a dot on each point, in pixels. One radius serves for all.
    radii: Sequence[float] = ()
    # Where bars start, if not at 0, and their width in units of x.
    bases: Sequence[float] = ()
    width: float = 0.8
    # What the pointer shows at each point, in place of its x and y.
    tips: Sequence[str] | None = None


@dataclass
class Chart:
    series: Sequence[Series]
    x: Axis
    y: Axis
    height: int = 260
    # A heat map's column names, row names and rates, for the pointer.
    grid: dict[str, Any] | None = None


@dataclass
class View:
    """A one-line reading, and the evidence for it."""

    reading: str
    parts: Sequence[Table | Chart] = ()
    note: str = ""


Views = dict[Any, View]


@dataclass
class Panel:
    """No view, one, or several behind menus. An area's menus of the same name move together.

    With several menus, a view's key is a tuple that has a choice for each.
    """

    title: str
    views: View | Views | None
    menu: str | tuple[str, ...] = ""
    is_wide: bool = False

    def options(self) -> list[tuple[dict[str, str], View]]:
        """Each view after the choices that show it."""
        if not isinstance(self.views, dict):
            return [({}, self.views)] if self.views else []
        if isinstance(self.menu, str):
            return [({self.menu: key}, view) for key, view in self.views.items()]
        return [(dict(zip(self.menu, key, strict=True)), view) for key, view in self.views.items()]

    def menus(self) -> dict[str, list[str]]:
        choices = [chosen for chosen, _ in self.options()]
        menus = {name: list(dict.fromkeys(c[name] for c in choices)) for name in choices[0]}
        return {name: options for name, options in menus.items() if options[1:]}


@dataclass
class Decision:
    status: Cell
    headline: str
    evidence: Sequence[str] = ()
    stats: Mapping[str, Cell] = field(default_factory=dict)
    # The thresholds to the last digit, where the headline rounds them.
    exact: str = ""
    # The model that it is about, where a menu offers others.
    model: str | None = None


@dataclass
class Section:
    outputs: Outputs
    question: str
    decision: Decision
    notes: Sequence[str]
    panels: Sequence[Panel]
    # The first and last date of the data, if it has any, and words that go before them.
    dates: tuple[str | None, str | None] = (None, None)
    before_dates: str = ""
