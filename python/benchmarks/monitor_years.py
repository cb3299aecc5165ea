"""Simulated years of scored events, with uneven days and accounts, and a known change."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.special import ndtr, ndtri

FIRST_MONDAY = np.datetime64("2026-01-05", "s")
STUDY_WEEKS = 8
EVENTS_A_WEEK, POSITIVES_A_WEEK, ACCOUNTS = 3000, 100, 2000
RECALL, SEPARATION = 0.85, 2.4
REVIEW, BLOCK = SEPARATION - float(ndtri(RECALL)), 3.5
# About 45 events a day are reviewed.
SETTINGS: dict[str, Any] = {
    "policies": [{"review": REVIEW, "block": BLOCK}],
    "min_recall": 0.8,
    "block_precision_floor": 0.7,
    "review_capacity": 70,
    "assurance": 0.5,
    "bootstrap_replicates": 20,
}
# Shares of a score's variance.
_OF_THE_ACCOUNT, _OF_THE_DAY = 0.1, 0.01
_DAY_S = 86_400


@dataclass(frozen=True)
class Change:
    """What holds from a week on. `load` multiplies the reviews by raising negatives' scores."""

    week: int = 0
    recall: float = RECALL
    load: float = 1
    volume: float = 1
    prevalence: float = 1


class World:
    """Accounts that keep their habits: some are far busier, riskier or higher scored."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        rng = np.random.default_rng([seed, 0])
        activity = rng.lognormal(0, 1, ACCOUNTS)
        self._activity = activity / activity.sum()
        risk = rng.gamma(0.5, size=ACCOUNTS)
        self._risk = risk / (risk @ self._activity) * POSITIVES_A_WEEK / EVENTS_A_WEEK
        self._level = rng.normal(0, math.sqrt(_OF_THE_ACCOUNT), ACCOUNTS)

    def study(self) -> pa.Table:
        events = self._events(1, -STUDY_WEEKS, STUDY_WEEKS, Change())
        is_test = events["event_at"].to_numpy() >= FIRST_MONDAY - STUDY_WEEKS // 2 * 7 * _DAY_S
        return events.append_column("split", pa.array(np.where(is_test, "test", "validation")))

    def later(self, n_weeks: int, change: Change | None = None) -> pa.Table:
        return self._events(2, 0, n_weeks, change or Change())

    def _events(self, stream: int, first_week: int, n_weeks: int, change: Change) -> pa.Table:
        rng = np.random.default_rng([self._seed, stream])
        days = np.arange(7 * n_weeks)
        is_changed = days >= 7 * change.week
        traffic = np.where(days % 7 < 5, 1, 0.5) / 6 * rng.gamma(30, 1 / 30, len(days))
        traffic *= EVENTS_A_WEEK * np.where(is_changed, change.volume, 1)
        day = np.repeat(days, rng.poisson(traffic))
        account = rng.choice(ACCOUNTS, len(day), p=self._activity)
        danger = rng.gamma(20, 1 / 20, len(days)) * np.where(is_changed, change.prevalence, 1)
        is_positive = rng.random(len(day)) < self._risk[account] * danger[day]

        score = self._level[account] + rng.normal(0, math.sqrt(_OF_THE_DAY), len(days))[day]
        score += rng.normal(0, math.sqrt(1 - _OF_THE_ACCOUNT - _OF_THE_DAY), len(day))
        shift = np.where(is_positive, ndtri(change.recall) - ndtri(RECALL), _lift(change.load))
        score += SEPARATION * is_positive + shift * is_changed[day]
        seconds = (day + 7 * first_week) * _DAY_S + rng.integers(_DAY_S, size=len(day))
        return pa.table(
            {
                "score": score,
                "label": is_positive,
                "account_id": pa.array(account).cast(pa.string()),
                "event_at": FIRST_MONDAY + seconds,
            }
        )


def week_of(period: str) -> int:
    return int((np.datetime64(period, "s") - FIRST_MONDAY).astype(int)) // (7 * _DAY_S)


def _lift(load: float) -> float:
    """The rise in negatives' scores that multiplies the reviews by `load`."""
    of_positives = POSITIVES_A_WEEK * (RECALL - ndtr(SEPARATION - BLOCK))
    added = (load - 1) * of_positives / (EVENTS_A_WEEK - POSITIVES_A_WEEK)
    return float(REVIEW + ndtri(load * ndtr(-REVIEW) + added))
