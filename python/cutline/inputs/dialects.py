"""The SQL that differs between engines. Everything else in this package runs on both."""

import glob
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, Literal

import duckdb

from cutline.engine import Engine

# How a source stores a column: `time` has no zone and `instant` has one.
Family = Literal["text", "integer", "real", "boolean", "time", "instant", "frames", "nested"]

_FAMILIES: tuple[tuple[str, Family], ...] = (
    (r"(u?(tiny|small|big|huge)?int(eger)?|decimal\(\d+,0\))", "integer"),
    (r"float|double|decimal\(.*\)", "real"),
    (r"boolean", "boolean"),
    (r"date|timestamp(_[mn]?s|_ntz)?", "time"),
    (r"timestamp.*with time zone|timestamptz.*", "instant"),
    (r"[\w(),]+(\[\d*\]){2}|array<array<[\w(),]+>>", "frames"),
    (r".*\]|(array|struct|map)\b.*", "nested"),
)

# Failures that say nothing about the data: a full disk, too little memory or a fault in our SQL.
NOT_THE_DATA = (
    duckdb.OperationalError,
    duckdb.FatalException,
    duckdb.InterruptException,
    duckdb.ParserException,
    duckdb.BinderException,
)


class DuckDB:
    """DuckDB's spellings. Patterns are written in what RE2 and Java have in common."""

    text = "varchar"
    timestamp = "timestamp"
    instant = "timestamptz"
    frames = "float[][]"
    row_in_file = "row_number() over ()"
    row_in_relation = "row_number() over ()"
    errors: ClassVar[tuple[type[Exception], ...]] = (duckdb.Error,)

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.literal = engine.literal

    def family(self, type_name: str) -> Family:
        """Classify a type as `describe` names it."""
        name = type_name.lower()
        return next((family for regex, family in _FAMILIES if re.fullmatch(regex, name)), "text")

    def parquet(self, path: Path) -> str:
        """Return a FROM item for one Parquet file."""
        return f"read_parquet({local_path(path)}, hive_partitioning = false)"

    def may_repeat(self, table: str, key: Sequence[str]) -> bool:
        """Say cheaply whether two rows might share a key. A false alarm only costs time."""
        import numpy as np

        # Sorting 8 bytes a row takes a fraction of the time and memory of grouping by text.
        hashes = self.engine.query(
            f"select hash({', '.join(key)}) from {table} where {key[0]} is not null"
        ).column(0)
        ordered = np.concatenate(
            [
                np.frombuffer(chunk.buffers()[1], np.uint64, len(chunk), 8 * chunk.offset)
                for chunk in hashes.chunks
            ]
            or [np.empty(0, np.uint64)]
        )
        ordered.sort()
        return bool((ordered[1:] == ordered[:-1]).any())

    def fail(self) -> str:
        """Stop the query. The caller then looks for the row."""
        return "error('unreadable cell')"

    def rarely(self, value: str) -> str:
        """Compute a value only for the rows that reach this branch.

        The optimizer lifts repeated expressions out of a case, but not out of a lambda.
        """
        return f"list_transform([0], lambda unused: {value})[1]"

    def let(self, value: str, body: Callable[[str], str]) -> str:
        """Compute a costly value once, and only for the rows that reach this branch."""
        return self.rarely(f"list_transform([{value}], lambda bound: {body('bound')})[1]")

    def struct(self, fields: Sequence[str]) -> str:
        """Pack columns, each written `name` or `expression as name`."""
        named = (field.rpartition(" as ") for field in fields)
        return f"struct_pack({', '.join(f'{name} := {sql or name}' for sql, _, name in named)})"

    def matches(self, text: str, pattern: str) -> str:
        """Test whether the whole text fits the pattern."""
        return f"regexp_full_match({text}, {self.literal(pattern)})"

    def replace(self, text: str, pattern: str, replacement: str) -> str:
        r"""Replace every match; `\1` in the replacement is the first group."""
        return f"regexp_replace({text}, {self.literal(pattern)}, {self.literal(replacement)}, 'g')"

    def trim(self, text: str, characters: str) -> str:
        """Remove any of the characters from both ends."""
        # DuckDB's own trim builds its set of characters anew for each value.
        return self.replace(text, f"^[{characters}]+|[{characters}]+$", "")

    def nfc(self, text: str) -> str:
        """Compose Unicode text."""
        return f"nfc_normalize({text})"

    def to_double(self, text: str) -> str:
        """Read a plain decimal number, or give NULL."""
        return f"try_cast({text} as double)"

    def is_finite(self, number: str) -> str:
        """Test for a number that is neither NaN nor infinite."""
        return f"isfinite({number})"

    def add_minutes(self, time: str, minutes: str) -> str:
        """Shift a time without a zone."""
        return f"({time} + to_minutes({minutes}))"

    def utc_instant(self, time: str) -> str:
        """Read a time without a zone as UTC."""
        return f"make_timestamptz(epoch_us({time}))"

    def local_time(self, instant: str, zone: str) -> str:
        """Give the wall-clock time of an instant in a zone."""
        return f"timezone({self.literal(zone)}, {instant})"

    def parse_frames(self, text: str) -> str:
        """Read JSON text as a list of frames, with NULL for whatever does not fit."""
        return f"try_cast({text} as {self.frames})"

    def frames_are_finite(self, frames: str) -> str:
        """Test that no frame or number is missing, NaN or infinite."""
        # Frame by frame, because flattening would copy every number.
        is_finite = "list_count(frame) = len(frame) and isfinite(coalesce(list_sum(frame), 0))"
        return (
            f"(len(list_filter(list_transform({frames}, lambda frame: {is_finite}),"
            f" lambda is_good: is_good)) = len({frames}))"
        )


