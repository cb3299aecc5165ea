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
from cutline.kernels.verification.tails import count_by_cut, tail_cuts
from cutline.settings import validated


@pytest.fixture(scope="module")
def query():
    connection = cutline.connect()

    def run(template, rows):
        connection.register("t", pa.Table.from_pylist(rows))
        return connection.execute(render(template)).fetchall()

    return run


def best(query, points, scored_share=lambda point: 1, at_edge=(), at_far_edge=(), saturated=()):
    names = ["scale", "scope", "target_far", "recall", "is_qualified"]
    rows = [
        dict(zip(names, p, strict=True), scored_share=scored_share(p), has_margin=p not in at_edge)
        | {"has_far_margin": p not in at_far_edge, "is_saturated": p in saturated}
        for p in points
    ]
    return query("{{ cutline.best_policy('t') }}", rows)


def test_positives_that_a_scale_cannot_score_count_as_missed(query):
    points = [("tnorm", "common", 0.02, 1.0, True), ("raw", "common", 0.02, 0.6, True)]
    assert best(query, points, lambda p: 0.17 if p[0] == "tnorm" else 1.0)[0][0] == "raw"


@pytest.mark.parametrize(("cap", "target"), [(0.05, 0.02), (0.03, 0.01), (0.07, 0.03)])
def test_the_cap_chooses_the_target(query, cap, target):
    rows = [(0.01, 0.017, 0.224), (0.02, 0.034, 0.313), (0.03, 0.051, 0.375), (0.05, 0.087, 0.45)]
    points = [("tnorm", "common", t, recall, p75 <= cap) for t, p75, recall in rows]
    assert best(query, points) == [("tnorm", "common", target)]


@pytest.mark.parametrize(("safer_recall", "target"), [(0.86, 0.07), (0.72, 0.07), (0.7, 0.1)])
def test_a_margin_may_cost_a_fifth_of_the_recall(query, safer_recall, target):
    edge = ("raw", "common", 0.1, 0.9, True)
    points = [edge, ("raw", "common", 0.07, safer_recall, True), ("raw", "common", 0.2, 1.0, False)]
    assert best(query, points, at_edge=[edge]) == [("raw", "common", target)]


def test_the_margin_on_far_comes_after_that_on_other_words(query):
    points = [("raw", "common", target, 0.8 + target, True) for target in (0.02, 0.03, 0.05)]
    assert best(query, points, at_far_edge=points[2:])[0][2] == 0.03
    assert best(query, points, at_edge=points[2:], at_far_edge=points[:2])[0][2] == 0.03


def test_a_threshold_that_accepts_nothing_is_chosen_last(query):
    points = [("tnorm", "per_word", 0.01, 0.9, True), ("raw", "common", 0.01, 0.5, True)]
    assert best(query, points, saturated=points[:1])[0][0] == "raw"


def test_the_margin_on_far_shrinks_as_accounts_are_added(query):
    rows = [{"n": n} for n in (24, 100, 2000)]
    found = query("select {{ cutline.share_margin('0.25e0', 'n') }} from t", rows)
    assert [row[0] for row in found] == pytest.approx([0.125, 0.0712, 0.0159], abs=1e-4)


@pytest.mark.parametrize(
    ("word", "spoken", "kind"),
    [
        ("go", "go on", "extension"),
        ("go", "go-kart", "extension"),
        ("안녕", "안녕하세요", "extension"),
        ("go", "goodbye", "other_word"),
        ("да", "дача", "other_word"),
        ("1", "10", "other_word"),
    ],
)
def test_a_word_that_only_shares_its_first_letters_is_another_word(query, word, spoken, kind):
    row = {"kind": "mimic", "spoken": spoken, "word": word}
    assert query("select {{ cutline.trial_kind('kind', 'spoken', 'word') }} from t", [row]) == [
        (kind,)
    ]


def test_a_study_with_no_margin_still_has_a_choice(query):
    points = [("raw", "common", 0.1, 0.9, True)]
    assert best(query, points, at_edge=points) == [("raw", "common", 0.1)]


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
        ("raw", "common", 0.01, None, False),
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


@given(st.integers(0, 10**6), st.sampled_from([1, 3, 50, 10**9]))
@settings(max_examples=200)
def test_rounding_the_tail_moves_no_threshold(seed, levels):
    rng = np.random.default_rng(seed)
    account = rng.zipf(1.5, rng.integers(1, 900)) % 9
    scores = rng.integers(0, levels, len(account)) + levels * (account == 1) * (seed % 2.0)
    copies = rng.integers(1, 4, len(account))
    targets = np.array([0.001, 0.05, 0.25] + [0.999] * (seed % 3 == 0))
    cuts = tail_cuts(scores, copies / np.bincount(account, copies)[account], targets)
    owner, rounded, n = count_by_cut(scores, copies, account, cuts)
    assert len(cuts) <= 1 + 3 * len(targets)
    whole = {a: scores[account == a].repeat(copies[account == a]) for a in set(account)}
    binned = {a: rounded[owner == a].repeat(n[owner == a]) for a in set(account)}
    for target in targets:
        assert lowest_threshold(binned, target) == lowest_threshold(whole, target)
    for a, values in whole.items():
        assert ((values >= cuts[:, None]).sum(1) == (binned[a] >= cuts[:, None]).sum(1)).all()


@pytest.mark.parametrize("change", [{"target_fars": [0.01]}, {"scales": ["raw"]}])
def test_a_pinned_policy_must_be_among_those_compared(change):
    policy = {"scale": "tnorm", "scope": "common", "target_far": 0.02}
    with pytest.raises(InputError, match=f"Add it to {next(iter(change))}"):
        validated({"policy": policy, **change})
