"""Cutline: put a threshold on a rare-event score, and defend it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cutline.errors import BuildError, InputError
from cutline.version import __version__

if TYPE_CHECKING:
    from cutline.api import Result, run
    from cutline.kernels.audio.dtw import dtw_scores
    from cutline.policy import Policy, load
    from cutline.warehouse.connection import connect

__all__ = [
    "BuildError",
    "InputError",
    "Policy",
    "Result",
    "__version__",
    "connect",
    "dtw_scores",
    "load",
    "run",
]

# Imported on first use, so that `cutline --help` loads neither DuckDB nor numba.
_HOMES = {
    "Result": "cutline.api",
    "run": "cutline.api",
    "Policy": "cutline.policy",
    "load": "cutline.policy",
    "connect": "cutline.warehouse.connection",
    "dtw_scores": "cutline.kernels.audio.dtw",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cutline' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
