"""Timing of two sides in turn, so that a drift in the machine's speed reaches both."""

from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.harness import timed


def timed_in_turns(*sides: Callable[[], Any], rounds: int = 3) -> list[tuple[float, Any]]:
    """Each side's best wall time, and its last answer."""
    return best_in_turns(*(partial(timed, side) for side in sides), rounds=rounds)


def best_in_turns(
    *sides: Callable[[], tuple[float, Any]], rounds: int = 3
) -> list[tuple[float, Any]]:
    """The same for sides that time themselves."""
    best: list[tuple[float, Any]] = [(float("inf"), None)] * len(sides)
    for _ in range(rounds):
        for index, side in enumerate(sides):
            seconds, answer = side()
            best[index] = (min(seconds, best[index][0]), answer)
    return best