class Spark(DuckDB):
    """Spark's spellings."""

    text = "string"
    timestamp = "timestamp_ntz"
    instant = "timestamp_ltz"
    frames = "array<array<float>>"
    row_in_file = "_metadata.row_index + 1"
    row_in_relation = "cast(null as bigint)"
    # What a failed query raises depends on the client: a session, Connect or Thrift.
    errors = (Exception,)

    def family(self, type_name: str) -> Family:
        """Classify a type; Spark's plain `timestamp` is an instant."""
        name = re.sub(r"^(timestamp\w*)\(\d\)$", r"\1", type_name.lower())
        return "instant" if name in ("timestamp", "timestamp_ltz") else super().family(name)

    def parquet(self, path: Path) -> str:
        """Return a FROM item for one Parquet file."""
        escaped = re.sub(r"([\\*?\[\]{}])", r"\\\1", str(path))
        return f"parquet.{self.engine.identifier('file:' + escaped)}"

    def may_repeat(self, table: str, key: Sequence[str]) -> bool:
        """Say whether two rows share a key."""
        repeats = self.engine.query(
            f"select 1 from {table} where {key[0]} is not null"
            f" group by {', '.join(key)} having count(*) > 1 limit 1"
        )
        return bool(repeats.num_rows)

    def fail(self) -> str:
        """Stop the query."""
        return "raise_error('unreadable cell')"

    def rarely(self, value: str) -> str:
        """Leave the value as it is: Spark computes a branch only where it is taken."""
        return value

    def let(self, value: str, body: Callable[[str], str]) -> str:
        """Compute a costly value once."""
        return f"transform(array({value}), bound -> {body('bound')})[0]"

    def struct(self, fields: Sequence[str]) -> str:
        """Pack columns."""
        return f"struct({', '.join(fields)})"

    def matches(self, text: str, pattern: str) -> str:
        """Test whether the whole text fits the pattern."""
        whole = rf"\A(?:{pattern})\z"
        return f"regexp_like({text}, {self.literal(whole)})"

    def replace(self, text: str, pattern: str, replacement: str) -> str:
        """Replace every match."""
        groups = replacement.replace("\\", "$")
        return f"regexp_replace({text}, {self.literal(pattern)}, {self.literal(groups)})"

    def trim(self, text: str, characters: str) -> str:
        """Remove any of the characters from both ends."""
        return f"btrim({text}, {self.literal(characters)})"

    def nfc(self, text: str) -> str:
        """Compose Unicode text, with the UDF in cutline/spark/functions.py."""
        return f"cutline_nfc({text})"

    def to_double(self, text: str) -> str:
        """Read a plain decimal number; Java would also read `1d` and hexadecimal."""
        is_plain = self.matches(text, r" *[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)? *")
        return f"case when {is_plain} then try_cast({text} as double) end"

    def is_finite(self, number: str) -> str:
        """Test for a finite number; NaN compares above infinity."""
        return f"(abs({number}) < double('infinity'))"

    def add_minutes(self, time: str, minutes: str) -> str:
        """Shift a time without a zone."""
        return f"({time} + make_dt_interval(0, 0, {minutes}))"

    def utc_instant(self, time: str) -> str:
        """Read a time without a zone as UTC."""
        return (
            "timestamp_micros(timestampdiff(microsecond,"
            f" timestamp_ntz '1970-01-01 00:00:00', {time}))"
        )

    def local_time(self, instant: str, zone: str) -> str:
        """Give the wall-clock time of an instant in a zone, whatever the session's zone."""
        utc = (
            "(timestamp_ntz '1970-01-01 00:00:00'"
            f" + unix_micros({instant}) * interval '0.000001' second)"
        )
        return f"convert_timezone('UTC', {self.literal(zone)}, {utc})"

    def parse_frames(self, text: str) -> str:
        """Read JSON text as a list of frames, or give NULL."""
        return f"from_json({text}, '{self.frames}')"

    def frames_are_finite(self, frames: str) -> str:
        """Test that no frame or number is missing, NaN or infinite."""
        return f"forall(flatten({frames}), number -> {self.is_finite('number')})"


Dialect = DuckDB


def dialect_of(engine: Engine) -> Dialect:
    """Return the spellings of the engine."""
    return Spark(engine) if engine.name == "spark" else DuckDB(engine)


def local_literal(text: str) -> str:
    """Quote text for the local DuckDB, which reads text files for every engine."""
    return "'" + text.replace("'", "''") + "'"


def local_path(path: Path) -> str:
    """Quote a path for DuckDB, which would take `*`, `?` and `[` in it for a pattern."""
    return local_literal(glob.escape(str(path.absolute())))
