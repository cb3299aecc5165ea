"""The classifier's input."""

from cutline.inputs.contracts.shape import ALL, ANYWHERE, Column, Input, Rule

MAX_MODELS = 100
MAX_SEGMENTS = 1_000

_IN_NEW_ROWS = "split = 'new'"

_PREDICTIONS = Input(
    "predictions",
    "classifier",
    (
        Column("score", "number", required=True),
        Column("label", "label", required=True, blank_if=ANYWHERE),
        Column(
            "model", "text", repeats=True, if_absent=ALL, is_totalled=True, max_distinct=MAX_MODELS
        ),
        Column("event_id", "text"),
        Column("account_id", "text", blank_if=_IN_NEW_ROWS),
        Column("split", "choice", if_absent=ALL, choices=("train", "validation", "test", "new")),
        Column(
            "segment",
            "text",
            blank_if=ANYWHERE,
            if_absent=ALL,
            if_blank="(blank)",
            repeats=True,
            is_totalled=True,
            max_distinct=MAX_SEGMENTS,
        ),
        Column("action", "choice", blank_if=_IN_NEW_ROWS, choices=("pass", "review", "block")),
        Column("content_id", "text", blank_if=ANYWHERE),
        Column("weight", "number", blank_if=f"label is null or {_IN_NEW_ROWS}"),
        Column("amount", "number", blank_if=ANYWHERE),
        Column("event_at", "time", blank_if=_IN_NEW_ROWS),
        Column("labelled_at", "time", blank_if=ANYWHERE, aliases=("labeled_at",)),
    ),
    rules=(
        Rule("weight", "weight < 0", "a weight of 0 or more"),
        Rule("amount", "amount < 0", "an amount of 0 or more"),
    ),
    key=("event_id", "model", "segment"),
)

INPUTS = (_PREDICTIONS,)
