"""Read and check the settings: cutline.yml, then `--set` or dbt's `--vars` over it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cutline.errors import InputError, did_you_mean
from cutline.project import SETTINGS_FILE
from cutline.settings.audio import AudioSettings
from cutline.settings.classifier import ClassifierSettings
from cutline.settings.common import CommonSettings
from cutline.settings.feeds import FeedSettings
from cutline.settings.occupancy import OccupancySettings
from cutline.settings.reading import ReadingSettings
from cutline.settings.verification import VerificationSettings


class Settings(
    FeedSettings,
    OccupancySettings,
    AudioSettings,
    VerificationSettings,
    ClassifierSettings,
    ReadingSettings,
    CommonSettings,
):
    def for_dbt(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


_OWN_SETTINGS = {
    "classifier": {*ClassifierSettings.model_fields},
    "verification": {*VerificationSettings.model_fields, *AudioSettings.model_fields},
    "occupancy": {*OccupancySettings.model_fields, *FeedSettings.model_fields},
}


def settings_of_other_areas(area: str) -> set[str]:
    return set().union(*(names for other, names in _OWN_SETTINGS.items() if other != area))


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
    values = {**(settings_in(directory) if directory else {}), **overrides}
    return validated(values).with_encoder_in(directory)


def validated(values: Mapping[str, Any]) -> Settings:
    try:
        # A name with no value keeps its default.
        return Settings(**{name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()[:5]))) from None


def settings_in(directory: Path) -> dict[str, Any]:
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
