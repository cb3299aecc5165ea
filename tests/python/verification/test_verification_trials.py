"""Finished scores in place of clips."""

import math
from collections import defaultdict

import numpy as np
import pytest
from verification_inputs import trial_rows
from verification_twin import guaranteed_threshold, lowest_threshold

from cutline.errors import InputError


def notes(warehouse):
    return {r["topic"]: r["message"] for r in warehouse.rows("from verification__notes")}


def test_ties_are_not_split_and_accounts_without_negatives_do_not_count(build):
    tied = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9, 0.9, 0.9]
    rows = trial_rows("a", tied, [1], word="tied") + trial_rows("a", [0, 1], word="half")
    rows += trial_rows("b", positives=[1], word="half")
    warehouse = build({"trials": rows}, target_fars=[0.2, 0.5], min_non_speech_clips=1)
    found = warehouse.rows(
        """select threshold, calibration_far, n_accounts from verification__thresholds
        where (word, target_far) in (('tied', 0.2), ('half', 0.5)) order by target_far"""
    )
    assert [tuple(row.values()) for row in found] == [(math.nextafter(0.9, 1), 0, 1), (1, 0.5, 1)]
    said = notes(warehouse)
    assert "2 accounts, and 5 folds need at least 5" in said["too_few_accounts"]
    assert "checking it needs 2" in said["too_little_non_speech"]
    assert "needs 11 accounts" in said["no_guarantee"]
    assert "10 more" in said["no_guarantee"]
    assert "too little data" in said["no_policy"]


def test_eight_of_43_accounts_over_the_cap(build):
    rows = []
    for account in range(43):
        negatives = [1.0] * 4 * (account < 8) + [0.0] * (20 - 4 * (account < 8))
        rows += trial_rows(f"a{account}", negatives, [2])
    for account in range(40):
        rows += trial_rows(f"t{account}", [0] * 50, split="test")
    rows = [{"split": "dev"} | row for row in rows]
    warehouse = build({"trials": rows}, target_fars=[0.1])
    [point] = warehouse.rows("from verification__operating_points")
    assert (point["accounts_over_cap"], point["n_accounts"], point["is_chosen"]) == (8, 43, True)
    assert point["share_over_cap_upper"] == pytest.approx(0.310728, abs=1e-6)
    over = warehouse.rows("select account_id from verification__accounts_over_cap order by 1")
    assert [row["account_id"] for row in over] == [f"a{account}" for account in range(8)]
    [test] = warehouse.rows("from verification__metrics where split = 'test'")
    assert (test["ci_lower"], test["ci_upper"]) == pytest.approx((0, 0.088097), abs=1e-6)


@pytest.fixture(scope="module")
def unequal(build):
    """Ten accounts of unequal size, whose scores differ so much that no policy holds."""
    rng = np.random.default_rng(0)
    rows = []
    for account in range(12):
        for word in ("a", "b", "c"):
            negatives = rng.normal(account % 2, 1, 10 + 9 * account).round(1)
            positives = rng.normal(2, 1, account % 4)
            split = "dev" if account < 10 else "test"
            rows += trial_rows(str(account), negatives, positives, word=word, split=split)
    return rows, build({"trials": rows}, target_fars=[0.1, 0.2], main_words=["a"])


def test_repeats_deal_different_folds(unequal):
    _, warehouse = unequal
    partitions = defaultdict(lambda: defaultdict(set))
    for row in warehouse.rows("from verification__folds"):
        partitions[row["repeat"]][row["fold"]].add(row["account_id"])
    assert len({frozenset(map(frozenset, folds.values())) for folds in partitions.values()}) == 10


def test_held_out_rates_agree_with_the_twin(unequal):
    rows, warehouse = unequal
    outcomes = warehouse.rows(
        """select *, (select list(account_id) from verification__folds as other
            where other.repeat = mine.repeat and other.fold <> mine.fold) as calibration
        from verification__account_outcomes
        join verification__folds as mine using (repeat, account_id)
        where repeat <= 2"""
    )
    assert len(outcomes) == 2 * 2 * 2 * 10
    for outcome in outcomes:
        thresholds = {}
        for word in (None, "a"):
            negatives = defaultdict(list)
            for row in rows:
                if row["account_id"] in outcome["calibration"] and word in (None, row["word"]):
                    negatives[row["account_id"]] += [] if row["label"] else [row["score"]]
            thresholds[word] = lowest_threshold(negatives, outcome["target_far"])
        accepts = {False: [], True: []}
        for row in rows:
            word = "a" if (outcome["scope"], row["word"]) == ("per_word", "a") else None
            if row["account_id"] == outcome["account_id"]:
                accepts[row["label"]].append(row["score"] >= thresholds[word])
        expected = [np.mean(values) if values else None for values in accepts.values()]
        assert [outcome["far"], outcome["recall"]] == pytest.approx(expected)


def test_no_policy_says_which_came_nearest(unequal):
    _, warehouse = unequal
    assert warehouse.value("select count(*) from verification__metrics") == 0
    assert "target 10%) does in 0 of 10" in notes(warehouse)["no_policy"]
    [row] = warehouse.rows("from verification__guarantees")
    assert (row["threshold"], row["accounts_needed"], row["accounts_short"]) == (None, 11, 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"policy": {"scale": "tnorm", "scope": "common", "target_far": 0.02}}, "scale raw"),
        ({"policy": {"scale": "raw", "scope": "per_word", "target_far": 0.02}}, "no main word"),
        ({"main_words": ["it's"]}, 'names "it\'s"'),
    ],
)
def test_settings_that_the_input_cannot_meet(build, settings, message):
    with pytest.raises(InputError, match=message):
        build({"trials": trial_rows("a", range(20))}, **settings)


def test_asvspoof(build, real_data):
    warehouse = build(real_data / "asvspoof", select=["+verification"])
    points = {r["target_far"]: r for r in warehouse.rows("from verification__operating_points")}
    thresholds = [points[target]["threshold"] for target in (0.01, 0.02, 0.05)]
    assert thresholds == [1.868245005607605, 0.8949834704399109, -0.871941328048706]
    assert sum(point["is_chosen"] for point in points.values()) == 1
    negatives = {
        row["account_id"]: np.array(row["scores"])
        for row in warehouse.rows(
            """select account_id, list(score) as scores from main_staging.stg_verification__trials
            where kind = 'non_speech' group by account_id"""
        )
    }
    fars = [(scores >= thresholds[1]).mean() for scores in negatives.values()]
    assert np.percentile(fars, [50, 75, 100]) == pytest.approx([0.0098, 0.0342, 0.0684], abs=5e-5)
    guaranteed = warehouse.value("select threshold from verification__guarantees")
    assert guaranteed == guaranteed_threshold(negatives, 0.05)


def test_a_threshold_is_recounted_on_the_trials_as_given(unequal):
    test = "verification_given_trials_meet_their_target"
    lowered = "update verification__thresholds set threshold = threshold - 0.5"
    assert unequal[1].failing_tests(lowered, [test]) == {test}
