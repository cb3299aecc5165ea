"""A table that grows on disk, since months of polls need not fit in memory."""

import mmap
import tempfile
import weakref
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

ROWS_A_BATCH = 100_000


class Spool:
    def __init__(self, schema: pa.Schema) -> None:
        self._schema = schema
        self._file = tempfile.TemporaryFile(prefix="cutline-")  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._writer = pa.ipc.new_stream(self._file, schema)
        self._rows: list[Sequence[Any]] = []

    def add_columns(self, columns: Sequence[Any]) -> None:
        self._writer.write_batch(pa.record_batch(list(columns), schema=self._schema))

    def add_rows(self, rows: Sequence[Sequence[Any]]) -> None:
        self._rows += rows
        if len(self._rows) >= ROWS_A_BATCH:
            self._write_rows()

    def table(self) -> pa.Table:
        """Finish writing. The table reads the file, which lasts as long as the table does."""
        self._write_rows()
        self._writer.close()
        self._file.flush()
        mapped = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        return pa.ipc.open_stream(pa.py_buffer(mapped)).read_all()

    def _write_rows(self) -> None:
        if self._rows:
            self.add_columns([list(column) for column in zip(*self._rows, strict=True)])
            self._rows = []
