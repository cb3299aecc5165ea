"""Counts and point estimates: known cases, scikit-learn, and properties that every metric has."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from metric_oracles import (
    METRICS,
    RANKING,
    as_groups,
    events,
    expected_metrics,
    query,
    random_case,
    run,
)
from sklearn import metrics as sk

CASES = [random_case(np.random.default_rng(seed)) for seed in range(120)]
RATES = "with c as ({{ cutline.threshold_counts('t', %s) }}) select *, {{ cutline.confusion_rates() }} from c"  # noqa: E501


def estimates(table, keys=(), **options):
    rows = [
        *run(f"ranking_metrics('t', {list(keys)})", options, t=table),
        *run(f"probability_metrics('t', {list(keys)})", options, t=table),
    ]
    return {
        (*(row[key] for key in keys), row["metric"]) if keys else row["metric"]: row["estimate"]
        for row in rows
    }


def of_cases(cases):
    return estimates(as_groups(cases), ["case_id"])


@pytest.mark.parametrize(
    ("labels", "scores", "expected"),
    [
        ([1, 0, 1, 0, 0], [0.9, 0.5, 0.5, 0.5, 0.1], {"roc_auc": 5 / 6, "average_precision": 0.75}),
        ([0, 0, 1, 0, 1], [0.1, 0.5, 0.5, 0.5, 0.9], {"roc_auc": 5 / 6, "average_precision": 0.75}),
        ([1] + [0] * 9, [0.3] * 10, {"average_precision": 0.1, "roc_auc": 0.5, "min_dcf": 1}),
        ([1, 1, 1, 0, 0, 0, 0], [0.9, 0.7, 0.3, 0.8, 0.4, 0.2, 0.1], {"eer": 1 / 3}),
        ([1, 1, 1, 0, 0, 0, 0], [0.9, 0.5, 0.5, 0.5, 0.5, 0.5, 0.1], {"eer": 6 / 17}),
        ([0, 0, 0], [0.1, 0.2, 0.3], dict.fromkeys(RANKING)),
        ([1, 1], [0.1, 0.2], dict.fromkeys(RANKING)),
        ([1, 0], [0.92, 1], {"ece": 0.46}),
        ([1, 0, 0, 0], [0, 0.05, 0.05, 0.05], {"ece": 0.2125}),
        ([1, 0], [1e300, -1e300], {"roc_auc": 1, "brier": None, "log_loss": None, "ece": None}),
        ([1, 0], [np.nextafter(0.5, 1), 0.5], {"roc_auc": 1}),
        ([1, 0], [0.0, -0.0], {"roc_auc": 0.5}),
        ([1, 0, None], [0.9, 0.2, 0.1], dict.fromkeys(METRICS)),
    ],
)
def test_known_values(labels, scores, expected):
    found = estimates(events(labels, scores))
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("prior", "bins"), [(0.05, 10), (0.7, 100)])
def test_metrics_agree_with_scikit_learn(prior, bins):
    expected = {
        (index, name): value
        for index, case in enumerate(CASES)
        for name, value in expected_metrics(*case, prior, bins).items()
    }
    found = estimates(as_groups(CASES), ["case_id"], dcf_prior=prior, calibration_bins=bins)
    assert found == pytest.approx(expected, abs=1e-9)


def test_counts_and_rates_agree_with_scikit_learn():
    rows = query(RATES % ["case_id"], t=as_groups(CASES[:12]))
    for index, (labels, scores, weights) in enumerate(CASES[:12]):
        curve = {row["threshold"]: row for row in rows if row["case_id"] == index}
        assert set(curve) == {*scores[weights > 0], np.inf}
        for threshold, row in curve.items():
            pair = labels, scores >= threshold
            counts = sk.confusion_matrix(*pair, sample_weight=weights, labels=[False, True])
            assert [row[cell] for cell in ("tn", "fp", "fn", "tp")] == pytest.approx(counts.ravel())
            if counts.sum(0).all() and counts.sum(1).all():
                assert row["mcc"] == pytest.approx(
                    sk.matthews_corrcoef(*pair, sample_weight=weights), abs=1e-9
                )
                assert row["f1"] == pytest.approx(sk.f1_score(*pair, sample_weight=weights))
            else:
                assert row["mcc"] is None


def test_a_missing_label_leaves_only_the_counts_it_cannot_change():
    rows = query(RATES % [], t=events([1, 0, None, 0], [0.9, 0.8, 0.5, 0.1]))
    curve = {row["threshold"]: (row["tp"], row["fp"], row["fn"], row["tn"]) for row in rows}
    assert curve[0.8] == (1, 1, None, None)
    assert curve[0.5] == (None, None, 0, 1)


def test_a_null_key_is_a_group_like_any_other():
    table = events([1, 0, 0, 1], [0.9, 0.1, 0.9, 0.1], word=["a", "a", None, None])
    found = estimates(table, ["word"])
    assert (found["a", "roc_auc"], found[None, "roc_auc"]) == (1, 0)


def test_one_keys_weights_leave_no_trace_in_the_next():
    table = events(
        [1, 0, 1, 0, 1],
        [0.9, 0.1, np.inf, 0.5, 0.2],
        [1e15 / 3, 1e15 / 7, 1e-9, 2e-9, 4e-9],
        word=list("aabbb"),
    )
    rows = run("threshold_counts('t', ['word'])", t=table)
    found = {row["threshold"]: (row["tp"], row["fp"]) for row in rows if row["word"] == "b"}
    assert found == {np.inf: (1e-9, 0), 0.5: (1e-9, 2e-9), 0.2: (1e-9 + 4e-9, 2e-9)}


def shuffled(labels, scores, weights):
    order = np.random.default_rng(0).permutation(len(labels))
    return labels[order], scores[order], weights[order]


def split_in_two(labels, scores, weights):
    return np.tile(labels, 2), np.tile(scores, 2), np.append(weights * 0.25, weights * 0.75)


def with_weightless_rows(labels, scores, weights):
    return np.append(labels, [True, False]), np.append(scores, [-5, 7]), np.append(weights, [0, 0])


def rescaled(labels, scores, weights):
    return labels, scores, weights * 1e-12


@pytest.mark.parametrize("change", [shuffled, split_in_two, with_weightless_rows, rescaled])
def test_no_metric_changes(change):
    assert of_cases([change(*case) for case in CASES]) == pytest.approx(of_cases(CASES), abs=1e-9)


def test_a_weight_is_a_repetition():
    weighted = [(y, s, np.ceil(w).clip(0, 5)) for y, s, w in CASES]
    repeated = [
        (y.repeat(w.astype(int)), s.repeat(w.astype(int)), np.ones(int(w.sum())))
        for y, s, w in weighted
    ]
    assert of_cases(repeated) == pytest.approx(of_cases(weighted), abs=1e-9)


def test_ranking_metrics_depend_only_on_the_order_of_scores():
    before, after = of_cases(CASES), of_cases([(y, 8 * s**3 - 4, w) for y, s, w in CASES])
    ranked = [key for key in before if key[1] in RANKING]
    assert [after[key] for key in ranked] == pytest.approx([before[key] for key in ranked])


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.booleans(), st.floats(-1e30, 1e30), st.floats(1e-3, 1e3)),
        min_size=1,
        max_size=30,
    )
)
def test_any_scores_without_keys(rows):
    case = list(zip(*rows, strict=True))
    assert estimates(events(*case)) == pytest.approx(expected_metrics(*case), abs=1e-9)


@pytest.mark.parametrize("bins", [1, 7, 10, 100])
def test_a_bin_holds_its_left_edge_and_the_last_holds_one(bins):
    edges = np.arange(bins + 1) / bins
    scores = np.append(edges[:-1], np.nextafter(edges[1:], 0))
    rows = run(f"calibration_bins('t', [], {bins})", t=events([0] * (2 * bins + 1), [*scores, 1]))
    assert {row["bin"]: row["n_events"] for row in rows} == {
        index: 2 + (index == bins) for index in range(1, bins + 1)
    }


def test_calibration_bins_are_weighted_and_need_probabilities():
    table = events([1, 0, 1, 0], [0.51, 0.55, 0.5, 2], [3, 1, 1, 1], model=list("aabb"))
    (row,) = run("calibration_bins('t', ['model'])", t=table)
    assert (row["model"], row["bin"], row["observed_rate"]) == ("a", 6, 0.75)
    assert row["mean_predicted"] == pytest.approx(0.52)


def test_rare_positives_give_scikit_learns_ranking_metrics_on_any_scale():
    """Their negatives are folded onto a grid, unless it would be finer than the doubles are."""
    generator = np.random.default_rng(0)
    cases = []
    for offset, unit in [(0, 1), (-5, 1e-3), (1, 1e-14), (0, 1e300), (0, 1e-310), (-1e6, 1e6)]:
        for decimals in (1, 15):
            labels = generator.random(3000) < 0.03
            scores = offset + unit * generator.normal(labels).round(decimals)
            scores[:50] = np.nextafter(
                np.resize(scores[labels], 50), np.resize([-1, 1], 50) * np.inf
            )
            cases.append((labels, scores, generator.lognormal(size=3000)))
    rows = run("ranking_metrics('t', ['case_id'])", t=as_groups(cases))
    expected = [expected_metrics(*case) for case in cases]
    assert len(rows) == 4 * len(cases)
    for row in rows:
        assert row["estimate"] == pytest.approx(expected[row["case_id"]][row["metric"]], abs=1e-12)
