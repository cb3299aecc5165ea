"""Store an export of today's format, with its answers: run this once for each new format."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq
from policy_studies import CLIP_COUNTS, QUICK_CLIPS, cut_into_files, payments

import cutline
from cutline.policy.frozen import FORMAT_VERSION
from cutline.simulate import occupancy, verification

STORED = Path(__file__).with_name("stored")
SETTINGS = QUICK_CLIPS | {
    "thresholds_by": "segment",
    "costs": {"miss": 1, "miss_per_amount": 0.3},
    "mfcc": {"coefficients": 5, "deltas": 0, "hop_ms": 25},
    "cohort_size": 30,
    "policy": {"scale": "top3_contrast", "scope": "per_word", "target_far": 0.05},
}


def answers(folder):
    policy = cutline.load(folder / "policy")
    policy.load_references(folder / "enrolled.parquet")
    events = [(s / 10, "web", amount) for s in range(11) for amount in (0, 400)]
    return {
        "decide": [policy.decide(*event) for event in events],
        "probability": [policy.probability(*event) for event in events],
        "forecast": [
            policy.forecast("R1", 5, "2026-06-03 08:02", *b) for b in [(), (4, 0), (1, 9)]
        ],
        **asdict(policy.verify(folder / "hello.wav", "zoe", "hello")),
    }


def store(folder, inputs):
    verification.simulate(inputs, **CLIP_COUNTS | {"references": 36})
    said = [c for c in cut_into_files(inputs) if c["word"] == "hello" and c["split"] == "test"]
    occupancy.simulate(inputs, dates=4, routes=1, stops=5)
    pq.write_table(payments(4000), inputs / "predictions.parquet")
    cutline.run(inputs, **SETTINGS).export(folder / "policy", allow_broken=True)
    (folder / "policy/.cutline-lock").unlink(missing_ok=True)
    policy = cutline.load(folder / "policy")
    policy.enrol("zoe", "hello", inputs / said[0]["path"])
    policy.save_references(folder / "enrolled.parquet")
    shutil.copy(inputs / said[4]["path"], folder / "hello.wav")
    (folder / "answers.json").write_text(json.dumps(answers(folder)) + "\n")


if __name__ == "__main__":
    (target := STORED / f"format_{FORMAT_VERSION}").mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        store(target, Path(scratch))
