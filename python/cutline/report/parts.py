"""What a page is made of. Every string here is plain text: the template escapes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

Row = dict[str, Any]
Tone = Literal["good", "caution", "stop", "plain"]


@dataclass
class Cell:
    text: str
    detail: str = ""
    tone: Tone | None = None


Column = Callable[[Row], str | Cell]


@dataclass
class Table:
    """Columns by heading: `labels` on the left, then right-aligned `figures`, then `remarks`."""

    kind: ClassVar[str] = "table"
    rows: Sequence[Row]
    labels: dict[str, Column]
    figures: dict[str, Column] = field(default_factory=dict)
    remarks: dict[str, Column] = field(default_factory=dict)
    is_marked: Callable[[Row], bool] = lambda row: False
    folded_under: str = ""
    note: str = ""
    # The table that has the rows past the limit.
    source: str = "the warehouse"
    limit: int = 60
    is_copyable: bool = False
    # The name of a control that steps through the rows, from the marked one.
    slider: str = ""

    def columns(self) -> list[tuple[str, str, Column]]:
        groups = {"label": self.labels, "figure": self.figures, "remark": self.remarks}
        return [(style, *column) for style, group in groups.items() for column in group.items()]

    def words(self) -> list[str]:
        return [*self.labels, *self.figures] if self.rows else []


@dataclass
class Square:
    """A cell of a matrix, shaded by its share of the row."""

    text: str
    detail: str
    share: float | None
    is_right: bool


@dataclass
class Matrix:
    title: str
    columns: Sequence[str]
    rows: dict[str, list[Square]]
    caption: str = ""


@dataclass
class Matrices:
    kind: ClassVar[str] = "matrices"
    matrices: Sequence[Matrix]
    note: str = ""

    def words(self) -> list[str]:
        return [self.note]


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
    kind: ClassVar[str] = "chart"
    series: Sequence[Series]
    x: Axis
    y: Axis
    height: int = 260
    # A heat map's column names, row names and rates, for the pointer.
    grid: dict[str, Any] | None = None

    def words(self) -> list[str]:
        return [self.x.title, self.y.title, *(series.name for series in self.series)]


@dataclass
class View:
    """A one-line reading, and the evidence for it."""

    reading: str
    parts: Sequence[Table | Matrices | Chart] = ()
    note: str = ""

    def words(self) -> list[str]:
        return [self.reading, self.note, *(word for part in self.parts for word in part.words())]


@dataclass
class Panel:
    """One view, or several behind menus. An area's menus of the same name move together.

    With several menus, a view's key is a tuple that has a choice for each.
    """

    title: str
    views: View | Mapping[Any, View]
    menu: str | tuple[str, ...] = ""
    is_wide: bool = False

    def options(self) -> list[tuple[dict[str, str], View]]:
        """Each view after the choices that show it."""
        if isinstance(self.views, View):
            return [({}, self.views)]
        if isinstance(self.menu, str):
            return [({self.menu: key}, view) for key, view in self.views.items()]
        return [(dict(zip(self.menu, key, strict=True)), view) for key, view in self.views.items()]

    def menus(self) -> dict[str, list[str]]:
        choices = [chosen for chosen, _ in self.options()]
        menus = {name: list(dict.fromkeys(c[name] for c in choices)) for name in choices[0]}
        return {name: options for name, options in menus.items() if options[1:]}


@dataclass
class Stat:
    name: str
    value: str
    detail: str = ""


@dataclass
class Decision:
    status: Cell
    headline: str
    evidence: Sequence[str] = ()
    stats: Sequence[Stat] = ()
    # The thresholds to the last digit, where the headline rounds them.
    exact: str = ""
    # The model that it is about, where a menu offers others.
    model: str | None = None

    def words(self) -> list[str]:
        return [self.headline, *self.evidence, *(stat.name for stat in self.stats)]


@dataclass
class Section:
    name: str
    question: str
    decision: Decision
    notes: Sequence[str]
    panels: Sequence[Panel]
    # The first and last date of the data, if it has any.
    dates: tuple[str | None, str | None] = (None, None)
