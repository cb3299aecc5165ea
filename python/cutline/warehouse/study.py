"""What a build starts from, whichever way it was asked for, and how that lands."""

import hashlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cutline.inputs import INPUTS, Landed, find_inputs, land
from cutline.project import AREAS
from cutline.settings import Settings, load_settings
from cutline.warehouse.plan import Node
from cutline.warehouse.records import Records

Source = list[Path] | str | None


@dataclass(frozen=True)
class Study:
    """Each input's files or SQL relation. Clips' paths are relative to `directory`."""

    sources: Mapping[str, Source]
    settings: Settings
    directory: Path

    @property
    def areas(self) -> list[str]:
        return [area for area in AREAS if any(INPUTS[name].area == area for name in self.sources)]


def find_study(
    directory: Path | None, overrides: Mapping[str, Any], relations: Mapping[str, str] | None = None
) -> Study:
    """`relations` stand in place of the folder's files for those inputs."""
    settings = load_settings(directory, overrides)
    sources = find_inputs(directory, relations or {}) if directory else dict(relations or {})
    return Study(sources, settings, directory or Path.cwd())


def land_input(records: Records, node: Node, study: Study) -> Landed:
    """Read and check an input, and note its fingerprint."""
    name, table = node.meta["input"], records.engine.qualified(node.schema, node.alias)
    source = study.sources.get(name)
    with ThreadPoolExecutor(1) as pool:
        fingerprints = pool.submit(_fingerprints, source, study.directory)
        landed = land(records.engine, name, source, table, study.settings, study.directory)
    records.note_input(name, fingerprints.result())
    return landed


def _fingerprints(source: Source, directory: Path) -> dict[str, str | None]:
    if isinstance(source, str):
        return {source: None}
    return {path.relative_to(directory).as_posix(): _sha256(path) for path in source or []}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
