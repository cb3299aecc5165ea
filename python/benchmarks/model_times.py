"""The time that single models take inside a real build."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness import timed
from cutline.engine import Engine
from cutline.warehouse.build import run_build
from cutline.warehouse.plan import Node
from cutline.warehouse.steps import run_node


def model_seconds(inputs: Path, out: Path, models: Sequence[str]) -> list[float]:
    """Build these models and their parents, and time each from its start to its end."""
    seconds = {}

    def timed_node(engine: Engine, node: Node) -> None:
        seconds[node.name], _ = timed(partial(run_node, engine, node))

    with patch("cutline.warehouse.scheduler.run_node", timed_node):
        run_build(inputs, out, select=models)
    return [seconds[model] for model in models]
