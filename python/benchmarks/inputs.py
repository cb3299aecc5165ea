"""Landing the two largest inputs, beside pandas on its pyarrow readers."""

import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.harness import Result
from benchmarks.in_turns import timed_in_turns
from cutline.engine import DuckDBEngine
from cutline.inputs import INPUTS, land
from cutline.settings import Settings

MEMORY_LIMIT = "2GB"
# Input: its rows at scale 1, its simulated columns over a row number i, and a column to total.
CASES = {
    "predictions": (
        10_000_000,
        """hash(i) / pow(2, 64) as score, cast(hash(i, 1) % 50 = 0 as integer) as label,
        'model_' || i % 2 as model, 'e' || i // 2 as event_id,
        'account' || hash(i // 2) % 50000 as account_id,
        ['train', 'validation', 'test'][1 + i // 2 % 3] as split,
        timestamp '2026-01-01' + to_seconds(i // 2) as event_at""",
        "score",
    ),
    "polls": (
        20_000_000,
        """timestamp '2026-01-01' + to_seconds(i // 10) as observed_at, 'R' || i % 50 as route_id,
        '경기70바' || i % 500 as vehicle_id, cast(i // 500 % 60 as integer) as stop_seq,
        cast(hash(i) % 46 as integer) - 1 as seats, cast(i % 3 as integer) as state""",
        "seats",
    ),
}


def run(scale: float) -> Iterator[Result]:
    for name, (full_size, columns, totalled) in CASES.items():
        n_rows = round(full_size * scale)
        for ending in ("parquet", "csv"):
            with TemporaryDirectory() as folder:
                path = Path(folder, f"{name}.{ending}")
                with duckdb.connect() as writer:
                    rows = writer.sql(f"select {columns} from range({n_rows}) as numbers(i)")
                    (rows.write_csv if ending == "csv" else rows.write_parquet)(str(path))
                (seconds, ours), (peer_seconds, theirs), (stored_seconds, _) = timed_in_turns(
                    partial(_land, name, path, totalled),
                    partial(_with_pandas, name, path, totalled, stores=False),
                    partial(_with_pandas, name, path, totalled, stores=True),
                    rounds=2,
                )
                assert ours[0] == theirs[0] == n_rows
                assert np.isclose(ours[1], theirs[1], rtol=1e-9)
            yield Result(
                f"Read, check and store {n_rows:,} {name}, {ending}",
                seconds,
                "pandas with pyarrow, storing nothing",
                peer_seconds,
                note=f"Held to {MEMORY_LIMIT}; storing too, the peer takes {stored_seconds:.2f} s",
            )


def _connect(path: Path) -> duckdb.DuckDBPyConnection:
    spill = str(path.with_name("spill"))
    return duckdb.connect(config={"memory_limit": MEMORY_LIMIT, "temp_directory": spill})


def _land(name: str, path: Path, totalled: str) -> tuple[int, float]:
    with _connect(path) as connection:
        landed = land(DuckDBEngine(connection), name, [path], "landed", Settings(), path.parent)
        return landed.n_rows, connection.sql(f"select sum({totalled}) from landed").fetchall()[0][0]


def _with_pandas(name: str, path: Path, totalled: str, *, stores: bool) -> tuple[int, float]:
    frame = _check_with_pandas(name, _read_with_pandas(path))
    if stores:
        with _connect(path) as connection:
            connection.from_arrow(pa.Table.from_pandas(frame)).create("landed")
    return len(frame), frame[totalled].sum()


def _read_with_pandas(path: Path) -> pd.DataFrame:
    if path.suffix == ".parquet":
        return pd.read_parquet(path, dtype_backend="pyarrow")
    return pd.read_csv(path, engine="pyarrow", dtype_backend="pyarrow")


def _check_with_pandas(name: str, frame: pd.DataFrame) -> pd.DataFrame:
    """The same cleaning and checks, in Arrow's kernels where pandas would loop in Python."""
    for column in INPUTS[name].columns:
        if column.kind == "text" and column.name in frame:
            text = pa.chunked_array(frame[column.name].str.strip())
            if not pc.all(pc.string_is_ascii(text)).as_py():
                coded = text.combine_chunks().dictionary_encode()
                composed = [unicodedata.normalize("NFC", v) for v in coded.dictionary.to_pylist()]
                text = pa.array(composed).take(coded.indices)
            frame[column.name] = pd.arrays.ArrowExtensionArray(text)
    assert frame.notna().all(axis=None)
    if name == "polls":
        assert frame["state"].between(0, 2).all()
        return frame.assign(seats=frame["seats"].where(frame["seats"] >= 0))
    assert np.isfinite(frame["score"].to_numpy()).all()
    assert frame["label"].between(0, 1).all()
    assert frame["split"].isin(["train", "validation", "test", "new"]).all()
    assert not frame.duplicated(["model", "event_id"]).any()
    return frame
