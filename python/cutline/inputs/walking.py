"""The files of a folder that may hold rows."""

import os
import re
from pathlib import Path

from cutline.errors import InputError

# Hidden files, writers' markers such as _SUCCESS, spreadsheets' locks, and notes for people.
_SKIPPED = re.compile(
    r"[._]|~\$|(readme|licen[cs]e|notes?)(\.txt)?$|(thumbs\.db|desktop\.ini)$|.*\.(md|crc|bak)$",
    re.IGNORECASE,
)
# Delta, Hudi, Iceberg, Hive's transactions and Spark's streams keep files of rows that are gone.
_TABLE_LOG = re.compile(r"_delta_log|\.hoodie|.*\.metadata\.json|delta_\d+_\d+.*|_spark_metadata")


def is_skipped(name: str) -> bool:
    """Say whether a file or folder of this name holds no rows."""
    return bool(_SKIPPED.match(name))


def walk(folder: Path) -> list[Path]:
    """Return the files at any depth, in order."""
    return list(map(Path, walk_as_text(folder)))


def walk_as_text(folder: Path) -> list[str]:
    """Do the same without making a Path for each, which takes as long as reading a small file."""

    def stop(error: OSError) -> None:
        raise error

    files, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=stop, followlinks=True):
        if log := next(filter(_TABLE_LOG.fullmatch, folders + names), None):
            raise InputError(
                f"{folder.name}/ holds {log}, as a Delta, Iceberg or Hudi table does, so its files "
                "may hold deleted rows. Export it to Parquet, or read it through its catalog."
            )
        here = os.path.join(parent, "")
        seen.add(os.path.realpath(parent))
        folders[:] = [
            name
            for name in sorted(folders)
            if not is_skipped(name) and os.path.realpath(here + name) not in seen
        ]
        files += [here + name for name in sorted(names) if not is_skipped(name)]
    return files
