"""Settings that say how to read the inputs."""

import codecs
from typing import Any, Literal
from zoneinfo import available_timezones

from pydantic import Field, field_validator

from cutline.errors import did_you_mean
from cutline.inputs.contracts import INPUTS
from cutline.settings.types import SettingsGroup, Several, Text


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
    columns: dict[str, dict[str, Text | list[Text] | None]] = Field(
        {}, description="Your column names or positions: {predictions: {score: probability}}."
    )
    encoding: str | None = Field(
        None, description="The encoding of text that is not Unicode, such as cp932."
    )
    decimal_mark: Literal[".", ","] | None = Field(
        None, description="`.` or `,`, when nothing settles what 1,234 means."
    )
    date_order: Literal["day_first", "month_first", "year_first"] | None = Field(
        None, description="day_first, month_first or year_first, for dates such as 03/08/2026."
    )
    time_unit: Literal["s", "ms", "us", "ns", "excel_days"] | None = Field(
        None, description="s, ms, us, ns or excel_days, for times written as numbers."
    )
    clip_pattern: Several[Text] | None = Field(
        None, description="Reads audio with no table: '{word}/{account_id}_{take}.*'."
    )

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        if name is None:
            return None
        from charset_normalizer.utils import iana_name

        try:
            return iana_name(codecs.lookup(name).name.removesuffix("-sig"))
        except (LookupError, ValueError):
            raise ValueError("expected an encoding such as cp932 or latin-1.") from None

    @field_validator("clip_pattern")
    @classmethod
    def _names_the_account(cls, patterns: list[str] | None) -> list[str] | None:
        if any("{account_id}" not in pattern for pattern in patterns or ()):
            raise ValueError("each pattern needs {account_id}.")
        return patterns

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
            for ours, theirs in renames.items():
                is_models = (name, ours) == ("predictions", "score") and theirs
                if isinstance(theirs, list) and not is_models:
                    raise ValueError("only the score of predictions can be a list of columns.")
        return columns

    @field_validator("positive_label", mode="before")
    @classmethod
    def _boolean_as_text(cls, label: Any) -> Any:
        return str(label).lower() if isinstance(label, bool) else label
