from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import occupancy_twin as twin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

import cutline
from benchmarks.macro_sql import render
from cutline.errors import InputError
from cutline.kernels.occupancy.buses import nearest_upstream
from cutline.kernels.occupancy.growing_isotonic import GrowingIsotonic
from cutline.kernels.occupancy.history import smoothed
from cutline.kernels.occupancy.transitions import Pairs, fit_transitions
from cutline.kernels.occupancy.weights import NETWORK_PRECISION, fitted_weights, least_chances
from cutline.settings import validated

RATES = st.floats(0.005, 0.45)


@pytest.fixture(scope="module")
def evaluate():
    with cutline.connect() as connection:
        yield lambda call: connection.execute(render("select {{ " + call + " }}")).fetchone()[0]


def test_full_unseen_available_is_the_sum_over_both_paths(evaluate):
    a, b = 0.1, 0.3
    stays_full = evaluate("cutline.transition_risk('true', 2, '0.1e0', '0.3e0')")
    assert 1 - stays_full == pytest.approx((1 - b) * b + b * (1 - a), abs=1e-15)


def test_the_blend_is_nine_to_one_in_log_odds(evaluate):
    assert evaluate("cutline.blended_risk('0.4042', '0.9263')") == pytest.approx(0.4760, abs=5e-5)
    assert evaluate("cutline.blended_risk('0.4042e0', 'null')") == 0.4042


@given(RATES, RATES, st.sets(st.integers(1, 6), min_size=1))
def test_exact_k_step_frequencies_give_back_a_and_b(a, b, steps):
    table = np.array([[1 - a, a], [b, 1 - b]])
    step, start = np.array([(k, start) for k in steps for start in (0, 1)]).T
    chance = [np.linalg.matrix_power(table, k)[s, 1] for k, s in zip(step, start, strict=True)]
    count = np.full(len(step), 1e12)
    pairs = Pairs(np.zeros_like(step), step, start == 1, count, count * chance)
    assert fit_transitions(pairs, np.full((1, 2), 0.5), 1e-3)[0] == pytest.approx([a, b], abs=1e-4)


def test_single_steps_give_the_closed_form_with_pseudo_observations():
    starts_full, ones = np.array([False, True]), np.ones(2, int)
    pairs = Pairs(0 * ones, ones, starts_full, np.array([95.0, 15.0]), np.array([0.0, 9.0]))
    [rates] = fit_transitions(pairs, np.array([[0.02, 0.2]]), 5)
    assert rates == pytest.approx([0.1 / 100, (6 + 1) / 20], abs=1e-10)


@given(st.integers(0, 10**6), st.sampled_from([1, 2, 16, 17, 300, 5000]), st.floats(0, 1))
def test_the_growing_isotonic_fit_equals_a_fit_from_nothing(seed, n_scores, slope):
    rng = np.random.default_rng(seed)
    scores = np.sort(rng.random(n_scores))
    fit, seen, labels = GrowingIsotonic(scores), [], []
    for _ in range(4):
        drawn = rng.integers(n_scores, size=rng.integers(1, 400))
        is_full = rng.random(len(drawn)) < slope * scores[drawn]
        positions, index, counts = np.unique(drawn, return_inverse=True, return_counts=True)
        fit.add(positions, np.bincount(index, is_full), counts)
        seen, labels = [*seen, *scores[drawn]], [*labels, *is_full]
        expected = IsotonicRegression(out_of_bounds="clip").fit(seen, labels).predict(scores)
        np.testing.assert_allclose(np.interp(scores, *fit.knots()), expected, 0, 1e-10)


