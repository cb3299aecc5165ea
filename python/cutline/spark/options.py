"""The user's names for a schema and for inputs that Spark reads where they are, as SQL."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from cutline.errors import InputError, did_you_mean
from cutline.inputs import INPUTS

DEFAULT_SCHEMA = "cutline"


def quoted_name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def checked_schema(schema: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w*", schema, re.ASCII):
        raise InputError(f"--schema {schema}: expected a letter, then letters, digits or _.")
    return schema.lower()


def parse_inputs(assignments: Iterable[str]) -> dict[str, str]:
    locations: dict[str, str] = {}
    for assignment in assignments:
        name, _, location = assignment.partition("=")
        if not location:
            raise InputError(f"--input {assignment}: expected NAME=WHERE, such as polls=db.table.")
        if name in locations:
            raise InputError(f"--input {name} is given twice.")
        locations[name] = location
    return locations


def relations_of(locations: Mapping[str, str]) -> dict[str, str]:
    """Each input's location as a FROM item. A location with a slash is a Parquet path."""
    for name in locations.keys() - INPUTS:
        raise InputError(f"--input: there is no input {name}." + did_you_mean(name, INPUTS))
    return {name: _relation(location) for name, location in locations.items()}


def _relation(location: str) -> str:
    if re.match(r"\w+:/", location):
        return f"parquet.{quoted_name(location)}"
    if "/" in location or location.endswith(".parquet"):
        return f"parquet.{quoted_name(f'file:{Path(location).resolve()}')}"
    return ".".join(map(quoted_name, location.split(".")))
