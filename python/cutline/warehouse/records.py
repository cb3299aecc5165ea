"""The `cutline__` tables: what a warehouse was made from, and how far each area got."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.settings import Settings
from cutline.settings.constants import constants
from cutline.version import FORMAT_VERSION, __version__
from cutline.warehouse.plan import CACHE, CHECKS, FUNCTION, Node

Row = dict[str, Any]

# An area's tables agree with each other and with its settings from UNTESTED on.
PARTIAL, UNTESTED, COMPLETE = "partial", "untested", "complete"

_TEXT = pa.string()
_TABLES = {
    "cutline__build": pa.schema({"format_version": pa.int32(), "package_version": _TEXT}),
    "cutline__settings": pa.schema({"name": _TEXT, "value": _TEXT}),
    "cutline__inputs": pa.schema({"input": _TEXT, "source": _TEXT, "sha256": _TEXT}),
    "cutline__areas": pa.schema({"area": _TEXT, "state": _TEXT, "settings": _TEXT}),
    "cutline__relations": pa.schema({"schema_name": _TEXT, "name": _TEXT, "is_cache": pa.bool_()}),
}


def setting_constants(scope: str, settings: Settings) -> dict[str, pa.Scalar]:
    """The names match macros/project/setting.sql."""
    return {f"{scope}__setting__{name}": value for name, value in constants(settings).items()}


class Records:
    def __init__(self, engine: Engine, schema: str) -> None:
        self.engine, self.schema = engine, schema
        self._present = set(engine.relations(schema))

    def read(self, table: str) -> list[Row]:
        if table not in self._present:
            return []
        return self.engine.rows(f"select * from {self.engine.qualified(self.schema, table)}")

    def area(self, area: str) -> Row:
        rows = [row for row in self.read("cutline__areas") if row["area"] == area]
        return rows[0] if rows else {"area": area, "state": PARTIAL, "settings": None}

    def claim(self, nodes: Sequence[Node]) -> None:
        """List the nodes' relations as ours before they are made, unless one is the user's."""
        made = [node for node in nodes if node.kind not in (*CHECKS, FUNCTION)]
        listed = {(row["schema_name"], row["name"]): row for row in self.read("cutline__relations")}
        for schema in {self.schema, f"{self.schema}_staging", *(node.schema for node in made)}:
            self.engine.execute(f"create schema if not exists {self.engine.identifier(schema)}")
            present = self.engine.relations(schema)
            for node in made:
                if node.schema == schema and node.alias in present.keys() - {
                    name for place, name in listed if place == schema
                }:
                    raise InputError(
                        f"Rename your {present[node.alias]} {node.alias} in the schema {schema}: "
                        "it has one of Cutline's names."
                    )
        for node in made:
            row = {"schema_name": node.schema, "name": node.alias, "is_cache": node.kind == CACHE}
            listed[node.schema, node.alias] = row
        self._write("cutline__relations", listed.values())
        build = {"format_version": FORMAT_VERSION, "package_version": __version__}
        self._write("cutline__build", [build])

    def drop(self, is_unwanted: Callable[[Row], bool]) -> None:
        """Drop some of our relations, and take them off the list."""
        listed = self.read("cutline__relations")
        unwanted = [row for row in listed if is_unwanted(row)]
        for schema in {row["schema_name"] for row in unwanted}:
            present = self.engine.relations(schema)
            for name in present.keys() & {
                r["name"] for r in unwanted if r["schema_name"] == schema
            }:
                self.engine.execute(f"drop {present[name]} {self.engine.qualified(schema, name)}")
        if unwanted:
            self._write("cutline__relations", [row for row in listed if row not in unwanted])

    def forget_results(self) -> None:
        """Leave only the caches, for a build that starts afresh."""
        self.drop(lambda row: not row["is_cache"])
        self._write("cutline__inputs", [])
        self._write("cutline__areas", [])

    def store_settings(self, scope: str, settings: Settings) -> None:
        self.engine.store_constants(f"{self.schema}_staging", setting_constants(scope, settings))

    def set_state(self, area: str, state: str, settings: str | None = None) -> None:
        """A partial area has no settings on record, and no verdict: its tables may be a mix."""
        row = {"area": area, "state": state, "settings": settings}
        self._replace_rows("cutline__areas", "area", area, [row])
        if settings:
            values = json.loads(settings).items()
            rows = [{"name": n, "value": json.dumps(v, ensure_ascii=False)} for n, v in values]
            self._write("cutline__settings", rows)
        else:
            verdicts = {f"{area}__verdict", f"{area}__monitor_status"}
            for verdict in verdicts & self.engine.relations(self.schema).keys():
                self.engine.keep_only(self.engine.qualified(self.schema, verdict), "false")

    def note_input(self, name: str, digests: Mapping[str, str | None]) -> None:
        rows = [{"input": name, "source": n, "sha256": digest} for n, digest in digests.items()]
        self._replace_rows("cutline__inputs", "input", name, rows)

    def _replace_rows(self, table: str, column: str, value: str, rows: list[Row]) -> None:
        self._write(table, [row for row in self.read(table) if row[column] != value] + rows)

    def _write(self, table: str, rows: Iterable[Row]) -> None:
        select = self.engine.select_of(pa.Table.from_pylist(list(rows), _TABLES[table]))
        self.engine.replace_table(self.engine.qualified(self.schema, table), select)
        self._present.add(table)


def settings_text(settings: Settings) -> str:
    return json.dumps(settings.for_dbt(), ensure_ascii=False)
