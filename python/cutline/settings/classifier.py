"""Settings of the classifier area."""

from typing import Literal, Self

from pydantic import Field, model_validator

from cutline.settings.types import Fraction, OpenFraction, SettingsGroup, Several


class Policy(SettingsGroup):
    """Without `block` nothing is blocked; without `review` nothing is reviewed."""

    review: float | None = None
    block: float | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.review is not None and self.block is not None and self.review > self.block:
            raise ValueError("the review threshold is above the block threshold")
        return self


class Costs(SettingsGroup):
    miss: float = Field(default=10, ge=0)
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
    policies: Several[Policy] | None = Field(
        None,
        min_length=1,
        max_length=1000,
        description="Candidate pairs, as [{review: 0.3, block: 0.9}]; by default, a search.",
    )
    review_capacity: int | None = Field(None, gt=0, le=10**12, description="Reviews a day.")
    max_wait_days: int = Field(1, ge=0, description="Longest wait allowed for a review.")
    overflow: Literal["carry", "pass", "block"] = Field(
        "carry", description="What becomes of a day's excess: carry, pass or block."
    )
    block_precision_floor: Fraction = Field(
        0.9, description="The lower limit of block precision must reach this."
    )
    min_recall: Fraction = Field(0, description="Share of positives that must be caught.")
    costs: Costs = Field(
        Costs(), description="Cost of a missed positive, a wrong block and a review."
    )

    @model_validator(mode="after")
    def _overflow_has_a_capacity(self) -> Self:
        if self.overflow != "carry" and self.review_capacity is None:
            raise ValueError(
                f"Setting overflow is {self.overflow!r}, but nothing overflows without a "
                "review_capacity. Set review_capacity, or remove overflow."
            )
        return self
