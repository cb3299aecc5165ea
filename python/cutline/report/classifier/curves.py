"""Every threshold at once: precision against recall, the ROC, and the counts."""

import math
from collections.abc import Callable

from cutline.report import charts
from cutline.report.charts import BLUE, GREEN, INK, ORANGE, RED, Spec
from cutline.report.classifier.models import Model, Models, model_name, on_split, split_name
from cutline.report.outputs import ALL, grouped, known
from cutline.report.parts import Chart, Panel, Row, View
from cutline.report.wording import estimated

Outlines = dict[str, list[Row]]

_IN_ONE_CHART = 6


def outlines(models: Models) -> Outlines:
    """A few hundred true points of each curve, from the highest threshold down.

    Points merge only while recall, FPR and the logarithms of both counts all stay in one narrow
    band. Counts never fall as the threshold does, so a band's extremes are all from its last row.
    """
    rows = models.outputs.rows(
        f"""
        select
            model,
            min(threshold) as threshold,
            max(tp) as tp, max(fp) as fp, min(fn) as fn, max(recall) as recall, max(fpr) as fpr,
            min_by(precision, threshold) as precision
        from classifier__curves
        where segment = '{ALL}' and {models.are_shown} and tp is not null
        group by
            model, ceil(150 * recall), ceil(60 * fpr), ceil(6 * ln(1 + tp)), ceil(10 * ln(1 + fp))
        order by 2 desc
        """
    )
    return grouped(rows, "model")


def precision_recall(models: Models, outlines: Outlines) -> Panel:
    def trace(name: str, points: list[Row], ink: str) -> Spec:
        flagging = known(points, "precision")
        # Average precision is the area under these steps, of which the first starts at recall 0.
        steps = [{**flagging[0], "recall": 0}, *flagging]
        x, y = charts.values(steps, "recall"), charts.values(steps, "precision")
        return charts.line(name, x, y, ink, "recall %{x}, precision %{y}", shape="vh")

    layout = {"xaxis": charts.unit_axis("Recall"), "yaxis": charts.unit_axis("Precision")}
    lead = "Nearer the top right is better. Average precision"
    views = _overlays(models, outlines, "average_precision", lead, trace, layout)
    return Panel("Precision against recall", views, "Models")


def roc(models: Models, outlines: Outlines) -> Panel:
    def trace(name: str, points: list[Row], ink: str) -> Spec:
        x, y = charts.values(points, "fpr"), charts.values(points, "recall")
        return charts.line(name, x, y, ink, "FPR %{x}, recall %{y}")

    layout: Spec = {"yaxis": charts.unit_axis("Recall")}
    rates = [point["fpr"] for points in outlines.values() for point in points if point["fpr"]]
    best = max((model.metrics["roc_auc"]["estimate"] or 0 for model in models.detailed), default=0)
    # A good model's curve hugs the frame, unless the small rates get room.
    if best > 0.95 and min(rates) < 0.01:
        x_axis = charts.log_axis("False positive rate, log scale", rates, tickformat="~%")
        layout["xaxis"] = {
            **x_axis,
            "hoverformat": charts.PERCENT,
            "range": [math.log10(min(rates)) - 0.1, 0.1],
        }
    else:
        layout |= {"xaxis": charts.unit_axis("False positive rate"), "shapes": [charts.diagonal()]}
    lead = "Nearer the top left is better. ROC AUC"
    return Panel("ROC", _overlays(models, outlines, "roc_auc", lead, trace, layout), "Models")


def _overlays(
    models: Models,
    outlines: Outlines,
    metric: str,
    lead: str,
    trace: Callable[[str, list[Row], str], Spec],
    layout: Spec,
) -> View | dict[str, View]:
    drawn = [model for model in models.detailed if model.metrics[metric]["estimate"] is not None]
    if not drawn:
        return View("There is no curve: it needs both classes, and some labels in every action.")
    has_one_split = len({model.split for model in drawn}) == 1
    views = {}
    for start in range(0, len(drawn), _IN_ONE_CHART):
        batch = drawn[start : start + _IN_ONE_CHART]
        traces = [
            trace(
                ("Score" if model.name == ALL else model.name)
                + ("" if has_one_split else f", {split_name(model.split)}"),
                outlines[model.name],
                charts.colour(position),
            )
            for position, model in enumerate(batch)
        ]
        first = batch[0]
        whose = "" if first.name == ALL else f" of {model_name(first.name)}"
        reading = f"{lead}{whose} is {estimated(first.metrics[metric])}{on_split(first.split)}."
        views[f"{start + 1} to {start + len(batch)}"] = View(reading, [Chart(traces, layout, 340)])
    return views


def counts(models: Models, outlines: Outlines) -> Panel:
    return Panel("Counts against the threshold", models.views_of(outlines, _counts), "Model")


def _counts(model: Model, outline: list[Row]) -> View | None:
    points = [point for point in outline if math.isfinite(point["threshold"])]
    if not points:
        return None
    # Thresholds can crowd against 1, so they keep more digits than other values.
    x = [float(f"{point['threshold']:.10g}") for point in points]
    series = {"Caught": ("tp", BLUE), "Missed": ("fn", RED), "False alarms": ("fp", ORANGE)}
    traces = [
        charts.line(
            name,
            x,
            [size or None for size in charts.values(points, column)],
            ink,
            "%{y:,.6~r} at %{x}",
            shape="hv",
            mode="lines+markers" if len(points) < 12 else "lines",
        )
        for name, (column, ink) in series.items()
        if any(point[column] for point in points)
    ]
    rules = []
    if model.choice and model.choice["ranked_by"] == "score":
        review, block = model.choice["review_threshold"], model.choice["block_threshold"]
        if review < block:
            rules.append(charts.rule("x", review, "Review", GREEN))
        if math.isfinite(block):
            rules.append(charts.rule("x", block, "Block", INK))
    layout = {
        "xaxis": charts.axis("Threshold"),
        "yaxis": charts.log_axis("Events, log scale", [y for t in traces for y in t["y"]]),
        "shapes": rules,
        "showlegend": True,
    }
    reading = (
        f"On {split_name(model.split)}, a higher threshold trades false alarms for misses. "
        "A line stops where its count is 0 or unknown."
    )
    return View(reading, [Chart(traces, layout, 340)])
