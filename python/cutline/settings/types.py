"""The base class and value types that every area's settings share."""

import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

Item = TypeVar("Item")


class SettingsGroup(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        validate_default=True,
        defer_build=True,
    )


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _without_repeats(items: list[Item]) -> list[Item]:
    return list(dict.fromkeys(items))


# Cleaned as the inputs' cells are, so that a setting can name what a file holds.
Text = Annotated[str, AfterValidator(lambda text: unicodedata.normalize("NFC", text.strip()))]
Fraction = Annotated[float, Field(ge=0, le=1)]
OpenFraction = Annotated[float, Field(gt=0, lt=1)]
# `thresholds: 0.5` means [0.5], and a value given twice counts once.
Several = Annotated[list[Item], BeforeValidator(_as_list), AfterValidator(_without_repeats)]
