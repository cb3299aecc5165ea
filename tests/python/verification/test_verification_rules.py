"""The choice rule, the guarantee and the binning, without a build."""

import math

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from verification_twin import guaranteed_threshold, lowest_threshold

import cutline
from benchmarks.macro_sql import render
from cutline.errors import InputError
from cutline.kernels.verification.tails import bin_around_targets, count_above_cuts
from cutline.settings import validated


@pytest.fixture(scope="module")
def query():
    connection = cutline.connect()

    def run(template, rows):
        connection.register("t", pa.Table.from_pylist(rows))
        return connection.execute(render(template)).fetchall()

    return run


def best(query, points):
    names = ["scale", "scope", "target_far", "recall", "is_within_cap"]
    return query(
        "{{ cutline.best_policy('t') }}", [dict(zip(names, p, strict=True)) for p in points]
    )


@pytest.mark.parametrize(("cap", "target"), [(0.05, 0.02), (0.03, 0.01), (0.07, 0.03)])
def test_the_cap_chooses_the_target(query, cap, target):
    rows = [(0.01, 0.017, 0.224), (0.02, 0.034, 0.313), (0.03, 0.051, 0.375), (0.05, 0.087, 0.45)]
    points = [("tnorm", "common", t, recall, p75 <= cap) for t, p75, recall in rows]
    assert best(query, points) == [("tnorm", "common", target)]


def test_recall_chooses_scale_and_scope(query):
    points = [
        ("raw", "common", 0.02, 0.212, True),
        ("raw", "per_word", 0.02, 0.255, True),
        ("tnorm", "common", 0.02, 0.313, True),
        ("tnorm", "per_word", 0.02, 0.245, True),
    ]
    assert best(query, points) == [("tnorm", "common", 0.02)]


def test_ties_go_to_the_lower_target_then_to_common(query):
    points = [
        ("raw", "common", 0.03, 0.1 + 0.2, True),
        ("raw", "per_word", 0.02, 0.3, True),
        ("tnorm", "common", 0.02, 0.3, True),
        ("raw", "common", 0.01, None, True),
    ]
    assert best(query, points) == [("tnorm", "common", 0.02)]
    assert best(query, points[:2]) == [("raw", "per_word", 0.02)]
    assert best(query, [("raw", "common", 0.01, 0.9, False)]) == []


def guarantee(query, scores_by_account, cap):
    rows = [
        {"k0": 0, "account_id": account, "score": float(score), "n_trials": 1}
        for account, scores in scores_by_account.items()
        for score in scores
    ]
    macro = f"cutline.guaranteed_thresholds('t', 'k0', '{cap}e0', '0.75e0', '0.95e0')"
    [row] = query("select accounts_allowed_over, threshold from ({{ " + macro + " }})", rows)
    return row


@pytest.mark.parametrize(("accounts", "k"), [(10, None), (11, 0), (20, 1), (43, 5), (172, 33)])
def test_accounts_allowed_over_the_cap(query, accounts, k):
    threshold = None if k is None else math.nextafter(accounts - 1 - k, math.inf)
    assert guarantee(query, {a: [a] for a in range(accounts)}, 0.05) == (k, threshold)


@given(st.integers(0, 10**6), st.sampled_from([0.05, 0.29, 0.5]))
@settings(max_examples=10)
def test_guarantee_with_ties(query, seed, cap):
    rng = np.random.default_rng(seed)
    sizes = rng.choice([1, 20, 100], rng.integers(8, 40))
    scores = {a: rng.integers(0, 200, size) for a, size in enumerate(sizes)}
    assert guarantee(query, scores, cap)[1] == guaranteed_threshold(scores, cap)


def test_aliases_run_on_past_z(query):
    ranks = [{"n": n} for n in (1, 26, 27, 52, 702, 703, 18279)]
    found = query("select {{ cutline.letters_of('n') }} from t", ranks)
    assert [row[0] for row in found] == ["A", "Z", "AA", "AZ", "ZZ", "AAA", "AAAA"]


def random_scores(seed, levels):
    rng = np.random.default_rng(seed)
    account = np.sort(rng.zipf(1.5, rng.integers(1, 300)) % 9)
    scores = rng.integers(0, levels, (3, len(account))) + levels * (account == 1) * (seed % 2.0)
    scores[1:][rng.random((2, len(account))) < 0.2] = np.nan
    return scores, account


@given(st.integers(0, 10**6), st.sampled_from([1, 3, 50, 10**9]))
@settings(max_examples=200)
def test_binning_moves_no_threshold(seed, levels):
    scores, account = random_scores(seed, levels)
    targets = np.array([0.001, 0.05, 0.25] + [0.999] * (seed % 3 == 0))
    bins, trials = bin_around_targets(scores, account, targets)
    assert bins.n_trials.sum() == trials.sum() == np.isfinite(scores).sum()
    by_account = {a: scores[:, account == a] for a in set(account)}
    by_account = {a: values[np.isfinite(values)] for a, values in by_account.items()}
    weight = bins.n_trials / bins.account_trials / len(by_account)
    for target in targets:
        met = [s for s in bins.score if weight[bins.score >= s].sum() <= target + 1e-9]
        threshold = min(met, default=math.nextafter(bins.score.max(), math.inf))
        assert threshold == lowest_threshold(by_account, target)


@given(st.integers(0, 10**6), st.lists(st.integers(0, 20), max_size=4, unique=True))
def test_binning_changes_no_count_at_a_cut(seed, cuts):
    scores, group = random_scores(seed, 20)
    exact_from = np.where(group == 2, 10, np.inf)
    groups, rounded, n = count_above_cuts(scores, group, np.sort(cuts) * 1.0, exact_from)
    for g in set(group):
        for cut in [-np.inf, *cuts, *(range(10, 20) if g == 2 else [])]:
            assert n[(groups == g) & (rounded >= cut)].sum() == (scores[:, group == g] >= cut).sum()


@pytest.mark.parametrize("change", [{"target_fars": [0.01]}, {"scales": ["raw"]}])
def test_a_pinned_policy_must_be_among_those_compared(change):
    policy = {"scale": "tnorm", "scope": "common", "target_far": 0.02}
    with pytest.raises(InputError, match=f"Add it to {next(iter(change))}"):
        validated({"policy": policy, **change})
