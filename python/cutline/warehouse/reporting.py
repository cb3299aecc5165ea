"""`cutline report`: the report of a warehouse that is already built."""

from pathlib import Path

from cutline.engine import DuckDBEngine
from cutline.report import write_report
from cutline.version import FORMAT_VERSION
from cutline.warehouse.publish import open_warehouse, refuse_foreign_report
from cutline.warehouse.upgrade import upgraded_copy


def report_on(warehouse: Path, page: Path, schema: str | None = None) -> list[str]:
    """Write the page, and return the findings."""
    refuse_foreign_report(page)
    with open_warehouse(warehouse, read_only=True, schema=schema) as connection:
        engine = DuckDBEngine(connection)
        [build] = engine.rows("from cutline__build")
        if build["format_version"] == FORMAT_VERSION:
            return write_report(engine, page)
        with upgraded_copy(engine) as copy:
            return [
                *write_report(copy, page),
                f"Cutline {build['package_version']} built this warehouse. The report applies "
                "today's rules to the rows that it stored; build it again to update its tables.",
            ]
