"""The time that single models take inside a real build."""

from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from cutline.garbage import collect_rarely
from cutline.warehouse.build import run_build


def model_seconds(inputs: Path, out: Path, models: Sequence[str]) -> list[float]:
    """Build these models and their parents. Each lasts from its own start to the next node's."""
    names, starts = [], []

    def record(name: str, _done: int | None, _total: int | None) -> None:
        names.append(name)
        starts.append(perf_counter())

    collect_rarely()
    run_build(inputs, out, select=[f"+{model}" for model in models], progress=record)
    starts.append(perf_counter())
    return [starts[names.index(model) + 1] - starts[names.index(model)] for model in models]
