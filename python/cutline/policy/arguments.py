"""Read what a service passes as a build reads its inputs, or say what is wrong with it."""

import math
import unicodedata
from decimal import Decimal
from numbers import Real
from typing import Any
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from cutline.errors import InputError

_LARGEST_EXACT = 2**53


def numbers(given: Any, name: str) -> float | NDArray[np.floating[Any]]:
    """One finite number, or a flat array of them. An array of float32 is left to `widened`."""
    if type(given) is float and math.isfinite(given):
        return given
    try:
        values = np.asarray(given)
    except ValueError:
        raise InputError(f"{name} is ragged; expected a number or a flat list of them.") from None
    if values.ndim > 1:
        raise InputError(f"{name} has the shape {values.shape}; expected one number an event.")
    if np.ma.is_masked(given):
        raise InputError(f"{name} has masked values; expected a number for every event.")
    if values.dtype.kind not in "fiu":
        cells = np.asarray(given, object)
        for at, cell in enumerate(cells.flat):
            if isinstance(cell, bool) or not isinstance(cell, Real | Decimal):
                raise InputError(f"{place(name, values, at)} is {cell!r}; expected a number.")
        values = cells
    values = values.astype(np.float32 if values.dtype in ("f2", "f4") else float, copy=False)
    if not (is_finite := np.isfinite(values)).all():
        at = int(is_finite.argmin())
        raise InputError(f"{place(name, values, at)} is {values.flat[at]}; expected a number.")
    return values if values.ndim else float(str(values))


def widened(values: Any) -> Any:
    """A float32 stands for its shortest decimal, as it does in a build: 0.7, not 0.69999999."""
    if isinstance(values, float) or values.dtype != np.float32:
        return values
    import pyarrow as pa

    return pa.array(values).cast(pa.string()).cast(pa.float64()).to_numpy()


def place(name: str, values: Any, at: int) -> str:
    return f"{name}[{at}]" if np.ndim(values) else name


def whole_number(given: Any, name: str) -> int:
    if isinstance(given, bool) or not isinstance(given, Real | Decimal) or not _is_whole(given):
        raise InputError(f"{name} is {given!r}; expected a whole number.")
    return int(float(given))


def text(given: Any, name: str) -> str:
    """An id or a name. A whole number stands for its digits."""
    if isinstance(given, str | UUID):
        if cleaned := unicodedata.normalize("NFC", str(given).strip().replace("\u00a0", " ")):
            return cleaned
    elif isinstance(given, bool | np.bool_):
        return str(given).lower()
    elif isinstance(given, int | np.integer):
        return str(given)
    elif isinstance(given, float | np.floating):
        return str(int(given)) if _is_whole(given) else _fraction(float(str(given)), name)
    raise InputError(f"{name} is {given!r}; expected text.")


def _fraction(given: float, name: str) -> str:
    if not abs(given) < _LARGEST_EXACT:
        raise InputError(f"{name} is {given!r}; expected text.")
    return str(given)


def _is_whole(given: Any) -> bool:
    return bool(given == given and abs(given) < _LARGEST_EXACT and given == int(given))
