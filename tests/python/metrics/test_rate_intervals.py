"""Rate intervals and the binomial expressions."""

import numpy as np
import pyarrow as pa
import pytest
from metric_oracles import query, rate_upper, run
from scipy import stats


def clusters(hits, totals, **more):
    return {
        "cluster_id": [f"a{i}" for i in range(len(hits))],
        "hits": hits,
        "total": totals,
        **more,
    }


def interval(table, options=""):
    (row,) = run(f"rate_intervals('t', [] {options})", t=table)
    return row


def value(call):
    return query("select {{ cutline." + call + " }} as found")[0]["found"]


def test_the_first_errors_lower_the_upper_limit_gently():
    expected = {0: 8.81, 1: 6.55, 2: 4.91, 3: 3.75, 5: 2.36, 10: 1.33, 20: 1.56}
    found = {
        count: 100 * interval(clusters([1] * count + [0] * (40 - count), [50] * 40))["ci_upper"]
        for count in expected
    }
    assert found == pytest.approx(expected, abs=0.005)


def test_the_interval_is_the_stated_rule_with_and_without_weights():
    generator = np.random.default_rng(0)
    cases = [(np.full(10, 5.0), np.full(10, 50.0), np.full(10, 50))]
    for spread in [0, 1] * 30:
        events = generator.integers(1, 80, generator.integers(2, 50))
        rates = generator.beta(0.5, generator.choice([0.1, 1, 20, 200]), len(events))
        weights = generator.lognormal(0, spread, len(events))
        cases.append((generator.binomial(events, rates) * weights, events * weights, events))
    table = pa.concat_tables(
        pa.table(clusters(hits, totals, n=events, id=[i] * len(hits)))
        for i, (hits, totals, events) in enumerate(cases)
    )
    rows = run("rate_intervals('t', ['id'], events='n')", {"confidence": 0.9}, t=table)
    assert len(rows) == len(cases)
    for row in rows:
        hits, totals, events = cases[row["id"]]
        lower = 1 - rate_upper(totals - hits, totals, events.sum(), 0.95)
        upper = rate_upper(hits, totals, events.sum(), 0.95)
        assert (row["ci_lower"], row["estimate"], row["ci_upper"]) == pytest.approx(
            (lower, hits.sum() / totals.sum(), upper), abs=1e-9
        )


def test_the_limits_work_on_running_sums_and_ignore_their_rounding():
    table = {"tp": [0.0, 0.0, 40], "fp": [0.0, 40, 1e-17], "squares": [0.0, 40, 1e-15]}
    sums = (
        "{'hits': 'tp', 'misses': 'fp', 'hit_squares': 'tp', 'miss_squares': 'squares',"
        "'products': 0, 'n_events': 'tp + fp', 'n_clusters': 'tp + fp'}"
    )
    rows = query("select {{ cutline.rate_lower(0.95, " + sums + ") }} as low from t", t=table)
    assert [row["low"] for row in rows] == [None, 0, pytest.approx(0.05 ** (1 / 40))]


def test_no_false_alarm_among_undersampled_negatives_confirms_little():
    table = clusters([1] * 500, [1] * 500)
    assert interval(table, ", miss_weight=100")["ci_lower"] == pytest.approx(0.025 ** (1 / 5))


def test_the_bootstrap_is_there_on_request():
    table = clusters([1] * 100 + [0] * 300, [1] * 400)
    found = interval(table, ", bootstrap=true")
    assert [found["bootstrap_lower"], found["bootstrap_upper"]] == pytest.approx(
        stats.binom.ppf([0.025, 0.975], 400, 0.25) / 400, abs=0.006
    )
    assert interval(pa.table(table)[::-1], ", bootstrap=true") == found


def test_clusters_without_events_do_not_count():
    assert interval(clusters([1, 2, 0], [9, 9, 0])) == interval(clusters([1, 2], [9, 9]))


def test_one_cluster_says_next_to_nothing():
    found = interval(clusters([100], [300]))
    assert found["ci_lower"] < 0.001
    assert found["ci_upper"] > 0.99


@pytest.mark.parametrize(("hits", "misses"), [(0, 9), (1, 9), (100, 300), (7, 0)])
def test_independent_events_get_clopper_and_pearsons_interval(hits, misses):
    found = interval({"hits": [1, 0], "total": [1, 1], "n": [hits, misses]}, ", copies='n'")
    exact = stats.binomtest(hits, hits + misses).proportion_ci()
    assert found["n_clusters"] == found["n_events"] == hits + misses
    assert (found["ci_lower"], found["ci_upper"]) == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("clopper_pearson_upper(8, 43, 0.95)", 0.310728),
        ("clopper_pearson_lower(35, 43, 0.95)", 1 - 0.310728),
        ("clopper_pearson_lower(0, 5, 0.95)", 0),
        ("clopper_pearson_upper(5, 5, 0.95)", 1),
        ("clopper_pearson_lower(5, 5, 0.95)", 0.05**0.2),
        ("clopper_pearson_upper(0, 0, 0.95)", None),
        ("clopper_pearson_upper('null', 5, 0.95)", None),
        ("binomial_cdf(5, 43, 0.25)", stats.binom.cdf(5, 43, 0.25)),
        ("binomial_cdf(0, 11, 0.25)", 0.75**11),
        ("binomial_cdf(-1, 11, 0.25)", 0),
        ("binomial_cdf(11, 11, 0.25)", 1),
        ("logit(0)", np.log(1e-15)),
        ("logit('null')", None),
        ("sigmoid(-1000)", 0),
        ("sigmoid(cutline.logit(0.3))", 0.3),
        ("at_most('1e-1 + 2e-1', '3e-1')", True),
        ("at_most('null', 1)", False),
    ],
)
def test_expressions(call, expected):
    assert value(call) == pytest.approx(expected, abs=1e-6)
