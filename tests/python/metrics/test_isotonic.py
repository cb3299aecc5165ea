"""Isotonic fit and its application."""

import numpy as np
import pytest
from metric_oracles import as_groups, events, query, random_case
from sklearn.isotonic import IsotonicRegression

CALIBRATE = """
with fit as ({{ cutline.isotonic_fit('t', KEYS) }})
select * from ({{ cutline.isotonic_apply('asked', 'fit', KEYS) }}) order by all
"""


def calibrated(table, asked):
    keys = [column for column in asked if column != "score"]
    rows = query(CALIBRATE.replace("KEYS", str(keys)), t=table, asked=asked)
    return [row["calibrated"] for row in rows]


def test_tied_scores_are_pooled_first():
    table = events([1, 1, 0, 0], [0.2, 0.2, 0.2, 0.6])
    assert calibrated(table, {"score": [0.2, 0.6]}) == [0.5, 0.5]


def test_the_fit_interpolates_and_is_clipped_at_its_ends():
    table = events([0, 0, 1], [0.2, 0.4, 0.6])
    assert calibrated(table, {"score": [0.1, 0.5, 0.9]}) == pytest.approx([0, 0.5, 1])


def test_keys_without_a_fit_get_null():
    table = events([1], [0.5], model=["a"])
    assert calibrated(table, {"model": ["a", "b"], "score": [0.1, 0.1]}) == [1, None]


def test_the_fit_agrees_with_scikit_learn():
    cases = [random_case(np.random.default_rng(seed)) for seed in range(60)]
    grid = np.linspace(-0.1, 1.1, 25)
    expected = [
        IsotonicRegression(out_of_bounds="clip").fit(scores, labels, weights).predict(grid)
        for labels, scores, weights in cases
    ]
    asked = {"case_id": np.arange(60).repeat(25), "score": np.tile(grid, 60)}
    assert calibrated(as_groups(cases), asked) == pytest.approx(np.ravel(expected), abs=1e-9)
