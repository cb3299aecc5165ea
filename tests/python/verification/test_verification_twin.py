"""The whole chain against the naive twin, on studies where every limit binds."""

from collections import defaultdict
from itertools import product

import numpy as np
import pytest
from scipy import stats
from verification_inputs import SETTINGS, small_study
from verification_twin import IN_SERVICE, Twin, guaranteed_threshold

SCALES = ["raw", "tnorm", "top3_znorm", "top3_contrast"]
POLICIES = list(product(SCALES, ["common", "per_word"], SETTINGS["target_fars"]))
PIN = {"scale": "top3_contrast", "scope": "per_word", "target_far": 0.1}
STUDIES = {
    "continuous": ({"seed": 1}, {"policy": PIN, "other_word_cap": 0.2}),
    "tied, with short cohorts": (
        {"seed": 2, "step": 0.5},
        {"set_size": 9, "cohort_size": 25, "other_word_cap": 0.2},
    ),
}


def close(value):
    return pytest.approx(value, abs=1e-9)


def policy_of(row):
    return row["scale"], row["scope"], row["target_far"]


def share(trials, kind, word="(all)"):
    accepts = [t[3] for t in trials if t[2] == kind and word in ("(all)", t[1])]
    return np.mean(accepts) if accepts else None


class Case:
    def __init__(self, build, shape, overrides):
        self.inputs, settings = small_study(**shape), SETTINGS | overrides
        self.warehouse = build(self.inputs, **settings)
        self.twin = Twin(**self.inputs, folds=self.table("folds"), settings=settings)
        self.judged = {
            (policy, repeat): list(self.twin.judged(repeat, *policy))
            for policy in POLICIES
            for repeat in (0, 1, 2)
        }
        [self.chosen] = [policy_of(r) for r in self.table("operating_points") if r["is_chosen"]]

    def table(self, name):
        return self.warehouse.rows(f"select * from verification__{name}")

    def of_account(self, policy, repeat, account):
        return [t for t in self.judged[policy, repeat] if t[0]["account_id"] == account]


@pytest.fixture(scope="module", params=STUDIES)
def case(request, build):
    return Case(build, *STUDIES[request.param])


def test_the_limits_bind(case):
    limits = {"set_size", "max_pooled_per_account", "cohort_size", "empty_set"}
    assert case.twin.limits_met >= limits
    assert case.twin.counted < case.twin.dev


def test_splits(case):
    for row in case.table("splits"):
        clips = [c for c in case.twin.clips if c["split"] == row["split"] and c["kind"] != "new"]
        kinds = [clip["kind"] for clip in clips if clip["word"] in (None, *case.twin.words)]
        assert row["n_accounts"] == len({clip["account_id"] for clip in clips})
        found = [row["n_positives"], row["n_non_speech"], row["n_references"]]
        assert found == [kinds.count(kind) for kind in ("mimic", "non_speech", "reference")]


def test_thresholds(case):
    found = defaultdict(dict)
    for row in case.table("thresholds"):
        found[(row["repeat"], row["fold"]), *policy_of(row)][row["word"]] = row["threshold"]
    assert len(found) == 7 * len(POLICIES)
    for key, by_word in found.items():
        expected = case.twin.thresholds(*key)
        assert by_word == close(expected if "per_word" in key else {"(all)": expected["(all)"]})


def test_account_outcomes(case):
    rows = case.table("account_outcomes")
    assert len(rows) == len(POLICIES) * 2 * len(case.twin.dev)
    for row in rows:
        trials = case.of_account(policy_of(row), row["repeat"], row["account_id"])
        assert row["far"] == close(share(trials, "non_speech"))
        assert row["recall"] == close(share(trials, "positive"))


