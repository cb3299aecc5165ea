"""Settings that say how to read a transit agency's feed."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from cutline.inputs.contracts.occupancy import LOAD_LEVELS
from cutline.settings.types import SettingsGroup, Several

_Status = Annotated[str, BeforeValidator(lambda name: str(name).strip().upper())]
_REFUSING = "NOT_ACCEPTING_PASSENGERS"


class FeedSettings(SettingsGroup):
    feed: Literal["gtfs_realtime", "gyeonggi"] | None = Field(
        None, description="gtfs_realtime or gyeonggi: whose codes a table of polls holds."
    )
    gtfs: str | None = Field(
        None, description="The static GTFS, as a zip or a folder. By default gtfs.zip or gtfs/."
    )
    full_when: Several[_Status] = Field(
        [*LOAD_LEVELS[LOAD_LEVELS.index("STANDING_ROOM_ONLY") :], _REFUSING],
        description="The occupancy statuses that mean no seat. Fuller ones, to FULL, are added.",
    )

    @field_validator("full_when")
    @classmethod
    def _with_fuller_levels(cls, statuses: list[str]) -> list[str]:
        allowed = [*LOAD_LEVELS[1:], _REFUSING]
        if not statuses or not set(statuses) <= set(allowed):
            raise ValueError(f"expected one or more of {', '.join(allowed)}")
        emptiest = min(map(allowed.index, statuses))
        return [*allowed[emptiest:-1], *[_REFUSING] * (_REFUSING in statuses)]
