"""SQL that types one cell. A value is NULL where the cell is blank or cannot be read."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cutline.inputs.contracts import Column
from cutline.inputs.dialects import Dialect, Family
from cutline.inputs.numbers import NumberStyle, parse_number
from cutline.inputs.times import DateOrder, parse_time

_SPACES = " \t\r\n\u00a0\u2002\u2003\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
# How R, pandas, databases and spreadsheets write a missing value. In text they stay text.
_MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n")
_TRUTH = {
    **dict.fromkeys(("1", "true", "yes", "t", "y"), "1"),
    **dict.fromkeys(("0", "false", "no", "f", "n"), "0"),
}
_NO_BREAK_SPACE = "\u00a0"
# ASCII, and Latin, kana, Han and Hangul letters that are already composed.
_COMPOSED = "!-~\u00c0-\u024f\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3"
_TIDY = f"[{_COMPOSED}]([ {_COMPOSED}]*[{_COMPOSED}])?"
_WHOLE = r"^(-?\d+)[.,]0+$"
_MAX_INTEGER = 2**31 - 1


def label_key(text: str) -> str:
    """Reduce a label to what tells it apart, as `Reading.label_key` does in SQL."""
    key = re.sub(_WHOLE, r"\1", unicodedata.normalize("NFC", text.strip(_SPACES)).lower())
    return _TRUTH.get(key, key)


@dataclass(frozen=True)
class Reading:
    """How to read an input's cells: the settings, and what its columns have settled.

    Attributes:
        has_dictionaries: The source is Parquet, which stores a value that repeats only once.
        labels: The keys of the positive and the negative label.
        label_spellings: Exact cells whose meaning is known, which spare the work of keying them.
        blank_columns: Optional columns that are blank throughout; None until that is known.
    """

    dialect: Dialect
    directory: Path
    timezone: str | None
    has_dictionaries: bool = False
    labels: tuple[str, str | None] = ("1", "0")
    label_spellings: tuple[str, ...] = ("0", "1", "false", "true", "False", "True")
    number_styles: Mapping[str, NumberStyle] = field(default_factory=dict)
    date_orders: Mapping[str, DateOrder] = field(default_factory=dict)
    blank_columns: frozenset[str] | None = None

    def sql_type(self, column: Column) -> str:
        """Return the type of the landed column."""
        return {
            "label": "boolean",
            "flag": "boolean",
            "number": "double",
            "integer": "integer",
            "time": self.dialect.timestamp,
            "frames": self.dialect.frames,
        }.get(column.kind, self.dialect.text)

    def text(self, column: Column) -> str:
        """Return the cell as text."""
        return f"cast(raw_{column.name} as {self.dialect.text})"

    def trimmed(self, column: Column) -> str:
        """Return the cell as text without the spaces around it."""
        return self.dialect.trim(self.text(column), _SPACES)

    def is_blank(self, column: Column, family: Family) -> str:
        """Test for a cell that holds no value."""
        raw = f"raw_{column.name}"
        if family == "real":
            is_nan = f"lower({self.text(column)}) like '%nan'"
            is_finite = self.dialect.is_finite(raw)
            return f"case when {is_finite} then false else coalesce({is_nan}, true) end"
        if family != "text":
            return f"({raw} is null)"
        is_text = column.kind in ("text", "path")
        markers, surely_filled = (("",), _TIDY) if is_text else (_MISSING, r"[!-~]{5,}|.*\d.*")
        listed = ", ".join(map(self.dialect.literal, markers))
        is_marker = self.dialect.rarely(f"lower({self.trimmed(column)}) in ({listed})")
        return (
            f"case when {raw} is null then true"
            f" when {self.dialect.matches(raw, surely_filled)} then false else {is_marker} end"
        )

    def value(self, column: Column, family: Family) -> str:
        """Return the typed value."""
        if family in ("nested", "frames") and (column.kind, family) != ("frames", "frames"):
            return f"cast(null as {self.sql_type(column)})"
        value = {
            "text": self._text,
            "path": self._path,
            "choice": self._choice,
            "label": self._truth,
            "flag": self._truth,
            "number": self._number,
            "integer": self._integer,
            "time": self._time,
            "frames": self._frames,
        }[column.kind](column, family)
        if family == "real" and column.kind != "number":
            # Parquet statistics leave NaN out, and DuckDB settles comparisons from them.
            return f"case when {self.dialect.is_finite(f'raw_{column.name}')} then {value} end"
        return value

    def label_key(self, column: Column) -> str:
        """Reduce a label to what tells it apart: `Yes`, `TRUE` and `1.0` are all `1`."""
        key = self.dialect.replace(
            f"lower({self.dialect.nfc(self.trimmed(column))})", _WHOLE, r"\1"
        )
        for truth in "10":
            words = "|".join(word for word, meaning in _TRUTH.items() if meaning == truth)
            key = self.dialect.replace(key, f"^(?:{words})$", truth)
        return key

    def _text(self, column: Column, family: Family) -> str:
        raw, dialect = f"raw_{column.name}", self.dialect
        if family == "real":
            # pandas turns whole ids into floats as soon as one is missing.
            whole = f"cast(cast({raw} as bigint) as {dialect.text})"
            is_exact = f"(abs({raw}) + 1) - abs({raw}) = 1"
            return (
                f"case when {raw} <> floor({raw}) then {self.text(column)}"
                f" when {is_exact} then {whole} end"
            )
        if family == "instant":
            return f"cast({self._time(column, family)} as {dialect.text})"
        if family != "text":
            return self.text(column)
        return f"nullif(parsed_{column.name}, '')"

    def _cleaned(self, column: Column) -> str:
        raw, dialect = f"raw_{column.name}", self.dialect
        spaced = f"replace({self.trimmed(column)}, {dialect.literal(_NO_BREAK_SPACE)}, ' ')"
        if column.repeats and self.has_dictionaries:
            # Plain functions, unlike a case, run once for each entry of a Parquet dictionary.
            return dialect.nfc(spaced)
        return f"case when {dialect.matches(raw, _TIDY)} then {raw} else {dialect.nfc(spaced)} end"

    def _path(self, column: Column, _: Family) -> str:
        # Not composed, unlike other text: a file's name must keep the bytes that it has on disk.
        literal = self.dialect.literal
        path = f"replace(nullif({self.trimmed(column)}, ''), {literal(chr(92))}, '/')"
        is_absolute = self.dialect.matches(path, r"(/|[A-Za-z]:/|[a-z][a-z0-9]+://).*")
        folder = literal(self.directory.absolute().as_posix().rstrip("/") + "/")
        return f"case when {is_absolute} then {path} else {folder} || {path} end"

    def _choice(self, column: Column, _: Family) -> str:
        text = self.text(column)
        is_exact = " or ".join(f"{text} = '{choice}'" for choice in column.choices)
        key = self.dialect.replace(f"lower({self.trimmed(column)})", "[ -]", "_")
        listed = ", ".join(f"'{choice}'" for choice in column.choices)
        slow = self.dialect.let(key, lambda key: f"case when {key} in ({listed}) then {key} end")
        return f"case when {is_exact} then {text} else {slow} end"

    def _truth(self, column: Column, family: Family) -> str:
        raw, literal = f"raw_{column.name}", self.dialect.literal
        positive, negative = self.labels if column.kind == "label" else ("1", "0")
        meanings = {key: truth for key, truth in ((negative, False), (positive, True)) if key}
        if family == "boolean":
            known = {
                f"{raw} = {key == '1'}": meanings[key] for key in meanings if key in ("0", "1")
            }
        elif family in ("integer", "real"):
            known = {
                f"{raw} = {k}": meanings[k] for k in meanings if re.fullmatch(r"0|-?[1-9]\d*", k)
            }
        else:
            known = {
                f"{self.text(column)} = {literal(spelling)}": meanings[label_key(spelling)]
                for spelling in self.label_spellings
                if label_key(spelling) in meanings
            }
        quick = " ".join(f"when {condition} then {truth}" for condition, truth in known.items())
        keyed = " ".join(f"when bound = {literal(key)} then {meanings[key]}" for key in meanings)
        slow = self.dialect.let(self.label_key(column), lambda _: f"case {keyed} end")
        return f"case {quick} when {raw} is not null then {slow} end"

    def _double(self, column: Column, family: Family) -> str:
        if family in ("integer", "real"):
            return f"cast(raw_{column.name} as double)"
        style = self.number_styles.get(column.name)
        if style is None:
            # One comma anywhere changes what 1.234 means, so it must fail the quick pass.
            return self.dialect.to_double(self.text(column))
        return parse_number(self.text(column), self.trimmed(column), style, self.dialect)

    def _number(self, column: Column, _: Family) -> str:
        number = f"parsed_{column.name}"
        # Adding zero turns -0.0 into 0.0, so that the two are one threshold on every engine.
        return f"case when {self.dialect.is_finite(number)} then {number} + 0 end"

    def _integer(self, column: Column, family: Family) -> str:
        least = 0 if column.negative_is_unknown else -_MAX_INTEGER
        number = f"raw_{column.name}" if family == "integer" else f"parsed_{column.name}"
        is_whole = "true" if family == "integer" else f"{number} = floor({number})"
        return (
            f"case when {number} between {least} and {_MAX_INTEGER} and {is_whole}"
            f" then cast({number} as integer) end"
        )

    def _time(self, column: Column, family: Family) -> str:
        raw, dialect = f"raw_{column.name}", self.dialect
        if family == "instant":
            if not self.timezone:
                return f"cast(null as {dialect.timestamp})"
            return dialect.local_time(raw, self.timezone)
        if family == "time":
            time = f"cast({raw} as {dialect.timestamp})"
            first, last = (f"cast('{year}-01-01' as {dialect.timestamp})" for year in (1900, 3000))
            return f"case when {time} >= {first} and {time} < {last} then {time} end"
        order = self.date_orders.get(column.name)
        return parse_time(self.text(column), self.trimmed(column), order, self.timezone, dialect)

    def _frames(self, column: Column, _: Family) -> str:
        frames = f"parsed_{column.name}"
        return f"case when {self.dialect.frames_are_finite(frames)} then {frames} end"

    def parsed(self, column: Column, family: Family) -> str | None:
        """Return the costly first step that `value` reads as `parsed_<name>`, if it has one."""
        if column.kind in ("number", "integer"):
            return self._double(column, family)
        if (column.kind, family) == ("text", "text"):
            return self._cleaned(column)
        if column.kind != "frames":
            return None
        if family == "frames":
            return f"try_cast(raw_{column.name} as {self.dialect.frames})"
        return self.dialect.parse_frames(self.text(column))
