"""The classifier build on inputs and settings that differ from `classifier_build` in one way."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.classifier_build import ROWS, simulated_build
from benchmarks.harness import Result

THRESHOLDS = [step / 1000 for step in range(1000)]
# Name, share of the full size, the simulator's sizes and the settings.
SHAPES: list[tuple[str, float, dict[str, Any], dict[str, Any]]] = [
    ("a tenth of the rows", 0.1, {}, {}),
    ("memory_limit 2GB", 1, {}, {"memory_limit": "2GB"}),
    ("CSV input", 0.1, {"file_format": "csv"}, {}),
    ("50 models", 0.1, {"n_models": 50}, {}),
    ("200 segments", 0.1, {"n_segments": 200}, {}),
    ("no accounts", 0.1, {"n_accounts": 0}, {}),
    ("100,000 accounts", 0.1, {"n_accounts": 100_000}, {}),
    ("balanced classes", 0.1, {"prevalence": 0.5}, {}),
    ("5% of passed mail labelled", 0.1, {"passed_label_share": 0.05}, {}),
    ("overflow blocked", 0.1, {}, {"overflow": "block"}),
    ("20 segments by 1,000 thresholds", 0.01, {"n_segments": 20}, {"thresholds": THRESHOLDS}),
    ("1,000 by 1,000", 0.01, {"n_segments": 1000, "n_models": 1}, {"thresholds": THRESHOLDS}),
    ("thresholds by segment", 0.1, {}, {"thresholds_by": "segment"}),
    ("1,000 days", 0.1, {"n_days": 1000}, {}),
]


def run(scale: float) -> Iterator[Result]:
    for shape, share, sizes, settings in SHAPES:
        rows = int(ROWS * share * scale)
        with TemporaryDirectory() as folder:
            usage = simulated_build(Path(folder), rows, sizes, **settings)()
        work = f"Classifier build, {rows:,} rows, {shape}"
        yield Result(work, usage.seconds, peak_gb=usage.peak_gb)
