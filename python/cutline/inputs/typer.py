"""Turn a chunk of cells into the input's typed rows, and tally what only all rows can decide."""

from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cutline.inputs import cells as read
from cutline.inputs.cells import MISSING, Context, as_written, each, label_key, without_blanks
from cutline.inputs.contracts.shape import ANYWHERE, Column, Input
from cutline.inputs.headers import SCORE_OF
from cutline.inputs.messages import Offence, listing, place, quoted
from cutline.inputs.numbers import read_integers, read_numbers, read_scores
from cutline.inputs.parts import Chunk
from cutline.inputs.times import TIME, read_times
from cutline.kernels.audio.contents import PACKED

if TYPE_CHECKING:
    from cutline.settings.reading import ReadingSettings

PLAIN_LABELS = "labels are 1 and 0"
_MAX_LABELS_COUNTED = 50
# Each kind's type, and what a refusal says was expected.
_KINDS = {
    "text": (pa.string(), "a name or an id, as text or as a whole number that is stored exactly"),
    "path": (pa.string(), "the path of an audio file"),
    "choice": (pa.string(), ""),
    "label": (pa.bool_(), "a label"),
    "flag": (pa.bool_(), "1 or 0, true or false, or yes or no"),
    "number": (pa.float64(), "a finite number"),
    "integer": (pa.int32(), "a whole number, up to 2,147,483,647"),
    "time": (TIME, "a date and time such as 2026-08-03 07:12:25"),
    "frames": (
        PACKED,
        "a list of finite numbers, or a list of such frames, as [[0.1, 0.2], [0.3, 0.4]]",
    ),
}


@dataclass
class Tally:
    """What some chunks held.

    Attributes:
        filled: Our columns that hold a value.
        taken_as_absent: Columns that a chunk found blank, and would type otherwise if filled.
        labels: The first row and the count of each label.
        headers: Each source's own names for our columns.
    """

    n_rows: int = 0
    proved: set[str] = field(default_factory=set)
    filled: set[str] = field(default_factory=set)
    taken_as_absent: set[str] = field(default_factory=set)
    offences: dict[str, Offence] = field(default_factory=dict)
    labels: dict[str, Offence] = field(default_factory=dict)
    headers: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, later: "Tally") -> None:
        """Count later rows in."""
        self.n_rows += later.n_rows
        self.filled |= later.filled
        self.taken_as_absent |= later.taken_as_absent
        self.proved |= later.proved | {f"{n} is filled" for n in self.filled & self.taken_as_absent}
        self.headers |= later.headers
        for own, others in ((self.offences, later.offences), (self.labels, later.labels)):
            for key, offence in others.items():
                own.setdefault(key, replace(offence, n_rows=0)).n_rows += offence.n_rows


