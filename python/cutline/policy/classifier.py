"""A classifier's rule, as macros/classifier/apply_policy.sql applies it.

Each expression works on one event and on arrays alike.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cutline.errors import InputError
from cutline.policy.arguments import numbers, place, text, widened
from cutline.policy.frozen import Row

ALL, BLANK = "(all)", "(blank)"
_ACTIONS = np.array(["pass", "review", "block"], object)
_PIECE = ("lower_score", "upper_score", "lower_value", "upper_value", "slope", "intercept")
_PLATT_CLIP = 1e-6


class Rule:
    def __init__(self, thresholds: Sequence[Row], probability_map: Sequence[Row]) -> None:
        # Only the two cuts differ between segments.
        self._shared = thresholds[0]
        self._codes = {row["segment"]: code for code, row in enumerate(thresholds)}
        self._cuts = np.array([[r[cut] for r in thresholds] for cut in ("review_cut", "block_cut")])
        self._float32_cuts = np.vectorize(_least_float32, otypes=[np.float32])(self._cuts)

        self._pieces = {n: np.array([p[n] for p in probability_map], float) for n in _PIECE}
        # Where the amount counts, every piece is flat.
        self._values = self._pieces["lower_value"]
        self._takes_logit = any(piece["takes_logit"] for piece in probability_map)
        lower, segments = self._pieces["lower_score"], [p["segment"] for p in probability_map]
        self._edges = np.unique(lower)[1:]
        # The piece for each segment and each span between edges. Later pieces cover earlier ones.
        self._piece_at = np.zeros((len(thresholds), len(self._edges) + 1), np.int32)
        for at in np.argsort(lower):
            first = self._edges.searchsorted(lower[at], "right")
            self._piece_at[self._codes[segments[at]], first:] = at

    def decide(self, scores: Any, segment: Any, amount: Any) -> Any:
        x, code = self._events(scores, segment)
        is_float32 = not isinstance(x, float) and x.dtype == np.float32
        review_cuts, block_cuts = self._float32_cuts if is_float32 else self._cuts
        is_blocked = x >= block_cuts[code]
        is_flagged = is_blocked | (x >= review_cuts[code])
        if self._shared["review_priority"] is not None:
            amounts = _amounts(amount, x)
            if isinstance(x, float):
                is_flagged |= self._has_priority(self._values[self._piece(x, code)], amounts)
            elif len(x):
                at = np.flatnonzero(self._may_have_priority(x, amounts) & ~is_flagged)
                x, code, amounts = (v[at] if np.ndim(v) else v for v in (x, code, amounts))
                is_flagged[at] = self._has_priority(self._values[self._piece(x, code)], amounts)
        return _ACTIONS[is_flagged.view(np.uint8) + is_blocked.view(np.uint8)]

    def probability(self, scores: Any, segment: Any) -> Any:
        if not len(self._pieces["slope"]):
            raise InputError("The study fitted no calibrator, so the policy has no probability.")
        x, code = self._events(scores, segment)
        x = widened(x)
        at = self._piece(x, code)
        lower, upper, low, high, slope, intercept = (self._pieces[name][at] for name in _PIECE)
        # The outer pieces are flat and endless, so their lines are NaN.
        with np.errstate(all="ignore"):
            if np.isnan(self._pieces["slope"][0]):
                found = np.where(
                    low == high, low, low + (high - low) * ((x - lower) / (upper - lower))
                )
            else:
                clipped = np.clip(x, _PLATT_CLIP, 1 - _PLATT_CLIP)
                term = np.log(clipped / (1 - clipped)) if self._takes_logit else x
                found = 1 / (1 + np.exp(-(slope * term + intercept)))
        return found if np.ndim(found) else float(found)

    def _has_priority(self, probability: Any, amounts: Any) -> Any:
        cost = self._shared["miss_per_amount"] * widened(amounts) + self._shared["miss_cost"]
        return probability * cost >= self._shared["review_priority"]

    def _may_have_priority(self, x: Any, amounts: Any) -> Any:
        """Finding an event's piece is slow, and needless for a low score with a usual amount."""
        sample = np.sort(np.atleast_1d(amounts)[:: len(x) // 1000 + 1])
        usual = sample[[len(sample) * 97 // 100]]
        reaches = self._has_priority(self._values[self._piece_at].max(axis=0), usual)
        least = np.append(-np.inf, self._edges)[reaches].min(initial=np.inf)
        return (x >= (_least_float32(least) if x.dtype == np.float32 else least)) | (
            amounts > usual
        )

    def _piece(self, x: Any, code: Any) -> Any:
        return self._piece_at[code, self._edges.searchsorted(widened(x), "right")]

    def _events(self, scores: Any, segment: Any) -> tuple[Any, Any]:
        """The scores on the scale where higher is positive, and their segments' codes."""
        x = numbers(scores, "scores")
        x = x if self._shared["score_sign"] > 0 else -x
        if len(self._codes) == 1:
            return x, 0
        if segment is None:
            raise InputError(
                f"This policy has thresholds for each segment: give `segment`. {self._segments()}"
            )
        if isinstance(segment, str) or not hasattr(segment, "__len__"):
            return x, self._code(segment)
        _refuse_other_length(segment, x, "segment")
        return x, self._all_codes(segment)

    def _all_codes(self, segments: Any) -> Any:
        import pyarrow as pa

        try:
            is_arrow = hasattr(segments, "__arrow_c_stream__")
            names = pa.chunked_array(
                segments if is_arrow else [pa.array(segments, from_pandas=True)]
            )
            coded = names.combine_chunks().dictionary_encode()
        except (pa.ArrowException, TypeError) as error:
            raise InputError(f"segment should be one name, or a list of names: {error}") from None
        listed = [*coded.dictionary.to_pylist(), None]
        places = coded.indices.cast(pa.int64()).fill_null(len(listed) - 1).to_numpy()
        codes = np.zeros(len(listed), np.intp)
        # A categorical column may list names that no event has.
        for at in np.flatnonzero(np.bincount(places)):
            codes[at] = self._code(listed[at])
        return codes[places]

    def _code(self, segment: Any) -> int:
        # NaN and pandas's NA are not equal to themselves.
        is_blank = segment is None or str(segment == segment) != "True" or not str(segment).strip()
        name = BLANK if is_blank else text(segment, "segment")
        return self._codes.get(name, self._codes[ALL])

    def _segments(self) -> str:
        names = [name for name in self._codes if name != ALL]
        listed = ", ".join(names[:10]) + (", ..." if names[10:] else "")
        return f"It had: {listed}. Give {ALL!r} for the thresholds of all segments together."


def _amounts(amount: Any, x: Any) -> Any:
    if amount is None:
        raise InputError("This policy reviews by probability times amount: give `amount`.")
    amounts = numbers(amount, "amount")
    if not isinstance(amounts, float):
        _refuse_other_length(amounts, x, "amount")
    if (is_negative := np.less(amounts, 0)).any():
        where = place("amount", amounts, int(is_negative.argmax()))
        raise InputError(f"{where} is negative; expected an amount of 0 or more.")
    return amounts


def _refuse_other_length(values: Any, x: Any, name: str) -> None:
    if isinstance(x, float) or len(values) != len(x):
        raise InputError(f"{name} has {len(values):,} values, and scores has {np.size(x):,}.")


def _least_float32(cut: float) -> np.float32:
    """The least float32 that reaches the cut once widened. It saves widening every score."""
    with np.errstate(over="ignore"):
        nearest = np.float32(cut)
        return nearest if float(str(nearest)) >= cut else np.nextafter(nearest, np.float32("inf"))
