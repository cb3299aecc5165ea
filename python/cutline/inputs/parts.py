"""One file or relation of an input, cut into chunks of our columns that are not yet typed."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import pyarrow as pa

from cutline.errors import InputError
from cutline.inputs.headers import NUMERIC, Headers, fold
from cutline.inputs.messages import Offence, place, quoted
from cutline.kernels.parallel import Item, Result

TAIL_ROWS = 1000
_TOTAL = re.compile(
    r"(grand ?|sub-?)?(totals?|sum|average|mean)|summe|gesamt\w*|totale"
    r"|[합총소]?계|총합|평균|[合总總][計计]"
)


@dataclass(frozen=True)
class Chunk:
    """Some rows of a part. `rows` are their numbers as the user would count, if they have any."""

    part: "Part"
    cells: dict[str, pa.Array]
    size: int
    rows: Sequence[int] | None


@dataclass
class Part:
    """A source of rows, and where it keeps our columns once `choose` has seen its header.

    Attributes:
        notes: Lines for the user, which all parts of an input share.
        partitions: Columns that the file's folders give it, as in `model=a/part-0.parquet`.
        has_typed_numbers: Numbers were stored as such, so their text has a decimal point.
    """

    name: str
    headers: Headers
    threads: int
    notes: dict[str, None]
    partitions: dict[str, str] = field(default_factory=dict)
    has_typed_numbers: bool = False

    def choose(self, header: Sequence[str], rows: Sequence[Sequence[str]] = ()) -> list[int]:
        """Match the header, and return the positions to read."""
        own = set(map(fold, header))
        self.header = header
        offered = [*header, *(key for key in self.partitions if fold(key) not in own)]
        found = self.headers.match(offered, self.name, rows)
        self.notes.update(dict.fromkeys(self.headers.near_misses(offered, found)))
        self.own_names = {key: offered[i] for key, i in found.items()}
        self.positions = {key: i for key, i in found.items() if i < len(header)}
        required = {key: i for key, i in self.positions.items() if key in self.headers.required}
        self._numeric = [i for key, i in required.items() if key.startswith(("score", "stop_seq"))]
        # Some programs leave out a row's last cells when they are blank. A row that ends before a
        # required column is more likely cut short.
        self.min_width = 1 + max(required.values(), default=0)
        self.chosen = sorted(set(self.positions.values())) or [0]
        return self.chosen

    def refuse_rows_above(self, above: Sequence[Sequence[str]]) -> None:
        """A file that was sorted with its header has data where titles would be."""
        if sum(map(self.is_like_a_row, above[:-1])) > 2 and self._numeric:
            raise InputError(
                f"{place(self.name, len(above))} is the header, and rows of data lie above "
                "it. Move it to the top."
            )

    def is_like_a_row(self, cells: Sequence[str]) -> bool:
        """Say whether cells fit the header, and have numbers where a row must."""
        # With no number to go by, only a full row tells itself from half of one.
        least = self.min_width if self._numeric else len(self.header)
        fits = least <= len(cells) <= len(self.header)
        return fits and all(NUMERIC.fullmatch(cells[i]) for i in self._numeric)

    def chunk(self, chosen: Sequence[pa.Array], rows: Sequence[int] | None) -> Chunk:
        """Name the chosen columns."""
        columns, size = dict(zip(self.chosen, chosen, strict=False)), len(chosen[0])
        cells = {
            key: columns[self.positions[key]]
            if key in self.positions
            else pa.repeat(self.partitions[name], size)
            for key, name in self.own_names.items()
        }
        return Chunk(self, cells, size, rows)

    def chunk_of_records(
        self, records: Sequence[Sequence[str]], first_row: int, min_width: int, is_last: bool
    ) -> Chunk:
        """Take rows of text. Empty rows and repeats of the header are left out."""
        width, ours = len(self.header), {self.header[i] for i in self.positions.values()}
        header = list(filter(None, map(fold, self.header)))
        kept = {
            number: record
            for number, record in enumerate(records, first_row)
            if "".join(record).strip()
            and (
                ours.isdisjoint(record)
                or header[:1] == ["1"]
                or list(filter(None, map(fold, record))) != header
            )
        }
        if is_last:
            self.refuse_totals([(n, next(filter(str.strip, r))) for n, r in kept.items()])
        misfits = [n for n, r in kept.items() if len(r) < min_width or "".join(r[width:]).strip()]
        if misfits:
            record = kept[misfits[0]]
            raise Offence(
                place(self.name, misfits[0]),
                f"{len(record)} field{'s' * (len(record) > 1)} in {quoted(' | '.join(record))}",
                f"{width} fields, as in the header"
                + ". Put quotes around a value that holds the separator" * (len(record) > width),
                len(misfits),
            ).refusal()
        cells = ([r[i] or None if i < len(r) else None for r in kept.values()] for i in self.chosen)
        return self.chunk([pa.array(column, "string") for column in cells], list(kept))

    def refuse_total_in(self, first_column: pa.ChunkedArray, n_rows: int) -> None:
        """Look for totals in a stored column, or in its end."""
        if "string" in str(first_column.type) and not pa.types.is_nested(first_column.type):
            tail = [cell or "" for cell in first_column[-TAIL_ROWS:].to_pylist()]
            self.refuse_totals(list(enumerate(tail, n_rows - len(tail) + 1)))

    def refuse_totals(self, starts: Sequence[tuple[int | None, str]]) -> None:
        """Look at how the last rows start, for a word such as Total that starts no other."""
        counts = Counter(start for _, start in starts)
        for number, start in starts[1:][-5:]:
            if counts[start] == 1 and _TOTAL.fullmatch(fold(start).rstrip(":")):
                raise InputError(
                    f"{place(self.name, number)} starts with {quoted(start)}, so it looks like a "
                    "row of totals. Delete it or, if it is data, move it to the top."
                )


def ahead(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Map in order on several threads, with only a few items in memory."""
    if workers == 1:
        yield from map(function, items)
        return
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
