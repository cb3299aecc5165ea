"""Settings of the classifier area."""

from datetime import datetime
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from cutline.settings.types import Fraction, OpenFraction, SettingsGroup, Several, Text

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class Policy(SettingsGroup):
    """Without `block` nothing is blocked; without `review` nothing is reviewed."""

    review: float | None = None
    block: float | None = None


class Baseline(Policy):
    model: Text | None = None


class Costs(SettingsGroup):
    miss: float = Field(default=10, ge=0)
    miss_per_amount: float = Field(default=0, ge=0)
    false_block: float = Field(default=10, ge=0)
    review: float = Field(default=1, ge=0)


class ClassifierSettings(SettingsGroup):
    thresholds: Several[float] = Field(
        [0.5], min_length=1, max_length=1000, description="Where to report confusion counts."
    )
    comparison: Literal[">=", ">"] = Field(
        ">=", description="How a score is compared with a threshold that you supply."
    )
    prevalences: Several[OpenFraction] = Field(
        [0.001, 0.01, 0.1], max_length=1000, description="Where to restate precision."
    )
    dcf_prior: OpenFraction = Field(0.05, description="Prior of a positive in min_dcf.")
    unlabelled: Literal["stop", "ignore"] = Field(
        "stop", description="With blank labels: stop, or ignore them as missing at random."
    )
    label_maturity_days: float | None = Field(
        None, ge=0, description="Younger events count in no rate; by default, from labelled_at."
    )
    as_of: datetime | None = Field(
        None, description="When the labels were read; by default, the input's last time."
    )
    policies: Several[Policy] | None = Field(
        None,
        min_length=1,
        max_length=1000,
        description="Candidate pairs, as [{review: 0.3, block: 0.9}]; by default, a search.",
    )
    baseline: Baseline | None = Field(
        None, description="The policy in production: {model: current, review: 0.3, block: 0.9}."
    )
    thresholds_by: Literal["none", "segment"] | None = Field(
        None, description="`segment` gives each segment its own thresholds."
    )
    review_by: Literal["priority", "score"] = Field(
        "priority", description="With costs.miss_per_amount, `score` ranks without the amount."
    )
    review_capacity: int | None = Field(None, gt=0, le=10**12, description="Reviews a day.")
    weekday_capacity: dict[Weekday, Annotated[int, Field(ge=0, le=10**12)]] = Field(
        {}, description="Days that differ from review_capacity: {sat: 20, sun: 0}."
    )
    max_wait_days: int = Field(1, ge=0, description="Longest wait allowed for a review.")
    overflow: Literal["carry", "pass", "block"] = Field(
        "carry", description="What becomes of a day's excess: carry, pass or block."
    )
    block_precision_floor: Fraction = Field(
        0.9, description="The lower limit of block precision must reach this."
    )
    min_recall: Fraction = Field(0, description="Share of positives that must be caught.")
    assurance: float = Field(
        0.95, ge=0.5, le=0.999, description="How sure each limit must be to hold on new data."
    )
    costs: Costs = Field(
        Costs(), description="Cost of a miss, and per unit of its amount; a wrong block; a review."
    )

    @property
    def score_sign(self) -> int:
        return -1 if getattr(self, "score_direction", None) == "lower" else 1

    @property
    def week_capacity(self) -> list[float] | None:
        """From Monday."""
        if self.review_capacity is None:
            return None
        return [self.weekday_capacity.get(day, self.review_capacity) for day in get_args(Weekday)]

    @property
    def ranks_by_amount(self) -> bool:
        return self.costs.miss_per_amount > 0 and self.review_by != "score" and not self.policies

    @property
    def ranks_by_risk(self) -> bool:
        return self.ranks_by_amount or self.thresholds_by == "segment"

    @property
    def supplied_policies(self) -> list[list[float | None]]:
        """Place, review and block, on the scale where higher is positive."""
        return [
            [place, self._signed(policy.review), self._signed(policy.block)]
            for place, policy in enumerate(self.policies or [])
        ]

    def _signed(self, threshold: float | None) -> float | None:
        return None if threshold is None else self.score_sign * threshold

    @model_validator(mode="after")
    def _review_comes_before_block(self) -> Self:
        given = [("policies", policy) for policy in self.policies or []]
        for name, policy in [*given, ("baseline", self.baseline or Policy())]:
            review, block = self._signed(policy.review), self._signed(policy.block)
            if review is not None and block is not None and review > block:
                raise ValueError(f"Setting {name}: the review threshold is past the block one.")
        return self

    @model_validator(mode="after")
    def _settings_agree(self) -> Self:
        if self.overflow != "carry" and self.review_capacity is None:
            raise ValueError(
                f"Setting overflow is {self.overflow!r}, but nothing overflows without a "
                "review_capacity. Set review_capacity, or remove overflow."
            )
        if self.weekday_capacity and not any(self.week_capacity or []):
            raise ValueError(
                "Setting weekday_capacity needs a review_capacity for the other days, "
                "and a day on which some reviews are done."
            )
        if self.thresholds_by == "segment" and self.policies:
            raise ValueError(
                "Setting thresholds_by searches for thresholds, and policies supplies them. "
                "Remove one of the two."
            )
        if self.as_of and self.as_of.tzinfo:
            raise ValueError("Setting as_of is a local time: leave out its zone.")
        return self
