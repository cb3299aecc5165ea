"""The classifier's tables with pandas, NumPy and scikit-learn, for the simulated mail."""

from collections import defaultdict
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from cutline.kernels.parallel import thread_map

THRESHOLD, DCF_PRIOR, BINS, PREVALENCES = 0.5, 0.05, 10, np.array([0.001, 0.01, 0.1])
CATEGORIES = ["model", "split", "segment", "action", "account_id"]
METRICS = ["roc_auc", "average_precision", "eer", "min_dcf", "brier", "log_loss", "ece"]
Key = tuple[str, ...]


class Group:
    """The labelled rows of one model, split and segment, sorted once for all replicates."""

    def __init__(self, rows: pd.DataFrame) -> None:
        order = np.argsort(rows["score"].to_numpy())
        self.score, self.weight = (rows[name].to_numpy()[order] for name in ("score", "weight"))
        self.label = rows["label"].to_numpy(bool)[order]
        self.account = rows["account_id"].cat.codes.to_numpy()[order]
        self.accounts = np.unique(self.account)

    def metrics(self, weight: np.ndarray) -> np.ndarray:
        """One call of scikit-learn's curve serves all four ranking metrics."""
        fpr, tpr, _ = metrics.roc_curve(
            self.label, self.score, sample_weight=weight, drop_intermediate=False
        )
        tp, fp = tpr[1:] * weight[self.label].sum(), fpr[1:] * weight[~self.label].sum()
        return np.array(
            [
                metrics.auc(fpr, tpr),
                np.diff(tpr) @ (tp / (tp + fp)),
                np.interp(1, fpr + tpr, fpr),
                np.min(DCF_PRIOR * (1 - tpr) + (1 - DCF_PRIOR) * fpr) / DCF_PRIOR,
                *_probability_metrics(self.label, self.score, weight)[0],
            ]
        )

    def replicate(self, number: int) -> np.ndarray:
        """Models with the same accounts get the same draw, which pairs their differences."""
        drawn = np.random.default_rng(number).choice(self.accounts, len(self.accounts))
        copies = np.bincount(drawn, minlength=self.accounts[-1] + 1)
        return self.metrics(self.weight * copies[self.account])


def point_tables(path: Path, capacity: int) -> tuple[dict[str, Any], dict[Key, Group]]:
    """Every table, but without the bootstrap of the metrics."""
    frame = pd.read_parquet(path, read_dictionary=CATEGORIES)
    events = frame[frame["split"] != "new"].copy()
    strata = events.groupby(["model", "split", "action"], observed=True)["label"]
    events["weight"] = strata.transform("size") / strata.transform("count")
    events["delay"] = (events["labelled_at"] - events["event_at"]).dt.total_seconds() / 3600
    labelled = events.loc[events["label"].notna(), [*CATEGORIES, "score", "label", "weight"]]
    groups = {
        (*key, "(all)")[:3]: Group(rows)
        for keys in (["model", "split"], ["model", "split", "segment"])
        for key, rows in labelled.groupby(keys, observed=True)
    }

    tables: dict[str, Any] = defaultdict(dict)
    for key, result in zip(groups, thread_map(_group_tables, groups.values()), strict=True):
        for name, table in result.items():
            tables[name][key] = table

    def model_tables(model: str) -> None:
        rows = events[events["model"] == model]
        validation, test = (rows[rows["split"] == split] for split in ("validation", "test"))
        scores = np.unique(validation.loc[validation["label"] == 1, "score"])
        ranks = np.unique(np.ceil(np.arange(128) * (len(scores) - 1) / 127).astype(int))
        policies, _ = _policies(validation, np.append(scores[ranks], np.inf), capacity)
        feasible = policies[policies["is_feasible"]]
        order = feasible.sort_values(["cost", "review", "block"], ascending=[True, False, False])
        chosen = order.iloc[0][["review", "block"]].to_numpy(float)
        tables["policies"][model], tables["chosen"][model] = policies, order.iloc[0]
        tables["queue"][model] = [_policies(part, chosen, capacity) for part in (validation, test)]
        new = frame.loc[(frame["split"] == "new") & (frame["model"] == model), "score"]
        tables["decisions"][model] = np.searchsorted(chosen, new, side="right")
        tables["calibration"][model] = _calibration(
            groups[model, "validation", "(all)"], groups[model, "test", "(all)"]
        )

    thread_map(model_tables, events["model"].unique())
    by_action = events.groupby(["model", "split", "action"], observed=True)
    tables["coverage"] = by_action["label"].agg(["size", "count", "mean"])
    tables["delays"] = by_action["delay"].quantile([0.5, 0.9, 0.99])
    by_split = events.groupby(["model", "split"], observed=True)
    tables["audit"] = [
        (events.groupby(["model", "account_id"], observed=True)["split"].nunique() > 1).sum(),
        by_split.agg({"event_at": ["min", "max"], "label": ["sum", "mean"]}),
        (events["delay"] < 0).sum(),
    ]
    return tables, groups


