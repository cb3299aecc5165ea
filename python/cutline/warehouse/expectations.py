"""What a study leads one to expect of later data, worked out when its policy is exported."""

import pyarrow as pa

from cutline.engine import DuckDBEngine
from cutline.warehouse.plan import load_plan, monitor_of


def expected_table(engine: DuckDBEngine, area: str) -> pa.Table:
    """Sums by measure and segment. The engine is at the study's schema, and is only read."""
    name = f"int_{area}__expected"
    [sql] = [node.sql for node in load_plan([monitor_of(area)]) if node.name == name]
    # The model is compiled for the schema `main`, and a dbt project may have built in others.
    [(own,)] = engine.connection.sql("select current_schema()").fetchall()
    sql = sql.replace(f'"main_staging".{area}__', f"{engine.identifier(own + '_staging')}.{area}__")
    for row in engine.rows("from cutline__relations"):
        for usual in ("main", "main_staging", "main_intermediate"):
            built = engine.qualified(row["schema_name"], row["name"])
            sql = sql.replace(engine.qualified(usual, row["name"]), built)
    return engine.query(f"select * from ({sql}\n) order by segment, measure")
