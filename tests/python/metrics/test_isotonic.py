"""Isotonic fit and its application."""

import numpy as np
import pytest
from metric_oracles import query, random_case
from sklearn.isotonic import IsotonicRegression

from cutline.kernels.metrics.isotonic import isotonic_knots


@pytest.mark.parametrize("seed", range(40))
def test_the_fit_agrees_with_scikit_learn(seed):
    labels, scores, weights = random_case(np.random.default_rng(seed))
    grid = np.linspace(-0.1, 1.1, 25)
    expected = IsotonicRegression(out_of_bounds="clip").fit(scores, labels, weights).predict(grid)
    rows = [row for row in np.argsort(scores) if weights[row] > 0]
    knots, values = isotonic_knots(scores[rows], (labels * weights)[rows], weights[rows])
    assert np.interp(grid, knots, values) == pytest.approx(expected, abs=1e-9)


def test_pieces_interpolate_and_keys_without_any_get_null():
    fit = {
        "model": ["a"] * 3,
        "lower_score": [-np.inf, 0.4, 0.6],
        "upper_score": [0.4, 0.6, np.inf],
        "lower_value": [0.0, 0, 1],
        "upper_value": [0.0, 1, 1],
    }
    asked = {"model": ["a", "a", "a", "b"], "score": [0.1, 0.5, 0.9, 0.5]}
    call = "from ({{ cutline.isotonic_apply('asked', 'fit', ['model']) }}) order by all"
    rows = query(call, fit=fit, asked=asked)
    assert [row["calibrated"] for row in rows] == pytest.approx([0, 0.5, 1, None])
