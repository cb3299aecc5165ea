"""The memory of a whole build on wide features, such as a speech encoder gives."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from benchmarks.harness import Result, timed_run
from cutline.simulate.verification import simulate

DIMENSIONS = 768


def run(scale: float) -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        inputs = Path(folder, "inputs")
        # The other kinds of clip make up 2,500.
        simulate(inputs, form="features", dimensions=DIMENSIONS, non_speech=round(2116 * scale))
        usage = timed_run(inputs, Path(folder, "out"))
        clips = pq.read_table(inputs / "clips.parquet")
    n_values = sum(len(chunk.flatten().flatten()) for chunk in clips["features"].chunks)
    work = f"Verification of {len(clips):,} clips with supplied features of {DIMENSIONS} dimensions"
    note = f"the features take {4 * n_values / 1e9:.2f} GB"
    yield Result(work, usage.seconds, peak_gb=usage.peak_gb, note=note)