@dataclass(frozen=True)
class Typer:
    """Types chunks independently, so that threads and a cluster's executors can share them."""

    spec: Input
    settings: "ReadingSettings"
    directory: Path
    known: frozenset[str] = frozenset()

    @cached_property
    def schema(self) -> pa.Schema:
        """Return the columns of the landed table."""
        fields = [(column.name, _KINDS[column.kind][0]) for column in self.spec.columns]
        fields += [(f"{c.name}_utc", TIME) for c in self.spec.columns if c.keeps_instant]
        fields += [(f"has_{name}", pa.bool_()) for name in self.spec.presence_flags]
        origin = [("source_file", pa.string()), ("source_row", pa.int64())]
        return pa.schema(fields + origin * self.spec.keeps_origin)

    @cached_property
    def given_label(self) -> str | None:
        """Return the setting `positive_label`, unless it proved to be meant for another input."""
        return None if PLAIN_LABELS in self.known else self.settings.positive_label

    @cached_property
    def positive(self) -> str:
        """Return the key of the positive label."""
        return label_key(self.given_label or "1") or "1"

    def absent(self, filled: set[str]) -> set[str]:
        """Return the optional columns that nothing has shown to hold a value."""
        optional = {column.name for column in self.spec.columns if not column.required}
        return {name for name in optional - filled if f"{name} is filled" not in self.known}

    def type(self, chunk: Chunk, n_before: int) -> tuple[list[pa.RecordBatch], Tally]:
        """Return a batch for each column of scores, and the tally."""
        size = chunk.size
        tally = Tally(headers={chunk.part.name: chunk.part.own_names})
        if not size:
            return [], tally
        row: dict[str, pa.Array] = {}
        for column in self.spec.columns:
            row |= self._column(column, column.name, chunk, tally)
        if self.spec.keeps_origin:
            row["source_file"] = pa.repeat(chunk.part.name, size)
            row["source_row"] = pa.array(chunk.rows, "int64") if chunk.rows else pa.nulls(size)
        rows = [row]
        if keys := [key for key in chunk.cells if key.startswith(SCORE_OF)]:
            if "event_id" not in chunk.cells:
                # The scores of one row are of one event, which lets models be compared in pairs.
                row["event_id"] = pa.array(np.arange(size) + n_before + 1).cast(pa.string())
            score = next(column for column in self.spec.columns if column.name == "score")
            rows = [
                row
                | self._column(score, key, chunk, tally)
                | {"model": pa.repeat(key.removeprefix(SCORE_OF), size)}
                for key in keys
            ]
            tally.filled |= {"model", "event_id"}
            tally.taken_as_absent.discard("model")
        tally.n_rows = size * len(rows)
        return [pa.RecordBatch.from_pydict(row, self.schema) for row in rows], tally

    def _column(self, column: Column, key: str, chunk: Chunk, tally: Tally) -> dict[str, pa.Array]:
        name, kind, size = column.name, _KINDS[column.kind][0], chunk.size
        context = Context(self.settings, self.known, tally.proved, chunk.part.has_typed_numbers)
        values, has_value = _repeated(None, kind, size), False
        if key in chunk.cells:
            cells = read.plain(chunk.cells[key])
            is_compound = pa.types.is_nested(cells.type) or pa.types.is_temporal(cells.type)
            if is_compound and column.kind not in ("text", "time", "frames"):
                cells = as_written(cells)
            values = self._values(column, cells, context).cast(kind)
            if values.null_count:
                tally.offences |= _unread(column, key, chunk, values, context)
            if column.kind == "label":
                tally.labels = _labels(key, chunk, cells)
            if column.negative_is_unknown:
                values = pc.if_else(pc.less(values, 0), None, values)
            has_value = values.null_count < size and not _is_only_markers(values)
        if has_value:
            tally.filled.add(name)
        is_present = has_value or column.required or f"{name} is filled" in self.known
        if not is_present:
            differs = column.if_absent != column.if_blank or values.null_count < size
            if differs or name in self.spec.presence_flags:
                tally.taken_as_absent.add(name)
            values = _repeated(column.if_absent, kind, size)
        elif column.if_blank is not None:
            values = values.fill_null(column.if_blank)
        typed = {name: values}
        if name in self.spec.presence_flags:
            typed[f"has_{name}"] = pa.repeat(is_present, size)
        if column.keeps_instant:
            is_zoned = has_value and self.settings.timezone
            typed[f"{name}_utc"] = read_times(cells, context, as_utc=True) if is_zoned else values
        return typed

    def _values(self, column: Column, cells: pa.Array, context: Context) -> pa.Array:
        match column.kind:
            case "text" if column.name.endswith("_id") and column.blank_if == ANYWHERE:
                # Taken as an id, R's NA would join all the rows whose id is unknown.
                return without_blanks(read.read_text(cells))
            case "text":
                return read.read_text(cells, read.MISSING_IDS * column.name.endswith("_id"))
            case "path":
                return each(as_written(cells), lambda cell: read.read_path(cell, self.directory))
            case "choice":
                return each(cells, lambda cell: _choice(cell, column.choices))
            case "label":
                return each(cells, lambda c: label_key(c) and label_key(c) == self.positive, "bool")
            case "flag":
                return each(
                    cells, lambda c: {"1": True, "0": False}.get(label_key(c) or ""), "bool"
                )
            case "number":
                is_score = column.name == "score"
                numbers = (read_scores if is_score else read_numbers)(cells, context)
                # Either way -0.0 becomes 0.0, so that the two are one threshold on every engine.
                is_turned = is_score and self.settings.score_direction == "lower"
                return (pc.subtract if is_turned else pc.add)(0.0, numbers)
            case "integer":
                return read_integers(cells, context)
            case "time":
                return read_times(cells, context)
        return read.read_frames(cells)

    def refuse_labels(self, labels: dict[str, Offence]) -> None:
        """Refuse labels other than the positive and one more."""
        ranked = sorted(labels, key=lambda key: -labels[key].n_rows)
        seen = "The values seen, with their rows: " + listing(
            [f"{labels[key].found} ({labels[key].n_rows:,})" for key in ranked]
        )
        given = self.given_label
        negatives = [
            key for key in ranked if key != self.positive and (given or key in ("0", "-1"))
        ]
        allowed = {self.positive, *negatives[:1]}
        expected = f"positive_label, {given!r}, or one other value. {seen}"
        if not given:
            expected = (
                f"1 or 0, 1 or -1, true or false, or yes or no. {seen}. For another pair of "
                "values, name the positive one in cutline.yml: `positive_label: VALUE`"
            )
        elif self.positive not in labels and len(labels) > 1:
            allowed = set()
            expected = f"positive_label, {given!r}, to be a label, but no row has it. {seen}"
            for close in get_close_matches(self.positive, negatives, 1, 0.6):
                expected += f". Did you mean {labels[close].found}?"
        if others := [offence for key, offence in labels.items() if key not in allowed]:
            n_rows = sum(offence.n_rows for offence in others)
            raise replace(others[0], expected=expected, n_rows=n_rows).refusal()


