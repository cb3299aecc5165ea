"""The dbt-duckdb plugin: the UDFs, and the steps that dbt's hooks and models ask of Python."""

import json
from threading import Lock

import duckdb
import yaml
from dbt.adapters.duckdb.plugins import BasePlugin

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.warehouse.hooks import STEPS


class Plugin(BasePlugin):
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        engine = DuckDBEngine(conn)
        engine.register_udfs()
        # With several dbt threads, two inputs would land at once and both rewrite cutline__inputs.
        one_at_a_time = Lock()

        def cutline_host(step: str, request: str) -> str:
            try:
                # The calling query holds its own cursor, so the step needs another.
                with one_at_a_time, engine.worker() as own:
                    answer = STEPS[step](own, **yaml.safe_load(request))
            except InputError as refusal:
                return json.dumps({"refusal": str(refusal)})
            return json.dumps({"answer": answer})

        conn.create_function("cutline_host", cutline_host, side_effects=True)
