"""The report's view of the warehouse: an area's tables and the settings behind them."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs import INPUTS
from cutline.settings.loading import settings_of_other_areas

Row = dict[str, Any]

ALL = "(all)"
# The page folds all but a few notes away.
WARNINGS_FIRST = "order by severity desc, topic, message"


class Outputs:
    def __init__(self, engine: Engine, area: str) -> None:
        self.area, self.rows, self.literal = area, engine.rows, engine.literal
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
        self.version = self.rows("select * from cutline__build")[0]["package_version"]
        self.level = f"{self.settings['confidence'] * 100:g}%"

    def table(self, name_and_clauses: str) -> list[Row]:
        return self.rows(f"select * from {self.area}__{name_and_clauses}")

    def shown_settings(self) -> dict[str, str]:
        return {
            name: json.dumps(value, ensure_ascii=False)
            for name, value in self.settings.items()
            if value not in (None, [], {}) and name not in settings_of_other_areas(self.area)
        }

    def among(self, column: str, names: Iterable[str]) -> str:
        """A condition that holds where the column is one of the names."""
        listed = ", ".join(map(self.literal, names))
        return f"{column} in ({listed})" if listed else "false"


def values(rows: Iterable[Row], column: str) -> list[Any]:
    return [row[column] for row in rows]


def messages(notes: Iterable[Row], *, without: Iterable[str] = ()) -> list[str]:
    return [text for text in dict.fromkeys(values(notes, "message")) if text not in without]


def grouped(rows: Iterable[Row], key: str | Callable[[Row], Any]) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row) if callable(key) else row[key], []).append(row)
    return groups


def where(rows: Iterable[Row], **wanted: Any) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def first(rows: Iterable[Row], **wanted: Any) -> Row | None:
    return next(iter(where(rows, **wanted)), None)


def known(rows: Iterable[Row], *columns: str) -> list[Row]:
    return [row for row in rows if all(row[column] is not None for column in columns)]


def pivoted(rows: Iterable[Row], key: str, name: str) -> list[Row]:
    """Long rows as one row a key, which also holds each of them under its `name`."""
    return [own[0] | {row[name]: row for row in own} for own in grouped(rows, key).values()]