def test_operating_points(case):
    for row in case.table("operating_points"):
        policy = policy_of(row)
        fars = np.array(
            [
                [share(case.of_account(policy, r, a), "non_speech") for a in case.twin.counted]
                for r in (1, 2)
            ]
        )
        over = (fars > 0.2 + 1e-9).all(axis=0).sum()
        p75 = np.percentile(fars, 75, axis=1)
        expected = {
            "far_mean": fars.mean(),
            "far_median": np.median(fars, axis=1).mean(),
            "far_p75": p75.mean(),
            "far_max": fars.max(axis=1).mean(),
            "repeats_within_cap": (p75 <= 0.2 + 1e-9).sum(),
            "accounts_over_cap": over,
            "share_over_cap_upper": stats.binomtest(over, fars.shape[1], alternative="less")
            .proportion_ci()
            .high,
            "recall": np.mean([share(case.judged[policy, r], "positive") for r in (1, 2)]),
            "other_word_far": np.mean(
                [share(case.judged[policy, r], "other_word") for r in (1, 2)]
            ),
        }
        assert {name: row[name] for name in expected} == close(expected)
        spare = 0.25 - min(stats.norm.isf(0.05, scale=np.sqrt(0.25 * 0.75 / fars.shape[1])), 0.125)
        assert row["has_far_margin"] == ((fars > 0.2 + 1e-9).mean() <= spare + 1e-9)
        margin = min(other_word_error(case, policy), row["other_word_cap"] / 4)
        assert row["other_word_margin"] == close(margin)
        assert row["has_margin"] == (row["other_word_far"] + margin <= row["other_word_cap"] + 1e-9)


def other_word_error(case, policy):
    """The standard error of a ratio of two means over accounts, by the delta method."""
    accepts = {}
    for repeat in (1, 2):
        for clip, _, kind, is_accepted in case.judged[policy, repeat]:
            if kind == "other_word":
                accepts.setdefault(clip["account_id"], []).append(is_accepted)
    sums = np.array([(sum(each), len(each)) for each in accepts.values()], float)
    hits, trials = sums.mean(axis=0)
    gradient = np.array([1 / trials, -hits / trials**2])
    return np.sqrt(max(gradient @ np.cov(sums.T) @ gradient, 0) / len(sums))


def mean_share(case, policy, repeats, row):
    shares = [share(case.judged[policy, r], row["trial_kind"], row["word"]) for r in repeats]
    return np.mean([value for value in shares if value is not None])


def test_confusion(case):
    rows = case.table("confusion")
    assert len({row["trial_kind"] for row in rows}) == 5
    for row in rows:
        assert row["accept_rate"] == close(mean_share(case, policy_of(row), (1, 2), row))


def test_metrics(case):
    rows = case.table("metrics")
    assert {row["split"] for row in rows} == {"held_out", "test"}
    for row in rows:
        repeats = (0,) if row["split"] == "test" else (1, 2)
        assert row["accept_rate"] == close(mean_share(case, case.chosen, repeats, row))
        clips = {
            clip["clip_id"]: clip["account_id"]
            for repeat in repeats
            for clip, word, kind, _ in case.judged[case.chosen, repeat]
            if kind == row["trial_kind"] and row["word"] in ("(all)", word)
        }
        assert (row["n_clips"], row["n_accounts"]) == (len(clips), len(set(clips.values())))
        assert row["is_thin"] == (len(clips) < 20)


def test_three_test_clips_do_not_confirm_the_cap(case):
    [row] = case.warehouse.rows(
        """select * from verification__metrics
        where split = 'test' and word = '(all)' and trial_kind = 'non_speech'"""
    )
    assert row["n_clips"] == 3
    assert row["ci_upper"] > 0.7
    assert "far_cap_unmeasured" in {note["topic"] for note in case.table("notes")}
    assert case.table("verdict")[0]["status"] != "holds"