@lru_cache(8)
def _repeated(value: object, kind: pa.DataType, size: int) -> pa.Array:
    return pa.repeat(pa.scalar(value, kind), size)


def _unread(
    column: Column, key: str, chunk: Chunk, values: pa.Array, context: Context
) -> dict[str, Offence]:
    """Describe cells that gave no value. Blanks of optional columns are judged once landed."""
    cells, unread = chunk.cells[key], pc.indices_nonzero(values.is_null())
    if not (column.required and column.blank_if == "false"):
        unread = unread.filter(without_blanks(read.plain(cells).take(unread)).is_valid())
    if not len(unread):
        return {}
    first = unread[0].as_py()
    cell = cells.slice(first, 1)
    text = as_written(cell if pa.types.is_floating(cell.type) else read.plain(cell))[0].as_py()
    word, expected = (text or "").strip().lower(), _KINDS[column.kind][1]
    if column.kind == "text" and word in MISSING:
        expected = f"a value for every {column.name}, not a blank or a mark for one"
    if column.choices:
        close = [choice for choice in column.choices if word and choice.startswith(word)]
        close = close or get_close_matches(word, column.choices, 1, 0.6)
        expected = f"one of {', '.join(column.choices)}"
        expected += f". Did you mean {close[0]}?" if close else ""
    expected = next((why for mask, why in context.causes if mask[first].as_py()), expected)
    found = quoted(text) if word else "a blank"
    return {key: Offence(_where(chunk, key, first), found, expected, len(unread))}


def _labels(key: str, chunk: Chunk, cells: pa.Array) -> dict[str, Offence]:
    coded, labels = cells.dictionary_encode(), dict[str, Offence]()
    codes = coded.indices.cast(pa.int32()).fill_null(len(coded.dictionary)).to_numpy()
    counts = np.bincount(codes, minlength=len(coded.dictionary) + 1)[:-1]
    for code in np.flatnonzero(counts)[:_MAX_LABELS_COUNTED]:
        cell = coded.dictionary[code].as_py()
        if cell is not None and (label := label_key(cell)):
            where = _where(chunk, key, int(np.argmax(codes == code)))
            seen = labels.setdefault(label, Offence(where, quoted(str(cell)), "", 0))
            seen.n_rows += int(counts[code])
    return labels


def _choice(cell: object, choices: tuple[str, ...]) -> str | None:
    word = read.clean(str(cell)).lower().replace(" ", "_").replace("-", "_")
    return word if word in choices else None


def _is_only_markers(values: pa.Array) -> bool:
    """R writes NA in every row of a column that it lacks. Among other names, NA is a name."""
    if values.type != pa.string() or (values[0].as_py() or "").lower() not in MISSING:
        return False
    return bool(without_blanks(values).null_count == len(values))


def _where(chunk: Chunk, key: str, index: int) -> str:
    row = chunk.rows[index] if chunk.rows else None
    where = place(chunk.part.name, row, chunk.part.own_names[key])
    clip = chunk.cells["clip_id"][index].as_py() if "clip_id" in chunk.cells else None
    return f"{where} of clip {quoted(str(clip))}" if clip and key != "clip_id" else where
