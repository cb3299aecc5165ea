"""What a page is made of. Every string here is plain text: the template escapes it."""

from collections.abc import Callable, Sequence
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

    def columns(self) -> list[tuple[str, str, Column]]:
        groups = {"label": self.labels, "figure": self.figures, "remark": self.remarks}
        return [(style, *column) for style, group in groups.items() for column in group.items()]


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


@dataclass
class Chart:
    """Plotly traces and layout, in which users' text has been through `charts.label`."""

    kind: ClassVar[str] = "chart"
    traces: Sequence[dict[str, Any]]
    layout: dict[str, Any]
    height: int = 320


@dataclass
class View:
    """A one-line reading, and the evidence for it."""

    reading: str
    parts: Sequence[Table | Matrices | Chart] = ()
    note: str = ""


@dataclass
class Panel:
    """One view, or several behind a menu. An area's menus of the same name move together."""

    title: str
    views: View | dict[str, View]
    menu: str = ""
    is_wide: bool = False

    def options(self) -> dict[str, View]:
        return self.views if isinstance(self.views, dict) else {"": self.views}


@dataclass
class Stat:
    name: str
    value: str
    detail: str = ""


@dataclass
class Decision:
    status: str
    tone: Tone
    headline: str
    evidence: Sequence[str] = ()
    stats: Sequence[Stat] = ()
    # The thresholds to the last digit, where the headline rounds them.
    exact: str = ""


@dataclass
class Section:
    name: str
    question: str
    decision: Decision
    notes: Sequence[str]
    panels: Sequence[Panel]
