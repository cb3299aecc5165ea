"""The stored SQL functions, loaded without dbt."""

from functools import cache

import duckdb

from cutline.macros import render

_DEFINITIONS = """
{% for name, parameters in cutline.function_parameters().items() if name not in stored %}
create or replace temp macro {{ name }}({{ parameters }})
as table ({{ cutline[name ~ '_function']() }});
{% endfor %}
"""


def create_functions(connection: duckdb.DuckDBPyConnection) -> None:
    """Load the metric functions for this connection, without writing to its database.

    A warehouse keeps its own, which carry the settings of its build.
    """
    stored = connection.sql("""
        select function_name from duckdb_functions()
        where database_name = current_database() and schema_name = current_schema()
    """).fetchall()
    connection.execute(_definitions(frozenset(name for (name,) in stored)))


@cache
def _definitions(stored: frozenset[str]) -> str:
    return render(_DEFINITIONS, stored=stored)