def interval_tables(groups: dict[Key, Group], replicates: int) -> dict[Key, np.ndarray]:
    """Percentile intervals of each metric, and of each pair of models' differences."""
    jobs = [(group, number) for group in groups.values() for number in range(replicates)]
    values = np.array(thread_map(lambda job: job[0].replicate(job[1]), jobs))
    drawn = dict(zip(groups, np.split(values, len(groups)), strict=True))
    totals = [key for key in groups if key[2] == "(all)"]
    drawn |= {a + b: drawn[a] - drawn[b] for a, b in permutations(totals, 2) if a[1] == b[1]}
    return {key: np.percentile(values, [2.5, 97.5], axis=0) for key, values in drawn.items()}


def _group_tables(group: Group) -> dict[str, Any]:
    tn, fp, fn, tp, _ = metrics.confusion_matrix_at_thresholds(
        group.label, group.score, sample_weight=group.weight
    )
    curve = pd.DataFrame({"tp": tp, "fp": fp, "fn": fn, "tn": tn}).eval(
        """accuracy = (tp + tn) / (tp + fp + fn + tn)
        precision = tp / (tp + fp)
        recall = tp / (tp + fn)
        fpr = fp / (fp + tn)
        f1 = 2 * tp / (2 * tp + fp + fn)
        mcc = (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5"""
    )
    cell = 2 * group.label + (group.score >= THRESHOLD)
    size = 4 * (int(group.accounts[-1]) + 1)
    cells = np.bincount(4 * group.account.astype(int) + cell, group.weight, size).reshape(-1, 4)
    cells = cells[group.accounts]
    draws = np.random.default_rng(0).multinomial(len(cells), [1 / len(cells)] * len(cells), 1000)
    tn, fp, fn, tp = np.vstack([cells.sum(axis=0), draws @ cells]).T
    rates = np.array([tp / (tp + fn), fp / (fp + tn), tp / (tp + fp)])
    hits = rates[0, 0] * PREVALENCES
    return {
        "curves": curve,
        "confusion": (rates[:, 0], np.percentile(rates[:, 1:], [2.5, 97.5], axis=1)),
        "prevalence": hits / (hits + rates[1, 0] * (1 - PREVALENCES)),
        "metrics": dict(zip(METRICS, group.metrics(group.weight), strict=True)),
    }


def _probability_metrics(
    label: np.ndarray, predicted: np.ndarray, weight: np.ndarray
) -> tuple[list[float], np.ndarray]:
    """Brier, log loss and ECE, and the bins. NumPy is faster here than scikit-learn."""
    place = np.minimum((predicted * BINS).astype(int), BINS - 1)
    bins = np.array([np.bincount(place, weight * v, BINS) for v in (1, predicted, label)])
    likelihood = np.clip(np.where(label, predicted, 1 - predicted), 1e-15, 1)
    sums = [
        (weight * (label - predicted) ** 2).sum(),
        -(weight * np.log(likelihood)).sum(),
        np.abs(bins[1] - bins[2]).sum(),
    ]
    return [total / weight.sum() for total in sums], bins


