"""The stored SQL functions, loaded without dbt."""

import duckdb


def create_functions(connection: duckdb.DuckDBPyConnection) -> None:
    """Load the metric functions for this connection."""
