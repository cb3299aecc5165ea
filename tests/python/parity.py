"""Compare output tables that two engines built from the same inputs."""

import math

import duckdb

# Single-precision frame distances may be summed in another order.
AFTER_DTW = 1e-5
OTHERWISE = 1e-9


def differences(name, expected, found, tolerance):
    """Sentences on how two Arrow tables differ, whatever the order of their rows."""
    if expected.column_names != found.column_names:
        return [f"{name}: columns {found.column_names}, expected {expected.column_names}"]
    kinds = [[_kind(field.type) for field in table.schema] for table in (expected, found)]
    if kinds[0] != kinds[1]:
        return [f"{name}: types {found.schema.types}, expected {expected.schema.types}"]
    if len(expected) != len(found):
        return [f"{name}: {len(found)} rows, expected {len(expected)}"]
    problems = []
    for column, ours, theirs in zip(
        expected.column_names, _sorted(expected).columns, _sorted(found).columns, strict=True
    ):
        pairs = zip(ours.to_pylist(), theirs.to_pylist(), strict=True)
        if unequal := [pair for pair in pairs if not _agree(*pair, tolerance)]:
            problems.append(f"{name}.{column}: {len(unequal)} rows differ, such as {unequal[0]}")
    return problems


def schema_differences(warehouse, tables, has_dtw=True):
    """Compare each output of a DuckDB warehouse with the folder of that name in `tables`."""
    problems = []
    for name in warehouse.outputs():
        found = duckdb.read_parquet(f"{tables}/{name}/*.parquet").to_arrow_table()
        tolerance = AFTER_DTW if has_dtw and name.startswith("verification") else OTHERWISE
        problems += differences(name, warehouse.table(f"from {name}"), found, tolerance)
    return problems


def _kind(arrow_type):
    return "integer" if "int" in str(arrow_type) else str(arrow_type)


def _sorted(table):
    """By the exact columns first, then by the others without the digits that may differ."""
    exact = [f'"{field.name}"' for field in table.schema if field.type != "double"]
    rounded = [f'round("{field.name}", 11)' for field in table.schema if field.type == "double"]
    return duckdb.from_arrow(table).order(", ".join(exact + rounded)).to_arrow_table()


def _agree(expected, found, tolerance):
    if isinstance(expected, float) and isinstance(found, float):
        return math.isclose(expected, found, rel_tol=tolerance, abs_tol=tolerance)
    return expected == found
