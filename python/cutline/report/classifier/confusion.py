"""What the chosen policy does, as measured and at other prevalences, and what `thresholds` do."""

from functools import partial

from cutline.report.classifier.models import Model, Models, split_name
from cutline.report.outputs import ALL, first
from cutline.report.parts import Matrices, Matrix, Panel, Row, Square, Table, View
from cutline.report.wording import count, percent, score_figure, shown, with_interval

_MOST_ROWS = 40
_ACTIONS = {"block": "Blocked", "review": "Reviewed", "pass": "Passed"}
_SQUARES = {
    "Positive": ("positives", {"block": "caught", "review": "caught", "pass": "missed"}),
    "Negative": (
        "negatives",
        {"block": "wrongly blocked", "review": "false alarms", "pass": "rightly passed"},
    ),
}


def matrices(models: Models) -> Panel:
    views = models.views_of(models.actions, partial(_matrix, models))
    return Panel("What the policy does", views, "Model", is_wide=True)


def _matrix(models: Models, model: Model, rows: list[Row]) -> View:
    actions = {row["action"]: row for row in rows}

    def square(action: str, column: str, name: str) -> Square:
        size, sizes = actions[action][column], [row[column] for row in rows]
        share = size / sum(sizes) if size and None not in sizes else None
        is_right = (action == "pass") == (column == "negatives")
        return Square("unknown" if size is None else count(size), name, share, is_right)

    squares = {
        label: [square(action, column, name) for action, name in names.items()]
        for label, (column, names) in _SQUARES.items()
    }
    shares = [
        f"{percent(actions[action]['positive_share'])} of {name.lower()}"
        for action, name in _ACTIONS.items()
        if actions[action]["positive_share"] is not None
    ]
    reading = f"On {split_name(rows[0]['split'])}, {models.among(model.name, 'events')}."
    caption = f"Positives are {', '.join(shares)} events." if shares else ""
    matrix = Matrix("The chosen policy", list(_ACTIONS.values()), squares, caption)
    return View(reading, [Matrices([matrix])], "Counts are weighted where labels are a sample.")


def at_thresholds(models: Models) -> Panel:
    sql = f"""
        select * from classifier__confusion
        where {models.are_shown}
        qualify row_number() over (
            partition by model order by segment <> '{ALL}', recall nulls last, segment, threshold
        ) <= {_MOST_ROWS + 1}
        order by segment <> '{ALL}', recall nulls last, segment, threshold
    """
    # The default of 0.5 is nobody's threshold.
    is_wanted = models.outputs.settings["thresholds"] != [0.5]
    views = models.views(sql, partial(_at_thresholds, models.sign)) if is_wanted else {}
    return Panel("At your thresholds", views, "Model", is_wide=True)


def _at_thresholds(sign: int, model: Model, rows: list[Row]) -> View:
    labels = {"Threshold": shown("threshold", lambda value: score_figure(sign * value))}
    if any(other["segment"] != ALL for other in rows):
        labels = {"Segment": shown("segment"), **labels}
    table = Table(
        rows,
        labels,
        {
            **{cell.upper(): shown(cell, count) for cell in ("tp", "fp", "fn", "tn")},
            "Accuracy": shown("accuracy", percent),
            "Flagging nothing": shown("baseline_accuracy", percent),
            "Precision": with_interval("precision"),
            "Recall": with_interval("recall"),
            "FPR": with_interval("fpr"),
        },
        folded_under="Every threshold and segment, lowest recall first" if len(rows) > 3 else "",
        source="classifier__confusion",
        limit=_MOST_ROWS,
    )
    reading = f"On {split_name(model.split)}, at the setting thresholds, and not at the policy."
    return View(reading, [table])


def prevalence(models: Models) -> Panel:
    sql = f"select * from classifier__policy_prevalence where {models.are_quoted} order by factor"
    views = models.views(sql, partial(_prevalence, models))
    return Panel("If positives were rarer, or commoner", views, "Model", is_wide=True)


def _prevalence(models: Models, model: Model, rows: list[Row]) -> View:
    today = first(rows, factor=1) or rows[0]
    reading = (
        f"Under the chosen policy {percent(today['precision'])} of flags are right, and with a "
        f"tenth of the positives {percent(rows[0]['precision'])} would be."
    )
    figures = {
        "Precision of flags": with_interval("precision"),
        "Block precision": shown("block_precision", percent),
        models.load_name: shown("reviews_per_day", count),
        f"Missed {models.period}": shown("missed_per_day", count),
    }
    labels = {"Prevalence": shown("prevalence", percent)}
    table = Table(rows, labels, figures, is_marked=lambda row: row is today)
    return View(reading, [table], "Assumes that each class keeps its shares of the three actions.")