@given(st.integers(0, 10**6), st.sampled_from([0.3, 3, 100]))
def test_the_weights_are_ridge_logistic_regression_and_a_thin_route_borrows_them(seed, signal):
    rng = np.random.default_rng(seed)
    terms = rng.normal(size=(900, 9)) * 5
    lessons = {
        "route_number": np.repeat([1, 2], [880, 20]),
        "date_number": rng.integers(2, 5, 900),
        "stands_for": rng.uniform(1, 3, 900),
        "situation": np.zeros(900, int),
        "teaches_timetable": np.ones(900, bool),
        "is_full": signal * terms[:, 0] + rng.logistic(size=900) > 0,
    }
    oracle = LogisticRegression(
        C=1 / NETWORK_PRECISION, fit_intercept=False, solver="newton-cholesky", tol=1e-12
    ).fit(terms[:, :5], lessons["is_full"], lessons["stands_for"] * lessons["date_number"] / 4)
    weights, counts = fitted_weights(lessons, terms, np.zeros(9), rng.normal(size=(4, 5, 9)))
    # A situation that was never seen ignores the bus.
    expected = np.tile(np.r_[oracle.coef_[0], np.zeros(4)], (2, 5, 1))
    np.testing.assert_allclose(weights[2:], expected, 0, 1e-5)
    assert counts[:, 0].tolist() == [900, 880, 900, 900]
    assert not counts[:, 1:].any()
    assert (weights[0, 0] != weights[1, 0]).any()


@pytest.mark.parametrize(("n_readings", "expected"), [(0, 0.01), (400_000, 0.002)])
def test_the_least_chance_is_the_rate_of_surprises_once_readings_show_it(n_readings, expected):
    rng = np.random.default_rng(0)
    log_odds = rng.uniform(-12, 12, n_readings)
    chance = np.clip(1 / (1 + np.exp(-log_odds)), 0.002, 0.996)
    ones = np.ones(n_readings, int)
    lessons = dict.fromkeys(("route_number", "date_number", "stands_for"), ones)
    lessons |= {"situation": 0 * ones, "teaches_timetable": ones > 0}
    lessons["is_full"] = rng.random(n_readings) < chance
    full, seated = least_chances(lessons, log_odds[:, None], np.ones((2, 3, 1)), 0.5)
    # A bus that was never seen leaves the timetable's bounds.
    assert full == pytest.approx([expected] * 3, rel=0.2)
    assert seated == pytest.approx([min(0.01, 2 * expected)] * 3, rel=0.2)


def test_a_stop_unread_at_the_peak_goes_with_the_neighbours_it_is_like_at_other_hours():
    is_busy = np.arange(12)[:, None] >= 6
    rate = np.where(np.arange(72) < 24, np.where(is_busy, 0.8, 0.02), np.where(is_busy, 0.1, 0))
    readings = np.full(rate.shape, 20.0)
    readings[5:7, :36] = 0
    totals = readings * np.array([np.ones_like(rate), rate, 2 - 2 * rate])
    found = smoothed(totals, totals, np.array([0.2, 1.6]))["near_rate"]
    assert found[5:7, 10] == pytest.approx([0.02, 0.8], abs=0.05)


@given(
    polls=st.dictionaries(
        # Polls 30 s apart often lie exactly on the ends of the 180 s lead and the 90 s window.
        st.tuples(st.integers(7, 10), st.integers(-10, 10).map(lambda n: 30 * n)),
        st.tuples(st.integers(0, 3), st.sampled_from([-1, 0, 5, 9])),
        min_size=30,
    )
)
def test_the_upstream_bus_is_the_twins(polls):
    rows = sorted((second, vehicle, *seen) for (vehicle, second), seen in polls.items())
    found = nearest_upstream(*np.array(rows).T.copy(), np.arange(len(rows)), 180, 90)
    everyone = [
        SimpleNamespace(
            route="R",
            vehicle=vehicle,
            at=timedelta(0, second),
            stop=stop,
            seats=None if seats < 0 else seats,
        )
        for second, vehicle, stop, seats in rows
    ]
    wanted = [twin.upstream(everyone, poll) or (0, -1) for poll in everyone]
    assert list(zip(*found, strict=True)) == wanted


@pytest.mark.parametrize("time", ["3", "24:00", "3 am"])
def test_the_service_day_starts_at_a_time_of_day(time):
    with pytest.raises(InputError, match="such as 03:00"):
        validated({"service_day_starts": time})


@pytest.mark.parametrize(
    ("bands", "message"),
    [
        ({"night": "22:00-07:30", "morning": "07:00-09:00"}, "overlap"),
        ({"none": "07:00-07:00"}, "two different times"),
        ({"late": "23:00-24:30"}, "two different times"),
        ({"typo": "07:60-09:00"}, "two different times"),
    ],
)
def test_unusable_time_bands_are_refused(bands, message):
    with pytest.raises(InputError, match=message):
        validated({"time_bands": bands})
