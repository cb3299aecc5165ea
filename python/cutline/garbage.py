"""Keep Python's cycle collector out of a build's way."""

import gc


def collect_rarely() -> None:
    """dbt and numba make millions of objects that live to the end, and the collector would spend
    a fifth of a small run looking among them."""
    gc.set_threshold(200_000, 20, 100)
