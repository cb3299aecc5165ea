"""The report's view of the warehouse: an area's tables and the settings behind them."""

import json
from collections.abc import Iterable
from typing import Any

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs import INPUTS
from cutline.report.parts import Row
from cutline.settings.loading import settings_of_other_areas

ALL = "(all)"


class Outputs:
    def __init__(self, engine: Engine, area: str) -> None:
        self.rows = engine.rows
        self.literal = engine.literal
        built = first(self.rows("select * from cutline__areas"), area=area)
        if built is None or built["state"] != "complete":
            todo = "test" if built and built["state"] == "untested" else "build"
            raise InputError(
                f"The {area} area is half built or has not passed its tests, so it is not "
                f"reported. Run: dbt {todo} --select {area}"
            )
        self.settings = dict(sorted(json.loads(built["settings"]).items()))
        sources = self.rows("select * from cutline__inputs order by input, source")
        self.sources = [row for row in sources if INPUTS[row["input"]].area == area]
        self.title = self.settings.get("title") or self.sources[0]["source"]
        self._of_other_areas = settings_of_other_areas(area)
        self.version = self.rows("select * from cutline__build")[0]["package_version"]
        self.level = f"{self.settings['confidence'] * 100:g}%"

    def shown_settings(self) -> dict[str, str]:
        return {
            name: json.dumps(value, ensure_ascii=False)
            for name, value in self.settings.items()
            if value not in (None, [], {}) and name not in self._of_other_areas
        }

    def among(self, column: str, names: Iterable[str]) -> str:
        """A condition that holds where the column is one of the names."""
        listed = ", ".join(map(self.literal, names))
        return f"{column} in ({listed})" if listed else "false"

    def notes(self, area: str) -> list[Row]:
        """Warnings come first, since the page folds all but a few notes away."""
        return self.rows(f"select * from {area}__notes order by severity desc, topic, message")


def messages(notes: Iterable[Row], *, without: Iterable[str] = ()) -> list[str]:
    return [note["message"] for note in notes if note["message"] not in without]


def grouped(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups


def where(rows: Iterable[Row], **values: Any) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in values.items())]


def first(rows: Iterable[Row], **values: Any) -> Row | None:
    return next(iter(where(rows, **values)), None)


def known(rows: Iterable[Row], *columns: str) -> list[Row]:
    return [row for row in rows if all(row[column] is not None for column in columns)]


def pivoted(rows: Iterable[Row], *keys: str) -> list[Row]:
    """Long metric rows as one row a key, which holds each metric's row under its name."""
    wide: dict[tuple[Any, ...], Row] = {}
    for row in rows:
        wide.setdefault(tuple(row[key] for key in keys), dict(row))[row["metric"]] = row
    return list(wide.values())
