"""Timing of two sides in turn, so that a drift in the machine's speed reaches both."""

from collections.abc import Callable
from typing import Any

from benchmarks.harness import timed


def timed_in_turns(*sides: Callable[[], Any], rounds: int = 3) -> list[tuple[float, Any]]:
    """Each side's best wall time, and its last answer."""
    best: list[tuple[float, Any]] = [(float("inf"), None)] * len(sides)
    for _ in range(rounds):
        for index, side in enumerate(sides):
            seconds, answer = timed(side)
            best[index] = (min(seconds, best[index][0]), answer)
    return best
