"""Simulated mail, scored by spam models whose true quality is known."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from numpy.typing import NDArray

DEMO_SETTINGS: dict[str, Any] = {"review_capacity": 60, "min_recall": 0.7}

SPLIT_SHARES = {"train": 0.2, "validation": 0.4, "test": 0.35, "new": 0.05}
ACTIONS = ["pass", "review", "block"]
PRODUCTION_THRESHOLDS = [0.3, 0.98]
LABEL_DELAY_HOURS = np.array([48.0, 4.0, 12.0])
FIRST_MONDAY = np.datetime64("2026-03-02", "s")
WEEKEND_TRAFFIC = 0.5
# Like a model trained on rebalanced data, each one overstates the log-odds of spam.
LOG_ODDS_BIAS = 1.5
DAY_S = 86_400


@dataclass(frozen=True)
class MailTruth:
    """The population that the mail is drawn from.

    A model's evidence is standard normal for good mail, and shifted by its separation for spam.
    """

    prevalence: float
    separations: dict[str, float]

    def roc_auc(self, model: str) -> float:
        return _normal_cdf(self.separations[model] / math.sqrt(2))

    def recall(self, model: str, threshold: float) -> float:
        return _normal_cdf(self.separations[model] - self._evidence_at(model, threshold))

    def fpr(self, model: str, threshold: float) -> float:
        return _normal_cdf(-self._evidence_at(model, threshold))

    def score(self, model: str, evidence: NDArray[np.float64]) -> NDArray[np.float64]:
        return 1 / (1 + np.exp(-self.separations[model] * evidence - self._intercept(model)))

    def _intercept(self, model: str) -> float:
        return _logit(self.prevalence) - self.separations[model] ** 2 / 2 + LOG_ODDS_BIAS

    def _evidence_at(self, model: str, threshold: float) -> float:
        return (_logit(threshold) - self._intercept(model)) / self.separations[model]


def simulate(
    directory: Path,
    seed: int = 0,
    *,
    n_events: int = 40_000,
    n_accounts: int = 800,
    n_days: int = 40,
    first_day: int = 0,
    has_splits: bool = True,
    n_models: int = 2,
    n_segments: int = 3,
    prevalence: float = 0.03,
    account_correlation: float = 0.1,
    passed_label_share: float = 0.5,
    file_format: Literal["csv", "parquet"] = "csv",
) -> MailTruth:
    """Write `predictions`, with n_events * n_models rows.

    Splits follow each other in time and share no account. The first model ran in production: all
    that it flagged is labelled, and `passed_label_share` of the rest. With no accounts or no
    segments, that column is left out. `first_day` should be a Monday: a multiple of 7.
    """
    rng = np.random.default_rng([seed, *b"mail"])
    names = ["current", "candidate", *(f"variant_{i}" for i in range(2, n_models))][:n_models]
    separations = np.linspace(2.6, 3.2, n_models).tolist()
    truth = MailTruth(prevalence, dict(zip(names, separations, strict=True)))

    seconds = _arrival_seconds(rng, n_events, n_days)
    split_ends = np.cumsum(list(SPLIT_SHARES.values()))[: -1 if has_splits else 0]
    split = np.searchsorted(np.round(split_ends * n_days), seconds // DAY_S, side="right")
    event_at = FIRST_MONDAY + first_day * DAY_S + seconds
    accounts_per_split = max(n_accounts // len(SPLIT_SHARES), 1)
    # The power makes some accounts far busier than others.
    account = split * accounts_per_split + (rng.random(n_events) ** 1.5 * accounts_per_split)
    account = account.astype(np.int64)
    is_spam = rng.random(n_events) < prevalence

    # Models see the same mail, so they share the account's level and half of the other variance.
    noise_sd = math.sqrt((1 - account_correlation) / 2)
    shared = rng.normal(0, noise_sd, n_events)
    if n_accounts:
        shared += rng.normal(0, math.sqrt(account_correlation), account.max() + 1)[account]
    else:
        shared += rng.normal(0, math.sqrt(account_correlation), n_events)
    scores = {
        name: truth.score(name, shared + rng.normal(0, noise_sd, n_events) + separation * is_spam)
        for name, separation in truth.separations.items()
    }

    action = np.searchsorted(PRODUCTION_THRESHOLDS, scores[names[0]], side="right")
    is_new = split == list(SPLIT_SHARES).index("new")
    is_unlabelled = is_new | ((action == 0) & (rng.random(n_events) >= passed_label_share))
    delay = (rng.exponential(LABEL_DELAY_HOURS[action]) * 3600).astype(np.int64)
    columns = {
        "event_id": pa.array(np.arange(n_events)).cast(pa.string()),
        "split": pa.array(list(SPLIT_SHARES)).take(split),
        "event_at": pa.array(event_at),
        "action": pa.array(ACTIONS).take(pa.array(action, mask=is_new)),
        "label": pa.array(is_spam.astype(np.int8), mask=is_unlabelled),
        "labelled_at": pa.array(event_at + delay, mask=is_unlabelled),
    }
    if not has_splits:
        del columns["split"]
    if n_accounts:
        columns["account_id"] = pa.array([f"a{i}" for i in range(account.max() + 1)]).take(account)
    if n_segments:
        segments = ["personal", "business", "bulk", *(f"list_{i}" for i in range(3, n_segments))]
        columns["segment"] = pa.array(segments).take(rng.integers(n_segments, size=n_events))
    table = pa.concat_tables(
        pa.table({"model": pa.repeat(name, n_events), **columns, "score": score})
        for name, score in scores.items()
    )
    write = {"csv": pyarrow.csv.write_csv, "parquet": pyarrow.parquet.write_table}[file_format]
    directory.mkdir(parents=True, exist_ok=True)
    write(table, directory / f"predictions.{file_format}")
    return truth


def _arrival_seconds(rng: np.random.Generator, n_events: int, n_days: int) -> NDArray[np.int64]:
    """Sorted arrival times, with quiet weekends and some days busier than others."""
    traffic = np.where(np.arange(n_days) % 7 < 5, 1, WEEKEND_TRAFFIC) * rng.gamma(30, size=n_days)
    day = np.repeat(np.arange(n_days), rng.multinomial(n_events, traffic / traffic.sum()))
    return np.sort(day * DAY_S + rng.integers(DAY_S, size=n_events))


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _normal_cdf(value: float) -> float:
    return math.erfc(-value / math.sqrt(2)) / 2
