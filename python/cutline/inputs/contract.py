"""What each input must hold. Typing, checks and messages are all generated from this."""

from dataclasses import dataclass
from typing import Literal

ALL = "(all)"
MAX_MODELS = 100
MAX_SEGMENTS = 1_000

Kind = Literal["text", "path", "choice", "label", "flag", "number", "integer", "time", "frames"]


@dataclass(frozen=True)
class Column:
    """One column of an input.

    Attributes:
        required: The source must have the column.
        blank_if: SQL over the typed row that says where a cell may be blank. An optional column
            that is blank throughout counts as absent.
        if_absent: The value when the source lacks the column.
        if_blank: The value of a blank cell, where one is allowed.
        aliases: Other headers that mean this column, the most trusted first.
        is_totalled: Outputs use `(all)` in this column, so the data may not.
        repeats: It has few distinct values for its number of rows. Only speed depends on this.
    """

    name: str
    kind: Kind
    required: bool = False
    blank_if: str = "false"
    if_absent: str | bool | None = None
    if_blank: str | bool | None = None
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    is_totalled: bool = False
    repeats: bool = False
    negative_is_unknown: bool = False
    max_distinct: int | None = None


@dataclass(frozen=True)
class Rule:
    """A condition on the typed row that refuses the input, and the column to blame for it."""

    column: str
    broken_if: str
    expected: str


@dataclass(frozen=True)
class Input:
    """One input table.

    Attributes:
        key: Columns that no two rows share. Rows whose first key column is blank are not compared.
        one_value_per: `(a, b, condition)`: rows that meet the condition and share `a` share `b`.
        needs: The input without which this one means nothing.
        keeps_origin: The table carries `source_file` and `source_row` for later messages.
        presence_flags: Columns that get a `has_<name>` column, true where the file has them.
    """

    name: str
    area: str
    columns: tuple[Column, ...]
    rules: tuple[Rule, ...] = ()
    key: tuple[str, ...] = ()
    one_value_per: tuple[str, str, str] | None = None
    needs: str | None = None
    keeps_origin: bool = False
    presence_flags: tuple[str, ...] = ()


_ANYWHERE = "true"
_IN_NEW_ROWS = "split = 'new'"
_ON_THE_ROUTE = Rule("stop_seq", "stop_seq < 0", "a position on the route, 0 or more")
_DEV_OR_TEST = Column(
    "split", "choice", blank_if=_ANYWHERE, if_absent="dev", if_blank="dev", choices=("dev", "test")
)

_PREDICTIONS = Input(
    "predictions",
    "classifier",
    (
        Column("score", "number", required=True),
        Column("label", "label", required=True, blank_if=_ANYWHERE),
        Column(
            "model", "text", repeats=True, if_absent=ALL, is_totalled=True, max_distinct=MAX_MODELS
        ),
        Column("event_id", "text"),
        Column("account_id", "text", blank_if=_IN_NEW_ROWS),
        Column("split", "choice", if_absent=ALL, choices=("train", "validation", "test", "new")),
        Column(
            "segment",
            "text",
            blank_if=_ANYWHERE,
            if_absent=ALL,
            if_blank="(blank)",
            repeats=True,
            is_totalled=True,
            max_distinct=MAX_SEGMENTS,
        ),
        Column("action", "choice", blank_if=_IN_NEW_ROWS, choices=("pass", "review", "block")),
        Column("content_id", "text", blank_if=_ANYWHERE),
        Column("weight", "number", blank_if=f"label is null or {_IN_NEW_ROWS}"),
        Column("event_at", "time", blank_if=_IN_NEW_ROWS),
        Column("labelled_at", "time", blank_if=_ANYWHERE, aliases=("labeled_at",)),
    ),
    rules=(Rule("weight", "weight < 0", "a weight of 0 or more"),),
    key=("event_id", "model", "segment"),
)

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
        Column("word", "text", blank_if=_ANYWHERE, is_totalled=True),
        _DEV_OR_TEST,
        Column("path", "path", blank_if="features is not null"),
        Column("start_s", "number", blank_if=_ANYWHERE),
        Column("end_s", "number", blank_if=_ANYWHERE),
        Column("features", "frames", blank_if=_ANYWHERE),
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
    one_value_per=("account_id", "split", "kind <> 'new'"),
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
    needs="clips",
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
        _DEV_OR_TEST,
    ),
    one_value_per=("account_id", "split", "true"),
)

_POLLS = Input(
    "polls",
    "occupancy",
    (
        Column("observed_at", "time", required=True, aliases=("queryTime",)),
        Column("route_id", "text", required=True, repeats=True),
        Column("vehicle_id", "text", required=True, repeats=True, aliases=("vehId", "plateNo")),
        Column("stop_seq", "integer", required=True, aliases=("stationSeq",)),
        Column(
            "seats",
            "integer",
            required=True,
            blank_if=_ANYWHERE,
            aliases=("remainSeatCnt",),
            negative_is_unknown=True,
        ),
        Column("state", "integer", blank_if=_ANYWHERE, aliases=("stateCd",)),
    ),
    rules=(_ON_THE_ROUTE,),
    presence_flags=("state",),
)

_STOPS = Input(
    "stops",
    "occupancy",
    (
        Column("route_id", "text", required=True, repeats=True),
        Column("stop_seq", "integer", required=True, aliases=("stationSeq",)),
        Column("stop_id", "text", blank_if=_ANYWHERE, aliases=("stationId",)),
        Column("stop_name", "text", blank_if=_ANYWHERE, aliases=("stationName",)),
        Column("is_boarding", "flag", blank_if=_ANYWHERE, if_absent=True, if_blank=True),
        Column("is_turnaround", "flag", blank_if=_ANYWHERE, if_absent=False, if_blank=False),
    ),
    rules=(_ON_THE_ROUTE,),
    key=("route_id", "stop_seq"),
    needs="polls",
)

INPUTS = {spec.name: spec for spec in (_PREDICTIONS, _CLIPS, _PAIR_SCORES, _TRIALS, _POLLS, _STOPS)}
