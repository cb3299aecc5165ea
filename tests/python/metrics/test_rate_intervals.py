"""Rate intervals and the binomial expressions."""

import numpy as np
import pyarrow as pa
import pytest
from metric_oracles import korn_graubard, query, run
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


def test_no_error_in_forty_accounts():
    found = interval(clusters([0] * 40, [50] * 40))
    assert (found["ci_lower"], found["ci_upper"]) == pytest.approx((0, 0.088097), abs=1e-6)
    assert found["bootstrap_lower"] is found["bootstrap_upper"] is None


def test_the_interval_spans_the_bootstrap_and_korn_graubard():
    generator = np.random.default_rng(0)
    cases = [([5] * 10, [50] * 10), ([3, 4], [3, 4])]
    for _ in range(60):
        totals = generator.integers(1, 80, generator.integers(2, 50))
        rates = generator.beta(0.5, generator.choice([1, 20, 200]), len(totals))
        cases.append((generator.binomial(totals, rates).tolist(), totals.tolist()))
    tables = [pa.table(clusters(*case, case=[i] * len(case[0]))) for i, case in enumerate(cases)]
    rows = run("rate_intervals('t', ['\"case\"'])", {"confidence": 0.9}, t=pa.concat_tables(tables))
    assert len(rows) == len(cases)
    for row in rows:
        hits, totals = cases[row["case"]]
        spanned = [
            *korn_graubard(hits, totals, 0.9),
            row["bootstrap_lower"],
            row["bootstrap_upper"],
        ]
        spanned = [end for end in spanned if end is not None]
        assert row["estimate"] == pytest.approx(sum(hits) / sum(totals))
        assert (row["ci_lower"], row["ci_upper"]) == pytest.approx(
            (min(spanned), max(spanned)), abs=1e-9
        )


def test_clusters_without_events_do_not_count():
    assert interval(clusters([1, 2, 0], [9, 9, 0])) == interval(clusters([1, 2], [9, 9]))


def test_one_cluster_says_next_to_nothing():
    found = interval(clusters([100], [300]))
    assert found["ci_lower"] < 0.001
    assert found["ci_upper"] > 0.99


@pytest.mark.parametrize(("kinds", "copies"), [(1, 400), (100, 4), (100, 400)])
def test_copies_without_ids_are_independent_events(kinds, copies):
    count = 4 * kinds * copies
    table = {
        "cluster_id": pa.nulls(2 * kinds, pa.string()),
        "hits": [1, 0] * kinds,
        "total": [1, 1] * kinds,
        "n": [copies, 3 * copies] * kinds,
    }
    found = interval(table, ", copies='n'")
    binomial = stats.binom.ppf([0.025, 0.975], count, 0.25) / count
    assert (found["n_clusters"], found["n_events"], found["estimate"]) == (count, count, 0.25)
    assert [found["bootstrap_lower"], found["bootstrap_upper"]] == pytest.approx(
        binomial, abs=0.08 * np.ptp(binomial)
    )
    assert interval(pa.table(table)[::-1], ", copies='n'") == found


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
