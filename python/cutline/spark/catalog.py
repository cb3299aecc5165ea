"""Build in working schemas, and copy the outputs to the user's schema once every test has passed.

Spark has no transaction over several tables. So the last build's tables all go before the first
new one comes, and `cutline__build` goes first and comes last: with it, a schema is complete.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from cutline.errors import InputError
from cutline.project import PROJECT_DIR
from cutline.spark.engine import SparkEngine

_MARK = "made_by_cutline"
_FINISHED = "cutline__build"
_RECORDS = ("cutline__settings", "cutline__inputs", "cutline__areas")
_CONCURRENT_COPIES = 4


class Catalog:
    def __init__(self, engine: SparkEngine, schema: str) -> None:
        self.engine, self.schema = engine, schema
        self.work_schema = f"{schema}_work"
        self._work_schemas = [self.work_schema + end for end in ("", "_staging", "_intermediate")]

    def prepare(self) -> None:
        """Refuse to go on where a table of the user's would be replaced."""
        self._published()
        for schema in self._work_schemas:
            self.engine.execute(
                f"create schema if not exists {schema} with dbproperties ({_MARK} = 'true')"
            )
            if _MARK not in str(self.engine.rows(f"describe schema extended {schema}")):
                raise InputError(
                    f"Cutline builds in the schema {schema}, which exists and was not made by "
                    "Cutline. Choose another --schema."
                )

    @contextmanager
    def using_work_schema(self) -> Iterator[None]:
        """Let a table's bare name stand for the one that was just built."""
        catalog = self.engine.session.catalog
        before = catalog.currentDatabase()
        catalog.setCurrentDatabase(self.work_schema)
        try:
            yield
        finally:
            catalog.setCurrentDatabase(before)

    def publish(self) -> None:
        listed = self.engine.rows(
            f"select name from {self.work_schema}.cutline__relations"
            f" where schema_name = '{self.work_schema}'"
        )
        self.engine.execute(f"create schema if not exists {self.schema}")
        for name in sorted(self._published(), key=lambda name: name != _FINISHED):
            self.engine.execute(f"drop table {self.schema}.{name}")
        with ThreadPoolExecutor(_CONCURRENT_COPIES) as pool:
            list(pool.map(self._copy, [*_RECORDS, *(row["name"] for row in listed)]))
        self._copy(_FINISHED)

    def _copy(self, name: str) -> None:
        self.engine.execute(
            f"create table {self.schema}.{name} using parquet tblproperties ({_MARK} = 'true')"
            f" as select * from {self.work_schema}.{name}"
        )

    def _published(self) -> list[str]:
        """The last build's tables. Any other table with one of their names is refused."""
        if not self.engine.session.catalog.databaseExists(self.schema):
            return []
        outputs = {
            path.stem
            for folder in ("models/*", "models/*/monitor")
            for path in PROJECT_DIR.glob(f"{folder}/*.sql")
        }
        present = {row["tableName"] for row in self.engine.rows(f"show tables in {self.schema}")}
        names = sorted(present & {*outputs, *_RECORDS, _FINISHED})
        for name in names:
            properties = self.engine.session.sql(f"show tblproperties {self.schema}.{name}")
            if _MARK not in {row.key for row in properties.collect()}:
                raise InputError(
                    f"Your table {self.schema}.{name} has one of Cutline's names. "
                    "Rename it, or choose another --schema."
                )
        return names
