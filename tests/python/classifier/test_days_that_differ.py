"""Recall's limits where misses come together on a day, in many accounts."""

import numpy as np
import pytest
from scipy import stats

SETTINGS = {
    "policies": [{"review": 0.5, "block": 2}],
    "min_recall": 0.8,
    "block_precision_floor": 0,
    "bootstrap_replicates": 20,
}


def mail(misses_by_day):
    """Each day has 40 positives and 160 negatives, and no account has two events."""
    day, place = np.divmod(np.arange(200 * len(misses_by_day)), 200)
    is_flagged = (place >= np.array(misses_by_day)[day]) & (place < 45)
    return {
        "event_at": np.datetime64("2026-03-02", "s") + day * 86_400,
        "label": place < 40,
        "score": np.where(is_flagged, 0.9, 0.1),
    }


def recall_check(build, misses_by_day):
    warehouse = build({"predictions": mail(misses_by_day)}, **SETTINGS)
    [row] = warehouse.rows("from classifier__limit_checks where setting = 'min_recall'")
    return row["ci_lower"], warehouse.value("select status from classifier__verdict")


def test_even_days_leave_the_limit_of_the_events(build):
    lower = stats.beta.ppf(0.05, 350, 51)
    assert recall_check(build, [5] * 10) == (pytest.approx(lower), "holds")


def test_the_same_misses_in_a_campaign_confirm_nothing(build):
    misses = [1] * 8 + [21] * 2
    error = stats.sem(np.array(misses) / 40) * stats.t.ppf(0.95, 9) / stats.norm.ppf(0.95)
    worth = 0.875 * 0.125 / error**2
    lower = stats.beta.ppf(0.05, 0.875 * worth, 0.125 * worth + 1)
    assert recall_check(build, misses) == (pytest.approx(lower), "unconfirmed")
