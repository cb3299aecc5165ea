"""The decision on simulated studies whose truth is known."""

import numpy as np
import pytest
from verification_inputs import trial_rows

from cutline.errors import InputError
from cutline.simulate.verification import simulate

QUICK = {"repeats": 2, "set_seeds": 2, "bootstrap_replicates": 50}


def verdict(warehouse):
    return warehouse.rows("from verification__verdict")[0]


def trials(n_test=20, test_negatives=0.0, test_positives=4.0, sign=1):
    random, rows = np.random.default_rng(0), []
    for account in range(20 + n_test):
        low, high = (0, 4) if account < 20 else (test_negatives, test_positives)
        scores = sign * random.normal(low, 1, 100), sign * random.normal(high, 1, 10)
        rows += trial_rows(f"a{account}", *scores, split="dev" if account < 20 else "test")
    return {"trials": rows}


@pytest.mark.parametrize(
    ("change", "status", "reason"),
    [
        ({}, "holds", "every cap holds"),
        ({"n_test": 0}, "unconfirmed", "no test account"),
        ({"n_test": 5}, "unconfirmed", "do not confirm the cap on false accepts"),
        ({"test_negatives": 1.5}, "broken", "are over the cap on false accepts"),
        ({"test_positives": 2}, "broken", "clearly below"),
    ],
)
def test_the_status_follows_the_test_accounts(build, change, status, reason):
    found = verdict(build(trials(**change), target_fars=[0.01], **QUICK))
    assert found["status"] == status
    assert reason in found["reason"]


def test_distances_give_the_same_policy_in_their_own_units(build):
    scores = verdict(build(trials(), **QUICK))
    distances = verdict(build(trials(sign=-1), score_direction="lower", **QUICK))
    assert distances == pytest.approx(
        scores | {"comparison": "<=", "threshold": -scores["threshold"]}
    )


@pytest.mark.parametrize(
    ("sign", "settings", "advice"),
    [(-1, {}, "set score_direction: lower"), (1, {"score_direction": "lower"}, "remove the")],
)
def test_backwards_trials_are_refused(build, sign, settings, advice):
    with pytest.raises(InputError, match=advice):
        build(trials(sign=sign), **settings)


def test_backwards_pair_scores_are_refused(build, tmp_path):
    simulate(tmp_path, form="pair_scores", non_speech=100)
    with pytest.raises(InputError, match="run backwards"):
        build(tmp_path, score_direction="lower")


def test_too_many_fits_are_refused(build):
    targets = [(n + 1) / 1000 for n in range(100)]
    with pytest.raises(InputError, match="is 10000, with 100 targets"):
        build(trials(), folds=100, repeats=100, target_fars=targets)


def test_words_alone_get_a_decision_that_is_not_confirmed(build, tmp_path):
    simulate(tmp_path, form="pair_scores", non_speech=0)
    warehouse = build(tmp_path, **QUICK)
    found = verdict(warehouse)
    assert "nothing shows how often a cough" in str(warehouse.rows("from verification__notes"))
    assert (found["scale"], found["status"], found["far"]) == ("top3_contrast", "unconfirmed", None)
    assert found["recall"] > 0.8
    assert found["other_word_far"] < 0.15


def test_eight_accounts_get_the_top3_scales(build, tmp_path):
    sizes = {"dev_accounts": 8, "test_accounts": 0, "references": 32, "mimics": 128}
    simulate(tmp_path, form="pair_scores", non_speech=240, **sizes)
    points = build(tmp_path, **QUICK).rows(
        "from verification__operating_points where scale like 'top3%' and target_far = 0.05"
    )
    assert len(points) == 4
    assert all(point["scored_share"] == 1 and point["recall"] > 0.5 for point in points)


def test_the_cap_on_other_words_changes_the_choice(build, tmp_path):
    simulate(tmp_path, form="pair_scores")
    chosen = "select other_word_far from verification__operating_points where is_chosen"
    free = build(tmp_path, other_word_cap=1, **QUICK).value(chosen)
    assert 0 < build(tmp_path, other_word_cap=0.9 * free, **QUICK).value(chosen) <= 0.9 * free
    assert 0 < build(tmp_path, other_word_cap=1.01 * free, **QUICK).value(chosen) < free
    found = verdict(build(tmp_path, other_word_cap=1e-6, scales=["raw"], **QUICK))
    assert found["status"] == "no_decision"
    assert "other_word_cap is" in found["reason"]


