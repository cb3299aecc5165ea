"""Numbers as text. Rounding never turns a small rate into 0% or a large one into 100%."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import Any

from cutline.report.outputs import ALL, Row
from cutline.report.parts import UNDEFINED, Cell, Column, Tone

Format = Callable[[Any], str]

_TONES: dict[str, Tone] = {"holds": "good", "broken": "stop"}
METRIC_NAMES = {
    "average_precision": "Average precision",
    "roc_auc": "ROC AUC",
    "eer": "EER",
    "min_dcf": "Min DCF",
    "brier": "Brier",
    "log_loss": "Log loss",
    "ece": "ECE",
}


def percent(value: float | None) -> str:
    if value is None:
        return UNDEFINED
    if _is_whole(value):
        return f"{abs(value):.0%}"
    if abs(value) < 1e-6:
        return "<0.0001%"
    if abs(1 - value) < 1e-6:
        return ">99.9999%"
    return f"{round(value, 12):.{max(1, -1 - _magnitude(value), -2 - _magnitude(1 - value))}%}"


def given_percent(value: float) -> str:
    """A rate that the user set, as they wrote it."""
    return f"{value * 100:.10g}%"


def decimal(value: float | None) -> str:
    """A metric: three places, and more where it is near 0 or 1."""
    if value is None:
        return UNDEFINED
    if _is_whole(value):
        return f"{abs(value):.3f}"
    if abs(value) < 1e-5:
        return f"{value:.1e}"
    return f"{value:.{min(7, max(3, 2 - _magnitude(value), -_magnitude(1 - value)))}f}"


def count(value: float | None) -> str:
    """A count, which weights and averages can make fractional."""
    if value is None:
        return UNDEFINED
    # The last digits of a sum depend on the threads, and must not tip a tie.
    value = float(f"{value:.12g}")
    if abs(value) >= 100 or abs(value) < 1e-12:
        return f"{round(value):,}"
    return f"{value:.1f}".removesuffix(".0") if abs(value) >= 1 else f"{value:.2g}"


def counted(value: float, noun: str) -> str:
    return f"{count(value)} {noun}{'' if count(value) == '1' else 's'}"


def score(value: float | None) -> str:
    """A threshold, marked wherever it is not exact."""
    if value is None:
        return UNDEFINED
    if math.isinf(value):
        return "never"
    if is_short(value):
        return f"{value:.7g}"
    if is_short(below := math.nextafter(value, -math.inf)):
        return f"just above {below:.7g}"
    digits = max(4, min(_magnitude(value) + 2, 12), 2 - _magnitude(1 - value))
    return f"about {value:.{digits}g}"


def score_figure(value: float | None) -> str:
    """A threshold where there is no room for words."""
    return score(value).replace("about ", "≈").replace("just above ", ">")


def is_short(value: float) -> bool:
    return float(f"{value:.7g}") == value and not 0 < abs(value) < 1e-300


def exactly(thresholds: dict[str, float]) -> str:
    """The thresholds in full, if `score` rounds any of them."""
    finite = {name: value for name, value in thresholds.items() if math.isfinite(value)}
    if all(map(is_short, finite.values())):
        return ""
    return f"To deploy, use the exact {listed([f'{n} {v!r}' for n, v in finite.items()])}."


def span(lower: float | None, upper: float | None, show: Format = percent) -> str:
    """An interval. An end within a millionth of 0 or 1 is rounded outwards."""
    if lower is None or upper is None:
        return ""
    return (
        f"{show(0 if 0 < lower < 1e-6 else lower)} to {show(1 if 0 < 1 - upper < 1e-6 else upper)}"
    )


def figure(row: Row, column: str, show: Format = percent) -> Cell:
    """A value over its interval, whose columns start with its own name or else with ci."""
    ends = column if f"{column}_lower" in row else "ci"
    return Cell(show(row[column]), span(row[f"{ends}_lower"], row[f"{ends}_upper"], show))


def estimated(row: Row, column: str = "estimate", show: Format = decimal, level: str = "") -> str:
    """The same for a sentence. `level` names the interval."""
    cell, name = figure(row, column, show), f"{level} interval " if level else ""
    return f"{cell.text} ({name}{cell.detail})" if cell.detail else cell.text


def listed(items: Sequence[str], limit: int = 6) -> str:
    if len(items) > limit:
        items = [*items[: limit - 1], f"{len(items) - limit + 1:,} others"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def told_apart(names: Sequence[str], width: int) -> list[str]:
    """Long names, cut to their start and to where each first differs from its nearest."""
    if max(map(len, names), default=0) <= width:
        return list(names)

    def cut(name: str) -> str:
        shared = max((len(commonprefix([name, n])) for n in {*names} - {name}), default=0)  # noqa: RUF071
        start = min(shared - width // 4, len(name) - width + 9)
        rest = name if start <= 9 else f"{name[:8]}…{name[start:]}"
        return rest if len(rest) <= width else f"{rest[: width - 1]}…"

    short = [name if len(name) <= width else cut(name) for name in names]
    return [s if short.count(s) == 1 else name for s, name in zip(short, names, strict=True)]


def period(dates: Iterable[object]) -> str:
    known = sorted({str(date) for date in dates if date not in (None, ALL)})
    return " to ".join(known[:1] + known[1:][-1:])


def plain(name: str) -> str:
    """One of Cutline's own identifiers as words."""
    return re.sub(r"\b[Ff]ar\b", "FAR", name.replace("_", " ").capitalize())


def status(row: Row) -> Cell:
    return Cell(plain(row["status"]), tone=_TONES.get(row["status"], "caution"))


def shown(column: str, show: Format = count) -> Column:
    return lambda row: show(row[column])


def with_interval(column: str, show: Format = percent) -> Column:
    return lambda row: figure(row, column, show)


def metric_columns(*metrics: str) -> dict[str, Column]:
    """Columns over the rows that `outputs.pivoted` gives."""

    def column(metric: str) -> Column:
        return lambda row: figure(row[metric], "estimate", decimal) if metric in row else UNDEFINED

    return {METRIC_NAMES[metric]: column(metric) for metric in metrics}


def _is_whole(value: float) -> bool:
    """0 or 1, but for the rounding of a long sum."""
    return abs(value) < 1e-14 or abs(1 - value) < 1e-12


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))
