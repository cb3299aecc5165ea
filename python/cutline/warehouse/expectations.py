"""What a study leads one to expect of later data, worked out when its policy is exported."""

import pyarrow as pa

from cutline.engine import DuckDBEngine
from cutline.warehouse.plan import load_plan, monitor_of


def expectations(engine: DuckDBEngine, area: str) -> dict[str, pa.Table]:
    """Sums by measure and segment and, where data may lack times, marks of the study's own.

    The engine is at the study's schema, and is only read.
    """
    return {
        node.name.removeprefix("int_"): _run(engine, area, node.sql)
        for node in load_plan([monitor_of(area)])
        if node.name in (f"int_{area}__expected", f"int_{area}__marks")
    }


def _run(engine: DuckDBEngine, area: str, sql: str) -> pa.Table:
    # The model is compiled for the schema `main`, and a dbt project may have built in others.
    [(own,)] = engine.connection.sql("select current_schema()").fetchall()
    sql = sql.replace(f'"main_staging".{area}__', f"{engine.identifier(own + '_staging')}.{area}__")
    for row in engine.rows("from cutline__relations"):
        for usual in ("main", "main_staging", "main_intermediate"):
            built = engine.qualified(row["schema_name"], row["name"])
            sql = sql.replace(engine.qualified(usual, row["name"]), built)
    return engine.query(f"select * from ({sql}\n) order by all")
