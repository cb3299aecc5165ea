"""Settings of the occupancy area."""

import re
from datetime import date

from pydantic import Field, field_validator

from cutline.settings.types import SettingsGroup, Several, Text

_MINUTES_A_DAY = 24 * 60
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
_JUDGED_LEADS_S = (60.0, 300.0, 600.0, 900.0, 1800.0)
_TIME_RANGE = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])-([01]?[0-9]|2[0-4]):([0-5][0-9])")


class OccupancySettings(SettingsGroup):
    point_gap_s: float = Field(90, ge=0.001, description="Longest gap that gives a point label.")
    run_gap_s: float = Field(1800, gt=0, description="A longer gap starts a new run.")
    min_s_per_stop: float = Field(10, ge=0, description="Fastest believable time for a stop.")
    max_step: int = Field(6, ge=1, le=100, description="Most stops that one pair may span.")
    time_bands: dict[Text, str] = Field(
        {"morning": "07:00-09:00", "evening": "17:00-20:00"},
        description="Named times of day; the rest is `other`.",
    )
    shrinkage: float = Field(6, gt=0, description="Pseudo-observations from a cell's parent.")
    forecast_lead_s: float = Field(
        180, ge=1, le=86_400, description="How early a forecast is issued."
    )
    service_day_starts: str = Field("03:00", description="Earlier trips belong to the day before.")
    holidays: Several[date] = Field([], description="Dates that count as weekend.")
    frozen_on: date | None = Field(None, description="The date when the models were frozen.")

    @field_validator("time_bands")
    @classmethod
    def _bands_do_not_overlap(cls, bands: dict[str, str]) -> dict[str, str]:
        band_at: dict[int, str] = {}
        for name, time_range in bands.items():
            for minute in _minutes_in(time_range):
                if band_at.setdefault(minute, name) != name:
                    raise ValueError(f"the bands {band_at[minute]} and {name} overlap")
        return bands

    @field_validator("service_day_starts")
    @classmethod
    def _is_a_time(cls, time: str) -> str:
        if not _TIME.fullmatch(time):
            raise ValueError("it should be a time of day, such as 03:00")
        return time

    @property
    def service_day_minute(self) -> int:
        hours, minutes = self.service_day_starts.split(":")
        return int(hours) * 60 + int(minutes)

    @property
    def judged_leads_s(self) -> list[float]:
        return sorted({*_JUDGED_LEADS_S, self.forecast_lead_s})

    @property
    def band_names(self) -> list[str]:
        return ["other", *(name for name in self.time_bands if name != "other")]

    @property
    def band_of_minute(self) -> list[int]:
        """For each minute of the day, its band's place in `band_names`."""
        bands = [0] * _MINUTES_A_DAY
        for name, time_range in self.time_bands.items():
            place = self.band_names.index(name)
            for minute in _minutes_in(time_range):
                bands[minute] = place
        return bands


def _minutes_in(time_range: str) -> list[int]:
    if found := _TIME_RANGE.fullmatch(time_range):
        first, last = (int(found[i]) * 60 + int(found[i + 1]) for i in (1, 3))
        if first != last and last <= _MINUTES_A_DAY:
            end = last if first < last else last + _MINUTES_A_DAY
            return [minute % _MINUTES_A_DAY for minute in range(first, end)]
    raise ValueError(f"{time_range!r} is not a range of two different times, such as 07:00-09:00")
