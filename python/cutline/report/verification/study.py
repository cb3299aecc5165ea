"""The rows and names that the verification panels share."""

from cutline.report.outputs import ALL, Outputs, first
from cutline.report.parts import Row
from cutline.report.wording import given_percent

SPLITS = {"test": "test accounts", "held_out": "held-out dev accounts"}
_CLIP_KINDS = {
    "positive": "Positive",
    "other_word": "Other word",
    "extension": "Extension",
    "inaccurate": "Inaccurate",
    "non_speech": "Non-speech",
}
_TRIAL_KINDS = {"positive": "Positive", "non_speech": "Negative"}


class Study:
    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs
        self.points = outputs.rows(
            "select * from verification__operating_points order by scale, scope, target_far"
        )
        self.chosen = first(self.points, is_chosen=True)
        self.totals = outputs.rows(f"select * from verification__metrics where word = '{ALL}'")
        self.guarantees = outputs.rows("select * from verification__guarantees order by scale")
        self.notes = outputs.notes("verification")
        self.has_clips = first(outputs.sources, input="clips") is not None
        self.has_words = bool(
            outputs.rows(f"select word from verification__thresholds where word <> '{ALL}' limit 1")
        )
        self.kinds = _CLIP_KINDS if self.has_clips else _TRIAL_KINDS
        self.negatives = "non-speech" if self.has_clips else "negatives"
        self.cap = given_percent(outputs.settings["far_cap"])
        self.share = given_percent(outputs.settings["cap_percentile"])

    def total(self, split: str, kind: str) -> Row | None:
        return first(self.totals, split=split, trial_kind=kind)


def method_name(point: Row) -> str:
    return f"{point['scale']}, {point['scope'].replace('_', ' ')}"


def word_name(word: str) -> str:
    return "All words" if word == ALL else word
