"""Land one input as a typed and checked table.

The quick pass assumes a regular file and plain spellings, and fails at the first cell that needs
more. Only then does the careful pass tidy the files, look at whole columns and number the rows.
Both type a cell with the same SQL, so they cannot disagree.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs.cells import Reading
from cutline.inputs.checks import Checks
from cutline.inputs.contracts import INPUTS, Input
from cutline.inputs.dialects import NOT_THE_DATA, dialect_of
from cutline.inputs.discovery import format_of
from cutline.inputs.headers import Headers
from cutline.inputs.labels import assume_labels, settle_labels
from cutline.inputs.messages import listing
from cutline.inputs.offenders import Offenders
from cutline.inputs.parts import IrregularError, Part
from cutline.inputs.selects import empty_select, typed_select
from cutline.inputs.sources import Batch, batches, open_source, unreadable
from cutline.inputs.survey import settle_columns


class Settings(Protocol):
    """The settings that bear on reading."""

    @property
    def timezone(self) -> str | None:
        """The zone in which a time with a zone becomes local."""

    @property
    def positive_label(self) -> str | None:
        """The label of positives, where labels are not 1 and 0."""

    @property
    def columns(self) -> Mapping[str, Mapping[str, str | None]]:
        """For each input, the user's names for our columns."""


@dataclass(frozen=True)
class Landed:
    """What was landed.

    Attributes:
        columns: Our columns that the source has, without optional ones that are blank throughout.
        warnings: Sentences about ignored columns that look like misspellings.
    """

    n_rows: int
    columns: tuple[str, ...]
    warnings: tuple[str, ...] = ()


def land(
    engine: Engine,
    name: str,
    source: Sequence[Path] | str | None,
    table: str,
    settings: Settings,
    directory: Path,
) -> Landed:
    """Create or replace `table` with an input's typed rows, or raise `InputError`.

    A failed query is part of normal work here, so the engine must not be inside a transaction.

    Args:
        engine: Runs the SQL.
        name: A key of `INPUTS`.
        source: Files, the SQL name of a relation, or None for an empty table.
        table: The SQL name of the table, in a schema that exists.
        settings: The settings that bear on reading.
        directory: What clips' paths, and files' names in messages, are relative to.
    """
    spec = INPUTS[name]
    is_parquet = not isinstance(source, str) and all(
        format_of(p) == "parquet" for p in source or ()
    )
    reading = Reading(dialect_of(engine), directory, settings.timezone, has_dictionaries=is_parquet)
    if not source:
        engine.replace_table(table, empty_select(spec, reading))
        return Landed(0, ())
    with TemporaryDirectory(prefix="cutline-") as scratch:
        try:
            return _Landing(spec, source, table, settings, reading, Path(scratch)).run()
        except InputError:
            engine.execute(f"drop table if exists {table}")
            raise


class _Landing:
    def __init__(
        self,
        spec: Input,
        source: Sequence[Path] | str,
        table: str,
        settings: Settings,
        reading: Reading,
        scratch: Path,
    ) -> None:
        self.spec, self.table, self.reading = spec, table, reading
        self.positive_label = (settings.positive_label or "").strip() or None
        self.dialect = reading.dialect
        headers = Headers(spec, settings.columns.get(spec.name, {}))

        @cache
        def open_parts(*, is_careful: bool) -> list[Part]:
            folder = scratch / ("careful" if is_careful else "quick")
            folder.mkdir(exist_ok=True)
            return open_source(
                source, headers, self.dialect, reading.directory, folder, is_careful=is_careful
            )

        self.open_parts = open_parts

    def run(self) -> Landed:
        parts = self._quick_pass() or self._careful_pass()
        offered = {name for part in parts for name in part.cells}
        offered -= self.reading.blank_columns or set()
        checks = Checks(self.spec, self.table, offered, self.dialect, self._offenders)
        n_rows, columns = checks.run()
        if not n_rows:
            names = listing([part.name for part in parts])
            raise InputError(f"{names}: found a header and no rows. Expected at least one row.")
        warnings = dict.fromkeys(warning for part in parts for warning in part.warnings)
        return Landed(n_rows, columns, tuple(warnings))

    def _quick_pass(self) -> list[Part] | None:
        with suppress(IrregularError, InputError, *self.dialect.errors):
            parts = self.open_parts(is_careful=False)
            found = self._batches(parts, skips_filler=False)
            reading = assume_labels(self.spec, found, self.reading, self.positive_label)
            self.dialect.engine.replace_table(self.table, typed_select(self.spec, found, reading))
            if not any(map(self._is_blank_throughout, self.spec.presence_flags)):
                self.reading = reading
                return parts
        return None

    def _is_blank_throughout(self, name: str) -> bool:
        """Such a column counts as absent, which the quick pass cannot know as it sets the flag."""
        (found,) = self.dialect.engine.rows(
            f"select bool_or(has_{name}) and count({name}) = 0 as is_blank from {self.table}"
        )
        return bool(found["is_blank"])

    def _careful_pass(self) -> list[Part]:
        parts = self.open_parts(is_careful=True)
        found = self._batches(parts, skips_filler=True)
        try:
            has_semicolons = all(part.has_semicolons for part in parts)
            reading = settle_columns(self.spec, found, self.reading, has_semicolons=has_semicolons)
            self.reading, expected_label = settle_labels(
                self.spec, found, reading, self.positive_label
            )
            try:
                self.dialect.engine.replace_table(
                    self.table, typed_select(self.spec, found, self.reading)
                )
            except self.dialect.errors:
                self._offenders().check_cells(expected_label)
                raise
        except (InputError, *NOT_THE_DATA):
            raise
        except self.dialect.errors as error:
            raise unreadable(listing([part.name for part in parts]), error) from error
        return parts

    def _batches(self, parts: Sequence[Part], *, skips_filler: bool) -> list[Batch]:
        return batches(
            parts, self.dialect, is_numbered=self.spec.keeps_origin, skips_filler=skips_filler
        )

    def _offenders(self) -> Offenders:
        blank_columns = self.reading.blank_columns or frozenset()
        reading = replace(self.reading, blank_columns=blank_columns)
        return Offenders(self.spec, self.open_parts(is_careful=True), reading)
