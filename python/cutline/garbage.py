"""Keep Python's cycle collector out of a build's way."""

import atexit
import gc
from functools import cache


@cache
def collect_rarely() -> None:
    """Collect seldom while the process runs, and not at all as it exits."""
    # dbt and numba make millions of objects that live to the end, and looking for garbage among
    # them would take a fifth of a small run.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
