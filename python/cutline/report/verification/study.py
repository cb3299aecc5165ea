"""The rows and names that the verification panels share."""

from cutline.engine import Engine
from cutline.report.outputs import ALL, Outputs, Row, first
from cutline.report.wording import given_percent, plain, score_figure

SPLITS = {"test": "test accounts", "held_out": "held-out dev accounts"}
_CLIP_KINDS = {
    kind: plain(kind) for kind in ("positive", "other_word", "extension", "inaccurate")
} | {"non_speech": "Non-speech"}
_TRIAL_KINDS = {"positive": "Positive", "non_speech": "Negative"}


class Study(Outputs):
    def __init__(self, engine: Engine, area: str) -> None:
        super().__init__(engine, area)
        [self.verdict] = self.table("verdict")
        self.points = self.table("operating_points order by scale, scope, target_far")
        self.chosen = first(self.points, is_chosen=True)
        self.deployed = self.table(f"deployed_thresholds order by word = '{ALL}', word")
        self.has_clips = first(self.sources, input="clips") is not None
        self.has_words = bool(self.table(f"confusion where word <> '{ALL}' limit 1"))
        self.kinds = _CLIP_KINDS if self.has_clips else _TRIAL_KINDS
        self.unit = "clip" if self.has_clips else "trial"
        self.negatives = "non-speech" if self.has_clips else "negatives"
        self.cap = given_percent(self.settings["far_cap"])
        self.share = given_percent(self.settings["cap_percentile"])
        self._has_distances = self.settings["score_direction"] == "lower" and bool(
            not self.has_clips or first(self.sources, input="pair_scores")
        )

    def threshold(self, row: Row) -> str:
        """A row's threshold, rounded, in the user's own units."""
        value, is_distance = row["threshold"], self._has_distances and row["scale"] == "raw"
        return score_figure(-value if value and is_distance else value)


def method(point: Row) -> tuple[str, str]:
    """The choices of the menus Scale and Scope."""
    return point["scale"], plain(point["scope"])


def word_name(word: str) -> str:
    return "All words" if word == ALL else word
