"""The logistic fit, against scikit-learn."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from cutline.kernels.metrics.logistic import fit_logistic


@pytest.mark.parametrize(("penalty", "unit"), [(0, 1), (0, 1e-9), (0, 1e9), (2, 1)])
def test_the_fit_is_scikit_learns_in_any_unit(penalty, unit):
    generator = np.random.default_rng(0)
    terms = np.column_stack([generator.normal(size=(500, 2)), np.ones(500)])
    labels = generator.random(500) < expit(terms @ [3, -1, -2])
    weight, units = generator.lognormal(size=500), np.array([unit, 1, 1])
    peer = LogisticRegression(
        C=1 / penalty if penalty else np.inf, fit_intercept=False, solver="newton-cg", tol=1e-12
    )
    fit, _ = fit_logistic(terms * units, labels, np.zeros(3), weight, penalty * np.eye(3))
    assert fit * units == pytest.approx(peer.fit(terms, labels, weight).coef_[0], abs=1e-7)


def test_a_term_that_never_varies_stays_at_its_start():
    terms = np.column_stack([np.zeros(4), np.ones(4)])
    fit, _ = fit_logistic(terms, np.array([1, 0, 0, 0]), np.array([0.5, 20]))
    assert fit == pytest.approx([0.5, np.log(1 / 3)])
