"""`cutline export`: freeze what a built and tested warehouse recommends."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import pyarrow as pa

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs.contracts import INPUTS
from cutline.policy.freezing import Freezer
from cutline.policy.frozen import POLICY_FILE, Frozen, read_frozen
from cutline.policy.writing import write_frozen
from cutline.project import AREAS
from cutline.version import FORMAT_VERSION
from cutline.warehouse.check import last_model
from cutline.warehouse.expectations import expectations
from cutline.warehouse.publish import open_warehouse
from cutline.warehouse.records import COMPLETE, Records


def export_warehouse(
    warehouse: Path,
    folder: Path,
    areas: Sequence[str] = (),
    allow_broken: bool = False,
    schema: str | None = None,
) -> list[str]:
    """Write the export, and return the lines to print."""
    with ExitStack() as held:
        connection = held.enter_context(open_warehouse(warehouse, read_only=True, schema=schema))
        engine, lines = DuckDBEngine(connection), []
        [build] = engine.rows("from cutline__build")
        if build["format_version"] < FORMAT_VERSION:
            from cutline.warehouse.upgrade import upgraded_copy

            engine = held.enter_context(upgraded_copy(engine))
            lines.append(
                f"Cutline {build['package_version']} built this warehouse. The policy is what "
                "today's rules choose on the rows that it stored, as `cutline report` shows it."
            )
        return [*lines, *export(engine, folder, areas, allow_broken)]


def export(
    engine: DuckDBEngine, folder: Path, areas: Sequence[str], allow_broken: bool
) -> list[str]:
    frozen = freeze(engine, areas, allow_broken)
    if not areas:
        _refuse_to_lose_an_area(frozen, folder)
    write_frozen(frozen, folder)
    lines = [f"{a}: exported [{f['status']}]. {f['reason']}" for a, f in frozen.areas.items()]
    lines += [f"{area}: left out. {why}" for area, why in frozen.document["left_out"].items()]
    if frozen.document["holds_voices"]:
        lines.append("The export holds frames of people's voices. Guard it as you do the clips.")
    printable = ["".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines]
    return [*printable, f"Policy: {folder / POLICY_FILE}"]


def freeze(engine: DuckDBEngine, areas: Sequence[str] = (), allow_broken: bool = False) -> Frozen:
    """The areas named, or else all that have something to apply."""
    [(schema,)] = engine.connection.sql("select current_schema()").fetchall()
    records, freezer = Records(engine, schema), Freezer(engine, schema)
    given = {INPUTS[row["input"]].area for row in records.read("cutline__inputs")}
    built = [area for area in AREAS if area in given]
    if engine.relations(schema).keys() & set(map(last_model, AREAS)):
        raise InputError("This warehouse holds a check. Export from one that `cutline run` built.")
    for area in {*areas} - given:
        raise InputError(f"{area} was built from no input. The warehouse has: {', '.join(built)}.")
    for area in [area for area in built if area in (areas or built)]:
        if (record := records.area(area))["state"] != COMPLETE:
            raise InputError(
                f"{area} is {record['state']}, and only an area that passed its tests is exported. "
                "Build it with `cutline run` or `dbt build`."
            )
        freezer.add(area, json.loads(record["settings"]), allow_broken)
        if area in freezer.areas:
            freezer.large |= {name: _rounded(t) for name, t in expectations(engine, area).items()}
    if not freezer.areas or (areas and freezer.left_out):
        whys = [f"{area} cannot be exported. {why}" for area, why in freezer.left_out.items()]
        raise InputError("\n".join(whys) or "No area has been built from any input.")
    return freezer.frozen()


def _rounded(sums: pa.Table) -> pa.Table:
    """The last digits of a sum depend on the threads, and one study should have one checksum."""
    rows = [
        {name: float(f"{x:.11g}") if isinstance(x, float) else x for name, x in row.items()}
        for row in sums.to_pylist()
    ]
    return pa.Table.from_pylist(rows, sums.schema)


def _refuse_to_lose_an_area(frozen: Frozen, folder: Path) -> None:
    """A service that reads the folder would stop answering for that area."""
    lost = []
    with suppress(InputError):
        lost = [area for area in read_frozen(folder).areas if area not in frozen.areas]
    for area in lost:
        why = frozen.document["left_out"].get(area, "The warehouse lacks it.")
        raise InputError(
            f"{folder} has a policy for {area}, and this export would have none. {why} "
            "To replace it all the same, name the areas to export with --area."
        )
