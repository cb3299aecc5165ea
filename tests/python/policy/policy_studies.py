"""Small simulated studies, and what the tests do with their exports."""

import io
import json

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.csv
from scipy.io import wavfile
from scipy.special import expit

from cutline.policy.frozen import Frozen, read_frozen

QUICK = {"bootstrap_replicates": 20}
QUICK_CLIPS = QUICK | {"repeats": 1, "folds": 2, "set_seeds": 1, "min_non_speech_clips": 5}
CLIP_COUNTS = {"references": 60, "mimics": 120, "inaccurate_mimics": 0, "non_speech": 180}
CLIP_COUNTS |= {"dev_accounts": 9, "test_accounts": 3, "words": 3}
SEGMENTS = ["web", "o'hara\\{x}", "7", None]


def payments(n=12_000, sign=1, seed=0):
    """Scores of two digits, so that many lie exactly on any threshold."""
    random = np.random.default_rng(seed)
    segment = random.integers(len(SEGMENTS), size=n)
    label = random.random(n) < np.array([0.03, 0.2, 0.08, 0.1])[segment]
    score = expit(random.normal(-2, 1.1, n) + 3.5 * label).round(2)
    return pa.table(
        {
            "event_id": [f"event-{i:05d}" for i in range(n)],
            "score": sign * score,
            "label": label,
            "segment": [SEGMENTS[s] for s in segment],
            "amount": random.choice([0, 0.1, 5.3, 20, 99.9, 400], n),
            "split": random.choice(["validation", "test", "new"], n, p=[0.55, 0.4, 0.05]),
        }
    )


def in_sql(expression, events):
    with duckdb.connect() as connection:
        return connection.from_arrow(events).select(expression).to_arrow_table()[0].to_pylist()


def cut_into_files(folder):
    """Give each simulated clip a WAV of its own. Returns the clips."""
    clips = pyarrow.csv.read_csv(folder / "clips.csv").to_pylist()
    for clip in clips:
        rate, samples = wavfile.read(folder / clip["path"])
        start, end = (round(clip.pop(name) * rate) for name in ("start_s", "end_s"))
        clip["path"] = f"audio/{clip['clip_id']}.wav"
        wavfile.write(folder / clip["path"], rate, samples[start:end])
    pyarrow.csv.write_csv(pa.Table.from_pylist(clips), folder / "clips.csv")
    return clips


def silence(seconds=0.5):
    wavfile.write(file := io.BytesIO(), 16_000, np.zeros(int(16_000 * seconds), np.int16))
    return file.getvalue()


def all_content(folder) -> bytes:
    """Everything that an export holds, decompressed."""
    frozen: Frozen = read_frozen(folder)
    cells = [
        cell if isinstance(cell, bytes) else cell.encode()
        for table in frozen.tables.values()
        for column in table.columns
        if column.type in (pa.string(), pa.binary())
        for cell in column.unique().drop_null().to_pylist()
    ]
    return b" ".join([json.dumps(frozen.document).encode(), *cells])
