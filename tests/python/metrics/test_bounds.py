"""Bounds for missing labels, against every way in which those labels could fall."""

from itertools import product

import numpy as np
import pyarrow as pa
import pytest
from metric_oracles import METRICS, RANKING, as_groups, random_case, run


def with_unknowns(seed):
    generator = np.random.default_rng(seed)
    labels, scores, weights = random_case(generator, 14)
    labels = labels.astype(object)
    labels[generator.integers(len(labels), size=5)] = None
    return labels, scores, weights


def labellings(labels, scores, weights):
    unknown = [index for index, label in enumerate(labels) if label is None]
    for guess in product([False, True], repeat=len(unknown)):
        filled = labels.copy()
        filled[unknown] = guess
        yield filled, scores, weights


def both(kind, table):
    calls = [f"{family}_{kind}('t', ['case_id'])" for family in ("ranking", "probability")]
    return [row for call in calls for row in run(call, t=pa.table(table))]


def test_every_labelling_lies_within_the_bounds_and_the_losses_reach_them():
    cases = [with_unknowns(seed) for seed in range(80)]
    filled = [(index, each) for index, case in enumerate(cases) for each in labellings(*case)]
    reached = {}
    for row in both("metrics", as_groups([each for _, each in filled])):
        if row["estimate"] is not None:
            key = filled[row["case_id"]][0], row["metric"]
            reached.setdefault(key, []).append(row["estimate"])
    bounds = {
        (row["case_id"], row["metric"]): (row["lower_bound"], row["upper_bound"])
        for row in both("bounds", as_groups(cases))
    }
    assert len(bounds) == len(cases) * len(METRICS)
    for key, values in reached.items():
        lower, upper = bounds[key]
        assert lower - 1e-9 <= min(values) <= max(values) <= upper + 1e-9, key
        if key[1] in ("brier", "log_loss"):
            assert (lower, upper) == pytest.approx((min(values), max(values)))


def test_an_unknown_of_little_weight_leaves_little_room():
    labels, scores, weights = [1, 0, 1, 0, 0], [0.9, 0.5, 0.5, 0.5, 0.1], [1] * 5
    known = {
        row["metric"]: row["estimate"]
        for row in both("metrics", as_groups([(labels, scores, weights)]))
    }
    for row in both("bounds", as_groups([([*labels, None], [*scores, 0.7], [*weights, 1e-6])])):
        expected = [known[row["metric"]]] * 2
        assert [row["lower_bound"], row["upper_bound"]] == pytest.approx(expected, abs=1e-4)


def test_with_one_class_unlabelled_no_ranking_is_ruled_out():
    rows = run("ranking_bounds('t', [])", t=as_groups([([1, None], [0.9, 0.1], [1, 1])]))
    found = {row["metric"]: (row["lower_bound"], row["upper_bound"]) for row in rows}
    assert found == dict.fromkeys(RANKING, (0, 1))
