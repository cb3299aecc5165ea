"""Settings that say how to read the inputs."""

from typing import Any, Literal
from zoneinfo import available_timezones

from pydantic import Field, field_validator

from cutline.errors import did_you_mean
from cutline.inputs.contracts import INPUTS
from cutline.settings.types import SettingsGroup, Text


class ReadingSettings(SettingsGroup):
    timezone: str | None = Field(
        None, description="Local zone, such as Asia/Seoul. Needed when times carry a zone."
    )
    positive_label: Text | None = Field(
        None, description="The positive class, when labels are not 1/0, true/false or yes/no."
    )
    score_direction: Literal["higher", "lower"] = Field(
        "higher", description="`lower` if a lower score means positive, as with distances."
    )
    columns: dict[str, dict[str, Text | None]] = Field(
        {}, description="Your column names: {predictions: {score: probability}}."
    )

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, zone: str | None) -> str | None:
        if zone is not None and zone not in (zones := available_timezones()):
            raise ValueError("expected a zone name such as Asia/Seoul." + did_you_mean(zone, zones))
        return zone

    @field_validator("columns")
    @classmethod
    def _known_columns(cls, columns: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        for name, renames in columns.items():
            if name not in INPUTS:
                raise ValueError(f"there is no input {name}." + did_you_mean(name, INPUTS))
            known = [column.name for column in INPUTS[name].columns]
            for ours in renames.keys() - known:
                raise ValueError(
                    f"{name} has no column {ours}; Cutline's name goes left of the colon."
                    + did_you_mean(ours, known)
                )
        return columns

    @field_validator("positive_label", mode="before")
    @classmethod
    def _boolean_as_text(cls, label: Any) -> Any:
        return str(label).lower() if isinstance(label, bool) else label
