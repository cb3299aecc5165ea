"""Read files of raw responses, and count what became of each."""

import gzip
import json
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from cutline.errors import InputError
from cutline.inputs.feeds import gyeonggi
from cutline.inputs.feeds.finding import GZIP_MAGIC, PROTOBUF_START, TABLE_NAME
from cutline.inputs.feeds.gtfs_realtime import Positions
from cutline.inputs.files import decode

MAX_TEXT_BYTES = 256_000_000
# Parsed, protobuf can take fifty times its size.
MAX_PROTOBUF_BYTES = 16_000_000
_SMALL_BYTES, _READ_BYTES = 120_000, os.O_RDONLY | getattr(os, "O_BINARY", 0)

_ARCHIVE_NAME = re.compile(r".*\.(zip|tar|tar\.gz|tgz|7z|bz2|xz|zst)", re.IGNORECASE)
# In a log of responses, a line that was cut short must not cost the lines after it.
_NEXT_RESPONSE = re.compile(r"\n(?=\{)(?<![\[,:]\n)(?<![\[,:]\r\n)")
_SPACE = re.compile(r"\s*")
_DAMAGE = (
    *(ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError, SyntaxError),
    *(EOFError, gzip.BadGzipFile, zlib.error),
)
_LOST = {"error": "are error replies", "unreadable": "are cut short, or are not responses"}


class Responses:
    """The rows of every response added so far."""

    def __init__(self, directory: Path | None, feed: str | None, encoding: str | None) -> None:
        self.feed = feed
        self._directory, self._encoding = directory, encoding
        self._positions = Positions()
        self._buses = gyeonggi.Replies()
        self._outcomes: Counter[str] = Counter()
        self._first: dict[str, str] = {}
        self._names: list[str] = []

    def add(self, name: str, files: Sequence[str]) -> None:
        """Parse the files of the input `name`."""
        self._names.append(name)
        for path in files:
            try:
                self._add_file(path)
            except _DAMAGE as error:
                self._count_damage(error, path)
            except OSError as error:
                raise InputError(f"Cannot read {self._called(path)}: {error.strerror}.") from None

    def tables(self) -> dict[str, pa.Table]:
        """Return the rows, by the name of their input."""
        is_gtfs = self.feed == "gtfs_realtime"
        found = {"vehicle_positions": self._positions.table()} if is_gtfs else self._buses.tables()
        found = {name: table for name, table in found.items() if table.num_rows}
        if "polls" in self._names and not found.keys() & {"vehicle_positions", "polls"}:
            raise InputError(" ".join(["No response in polls holds a vehicle.", *self.lines()]))
        outcomes, counts = zip(*sorted(self._outcomes.items()), strict=True)
        return found | {"feed_responses": pa.table({"outcome": outcomes, "n_responses": counts})}

    def summary(self) -> str:
        n_read, n_empty = self._outcomes["read"], self._outcomes["empty"]
        return f"Raw responses read: {n_read + n_empty:,}, of which {n_empty:,} empty."

    def lines(self) -> list[str]:
        """Describe the responses that gave nothing though vehicles may have been running."""
        return [
            f"{self._outcomes[outcome]:,} of {self._outcomes.total():,} responses {what}, and are "
            f"left out. The first is {self._first[outcome]}."
            for outcome, what in _LOST.items()
            if outcome in self._first
        ] + self._buses.lines

    def _add_file(self, path: str) -> None:
        data = self._contents(path)
        if PROTOBUF_START.match(data):
            if len(data) > MAX_PROTOBUF_BYTES:
                raise self._too_large(path, MAX_PROTOBUF_BYTES)
            self._count(self._positions.add_protobuf(data), path, "gtfs_realtime")
            return
        for piece in _NEXT_RESPONSE.split(self._text(data)):
            try:
                self._add_text(piece, path)
            except _DAMAGE as error:
                self._count_damage(error, path)

    def _add_text(self, text: str, path: str) -> None:
        for document in _documents(text):
            if "header" in document or "entity" in document:
                self._count(self._positions.add_json(document), path, "gtfs_realtime")
            else:
                outcome, detail = self._buses.add(document, self._called(path))
                self._count(outcome, path, "gyeonggi", detail)

    def _contents(self, path: str) -> bytes:
        # A file object takes as long to make as a small response takes to read.
        descriptor = os.open(path, _READ_BYTES)
        try:
            data = os.read(descriptor, _SMALL_BYTES)
        finally:
            os.close(descriptor)
        if (is_zipped := data.startswith(GZIP_MAGIC)) or len(data) == _SMALL_BYTES:
            with gzip.open(path) if is_zipped else open(path, "rb") as file:
                data = file.read(MAX_TEXT_BYTES + 1)
        if len(data) > MAX_TEXT_BYTES:
            raise self._too_large(path, MAX_TEXT_BYTES)
        return data

    def _text(self, data: bytes) -> str:
        try:
            return data.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            try:
                return decode(data, "", self._encoding)[0].strip()
            except InputError as error:
                raise ValueError from error

    def _count(self, outcome: str, path: str, feed: str | None, detail: str = "") -> None:
        if self.feed not in (None, feed):
            raise InputError(
                f"{self._called(path)} is a response of the feed {feed}, but the setting feed or "
                f"an earlier file says {self.feed}. Give each feed a folder of its own."
            )
        self.feed = feed
        self._outcomes[outcome] += 1
        if outcome not in self._first:
            self._first[outcome] = self._called(path) + f" ({detail[:100]!r})" * bool(detail)

    def _count_damage(self, error: Exception, path: str) -> None:
        if isinstance(error, InputError):
            raise error
        if TABLE_NAME.fullmatch(path) or _ARCHIVE_NAME.fullmatch(path):
            raise InputError(
                f"{self._called(path)} lies among raw responses and is not one, so its rows would "
                "be left out. Move a table elsewhere, and unpack an archive."
            )
        self._count("unreadable", path, self.feed)

    def _too_large(self, path: str, limit: int) -> InputError:
        return InputError(
            f"{self._called(path)} holds more than {limit // 1_000_000} MB, the limit for a file "
            "of such responses. Save each response as a file of its own."
        )

    def _called(self, path: str) -> str:
        return path.removeprefix(f"{self._directory}{os.sep}")


def _documents(text: str) -> Iterator[dict[str, Any]]:
    """One XML reply, or JSON responses: alone, in an array, or one after another."""
    if not text.startswith(("{", "[")):
        yield gyeonggi.from_xml(text)
        return
    decoder, position = json.JSONDecoder(), 0
    while position < len(text):
        value, position = decoder.raw_decode(text, position)
        yield from value if isinstance(value, list) else [value]
        position = space.end() if (space := _SPACE.match(text, position)) else position
