"""Which of a source's columns are ours."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import yaml

from cutline.errors import InputError
from cutline.inputs.contracts import Column, Input
from cutline.inputs.messages import listing, quoted

MAX_TITLE_ROWS = 100
# Where each model has its own column of scores, the key of one is this and the model's name.
SCORE_OF = "score:"
NUMERIC = re.compile(r"\s*[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*")


def fold(name: str) -> str:
    """Reduce a name to what tells it apart: `Account ID` and `accountId` are `accountid`."""
    return re.sub(r"[\s_.\-\ufeff\u200b]|^#", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class Headers:
    """An input's column names, with the user's own from the setting `columns`."""

    spec: Input
    setting: Mapping[str, Mapping[str, Any]]

    @cached_property
    def renames(self) -> dict[str, str | None]:
        """Return the user's name for each key that has one."""
        renames = dict(self.setting.get(self.spec.name, {}))
        if isinstance(renames.get("score"), list):
            renames |= {SCORE_OF + name: name for name in renames["score"]} | {"score": None}
        return renames

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """Return the names that each of our columns may have, the most trusted first."""
        # A column given another meaning loses its own, except an id, which can serve twice.
        taken = {fold(theirs) for theirs in self.renames.values() if theirs}
        return {
            c.name: [
                n for n in (c.name, *c.aliases) if fold(n) not in taken or c.name[-3:] == "_id"
            ]
            for c in self.spec.columns
        } | {key: [theirs] if theirs else [] for key, theirs in self.renames.items()}

    @cached_property
    def required(self) -> list[str]:
        """Return the keys without which a source is refused."""
        models = [key for key in self.renames if key.startswith(SCORE_OF)]
        needed = [c.name for c in self.spec.columns if c.required]
        return models + [name for name in needed if not (models and name == "score")]

    def likeness(self, row: Iterable[str]) -> tuple[bool, int]:
        """Say whether a row names every required column, and count our columns in it."""
        cells = set(map(fold, row))
        known = {key for key, names in self.names.items() if cells & set(map(fold, names))}
        return bool(known) and known.issuperset(self.required), len(known)

    def find(self, rows: Sequence[Sequence[str]]) -> int:
        """Return the index of the header among a file's first rows, or of the row most like one."""
        headers = (index for index, row in enumerate(rows) if self.likeness(row)[0])
        if (index := next(headers, None)) is not None:
            return index
        return max(range(len(rows)), key=lambda i: (self.likeness(rows[i]), any(rows[i])))

    def locate(self, rows: list[list[str]], first: int = 0) -> tuple[list[str], int]:
        """Return the header, and how many rows precede the data. `first` is the first in use."""
        given = [self.renames.get(key) or "" for key in self.required or self.renames] or [""]
        cells, width = list(filter(None, rows[first])), len(rows[first])
        are_positions = all(text.isdecimal() and 0 < int(text) <= width for text in given)
        # pandas names columns 0, 1, 2, which are names.
        if are_positions and cells != list(map(str, range(len(cells)))):
            return [str(i + 1) for i in range(width)], first
        index = self.find(rows[: MAX_TITLE_ROWS + 1])
        return rows[index], index + 1

    def match(
        self, header: Sequence[str], source: str, rows: Sequence[Sequence[str]] = ()
    ) -> dict[str, int]:
        """Return the position of each of our columns, or refuse. `rows` follow the header."""
        folded = list(map(fold, header))
        positions: dict[str, int] = {}
        for key, names in self.names.items():
            found = ([i for i, cell in enumerate(folded) if cell == fold(name)] for name in names)
            matches = next(filter(None, found), [])
            matches = [i for i in matches if header[i] == self.renames.get(key)] or matches
            if len(matches) > 1:
                twins = " and ".join(f"{quoted(header[i])} (column {i + 1})" for i in matches)
                raise InputError(f"{source}: {twins} are both {key}. Keep one of them.")
            if matches:
                positions[key] = matches[0]
        # Where the label is optional, it keeps its name while it has yet to come.
        renamed = [key for key in self.renames if self.renames[key] and key != "label"]
        wanted = dict.fromkeys(self.required + renamed)
        if missing := [key for key in wanted if key not in positions]:
            if rows and not positions and any(map(NUMERIC.fullmatch, header)):
                raise self._headless([header, *rows], source)
            raise self._missing(missing, header, positions, source)
        if "model" in positions and "score" not in self.required:
            raise InputError(
                f"{source} has a column {quoted(header[positions['model']])} as well as a score "
                f"for each model. To ignore it, set {self._fix({'model': None})}."
            )
        return positions

    def near_misses(self, header: Sequence[str], positions: Mapping[str, int]) -> list[str]:
        """Describe ignored columns that look like an optional column which the source lacks."""
        unused = _unused(header, positions)
        return [
            f"The column {quoted(unused[close[0]])} of {self.spec.name} is ignored. If it is "
            f"{column.name}, rename it or set {self._fix({column.name: unused[close[0]]})}."
            for column in self.spec.columns
            if column.name not in positions and column.name not in self.renames
            if (close := _resembling(column, unused))
        ]

    def _missing(
        self, keys: list[str], header: Sequence[str], positions: Mapping[str, int], source: str
    ) -> InputError:
        unused = _unused(header, positions)
        guesses: dict[str, Any] = {}
        for key in keys:
            name = fold(self.renames.get(key) or key)
            close = [n for n in unused if name in n] or get_close_matches(name, unused, 1, 0.6)
            # Several columns named for the score are likely one for each model.
            is_wide = len(close) > 1 and (self.spec.name, key) == ("predictions", "score")
            theirs = [unused.pop(n) for n in (close if is_wide else close[:1])] or ["YOUR_COLUMN"]
            guesses[key] = theirs if is_wide else theirs[0]
        wanted, guess = self.renames.get(keys[0]) or keys[0], guesses[keys[0]]
        return InputError(
            f"{source} has no column {quoted(wanted)}"
            + ", which the setting columns names" * (keys[0] in self.renames)
            + (f". Did you mean {guess!r}?" if guess != "YOUR_COLUMN" else ".")
            + f"\nIts columns are: {listing([quoted(cell) for cell in header if cell.strip()])}.\n"
            f"Rename the column, or name it in cutline.yml: {self._fix(guesses)}"
        )

    def _headless(self, rows: Sequence[Sequence[str]], source: str) -> InputError:
        free = dict(enumerate(zip(*filter(any, rows), strict=False), 1))
        guesses: dict[str, Any] = {}
        for name in sorted(self.required, key=lambda name: name not in ("score", "label")):
            likely = [
                position
                for position, cells in free.items()
                if (name == "label" and len(set(cells)) <= 2)
                or (name == "score" and len(set(cells)) > 2 and all(map(NUMERIC.fullmatch, cells)))
            ]
            guesses[name] = likely[-1] if likely else min(free, default="POSITION")
            free.pop(guesses[name], None)
        return InputError(
            f"{source} has no header: its first row is {listing(list(map(quoted, rows[0])))}.\n"
            "Add one, or give each column's position, from 1, in cutline.yml. "
            f"Check this guess: {self._fix(guesses)}"
        )

    def _fix(self, changes: Mapping[str, Any]) -> str:
        """Spell the whole setting, so that it can be pasted over the old one."""
        own = dict(self.setting.get(self.spec.name, {}))
        for key, theirs in changes.items():
            if key.startswith(SCORE_OF):
                own["score"] = [theirs if SCORE_OF + n == key else n for n in own["score"]]
            else:
                own[key] = theirs
        setting = {**self.setting, self.spec.name: own}
        text = yaml.safe_dump(
            setting, default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 20
        )
        return f"`columns: {text.strip()}`"


def _unused(header: Sequence[str], positions: Mapping[str, int]) -> dict[str, str]:
    used = set(positions.values())
    return {fold(cell): " ".join(cell.split()) for i, cell in enumerate(header) if i not in used}


def _resembling(column: Column, others: Iterable[str]) -> list[str]:
    name = fold(column.name)
    # The same first letter keeps `height` from passing for `weight`.
    alike = [other for other in others if other[:1] == name[0]]
    return get_close_matches(name, alike, 1, 0.8) or [
        other for other in others if other in (f"sample{name}", f"{name}name", f"{name}id")
    ]