def _calibration(validation: Group, test: Group) -> dict[Any, Any]:
    def predictions(rows: Any, scores: np.ndarray) -> dict[str, np.ndarray]:
        x, y, w = validation.score[rows], validation.label[rows], validation.weight[rows]
        platt = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(x[:, None], y, w)
        isotonic = IsotonicRegression(out_of_bounds="clip").fit(x, y, w)
        return {
            "none": scores,
            "platt": platt.predict_proba(scores[:, None])[:, 1],
            "isotonic": isotonic.predict(scores),
        }

    result: dict[Any, Any] = defaultdict(float)
    for fitted, held in GroupKFold(5).split(validation.score, groups=validation.account):
        label, weight = validation.label[held], validation.weight[held]
        for name, predicted in predictions(fitted, validation.score[held]).items():
            result[name, "cv"] += _probability_metrics(label, predicted, weight)[0][1] / 5
    both = np.append(validation.score, test.score)
    for name, predicted in predictions(slice(None), both).items():
        on_validation, on_test = np.split(predicted, [len(validation.score)])
        result[name, "validation"] = _probability_metrics(
            validation.label, on_validation, validation.weight
        )
        result[name, "test"] = _probability_metrics(test.label, on_test, test.weight)
    return result


def _policies(
    rows: pd.DataFrame, thresholds: np.ndarray, capacity: int
) -> tuple[pd.DataFrame, list[np.ndarray]]:
    """Every ordered pair at once, with no margin on load or wait; and the daily backlogs."""
    level = np.searchsorted(thresholds, rows["score"], side="right")

    def flagged(index: np.ndarray, weight: Any = None) -> np.ndarray:
        width = len(thresholds) + 1
        totals = np.bincount(index * width + level, weight, (index.max() + 1) * width)
        return totals.reshape(-1, width)[:, ::-1].cumsum(axis=1)[:, ::-1]

    day = rows["event_at"].to_numpy("datetime64[D]").astype(int)
    daily = flagged(day - day.min())[:, 1:]
    account, _ = pd.factorize(rows["account_id"])
    is_labelled = rows["label"].notna()
    hits = flagged(account, rows["weight"] * (rows["label"] == 1))
    total = flagged(account, rows["weight"] * is_labelled)[:, 1:]
    n_events = flagged(np.zeros_like(account), is_labelled)[0, 1:]
    positives, hits = hits[:, 0].sum(), hits[:, 1:]
    with np.errstate(all="ignore"):
        rate, clusters = hits.sum(axis=0) / total.sum(axis=0), (total > 0).sum(axis=0)
        squares = ((hits - rate * total) ** 2).sum(axis=0)
        variance = clusters / (clusters - 1) * squares / total.sum(axis=0) ** 2
        penalty = (stats.t.ppf(0.95, n_events - 1) / stats.t.ppf(0.95, clusters - 1)) ** 2
        size = np.minimum(n_events, rate * (1 - rate) / variance * penalty)
        size = np.where(rate == 1, clusters, size)
        lower = stats.beta.ppf(0.05, rate * size, (1 - rate) * size + 1)

    review, block = np.triu_indices(len(thresholds))
    backlogs = [np.zeros(len(review))]
    for arrivals in daily:
        backlogs.append(np.maximum(backlogs[-1] + arrivals[review] - arrivals[block] - capacity, 0))
    reviews = daily.sum(axis=0)[review] - daily.sum(axis=0)[block]
    missed = positives - hits.sum(axis=0)[review]
    wait = np.ceil(np.max(backlogs, axis=0) / capacity)
    is_precise = (lower >= 0.9) | (daily.sum(axis=0) == 0)
    table = {
        "review": thresholds[review],
        "block": thresholds[block],
        "recall": 1 - missed / positives,
        "cost": 10 * missed + 10 * (total - hits).sum(axis=0)[block] + reviews,
        "is_feasible": (reviews / len(daily) <= capacity) & (wait <= 1) & is_precise[block],
    }
    return pd.DataFrame(table), backlogs
