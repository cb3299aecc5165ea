"""Settings of the occupancy area."""

from datetime import date
from typing import Annotated

from pydantic import Field

from cutline.setting_types import SettingsGroup, Several, Text

TimeRange = Annotated[str, Field(pattern=r"^\d?\d:\d\d-\d?\d:\d\d$")]


class OccupancySettings(SettingsGroup):
    point_gap_s: float = Field(90, gt=0, description="Longest gap that gives a point label.")
    run_gap_s: float = Field(1800, gt=0, description="A longer gap starts a new run.")
    min_s_per_stop: float = Field(10, ge=0, description="Fastest believable time for a stop.")
    max_step: int = Field(6, ge=1, le=1000, description="Most stops that one pair may span.")
    time_bands: dict[Text, TimeRange] = Field(
        {"morning": "07:00-09:00", "evening": "17:00-20:00"},
        description="Named times of day; the rest is `other`.",
    )
    shrinkage: float = Field(6, gt=0, description="Pseudo-observations from a cell's parent.")
    forecast_lead_s: float = Field(180, gt=0, description="How early a forecast is issued.")
    holidays: Several[date] = Field([], description="Dates that count as weekend.")
    frozen_on: date | None = Field(None, description="The date when the models were frozen.")
