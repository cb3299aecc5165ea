"""A classifier's rule as one SQL expression of `score`, `segment` and `amount`.

It is NULL wherever `Policy.decide` would raise.
"""

import math
import re
import sys
from collections import defaultdict
from collections.abc import Sequence

from cutline.policy.classifier import ALL, BLANK
from cutline.policy.frozen import Row


def _widened(column: str) -> str:
    """Through text, a FLOAT of 0.7 meets the threshold 0.7."""
    return f"cast(cast({column} as string) as double)"


_SCORE, _AMOUNT = _widened("score"), _widened("amount")


def rule_sql(thresholds: Sequence[Row], probability_map: Sequence[Row]) -> str:
    pieces = defaultdict(list)
    for piece in sorted(probability_map, key=lambda piece: -piece["lower_score"]):
        pieces[piece["segment"]].append(piece)
    rules = {row["segment"]: _actions(row, pieces[row["segment"]]) for row in thresholds}
    rule = rules.pop(ALL)
    if rules:
        cases = " ".join(f"when {_text(segment)} then {own}" for segment, own in rules.items())
        rule = f"case coalesce(nullif(trim(segment || ''), ''), '{BLANK}') {cases} else {rule} end"
    # NaN is greater than every number to these engines.
    largest = _number(sys.float_info.max)
    is_usable = f"abs({_SCORE}) <= {largest}"
    if thresholds[0]["review_priority"] is not None:
        is_usable += f" and {_AMOUNT} between 0 and {largest}"
    return f"case when {is_usable} then {rule} end"


def _actions(row: Row, pieces: Sequence[Row]) -> str:
    """`pieces` come highest first."""

    def when(cut: float, then: str) -> str:
        if math.isinf(cut):
            return f"when 1 = {int(cut < 0)} then {then}"
        comparison = ">=" if row["score_sign"] > 0 else "<="
        return f"when {_SCORE} {comparison} {_number(row['score_sign'] * cut)} then {then}"

    cases = [when(row["block_cut"], "'block'"), when(row["review_cut"], "'review'")]
    if (priority := row["review_priority"]) is not None and priority < math.inf:
        risks = " ".join(when(p["lower_score"], _number(p["lower_value"])) for p in pieces)
        cost = f"{_number(row['miss_cost'])} + {_number(row['miss_per_amount'])} * {_AMOUNT}"
        cases.append(
            f"when case {risks} end * ({cost}) >= {_number(max(priority, 0))} then 'review'"
        )
    return f"case {' '.join(cases)} else 'pass' end"


def _number(value: float) -> str:
    """With an exponent a literal is a double, and without one a decimal."""
    digits = repr(float(value) + 0.0)
    return digits if "e" in digits else f"{digits}e0"


def _text(name: str) -> str:
    """Engines escape quotes and backslashes differently, and templates read braces."""
    parts = re.split(r"(['\\{}\x00-\x1f])", name)
    return " || ".join(f"chr({ord(p)})" if at % 2 else f"'{p}'" for at, p in enumerate(parts) if p)
