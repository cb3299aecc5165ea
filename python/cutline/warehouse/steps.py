"""Run one compiled node. dbt calls the same steps for the kinds that it has no way to build."""

import pyarrow as pa

from cutline.engine import Engine
from cutline.errors import BuildError, InputError
from cutline.project import PROJECT_DIR
from cutline.warehouse.plan import CACHE, FUNCTION, REFUSAL, SEED, TEST, Node

# Every version of the stored functions has a step of this name.
FUNCTION_MARK = "checked__events"


def run_node(engine: Engine, node: Node) -> None:
    _STEPS[node.kind](engine, node, engine.qualified(node.schema, node.alias))


def failing_rows(engine: Engine, test: Node) -> int:
    return int(engine.rows(f"select count(*) as n from ({test.sql}\n) as failing")[0]["n"])


def stored_function(engine: Engine, schema: str, name: str) -> str | None:
    """The definition of the macro of this name, if the schema has one."""
    found = engine.rows(f"""
        select macro_definition from duckdb_functions()
        where database_name = current_database() and schema_name = {engine.literal(schema)}
            and lower(function_name) = {engine.literal(name)} and not internal
    """)
    return found[0]["macro_definition"] if found else None


def _table(engine: Engine, node: Node, relation: str) -> None:
    engine.replace_table(relation, node.sql)


def _view(engine: Engine, node: Node, relation: str) -> None:
    engine.execute(f"create or replace view {relation} as {node.sql}")


def _seed(engine: Engine, node: Node, relation: str) -> None:
    from pyarrow import csv

    blanks = csv.ConvertOptions(null_values=[""], strings_can_be_null=True)
    rows = csv.read_csv(PROJECT_DIR / node.sql, convert_options=blanks)
    engine.replace_table(relation, engine.select_of(rows))


def _cache(engine: Engine, node: Node, relation: str) -> None:
    """The model selects rows that its own table lacks, and may leave some for the next pass.

    Each pass is a statement of its own, because only a statement's end frees its blocks.
    """
    columns = declared_columns(node)
    if (
        node.alias not in engine.relations(node.schema)
        or engine.query(f"select * from {relation} limit 0").column_names != columns.names
    ):
        engine.replace_table(relation, engine.select_of(columns.empty_table()))
    key, wanted = node.meta["key"], engine.qualified(node.schema, node.meta["keys_from"])
    missing = (
        f"select count(*) as n from {wanted} where {key} not in (select {key} from {relation})"
    )
    before = None
    while (count := engine.rows(missing)[0]["n"]) and count != before:
        engine.execute(f"insert into {relation} {node.sql}")
        before = count
    engine.keep_only(relation, f"{key} in (select {key} from {wanted})")


def declared_columns(node: Node) -> pa.Schema:
    return pa.schema({name: _column_type(kind) for name, kind in node.meta["columns"]})


def _column_type(name: str) -> pa.DataType:
    return pa.list_(_column_type(name[:-2])) if name.endswith("[]") else pa.type_for_alias(name)


def _function(engine: Engine, node: Node, relation: str) -> None:
    name = node.meta["function"]
    if FUNCTION_MARK not in (stored_function(engine, node.schema, name) or FUNCTION_MARK):
        raise InputError(f"Your macro {node.schema}.{name} has one of Cutline's names. Rename it.")
    engine.execute(f"create or replace macro {engine.qualified(node.schema, name)}{signed(node)}")


def signed(function: Node) -> str:
    """What follows the name in a function's definition."""
    return f"({function.meta['parameters']}) as table ({function.sql}\n)"


def _test(engine: Engine, node: Node, _: str) -> None:
    if count := failing_rows(engine, node):
        raise BuildError(f"The dbt test {node.name} failed on {count:,} of its rows.")


def _refusal(engine: Engine, node: Node, _: str) -> None:
    for row in engine.rows(f"select message from ({node.sql}\n) as refusals limit 1"):
        raise InputError(row["message"])


_STEPS = {
    "table": _table,
    "view": _view,
    SEED: _seed,
    CACHE: _cache,
    FUNCTION: _function,
    TEST: _test,
    REFUSAL: _refusal,
}
