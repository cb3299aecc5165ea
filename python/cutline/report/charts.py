"""Plotly specifications for the kinds of chart that the areas share. page.js adds the theme."""

import html
import math
from collections.abc import Iterable, Sequence
from typing import Any

from cutline.report.parts import Chart, Row
from cutline.report.wording import Format, estimated

Spec = dict[str, Any]

BLUE, ORANGE, GREEN, RED, GREY = "#2563a8", "#d9822b", "#2a8a6b", "#c2413b", "#8a94a1"
PALE_BLUE, PALE_GREY, INK = "#8fb3dc", "#c3cad3", "#1b2430"
PALETTE = (BLUE, ORANGE, GREEN, "#8a5fb5", "#c9567f", "#5aa9c9", "#7d6b3d", "#47515e")
# d3's format: up to three significant digits, as a percentage.
PERCENT = ".3~%"


def label(text: str, width: int = 200) -> str:
    """Users' text for Plotly, which reads tags and entities in every label.

    It may be a name, a tick or hover text, but never part of a template, where %{} is code.
    """
    if len(text) > width:
        # Names that share a long start often differ at the end.
        text = f"{text[: width // 2]}…{text[-(width // 2 - 1) :]}"
    return html.escape(text, quote=False)


def colour(position: int) -> str:
    return PALETTE[position % len(PALETTE)]


def values(rows: Iterable[Row], column: str) -> list[float | None]:
    """A column with the digits that a chart can use."""
    return [None if row[column] is None else float(f"{row[column]:.6g}") for row in rows]


def axis(title: str = "", **options: Any) -> Spec:
    return {"title": {"text": title}, **options}


def rate_axis(title: str, **options: Any) -> Spec:
    return axis(title, tickformat="~%", hoverformat=PERCENT, **options)


def unit_axis(title: str, top: float = 1) -> Spec:
    return rate_axis(title, range=[-0.03 * top, 1.03 * top])


def log_axis(title: str, drawn: Iterable[float | None], tickformat: str = ",~r") -> Spec:
    """Ticks at powers of ten, where Plotly would label the digits between them."""
    positive = [value for value in drawn if value] or [1]
    is_narrow = math.log10(max(positive) / min(positive)) < 2.2
    steps = (1, 2, 5) if is_narrow else (1,)
    ticks = [step * 10.0**power for power in range(-9, 13) for step in steps]
    return axis(title, type="log", tickvals=ticks, tickformat=tickformat)


def named_axis(names: Sequence[str], step: int = 1, **options: Any) -> Spec:
    """Names at 0, 1, 2, ...: a category axis would merge or parse some of them."""
    places = list(range(0, len(names), step))
    texts = [label(names[place], 22) for place in places]
    return {"tickvals": places, "ticktext": texts, "showgrid": False, **options}


def columns_axis(names: Sequence[str], title: str) -> Spec:
    """Short names along the bottom, no more of them than fit across a phone."""
    step = math.ceil(len(names) / 11)
    return named_axis(names, step, **axis(title, range=[-0.5, len(names) - 0.5]))


def rows_axis(names: Sequence[str]) -> Spec:
    return named_axis(names, range=[len(names) - 0.5, -0.5])


def line(
    name: str, x: Sequence[Any] | None, y: Sequence[Any], ink: str, hover: str, **more: Any
) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": label(name, 28),
        "x": x,
        "y": y,
        "line": {"color": ink, "width": 2, "shape": more.pop("shape", "linear")},
        "marker": {"color": ink, "size": more.pop("size", 7)},
        "hovertemplate": f"<b>%{{fullData.name}}</b><br>{hover}<extra></extra>",
        **more,
    }


def ring(name: str, x: float, y: float) -> Spec:
    """Circles one point of a chart."""
    marker = {"symbol": "circle-open", "size": 15, "color": INK, "line": {"width": 2}}
    point = {"x": [x], "y": [y], "marker": marker, "hoverinfo": "skip", "cliponaxis": False}
    return {"type": "scatter", "mode": "markers", "name": name, **point}


def rule(along: str, at: float, name: str = "", ink: str = GREY, dash: str = "dash") -> Spec:
    """A line across the plot at a value of the axis `along`, named in the legend."""
    across = "y" if along == "x" else "x"
    return {
        "type": "line",
        f"{along}0": at,
        f"{along}1": at,
        f"{across}ref": "paper",
        f"{across}0": 0,
        f"{across}1": 1,
        "line": {"color": ink, "width": 1.5, "dash": dash},
        "name": name,
        "showlegend": bool(name),
    }


def diagonal() -> Spec:
    style = {"color": GREY, "width": 1, "dash": "dot"}
    return {"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "line": style, "layer": "below"}


def bars(names: Sequence[str], lengths: Sequence[float], texts: Sequence[str], inks: Any) -> Chart:
    """Horizontal bars, each with its figure at its end."""
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": lengths,
        "y": list(range(len(names))),
        "text": [label(text) for text in texts],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": inks},
        "hoverinfo": "skip",
    }
    x_axis = {"visible": False, "range": [0, 1.35 * max(lengths) or 1]}
    layout = {"xaxis": x_axis, "yaxis": rows_axis(names), "showlegend": False, "bargap": 0.3}
    return Chart([trace], layout, 30 + 30 * len(names))


def intervals(
    rows: Sequence[Row], names: Sequence[str], column: str, show: Format, inks: Any, x_axis: Spec
) -> Chart:
    """A dot for each row's estimate on a bar for its interval."""
    ends = [end for row in rows for end in (row["ci_lower"], row["ci_upper"], None)]
    whiskers = {
        "type": "scatter",
        "mode": "lines+markers",
        "marker": {"size": 3},
        "x": ends,
        "y": [position // 3 for position in range(len(ends))],
        "line": {"color": PALE_GREY, "width": 3},
        "hoverinfo": "skip",
    }
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": values(rows, column),
        "y": list(range(len(rows))),
        "marker": {"color": inks, "size": 10},
        "hovertext": [
            f"<b>{label(name)}</b><br>{label(estimated(row, column, show))}"
            for name, row in zip(names, rows, strict=True)
        ],
        "hoverinfo": "text",
    }
    layout = {"xaxis": x_axis, "yaxis": rows_axis(names), "showlegend": False}
    return Chart([whiskers, dots], layout, max(150, 70 + 32 * len(rows)))


def reliability(series: dict[str, list[Row]], rows_are: str) -> Chart:
    """Observed against predicted rates."""
    hover = f"predicted %{{x}}, observed %{{y}}<br>%{{customdata:,}} {rows_are}"
    largest = max(row["n_events"] for bins in series.values() for row in bins)
    traces = [
        line(
            name,
            values(bins, "mean_predicted"),
            values(bins, "observed_rate"),
            colour(position),
            hover,
            mode="lines+markers",
            size=[round(5 + 9 * math.sqrt(row["n_events"] / largest), 1) for row in bins],
            customdata=[row["n_events"] for row in bins],
        )
        for position, (name, bins) in enumerate(series.items())
    ]
    # Rare events can leave every bin in one corner of the unit square.
    top = min(1, 1.5 * max(value for trace in traces for value in trace["x"] + trace["y"])) or 1
    layout = {
        "xaxis": unit_axis("Predicted", top),
        "yaxis": unit_axis("Observed", top),
        "shapes": [diagonal()],
        "showlegend": True,
    }
    return Chart(traces, layout, 340)
