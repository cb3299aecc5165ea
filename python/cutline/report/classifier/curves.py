"""Every threshold at once: precision against recall, the ROC, and the counts."""

import math
from dataclasses import replace

from cutline.report import charts
from cutline.report.charts import BLUE, GREEN, INK, ORANGE, RED
from cutline.report.classifier.models import Model, Models, split_name
from cutline.report.outputs import ALL, grouped, known
from cutline.report.parts import Axis, Chart, Panel, Row, View
from cutline.report.wording import count, decimal, score_figure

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
    # Average precision is the area under these steps, of which the first starts at recall 0.
    flagging = {name: known(points, "precision") for name, points in outlines.items()}
    steps = {name: [{**rows[0], "recall": 0}, *rows] for name, rows in flagging.items() if rows}
    frame = Chart([], charts.unit_axis("Recall"), charts.unit_axis("Precision"))
    lead = "Nearer the top right is better. The legend gives each average precision"
    views = _overlays(models, steps, ("recall", "precision"), "average_precision", lead, frame)
    return Panel("Precision against recall", views, "Models")


def roc(models: Models, outlines: Outlines) -> Panel:
    frame = Chart(
        [charts.DIAGONAL], charts.unit_axis("False positive rate"), charts.unit_axis("Recall")
    )
    rates = [point["fpr"] for points in outlines.values() for point in points if point["fpr"]]
    best = max((model.metrics["roc_auc"]["estimate"] or 0 for model in models.detailed), default=0)
    # A good model's curve hugs the frame, unless the small rates get room.
    if best > 0.95 and min(rates) < 0.01:
        frame = Chart([], charts.rate_axis("False positive rate, log scale", is_log=True), frame.y)
    lead = "Nearer the top left is better. The legend gives each ROC AUC"
    views = _overlays(models, outlines, ("fpr", "recall"), "roc_auc", lead, frame)
    return Panel("ROC", views, "Models")


def _overlays(
    models: Models, points: Outlines, columns: tuple[str, str], metric: str, lead: str, frame: Chart
) -> View | dict[str, View]:
    drawn = [model for model in models.detailed if model.metrics[metric]["estimate"] is not None]
    if not drawn:
        return View("There is no curve: it needs both classes, and some labels in every action.")
    has_one_split = len({model.split for model in drawn}) == 1
    reading = f"{lead}, on {split_name(drawn[0].split)}." if has_one_split else f"{lead}."
    views = {}
    for start in range(0, len(drawn), _IN_ONE_CHART):
        lines = [
            charts.series(
                ("Score" if model.name == ALL else model.name)
                + ("" if has_one_split else f", {split_name(model.split)}")
                + f" ({decimal(model.metrics[metric]['estimate'])})",
                points[model.name],
                *columns,
                charts.colour(position),
                steps="vh" if metric == "average_precision" else "",
            )
            for position, model in enumerate(drawn[start : start + _IN_ONE_CHART])
        ]
        chart = replace(frame, series=[*frame.series, *lines])
        views[f"{start + 1} to {start + len(lines)}"] = View(reading, [chart])
    return views


def counts(models: Models, outlines: Outlines) -> Panel:
    views = models.views_of(outlines, lambda model, rows: _counts(model, rows, models.sign))
    return Panel("Counts against the threshold", views, "Model")


def _counts(model: Model, outline: list[Row], sign: int) -> View | None:
    points = [p | {"x": sign * p["threshold"]} for p in outline if math.isfinite(p["threshold"])]
    if not points:
        return None
    kinds = {"Caught": ("tp", BLUE), "Missed": ("fn", RED), "False alarms": ("fp", ORANGE)}
    lines = [
        charts.series(name, points, "x", column, ink, steps="hv", radii=[3] * (len(points) < 12))
        for name, (column, ink) in kinds.items()
        if any(point[column] for point in points)
    ]
    if model.choice and model.choice["ranked_by"] == "score":
        review, block = model.choice["review_threshold"], model.choice["block_threshold"]
        if review < block:
            lines.append(charts.rule("x", sign * review, "Review", GREEN))
        if math.isfinite(block):
            lines.append(charts.rule("x", sign * block, "Block", INK))
    axes = Axis("Threshold", score_figure), Axis("Events, log scale", count, is_log=True)
    reading = (
        f"On {split_name(model.split)}, a stricter threshold trades false alarms for misses. "
        "A line stops where its count is 0 or unknown."
    )
    return View(reading, [Chart(lines, *axes)])