def test_account_recall(case):
    rows = [r for r in case.table("account_recall") if (r["split"], r["word"]) == ("test", "hi")]
    rows.sort(key=lambda row: row["recall_rank"])
    expected = []
    for account in case.twin.held_out[0, 0]:
        mine = [
            c["kind"] for c in case.twin.clips if (c["account_id"], c["word"]) == (account, "hi")
        ]
        if "mimic" in mine:
            recall = share(case.of_account(case.chosen, 0, account), "positive", "hi")
            expected.append((recall, mine.count("mimic"), mine.count("reference")))
    found = [(row["recall"], row["n_positives"], row["n_own_references"]) for row in rows]
    assert found == sorted(expected, reverse=True)
    ids = {row["account_alias"]: row["account_id"] for row in case.table("accounts")}
    for row in rows:
        trials = case.of_account(case.chosen, 0, ids[row["account_alias"]])
        assert row["recall"] == close(share(trials, "positive", "hi"))
    [spread] = [r for r in case.table("recall_spread") if (r["split"], r["word"]) == ("test", "hi")]
    recalls = [recall for recall, *_ in expected]
    found = spread["recall_median"], spread["recall_p75"], spread["accounts_at_zero"]
    assert found == close((*np.percentile(recalls, [50, 75]), recalls.count(0)))


def untaught_accepts(case, policy):
    accepts = defaultdict(list)
    for fit, clip, word, score in case.twin.untaught(policy[0]):
        for key in ((clip["word"], word), (clip["word"], "(all)"), ("(all)", "(all)")):
            accepts[key].append(score >= case.twin.thresholds(fit, *policy)[word])
    return accepts


def test_ceilings_on_recall(case):
    points = case.table("operating_points")
    assert {row["scope"] for row in points if row["recall_ceiling"]} == {"common", "per_word"}
    assert "positive" in {row["fitted_kind"] for row in case.table("thresholds")}
    for row in points:
        percent = case.twin.ceiling(*policy_of(row))
        assert row["recall_ceiling"] == (percent and percent / 100)
        accepts = untaught_accepts(case, policy_of(row))["(all)", "(all)"]
        assert row["untaught_word_far"] == close(np.mean(accepts))


def test_untaught_words(case):
    accepts = untaught_accepts(case, case.chosen)
    rows = case.table("untaught_words")
    found = {(row["untaught_word"], row["taken_for"]): row["accept_rate"] for row in rows}
    assert found == close({key: np.mean(values) for key, values in accepts.items()})


def test_guarantees(case):
    twin, fits = case.twin, [(1, fold) for fold in (1, 2, 3)]
    for row in case.table("guarantees"):
        negatives = {}
        for fit in fits:
            negatives |= twin.negatives(fit, row["scale"], twin.counted & twin.held_out[fit])
        threshold = guaranteed_threshold(negatives, 0.2)
        assert row["far_threshold"] == close(threshold)
        keep_words_out = [
            point["threshold"]
            for point in case.table("operating_points")
            if (point["scale"], point["scope"], point["has_margin"]) == (row["scale"], "common", 1)
        ]
        if not keep_words_out:
            assert (row["threshold"], row["recall"]) == (None, None)
            continue
        threshold = max(threshold, min(keep_words_out))
        accepts = [
            score >= threshold
            for fit in fits
            for scale, clip, _, kind, score in twin.trials[fit]
            if (scale, kind) == (row["scale"], "positive")
            and clip["account_id"] in twin.held_out[fit]
        ]
        assert (row["threshold"], row["recall"]) == close((threshold, np.mean(accepts)))
        assert row["n_accounts"] == len(negatives)


def test_decisions(case):
    thresholds = case.twin.thresholds((0, 0), *case.chosen)
    clips = {clip["clip_id"]: clip for clip in case.twin.clips if clip["kind"] == "new"}
    rows = case.table("decisions")
    assert {row["clip_id"] for row in rows} == set(clips)
    for row in rows:
        clip = clips[row["clip_id"]]
        if clip["word"] == "unheard" and clip["account_id"] != "a16":
            assert (row["is_accepted"], row["reason"]) == (None, "word_without_dev_reference")
            continue
        scores = case.twin.scores([clip], clip["word"], IN_SERVICE, case.twin.dev)
        [score] = [score for scale, _, score in scores if scale == case.chosen[0]]
        assert row["score"] == close(score)
        assert row["is_accepted"] == (score >= thresholds.get(clip["word"], thresholds["(all)"]))
