"""Settings of the verification area."""

from typing import Literal, Self

from pydantic import Field, model_validator

from cutline.settings.types import OpenFraction, SettingsGroup, Several, Text

Scale = Literal["raw", "tnorm", "top3_znorm", "top3_contrast"]


class PinnedPolicy(SettingsGroup):
    scale: Scale
    scope: Literal["common", "per_word"]
    target_far: OpenFraction


class VerificationSettings(SettingsGroup):
    scales: Several[Scale] = Field(
        ["raw", "tnorm", "top3_znorm", "top3_contrast"],
        min_length=1,
        description="Score scales to compare.",
    )
    target_fars: Several[OpenFraction] = Field(
        [0.01, 0.02, 0.03, 0.05, 0.07, 0.1],
        min_length=1,
        max_length=100,
        description="Account-mean false accept rates to fit thresholds for.",
    )
    far_cap: OpenFraction = Field(0.05, description="The cap on an account's false accept rate.")
    cap_percentile: OpenFraction = Field(
        0.75, description="Share of accounts that must stay within the cap."
    )
    other_word_cap: float = Field(
        0.1, gt=0, le=1, description="The cap on the share of other words accepted; 1 for none."
    )
    folds: int = Field(5, ge=2, le=100, description="Folds of dev accounts.")
    repeats: int = Field(10, ge=1, le=100, description="Times the folds are dealt.")
    set_seeds: int = Field(10, ge=1, le=100, description="Random orders of pooled references.")
    set_size: int = Field(20, ge=1, le=1000, description="References in a set.")
    max_pooled_per_account: int = Field(
        2, ge=0, description="References that one other account may lend to a set."
    )
    cohort_size: int = Field(2000, ge=1, description="Clips in a cohort.")
    min_non_speech_clips: int = Field(
        20, ge=1, description="non_speech clips that an account needs for its FAR to count."
    )
    min_positive_clips: int = Field(5, ge=1, description="Positives that set a fold stratum.")
    main_words: Several[Text] | None = Field(
        None, description="Words with their own threshold; by default the 4 with most positives."
    )
    policy: PinnedPolicy | None = Field(
        None, description="Pins the choice: {scale: tnorm, scope: common, target_far: 0.02}."
    )

    @model_validator(mode="after")
    def _policy_is_compared(self) -> Self:
        for listed, name in ((self.scales, "scale"), (self.target_fars, "target_far")):
            if self.policy and (pinned := getattr(self.policy, name)) not in listed:
                raise ValueError(f"Setting policy has the {name} {pinned}. Add it to {name}s.")
        return self
