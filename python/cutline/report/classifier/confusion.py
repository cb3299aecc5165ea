"""What the user's own thresholds do, as measured and at other prevalences."""

from functools import partial

from cutline.report.classifier.models import EDGES, Model, Models, split_name
from cutline.report.outputs import ALL, first, known
from cutline.report.parts import Column, Matrices, Matrix, Panel, Row, Square, Table, View
from cutline.report.wording import (
    count,
    decimal,
    given_percent,
    percent,
    score,
    score_figure,
    shown,
    with_interval,
)

_MOST_ROWS = 40


def matrices(models: Models) -> Panel:
    sql = f"""
        select * from classifier__confusion
        where {models.are_shown}
        qualify row_number() over (
            partition by model
            order by segment <> '{ALL}', threshold <> {_first_threshold(models)},
                n_events desc, segment, threshold
        ) <= {_MOST_ROWS + 1}
        order by segment <> '{ALL}', n_events desc, segment, threshold
    """
    views = models.views(sql, partial(_matrices, models))
    return Panel("Confusion matrix", views, "Model", is_wide=True)


def _first_threshold(models: Models) -> str:
    return f"cast('{models.outputs.settings['thresholds'][0]!r}' as double)"


def _matrices(models: Models, model: Model, rows: list[Row]) -> View | None:
    settings = models.outputs.settings
    row = first(rows, segment=ALL, threshold=settings["thresholds"][0])
    if row is None:
        return None
    rule = f"scores {EDGES[settings['comparison']]} {score(row['threshold'])}"
    rates = f"precision {percent(row['precision'])}, recall {percent(row['recall'])}"
    shown_matrices = [
        _matrix(
            f"Flag {rule}",
            [row[cell] for cell in ("tp", "fn", "fp", "tn")],
            f"Accuracy {percent(row['accuracy'])}, {rates}",
        )
    ]
    if row["baseline_accuracy"] is None:
        reading = "Some counts are unknown for want of labels, so the ranges below are bounds."
    else:
        baseline = percent(row["baseline_accuracy"])
        nothing = [0, row["tp"] + row["fn"], 0, row["fp"] + row["tn"]]
        shown_matrices.append(_matrix("Flag nothing", nothing, f"Accuracy {baseline}"))
        reading = (
            f"On {split_name(model.split)}, accuracy at this threshold is "
            f"{percent(row['accuracy'])}, and flagging nothing scores {baseline}."
        )
        if not row["tp"] + row["fp"] or not row["tn"] + row["fn"]:
            reading += "  The threshold treats all events alike: set thresholds to suit the scores."
    labels = {"Threshold": shown("threshold", score_figure)}
    if any(other["segment"] != ALL for other in rows):
        labels = {"Segment": shown("segment"), **labels}
    table = Table(
        rows,
        labels,
        {
            **{cell.upper(): shown(cell, count) for cell in ("tp", "fp", "fn", "tn")},
            "Precision": _rate("precision"),
            "Recall": _rate("recall"),
            "FPR": _rate("fpr"),
            "F1": _rate("f1"),
            "MCC": shown("mcc", decimal),
        },
        folded_under="Every threshold and segment, with intervals" if len(rows) > 3 else "",
        source="classifier__confusion",
        limit=_MOST_ROWS,
    )
    notes = ["The threshold comes from the setting thresholds, not from a policy."]
    if row["baseline_accuracy"] is not None and sum(nothing) != row["n_events"]:
        notes.append("Counts are weighted.")
    return View(reading, [Matrices(shown_matrices), table], " ".join(notes))


def _rate(column: str) -> Column:
    return with_interval(column, f"{column}_lower", f"{column}_upper")


def _matrix(title: str, cells: list[float | None], caption: str) -> Matrix:
    def square(size: float | None, beside: float | None, name: str, is_right: bool) -> Square:
        share = size / (size + beside) if size and beside is not None else None
        return Square("unknown" if size is None else count(size), name, share, is_right)

    tp, fn, fp, tn = cells
    rows = {
        "Positive": [square(tp, fn, "caught", True), square(fn, tp, "missed", False)],
        "Negative": [square(fp, tn, "false alarms", False), square(tn, fp, "rightly passed", True)],
    }
    return Matrix(title, ["Flagged", "Passed"], rows, caption)


def prevalence(models: Models) -> Panel:
    sql = f"""
        select * from classifier__prevalence
        where {models.are_shown} and threshold = {_first_threshold(models)}
        qualify row_number() over (partition by model order by prevalence) <= {_MOST_ROWS + 1}
        order by prevalence
    """
    return Panel("If positives were rarer, or commoner", models.views(sql, _prevalence), "Model")


def _prevalence(model: Model, rows: list[Row]) -> View:
    at = f"At a threshold of {score(rows[0]['threshold'])}"
    if not known(rows, "precision") and not known(rows, "precision_lower"):
        return View(
            f"{at}, precision cannot be restated: that needs both classes, and something flagged."
        )
    reading = f"{at}, missing labels leave only bounds on precision."
    if rarest := next(iter(known(rows, "precision")), None):
        reading = (
            f"{at}, {percent(rarest['precision'])} of flags would be right if "
            f"{given_percent(rarest['prevalence'])} of events were positive."
        )
    table = Table(
        rows,
        {"Prevalence": shown("prevalence", given_percent)},
        {
            "Precision": _rate("precision"),
            "False positives per 10,000": shown("false_positives_per_10k", count),
        },
        source="classifier__prevalence",
        limit=_MOST_ROWS,
    )
    return View(reading, [table], rows[0]["assumption"])
