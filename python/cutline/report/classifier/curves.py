"""Every threshold at once: precision against recall, the ROC, and the counts."""

import math
from dataclasses import replace

from cutline.report import charts
from cutline.report.charts import BLUE, GREEN, INK, ORANGE, RED, unit_axis
from cutline.report.classifier.models import Model, Models, each_model, split_name
from cutline.report.outputs import ALL, Row, grouped, known, values
from cutline.report.parts import Axis, Chart, View, Views
from cutline.report.wording import count, decimal, score_figure

_IN_ONE_CHART = 6
# A few hundred true points of each curve, from the highest threshold down. Points merge only while
# recall, FPR and the logarithms of both counts all stay in one narrow band. Counts never fall as
# the threshold does, so a band's extremes are all from its last row.
_OUTLINES = f"""
    select
        model, min(threshold) as threshold, min_by(precision, threshold) as precision,
        max(tp) as tp, max(fp) as fp, min(fn) as fn, max(recall) as recall, max(fpr) as fpr
    from classifier__curves where segment = '{ALL}' and $shown and tp is not null
    group by model, ceil(150 * recall), ceil(60 * fpr), ceil(6 * ln(1 + tp)), ceil(10 * ln(1 + fp))
    order by 2 desc
"""


def precision_recall(models: Models) -> View | Views:
    # Average precision is the area under these steps, of which the first starts at recall 0.
    points = known(models.select(_OUTLINES), "precision")
    starts = [rows[0] | {"recall": 0} for rows in grouped(points, "model").values()]
    frame = Chart([], unit_axis("Recall"), unit_axis("Precision"))
    lead = "Nearer the top right is better. The legend gives each average precision"
    return _overlays(models, starts + points, "average_precision", lead, frame)


def roc(models: Models) -> View | Views:
    points = models.select(_OUTLINES)
    frame = Chart([charts.DIAGONAL], unit_axis("False positive rate"), unit_axis("Recall"))
    best = max((model.metrics["roc_auc"]["estimate"] or 0 for model in models.detailed), default=0)
    # A good model's curve hugs the frame, unless the small rates get room.
    if best > 0.95 and min(filter(None, values(points, "fpr"))) < 0.01:
        frame = Chart([], charts.rate_axis("False positive rate, log scale", is_log=True), frame.y)
    lead = "Nearer the top left is better. The legend gives each ROC AUC"
    return _overlays(models, points, "roc_auc", lead, frame)


def _overlays(
    models: Models, rows: list[Row], metric: str, lead: str, frame: Chart
) -> View | Views:
    drawn = [model for model in models.detailed if model.metrics[metric]["estimate"] is not None]
    if not drawn:
        return View("There is no curve: it needs both classes, and some labels in every action.")
    x, y, steps = ("fpr", "recall", "") if metric == "roc_auc" else ("recall", "precision", "vh")
    has_one_split = len({model.split for model in drawn}) == 1
    reading = f"{lead}, on {split_name(drawn[0].split)}." if has_one_split else f"{lead}."
    points, views = grouped(rows, "model"), {}
    for start in range(0, len(drawn), _IN_ONE_CHART):
        lines = []
        for model, ink in zip(drawn[start : start + _IN_ONE_CHART], charts.PALETTE, strict=False):
            name = "Score" if model.name == ALL else model.name
            name += "" if has_one_split else f", on {split_name(model.split)}"
            name += f" ({decimal(model.metrics[metric]['estimate'])})"
            lines.append(charts.series(name, points[model.name], x, y, ink, steps=steps))
        chart = replace(frame, series=[*frame.series, *lines])
        views[f"{start + 1} to {start + len(lines)}"] = View(reading, [chart])
    return views


@each_model(_OUTLINES)
def counts(models: Models, model: Model, rows: list[Row]) -> View | None:
    sign = models.sign
    points = [p | {"x": sign * p["threshold"]} for p in rows if math.isfinite(p["threshold"])]
    kinds = {"Caught": ("tp", BLUE), "Missed": ("fn", RED), "False alarms": ("fp", ORANGE)}
    lines = [
        charts.series(name, points, "x", column, ink, steps="hv", radii=[3] * (len(points) < 12))
        for name, (column, ink) in kinds.items()
        if any(values(points, column))
    ]
    if model.choice and model.choice["ranked_by"] == "score":
        review, block = model.choice["review_threshold"], model.choice["block_threshold"]
        if review < block:
            lines.append(charts.rule("x", sign * review, "Review", GREEN))
        if math.isfinite(block):
            lines.append(charts.rule("x", sign * block, "Block", INK))
    axes = Axis("Threshold", score_figure), Axis("Events, log scale", count, is_log=True)
    reading = f"On {split_name(model.split)}, a stricter threshold trades false alarms for misses."
    note = "A line stops where its count is 0 or unknown."
    return View(reading, [Chart(lines, *axes)], note) if points else None
