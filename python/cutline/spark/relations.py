"""Inputs that Spark reads where they are: catalog tables, and Parquet on a cluster's storage."""

from collections.abc import Mapping
from pathlib import Path

from cutline.errors import InputError, did_you_mean
from cutline.inputs import INPUTS
from cutline.spark.engine import quoted_name


def relations_of(locations: Mapping[str, str]) -> dict[str, str]:
    """Each input's location as a FROM item. A location with a slash is a Parquet path."""
    for name in locations.keys() - INPUTS:
        raise InputError(f"--input: there is no input {name}." + did_you_mean(name, INPUTS))
    return {name: _relation(location) for name, location in locations.items()}


def _relation(location: str) -> str:
    if "://" in location:
        return f"parquet.{quoted_name(location)}"
    if "/" in location or location.endswith(".parquet"):
        return f"parquet.{quoted_name(f'file:{Path(location).resolve()}')}"
    return ".".join(map(quoted_name, location.split(".")))