@pytest.mark.parametrize("n_over", [3, 5])
def test_far_cap_is_not_chosen_at_its_edge(build, n_over):
    """At the looser target, these of the 21 accounts are over the cap, where 5 may be."""
    rows = []
    for account in range(21):
        negatives = [0] * 90 + [1 if account < n_over else 0] * 10
        rows += trial_rows(f"a{account}", negatives, [1] + [2] * 9)
    settings = {"target_fars": [0.001, 0.04], **QUICK}
    assert verdict(build({"trials": rows}, **settings))["target_far"] == 0.001


def test_accounts_too_small_to_count_cannot_let_everything_through(build):
    rows = trials()["trials"]
    for account in range(600):
        rows += trial_rows(f"b{account}", [9, 0, 0], split="dev" if account % 2 else "test")
    found = verdict(build({"trials": rows}, target_fars=[0.01], **QUICK))
    assert (found["status"], found["topic"]) == ("unconfirmed", "pooled_far_over_cap")


def words_study(extra=(), split="dev"):
    """Three words, of which `go` and `no` score nearly alike, and well apart from `yes`."""
    random, clips = np.random.default_rng(0), []
    for account in range(70):
        own = [(kind, word) for word in ("go", "no", "yes") for kind in ("reference", "mimic")]
        for take, (kind, word) in enumerate(own + [("non_speech", None)] * 2):
            clips.append((f"a{account}", take, kind, word, split if account < 20 else "test"))
    centres = {"go": [1, 0.3, 0], "no": [1, -0.3, 0], "yes": [0, 0, 1], None: [-1, 0, -1]}
    return {
        "clips": [
            {
                "clip_id": f"{account} {take}",
                "account_id": account,
                "kind": kind,
                "word": word,
                "split": own_split,
                "features": random.normal(centres[word], 0.08).tolist(),
            }
            for account, take, kind, word, own_split in [*clips, *extra]
        ]
    }


def test_the_threshold_is_raised_to_keep_untaught_words_out(build):
    settings = {"scales": ["top3_contrast"], "min_non_speech_clips": 2, **QUICK}
    free = verdict(build(words_study(), target_fars=[0.01], other_word_cap=1, **settings))
    warehouse = build(words_study(), target_fars=[0.01], **settings)
    found = verdict(warehouse)
    assert found["untaught_word_far"] <= 0.1 < 0.3 < free["untaught_word_far"]
    assert found["recall"] > 0.9
    # Three words are too few to confirm it.
    checks = warehouse.table("select status from verification__limit_checks where split = 'test'")
    assert checks[0].to_pylist() == ["holds"] * 2
    assert (found["status"], found["topic"]) == ("unconfirmed", "few_untaught_words")


def test_enrolling_an_account_moves_no_threshold(build):
    settings = {"min_non_speech_clips": 2, **QUICK}
    enrolled = [("zoe", 0, "reference", "go", None), ("zoe", 1, "new", "go", None)]
    before, after = (build(words_study(extra), **settings) for extra in ([], enrolled))
    for table in ("thresholds", "splits", "verdict"):
        query = f"from verification__{table} order by all"
        assert after.rows(query) == [pytest.approx(row) for row in before.rows(query)]
    assert after.value("select is_accepted from verification__decisions")
    unnamed = build(words_study(enrolled, split=None), **settings)
    assert unnamed.value("select count(*) from verification__accounts where split = 'dev'") == 21


def test_the_speaker_verification_recipe(build):
    random = np.random.default_rng(0)
    voices, clips = random.normal(size=(60, 24)), []
    for speaker in range(40):
        impostors = random.choice(np.delete(np.arange(60), speaker), 40)
        own = {"reference": [speaker] * 2, "mimic": [speaker] * 8, "non_speech": impostors}
        clips += [
            {
                "clip_id": f"{speaker} {kind} {take}",
                "account_id": f"s{speaker}",
                "kind": kind,
                "word": "voice",
                "split": "dev" if speaker < 25 else "test",
                "features": random.normal(voices[voice], 0.6).tolist(),
            }
            for kind, said_by in own.items()
            for take, voice in enumerate(said_by)
        ]
    found = verdict(build({"clips": clips}, max_pooled_per_account=0, **QUICK))
    assert found["recall"] > 0.95
    assert found["far"] < 0.05
    pooled = build({"clips": clips}, **QUICK)
    assert "pool_may_hurt" in pooled.table("select topic from verification__notes")[0].to_pylist()
