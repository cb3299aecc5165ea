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

from benchmarks.harness import Result, timed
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
                seconds, total = _land(name, path, totalled)
                read_seconds, frame = timed(partial(_read_with_pandas, path))
                check_seconds, frame = timed(partial(_check_with_pandas, name, frame))
                assert len(frame) == n_rows
                assert np.isclose(frame[totalled].sum(), total, rtol=1e-9)
                del frame
            yield Result(
                f"Read and check {n_rows:,} {name}, {ending}",
                seconds,
                "pandas with pyarrow",
                read_seconds + check_seconds,
                note=f"Held to {MEMORY_LIMIT}; the peer's bare read is {read_seconds:.2f} s",
            )


def _land(name: str, path: Path, totalled: str) -> tuple[float, float]:
    config = {"memory_limit": MEMORY_LIMIT, "temp_directory": str(path.with_name("spill"))}
    with duckdb.connect(config=config) as connection:
        engine = DuckDBEngine(connection)
        seconds, _ = timed(lambda: land(engine, name, [path], "landed", Settings(), path.parent))
        (row,) = engine.rows(f"select cast(sum({totalled}) as double) as total from landed")
    return seconds, row["total"]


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
