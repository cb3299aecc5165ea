"""The rows and names that the verification panels share."""

from cutline.report.outputs import ALL, Outputs, first
from cutline.report.parts import Row
from cutline.report.wording import given_percent, plain, score_figure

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
        [self.verdict] = self.rows("verdict")
        self.points = self.rows("operating_points order by scale, scope, target_far")
        self.chosen = first(self.points, is_chosen=True)
        self.deployed = self.rows(f"deployed_thresholds order by word = '{ALL}', word")
        self.totals = self.rows(f"metrics where word = '{ALL}'")
        self.has_clips = first(outputs.sources, input="clips") is not None
        self.has_words = bool(self.rows(f"confusion where word <> '{ALL}' limit 1"))
        self.kinds = _CLIP_KINDS if self.has_clips else _TRIAL_KINDS
        self.negatives = "non-speech" if self.has_clips else "negatives"
        self.cap = given_percent(outputs.settings["far_cap"])
        self.share = given_percent(outputs.settings["cap_percentile"])
        self._has_distances = outputs.settings["score_direction"] == "lower" and bool(
            not self.has_clips or first(outputs.sources, input="pair_scores")
        )

    def rows(self, table_and_clauses: str) -> list[Row]:
        return self.outputs.rows(f"select * from verification__{table_and_clauses}")

    def threshold(self, row: Row) -> str:
        """A row's threshold, rounded, in the user's own units."""
        value, is_distance = row["threshold"], self._has_distances and row["scale"] == "raw"
        return score_figure(-value if value and is_distance else value)


def method(point: Row) -> tuple[str, str]:
    """The choices of the menus Scale and Scope."""
    return point["scale"], plain(point["scope"])


def method_name(point: Row) -> str:
    return f"{point['scale']}, {point['scope'].replace('_', ' ')}"


def word_name(word: str) -> str:
    return "All words" if word == ALL else word
