"""The two ways a build stops, and how a refusal travels through an engine's own error text."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_REFUSAL = re.compile(r"Cutline stopped: «(.*?)»\s*$", re.DOTALL | re.MULTILINE)


class InputError(ValueError):
    """Bad input or settings: the user can fix it, and the message says how."""


class BuildError(RuntimeError):
    """A model or a dbt test failed, or the warehouse could not be written."""


def marked(refusal: InputError) -> str:
    """The message in the form that `refusal_in` finds again; macros/project/refuse.sql matches."""
    return f"Cutline stopped: «{refusal}»"


def refusal_in(engine_message: str) -> InputError | None:
    """The refusal that DuckDB, Spark or dbt wrapped in its own error text, if there is one."""
    found = _REFUSAL.search(engine_message)
    if found is None:
        return None
    return InputError(re.sub(r"\n +", "\n  ", found[1]))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known name, or nothing when none is near."""
    nearest = get_close_matches(name.lower(), list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""
