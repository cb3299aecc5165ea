"""What the chosen policy does, as measured and at other prevalences, and what `thresholds` do."""

from functools import partial

from cutline.report.charts import square
from cutline.report.classifier.decision import ACTIONS
from cutline.report.classifier.models import Model, Models, each_model, split_name
from cutline.report.outputs import ALL, Row, first, grouped, values
from cutline.report.parts import Cell, Table, View
from cutline.report.wording import count, listed, percent, score_figure, shown, with_interval

_MOST_ROWS = 60
_ACTIONS = {"block": "Blocked", "review": "Reviewed", "pass": "Passed"}
_CLASSES = [
    {"of": "positives", "block": "caught", "review": "caught", "pass": "missed"},
    {"of": "negatives", "block": "wrongly blocked", "review": "false alarms", "pass": "left alone"},
]


@each_model(ACTIONS)
def matrix(models: Models, model: Model, rows: list[Row]) -> View:
    def cell(action: str, words: Row) -> Cell:
        size, sizes = actions[action][words["of"]], values(rows, words["of"])
        share = size / sum(sizes) if size and None not in sizes else 0
        is_right = (action == "pass") == (words["of"] == "negatives")
        return square("unknown" if size is None else count(size), words[action], share, is_right)

    actions = {row["action"]: row for row in rows}
    columns = {name: partial(cell, action) for action, name in _ACTIONS.items()}
    shares = [
        f"{percent(actions[action]['positive_share'])} of {name.lower()}"
        for action, name in _ACTIONS.items()
        if actions[action]["positive_share"] is not None
    ]
    events = model.out_of(values(rows, "n_events"), "events")
    return View(
        f"On {split_name(rows[0]['split'])}: {events}.",
        [Table(_CLASSES, {"": shown("of", str.capitalize)}, columns, style="matrix")],
        f"Positives are {listed(shares)} events. " * bool(shares)
        + "Counts are weighted where labels are a sample.",
    )


@each_model(f"""
    select * from classifier__confusion where $shown
    qualify row_number() over (
        partition by model order by segment <> '{ALL}', recall nulls last, segment, threshold
    ) <= {_MOST_ROWS + 1}
    order by segment <> '{ALL}', recall nulls last, segment, threshold
""")
def thresholds(models: Models, model: Model, rows: list[Row]) -> View:
    segments = grouped(rows, "segment")
    labels = {"Segment": shown("segment", str)} if len(segments) > 1 else {}
    labels["Threshold"] = shown("threshold", lambda value: score_figure(models.sign * value))
    figures = {cell.upper(): shown(cell) for cell in ("tp", "fp", "fn", "tn")} | {
        "Accuracy": shown("accuracy", percent),
        "Flagging nothing": shown("baseline_accuracy", percent),
        "Precision": with_interval("precision"),
        "Recall": with_interval("recall"),
        "FPR": with_interval("fpr"),
    }
    in_order = [row for own in segments.values() for row in own]
    table = Table(in_order, labels, figures, source="classifier__confusion", limit=_MOST_ROWS)
    table.folded_under = "Show them, lowest recall first" if len(rows) > 3 else ""
    reading = f"On {split_name(model.split)}, at each of your thresholds. They are not the policy."
    return View(reading, [table])


@each_model("select * from classifier__policy_prevalence where $quoted order by factor")
def prevalence(models: Models, model: Model, rows: list[Row]) -> View:
    today = first(rows, factor=1) or rows[0]
    reading = (
        f"Under the chosen policy {percent(today['precision'])} of flags are right, and with a "
        f"tenth of the positives {percent(rows[0]['precision'])} would be."
    )
    figures = {
        "Precision of flags": with_interval("precision"),
        "Block precision": shown("block_precision", percent),
        **models.load,
        f"Missed {models.period}": shown("missed_per_day"),
    }
    labels = {"Prevalence": shown("prevalence", percent)}
    table = Table(rows, labels, figures, is_marked=lambda row: row is today)
    return View(reading, [table], "Assumes that each class keeps its shares of the three actions.")
