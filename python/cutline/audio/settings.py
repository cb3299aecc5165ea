"""Settings of features and DTW."""

from typing import Literal

from pydantic import Field

from cutline.setting_types import SettingsGroup


class AudioSettings(SettingsGroup):
    dtw_distance: Literal["cosine", "euclidean"] = Field(
        "cosine", description="Distance between two frames: cosine or euclidean."
    )
