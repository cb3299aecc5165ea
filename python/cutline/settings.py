"""Read and check the settings: cutline.yml, then `--set` or dbt's `--vars` over it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import available_timezones

import yaml
from pydantic import Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from cutline.audio.settings import AudioSettings
from cutline.classifier.settings import ClassifierSettings
from cutline.errors import InputError, did_you_mean
from cutline.inputs.contract import INPUTS
from cutline.occupancy.settings import OccupancySettings
from cutline.project import SETTINGS_FILE
from cutline.setting_types import SettingsGroup, Text
from cutline.verification.settings import VerificationSettings


class CommonSettings(SettingsGroup):
    seed: int = Field(0, ge=0, lt=2**31, description="Every random choice derives from this.")
    confidence: float = Field(0.95, ge=0.5, lt=1, description="Level of intervals and limits.")
    bootstrap_replicates: int = Field(
        1000, ge=20, le=100_000, description="Resamples behind each interval."
    )
    calibration_bins: int = Field(10, ge=1, le=1000, description="Equal-width reliability bins.")
    timezone: str | None = Field(
        None, description="Local zone, such as Asia/Seoul. Needed when times carry a zone."
    )
    positive_label: Text | None = Field(
        None, description="The positive class, when labels are not 1/0, true/false or yes/no."
    )
    columns: dict[str, dict[str, Text | None]] = Field(
        {}, description="Your column names: {predictions: {score: probability}}."
    )
    threads: int | None = Field(None, ge=1, le=1024, description="Cores to use; by default, all.")
    memory_limit: Annotated[str, Field(pattern=r"(?i)^\d+(\.\d+)? ?[MGT]i?B$")] | None = Field(
        None, description="Memory that DuckDB may use before it spills to disk, such as 2GB."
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


class Settings(
    OccupancySettings, AudioSettings, VerificationSettings, ClassifierSettings, CommonSettings
):
    def for_dbt(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class _TextLoader(yaml.BaseLoader):
    """Leaves each value as typed: YAML's own rules read `no` as false, 007 as 7, 17:00 as 1020."""

    def construct_scalar(self, node: Any) -> Any:
        text = super().construct_scalar(node)
        return None if not node.style and text in ("", "~", "null") else text

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        names = [name.value for name, _ in node.value]
        for position, (name, _) in enumerate(node.value):
            if name.value in names[:position]:
                raise yaml.MarkedYAMLError(
                    problem=f"{name.value} is given twice", problem_mark=name.start_mark
                )
        return super().construct_mapping(node, deep)


def parse_yaml(text: str | bytes, source: str) -> Any:
    try:
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{source}{line}: {error.problem}.") from None
    except yaml.YAMLError:
        raise InputError(f"{source}: expected YAML text, saved as UTF-8.") from None


def load_settings(directory: Path | None, overrides: Mapping[str, Any]) -> Settings:
    return validated({**(_from_file(directory) if directory else {}), **overrides})


def validated(values: Mapping[str, Any]) -> Settings:
    try:
        # A name with no value keeps its default.
        return Settings(**{name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()[:5]))) from None


def _from_file(directory: Path) -> dict[str, Any]:
    path = directory / SETTINGS_FILE
    # Settings under a name that is nearly right would otherwise be ignored without a word.
    for other in sorted(directory.glob("[Cc]utline.[Yy]*")):
        if other.suffix in (".yaml", ".yml", ".txt") and not path.exists():
            raise InputError(f"{other}: settings are read from {SETTINGS_FILE}. Rename the file.")
    values = parse_yaml(path.read_bytes(), str(path)) if path.is_file() else None
    if not isinstance(values, dict | None):
        raise InputError(f"{path}: expected lines of the form `name: value`.")
    return values or {}


def _explain(error: ErrorDetails) -> str:
    name = ".".join(str(part) for part in error["loc"] if isinstance(part, str))
    problem = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if error["type"] == "extra_forbidden":
        return f"Unknown setting {name}." + did_you_mean(name, Settings.model_fields)
    if not name:
        return problem
    if error["type"] == "missing":
        return f"Setting {name} is needed."
    return f"Setting {name} is {error['input']!r}: {problem}"
