"""Slow and obvious versions of the metrics, and a way to run one macro on a few rows."""

import math
from functools import cache

import numpy as np
import pyarrow as pa
from scipy import stats
from sklearn import metrics as sk

import cutline
from benchmarks.macro_sql import render

RANKING = ["roc_auc", "average_precision", "eer", "min_dcf"]
PROBABILITY = ["brier", "log_loss", "ece"]
METRICS = RANKING + PROBABILITY


@cache
def connection():
    return cutline.connect()


def run(call, settings=None, **tables):
    """The rows of `cutline.<call>`, where each keyword is a table given as a dict of columns."""
    return query("{{ cutline." + call + " }}", settings, **tables)


def query(template, settings=None, **tables):
    for name, columns in tables.items():
        connection().register(name, pa.table(columns))
    return connection().sql(render(template, settings)).to_arrow_table().to_pylist()


def events(labels, scores, weights=None, clusters=None, **more):
    count = len(scores)
    return {
        "is_positive": pa.array([None if y is None else bool(y) for y in labels], pa.bool_()),
        "score": np.array(scores, float),
        "weight": np.ones(count) if weights is None else np.array(weights, float),
        "cluster_id": pa.array([None] * count if clusters is None else clusters, pa.string()),
        **more,
    }


def random_case(generator, largest=60):
    """Labels, scores and weights, with ties, zero weights and scores of 0 and 1 now and then."""
    count = generator.integers(1, largest)
    labels = generator.random(count) < generator.choice([0.1, 0.5, 0.9])
    scores = np.round(generator.beta(1 + labels, 2), generator.choice([1, 2, 15]))
    weights = [np.ones(count), generator.integers(0, 4, count), generator.lognormal(0, 2, count)]
    chosen = weights[generator.integers(3)].astype(float)
    chosen[0] = chosen[0] or 1
    return labels, scores, chosen


def as_groups(cases):
    """Many cases in one table, told apart by `case_id`."""
    labels, scores, weights = (np.concatenate(column) for column in zip(*cases, strict=True))
    case_ids = np.repeat(np.arange(len(cases)), [len(case[0]) for case in cases])
    return events(labels, scores, weights, case_id=case_ids)


def expected_metrics(labels, scores, weights=None, prior=0.05, bins=10):
    weights = np.ones(len(scores)) if weights is None else np.array(weights, float)
    kept = weights > 0
    y, s, w = np.array(labels, bool)[kept], np.array(scores, float)[kept], weights[kept]
    found = dict.fromkeys(METRICS)
    if y.any() and not y.all():
        fpr, recall, _ = sk.roc_curve(y, s, sample_weight=w, drop_intermediate=False)
        costs = prior * (1 - recall) + (1 - prior) * fpr
        found["roc_auc"] = sk.roc_auc_score(y, s, sample_weight=w)
        found["average_precision"] = sk.average_precision_score(y, s, sample_weight=w)
        found["eer"] = np.interp(1, fpr + recall, fpr)
        found["min_dcf"] = costs.min() / min(prior, 1 - prior)
    if len(s) and s.min() >= 0 and s.max() <= 1:
        clipped = s.clip(1e-15, 1 - 1e-15)
        bin_of = np.array([sum(score >= edge / bins for edge in range(1, bins)) for score in s])
        gaps = [abs(np.sum((w * (y - s))[bin_of == each])) for each in range(bins)]
        found["brier"] = sk.brier_score_loss(y, s, sample_weight=w, pos_label=True)
        found["log_loss"] = sk.log_loss(y, clipped, sample_weight=w, labels=[False, True])
        found["ece"] = sum(gaps) / w.sum()
    return found


def rate_upper(hits, totals, events, level):
    """The rule as docs/method/metrics.md states it, on the clusters themselves."""
    x, n = np.array(hits, float), np.array(totals, float)
    clusters, p = len(x), x.sum() / n.sum()
    if math.isclose(p, 1):
        return 1
    between = np.sum((x - p * n) ** 2) / n.sum() ** 2 / (p * (1 - p)) if p else 0
    student = (stats.t.ppf(level, clusters - 1) / stats.t.ppf(level, events - 1)) ** 2
    seen = max(1 / events, between * clusters / (clusters - 1) * (events - 1) / events * student)
    worst = np.sum(n**2) / n.sum() ** 2
    k = x.sum() ** 2 / np.sum(x**2) if p else 0
    variance = seen + math.exp(-k / 3) * max(worst - seen, 0)
    variance += 10 / (k + 2) * max(min(between, worst) - 1 / events, 0)
    return stats.beta.ppf(level, p / variance + 1, (1 - p) / variance)
