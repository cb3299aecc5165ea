"""Verification's inputs."""

from cutline.inputs.contracts.shape import ANYWHERE, Column, Input, Rule

_SPLITS = ("dev", "test")

_CLIPS = Input(
    "clips",
    "verification",
    (
        Column("clip_id", "text", required=True),
        Column("account_id", "text", required=True),
        Column(
            "kind",
            "choice",
            required=True,
            choices=("reference", "mimic", "inaccurate_mimic", "non_speech", "new"),
        ),
        Column("word", "text", blank_if=ANYWHERE, is_totalled=True),
        Column("split", "choice", blank_if=ANYWHERE, choices=_SPLITS),
        Column("path", "path", blank_if="features is not null"),
        Column("start_s", "number", blank_if=ANYWHERE),
        Column("end_s", "number", blank_if=ANYWHERE),
        Column("features", "frames", blank_if=ANYWHERE),
    ),
    rules=(
        Rule(
            "word",
            "word is null and kind in ('reference', 'mimic', 'inaccurate_mimic')",
            "the word that a reference, mimic or inaccurate_mimic says",
        ),
        Rule("start_s", "start_s < 0", "0 seconds or more"),
        Rule("end_s", "end_s <= coalesce(start_s, 0)", "a time after start_s"),
        Rule("path", "path is not null and features is not null", "a path or features, not both"),
    ),
    key=("clip_id",),
    one_value_per=("account_id", "split", "kind <> 'new' and split is not null"),
    keeps_origin=True,
)

_PAIR_SCORES = Input(
    "pair_scores",
    "verification",
    (
        Column("clip_id", "text", required=True),
        Column("reference_id", "text", required=True, repeats=True),
        Column("score", "number", required=True),
    ),
    key=("clip_id", "reference_id"),
    needs=("clips",),
    keeps_origin=True,
)

_TRIALS = Input(
    "trials",
    "verification",
    (
        Column("account_id", "text", required=True),
        Column("label", "label", required=True),
        Column("score", "number", required=True),
        Column("word", "text", is_totalled=True),
        Column(
            "split", "choice", blank_if=ANYWHERE, if_absent="dev", if_blank="dev", choices=_SPLITS
        ),
    ),
    one_value_per=("account_id", "split", "true"),
    instead_of="clips",
)

INPUTS = (_CLIPS, _PAIR_SCORES, _TRIALS)
