"""Land inputs without dbt, and save a table in each of the ways that people do."""

import csv
import gzip
import io
import json
import tempfile
from pathlib import Path

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs import find_inputs, land
from cutline.settings import Settings

_DATABASE = duckdb.connect()


def new_engine():
    return DuckDBEngine(_DATABASE.cursor())


def land_folder(directory, **settings):
    """Land a folder's first input, and return what `land` said and the rows."""
    engine = new_engine()
    name, files = next(iter(find_inputs(directory).items()))
    landed = land(engine, name, files, "landed", Settings(**settings), directory)
    return landed, engine.rows("select * from landed")


def write_files(directory, files):
    """Write {relative name: text, bytes, an Arrow table or {sheet: rows}}."""
    for name, content in files.items():
        path = directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, pa.Table):
            with path.open("wb") as stream:
                pq.write_table(content, stream)
        elif isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, cells in content.items():
                sheet = book.create_sheet(title)
                for row in cells:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def land_files(files, **settings):
    with tempfile.TemporaryDirectory() as folder:
        return land_folder(write_files(Path(folder), files), **settings)


def rows_of(files, **settings):
    return land_files(files, **settings)[1]


def column_of(name, files, **settings):
    return [row[name] for row in rows_of(files, **settings)]


def refusal_of(files, **settings):
    with pytest.raises(InputError) as caught:
        land_files(files, **settings)
    return str(caught.value)


def delimited(rows, delimiter=",", ending="\n", quoting=csv.QUOTE_MINIMAL):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator=ending, quoting=quoting).writerows(rows)
    return stream.getvalue()


def predictions_with(name, cells, delimiter=","):
    """A predictions file in which one column has these cells."""
    rows = [{"score": "0", "label": "1", name: cell} for cell in cells]
    table = [list(rows[0]), *(row.values() for row in rows)]
    return {"predictions.csv": delimited(table, delimiter)}


def _cells(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _with_decimal_commas(rows):
    return [
        [repr(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in row]
        for row in _cells(rows)
    ]


def _json_lines(rows, **options):
    sparse = ({key: value for key, value in row.items() if value is not None} for row in rows[1:])
    return "".join(json.dumps(row, default=str, **options) + "\n" for row in [rows[0], *sparse])


def _untidy(rows):
    header, *body = _cells(rows)
    padding = [""] * len(header)
    header = [f" {name.replace('_', ' ').upper()} " for name in header]
    spaced = [row for filled in body for row in (filled, [], padding)]
    return delimited([["Export of 3 August", *padding[1:]], [], header, *spaced], ending="\r\n")


def _folder(name, rows):
    reversed_columns = [dict(reversed(row.items())) | {"note": "x"} for row in rows[1:]]
    return {
        f"{name}/a.parquet": pa.Table.from_pylist(rows[:1]),
        f"{name}/more/b.csv": delimited(_cells(reversed_columns)),
        f"{name}/_SUCCESS": "",
    }


# Each takes an input's name and at least two rows, and gives the files.
WAYS_OF_SAVING = {
    "parquet": lambda n, rows: {f"{n}.parquet": pa.Table.from_pylist(rows)},
    "csv": lambda n, rows: {f"{n}.csv": delimited(_cells(rows))},
    "quoted csv": lambda n, rows: {f"{n}.csv": delimited(_cells(rows), quoting=csv.QUOTE_ALL)},
    "excel csv": lambda n, rows: {f"{n}.csv": "\ufeff" + delimited(_cells(rows), ending="\r\n")},
    "tsv": lambda n, rows: {f"{n}.tsv": delimited(_cells(rows), "\t")},
    "gzip": lambda n, rows: {f"{n}.csv.gz": gzip.compress(delimited(_cells(rows)).encode())},
    "semicolons": lambda n, rows: {f"{n}.csv": delimited(_with_decimal_commas(rows), ";")},
    "utf-16": lambda n, rows: {f"{n}.txt": delimited(_cells(rows), "\t", "\r\n").encode("utf-16")},
    "untidy": lambda n, rows: {f"{n}.csv": _untidy(rows)},
    "json lines": lambda n, rows: {f"{n}.jsonl": _json_lines(rows)},
    "gzipped json lines": lambda n, rows: {
        f"{n}.jsonl.gz": gzip.compress(_json_lines(rows, ensure_ascii=False).encode())
    },
    "xlsx": lambda n, rows: {f"{n}.xlsx": {"Notes": [["Read me"]], "Data": _cells(rows)}},
    "folder": _folder,
}
