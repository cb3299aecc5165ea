"""Unpack a file, and read it by the format that its first bytes show."""

import glob
import lzma
import math
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from urllib.parse import unquote

import duckdb
import numpy as np
import pyarrow as pa

from cutline.errors import InputError
from cutline.inputs.cells import local_duckdb
from cutline.inputs.delimited import MAX_ROW_BYTES, read_delimited
from cutline.inputs.messages import unreadable
from cutline.inputs.parts import Chunk, Part
from cutline.inputs.spreadsheets import read_spreadsheet
from cutline.inputs.times import INSTANT
from cutline.inputs.walking import is_skipped

Reader = Callable[[Path, Part], Iterator[Chunk]]

# Unicode, and what Excel writes on Korean and Western Windows, strictest first. A table has too few
# words to judge by its look: the library's own ranking takes some UTF-8 and CP949 for each other.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp949", "cp1252", "utf_16_le", "utf_16_be"]
_CODECS = {rb"\x1f\x8b": "gzip", rb"\x28\xb5\x2f\xfd": "zstd", rb"BZh\d1AY": "bz2"}
_DAMAGE = (OSError, EOFError, pa.ArrowException, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
# Two of DuckDB's row groups, which it then stores without copying them together.
_CHUNK_ROWS = 245_760
_CHUNK_ROWS_WITH_FEATURES = 64


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """Return the text of a file's bytes, and its encoding. Unicode needs no setting."""
    from charset_normalizer import from_bytes

    encodings = [*_ENCODINGS[:3], encoding] if encoding else _ENCODINGS
    found = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    texts = {e: m for m in found for e in m.could_be_from_charset if "\0" not in str(m)}
    if not texts:
        raise InputError(
            f"{name} is not text in {encoding or 'an encoding that Cutline assumes'}. Save it as "
            "UTF-8, or name its encoding in cutline.yml, as in `encoding: cp932`."
        )
    if {"cp949", "cp1252"} <= texts.keys() and not _is_korean(str(texts["cp949"])):
        del texts["cp949"]
    best = min(texts, key=encodings.index)
    return str(texts[best]), best


def _is_korean(text: str) -> bool:
    """Western accents pair up too, but into rare syllables or Hanja, or inside a Latin word."""
    found = re.finditer("(?<![A-Za-z])[가-힣]|[가-힣](?![A-Za-z])|[\u4e00-\u9fff]{2}", text)
    # EUC-KR has two bytes for each of the 2,350 common syllables, and eight for the others.
    return any(len(match[0].encode("euc_kr")) < 8 for match in found)


def open_file(
    path: Path, part: Part, scratch: Path, encoding: str | None
) -> list[tuple[Reader, Path, Part]]:
    """Return each table that a file holds, as an uncompressed file whose text is UTF-8."""

    def copy(source: IO[bytes]) -> Path:
        with source, NamedTemporaryFile(dir=scratch, delete=False) as target:
            shutil.copyfileobj(source, target, 1 << 20)
        return Path(target.name)

    try:
        with path.open("rb") as stream:
            start = stream.read(1024)
        for magic, codec in _CODECS.items():
            if re.match(magic, start):
                return open_file(copy(pa.input_stream(path, codec)), part, scratch, encoding)
        if start.startswith(b"\xfd7zXZ"):
            return open_file(copy(lzma.open(path)), part, scratch, encoding)
        if start.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(path) as archive:
                names = sorted(name for name in archive.namelist() if not name.endswith("/"))
                if {"[Content_Types].xml", "mimetype"} & set(names):
                    return [(read_spreadsheet, path, part)]
                return [
                    table
                    for name in names
                    if not any(map(is_skipped, name.split("/")))
                    for inner in [inside(part, f"{part.name}/{name}")]
                    for table in open_file(copy(archive.open(name)), inner, scratch, encoding)
                ]
        for pattern, ending, reader in _BINARY_FORMATS:
            if re.match(pattern, start) or (start and part.name.lower().endswith(ending)):
                return [(reader, path, part)]
        # UTF-16 of plain letters is valid UTF-8 too, with every other byte zero.
        if start.count(0) > len(start) / 16 or not _is_utf8(path):
            text, used = decode(path.read_bytes(), part.name, encoding)
            if not (encoding or used.startswith("utf")):
                note = f"{part.headers.spec.name} has text that is not UTF-8, and {used} was "
                part.notes[note + "assumed. The setting encoding names another."] = None
            path, start = copy(pa.BufferReader(text.encode())), text[:1024].encode()
        # Under a title, JSON is still JSON, and its reader says best what is wrong with it.
        find = re.search if ".json" in part.name.lower() else re.match
        if find(rb'(?m)^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*["}]', start):
            if start.startswith(b"\xef"):
                path = copy(pa.BufferReader(path.read_bytes()[3:]))
            return [(read_json, path, part)]
    # zipfile raises RuntimeError for a password, and for a compression that it lacks.
    except (*_DAMAGE, RuntimeError) as error:
        raise unreadable(part.name, error) from error
    return [(read_delimited, path, part)]


def inside(part: Part, name: str) -> Part:
    """Return a part for a file, with the columns that its folders give it."""
    pairs = (folder.split("=", 1) for folder in name.split("/")[1:-1] if "=" in folder)
    given = {unquote(k): unquote(v).replace("__HIVE_DEFAULT_PARTITION__", "") for k, v in pairs}
    return replace(part, name=name, partitions=given)


def read_tables(tables: Iterable[tuple[Reader, Path, Part]]) -> Iterator[Chunk]:
    """Read what `open_file` gave."""
    for reader, path, part in tables:
        try:
            yield from reader(path, part)
        except (*_DAMAGE, duckdb.InvalidInputException) as error:
            reason = InputError(str(error).replace(f' in file "{path.absolute()}"', ""))
            raise unreadable(part.name, reason) from error


def read_batches(batches: Iterable[pa.RecordBatch], part: Part) -> Iterator[Chunk]:
    """Number the rows of batches that start with the chosen columns."""
    row, size = 1, _chunk_rows(part)
    for whole in batches:
        for start in range(0, whole.num_rows, size):
            batch = whole.slice(start, size)
            yield part.chunk(batch.columns, range(row, row + batch.num_rows))
            row += batch.num_rows


def read_parquet(path: Path, part: Part) -> Iterator[Chunk]:
    """Read Parquet, leaving columns with few values as dictionaries."""
    import pyarrow.parquet as pq

    with pa.OSFile(str(path)) as stream:
        file = pq.ParquetFile(stream)
        schema, leaves, n_groups = file.schema_arrow, list(file.schema), file.num_row_groups
        wanted = [schema.names[i] for i in part.choose(schema.names)]
        # pandas stores last the index that it shows first.
        index = (schema.pandas_metadata or {}).get("index_columns", [])
        first = next((name for name in index if name in schema.names), schema.names[0])
        if n_groups and "string" in str(schema.types[schema.names.index(first)]):
            end = file.read_row_group(n_groups - 1, [first])
            part.refuse_total_in(end[0], file.metadata.num_rows)
        few = [c for c in part.headers.spec.columns if c.repeats or c.kind in ("choice", "label")]
        coded = {schema.names[part.positions[c.name]] for c in few if c.name in part.positions}
        file = pq.ParquetFile(
            stream,
            read_dictionary=[leaf.path for leaf in leaves if leaf.path in coded],
            coerce_int96_timestamp_unit="us",
            pre_buffer=False,
            buffer_size=1 << 20,
        )
        # Spark and Hive write INT96 in UTC, and nothing in the file says so.
        instants = {leaf.path for leaf in leaves if leaf.physical_type == "INT96"}
        batches = (
            pa.record_batch([b[n].cast(INSTANT) if n in instants else b[n] for n in wanted], wanted)
            for b in file.iter_batches(_chunk_rows(part), columns=wanted, use_threads=False)
        )
        yield from read_batches(batches, part)


def read_arrow(path: Path, part: Part) -> Iterator[Chunk]:
    """Read Arrow's own format, which is also called Feather."""
    with pa.memory_map(str(path)) as stream:
        table = pa.ipc.open_file(stream).read_all()
        yield from read_batches(table.select(part.choose(table.column_names)).to_batches(), part)
        part.refuse_total_in(table[0], len(table))


def read_json(path: Path, part: Part) -> Iterator[Chunk]:
    """Read an array of objects, or one a line. Keys are gathered from every row."""
    part.has_typed_numbers = True
    objects = (
        "read_json_objects($path, format = 'auto', compression = 'uncompressed',"
        f" hive_partitioning = false, maximum_object_size = {MAX_ROW_BYTES})"
    )
    # DuckDB would take `*`, `?` and `[` in a path for a pattern.
    given = {"path": glob.escape(str(path.absolute()))}
    with local_duckdb(part.threads) as local:
        query = (
            "select key from (select unnest(keys) as key, generate_subscripts(keys, 1) as place"
            f" from (select json_keys(json) as keys from {objects}))"
            " group by key order by min(place), key"
        )
        keys = [key for (key,) in local.execute(query, given).fetchall()]
        positions = [*part.choose(keys), 0]
        pointers = ["/" + keys[i].replace("~", "~0").replace("/", "~1") for i in positions]
        # The number 7.0 is the id 7, while the string "7.0" stays as it is.
        cells = ", ".join(
            f"if(ends_with(f[{i}], '.0'), cast(f[{i}] as varchar)[:-3], f[{i}] ->> '$')"
            for i in range(1, len(positions) + 1)
        )
        query = f"select {cells} from (select json_extract(json, $keys) as f from {objects})"
        rows = local.sql(query, params=given | {"keys": pointers})
        n_rows, ends = 0, list[pa.Array]()

        def watched(batch: pa.RecordBatch) -> pa.RecordBatch:
            nonlocal n_rows, ends
            n_rows, ends = n_rows + len(batch), [*ends[-1:], batch.columns[-1]]
            return batch

        yield from read_batches(map(watched, rows.to_arrow_reader(_chunk_rows(part))), part)
        part.refuse_total_in(pa.chunked_array(ends, pa.string()), n_rows)


def _chunk_rows(part: Part) -> int:
    return _CHUNK_ROWS_WITH_FEATURES if "features" in part.positions else _CHUNK_ROWS


def _is_utf8(path: Path) -> bool:
    """Arrow checks text several times as fast as Python decodes it."""
    with pa.memory_map(str(path)) as stream:
        data = stream.read_buffer()
        buffers = [None, pa.py_buffer(np.array([0, data.size])), data]
        try:
            pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
        except pa.ArrowInvalid:
            return False
    return True


_BINARY_FORMATS: list[tuple[bytes, str, Reader]] = [
    (rb"PAR1", ".parquet", read_parquet),
    (rb"ARROW1", ".feather", read_arrow),
    (rb"\xd0\xcf\x11\xe0", ".xlsx", read_spreadsheet),
]
