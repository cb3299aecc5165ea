"""What must not leak, what must be refused, and what must be explained."""

import pytest
from verification_inputs import SETTINGS, small_study

from cutline.errors import InputError

STUDY = small_study(seed=3)
CLIPS = {clip["clip_id"]: clip for clip in STUDY["clips"]}
INTERMEDIATE = "main_intermediate.int_verification__"


@pytest.fixture(scope="module")
def warehouse(build):
    return build(STUDY, **SETTINGS)


def notes(warehouse):
    return {r["topic"]: r["message"] for r in warehouse.rows("from verification__notes")}


def only(keep):
    kept = {name for name, clip in CLIPS.items() if keep(clip)}
    return {
        "clips": [clip for clip in STUDY["clips"] if clip["clip_id"] in kept],
        "pair_scores": [
            p for p in STUDY["pair_scores"] if {p["clip_id"], p["reference_id"]} <= kept
        ],
    }


def test_test_clips_new_clips_and_row_order_change_no_threshold(build, warehouse):
    changed = only(lambda clip: clip["kind"] != "new" and clip["account_id"] != "a17")
    changed["clips"].reverse()
    changed["pair_scores"] = [
        pair | {"score": 9.0} if "test" in (clip["split"], reference["split"]) else pair
        for pair in reversed(changed["pair_scores"])
        for clip, reference in [(CLIPS[pair["clip_id"]], CLIPS[pair["reference_id"]])]
    ]
    other = build(changed, **SETTINGS, threads=1)
    for sql in (
        "select * exclude (calibration_far) from verification__thresholds order by all",
        "select scale, scope, target_far from verification__operating_points where is_chosen",
        "select * from verification__guarantees order by all",
    ):
        assert other.rows(sql) == warehouse.rows(sql)
    tested = "select accept_rate from verification__metrics where split = 'test' order by 1"
    assert other.rows(tested) != warehouse.rows(tested)


HEADLINES = {
    "account_outcomes": ["far", "recall"],
    "account_recall": ["recall", "account_alias"],
    "accounts": ["recall", "far", "account_alias", "is_over_cap"],
    "accounts_over_cap": ["far_mean"],
    "confusion": ["accept_rate", "n_accepted"],
    "decisions": ["score", "threshold", "is_accepted"],
    "deployed_thresholds": ["threshold", "comparison"],
    "exclusions": ["n_clips"],
    "folds": ["fold"],
    "guarantees": ["threshold", "recall"],
    "limit_checks": ["estimate", "ci_upper", "status"],
    "metrics": ["accept_rate", "ci_upper"],
    "notes": ["message"],
    "operating_points": ["threshold", "recall", "far_p75", "other_word_far", "is_chosen"],
    "pair_scores": ["score"],
    "recall_spread": ["recall_median", "recall_p75"],
    "splits": ["n_accounts", "n_positives"],
    "supplied_pairs": ["n_pairs"],
    "thresholds": ["threshold", "calibration_far"],
    "untaught_words": ["accept_rate"],
    "verdict": ["status", "reason", "threshold", "recall", "other_word_far"],
}


def test_no_fault_in_an_output_goes_unnoticed(build):
    clips = [clip | {"features": [[1.0, n + 1]]} for n, clip in enumerate(STUDY["clips"])]
    pin = {"scale": "raw", "scope": "per_word", "target_far": 0.3}
    clips.append(clips[0] | {"clip_id": "repeated"})
    warehouse = build(STUDY | {"clips": clips}, **SETTINGS, policy=pin)
    headlines = {f"verification__{table}": columns for table, columns in HEADLINES.items()}
    assert warehouse.unnoticed_faults("verification", headlines) == []


BINNED, TAILS = f"{INTERMEDIATE}clip_trials_binned", f"{INTERMEDIATE}calibration_tails"
BREAKS = {
    "operating_points_reconcile": "update verification__account_outcomes set far = far / 2",
    "guarantees_leave_the_allowed_accounts_over": (
        "update verification__guarantees set threshold = threshold - 0.5"
    ),
    "held_out_accounts_stay_out_of_their_fit": f"update {TAILS} set account_index = 0",
    "thresholds_are_the_lowest_to_meet_their_target": (
        "update verification__thresholds set threshold = threshold + 1e-9"
    ),
    "raised_thresholds_are_the_highest_to_reach_their_ceiling": (
        "update verification__thresholds set fitted_kind = 'positive'"
    ),
    "each_account_weighs_the_same": f"update {TAILS} set account_share = n_trials",
    "published_pair_scores_are_those_used": f"update {INTERMEDIATE}sampled_pairs set score = 0",
    "every_query_meets_every_set": f"delete from {BINNED} where trial_kind = 'extension'",
    "every_given_trial_is_counted": f"insert into {INTERMEDIATE}trials_binned (n_trials) select 1",
    "recall_never_falls_as_the_target_rises": (
        "update verification__operating_points set recall = 1 - target_far"
    ),
    "verdict_follows_the_evidence": "update verification__verdict set status = 'holds'",
}


@pytest.mark.parametrize("name", BREAKS)
def test_invariants_fail_when_broken(warehouse, name):
    test = f"verification_{name}"
    assert warehouse.failing_tests(BREAKS[name], [test]) == {test}


@pytest.mark.parametrize("scale", ["raw", "tnorm", "top3_znorm", "top3_contrast"])
@pytest.mark.parametrize("table", [BINNED, TAILS])
def test_the_plain_scales_notice_a_wrong_kernel(warehouse, scale, table):
    test = "verification_kernel_follows_the_plain_scales"
    shifted = f"update {table} set score = score + 1 where scale = '{scale}'"
    assert warehouse.failing_tests(shifted, [test]) == {test}


@pytest.mark.parametrize(("kind", "split"), [("mimic", "dev"), ("non_speech", "test")])
def test_a_needed_pair_without_a_score_is_named(build, kind, split):
    """The second case is a cohort clip against a test account's own reference."""
    pairs = [
        pair
        for pair in STUDY["pair_scores"]
        if (CLIPS[pair["clip_id"]]["kind"], CLIPS[pair["clip_id"]]["split"]) != (kind, "dev")
        or CLIPS[pair["reference_id"]]["split"] != split
    ]
    with pytest.raises(InputError, match=r"no score for clip 'c\d+' against reference 'c\d+'"):
        build(STUDY | {"pair_scores": pairs}, **SETTINGS)


def test_pairs_that_only_top3_contrast_needs_may_be_missing(build):
    def is_needed(pair):
        clip, reference = CLIPS[pair["clip_id"]], CLIPS[pair["reference_id"]]
        return (clip["kind"], clip["split"], reference["split"]) != ("mimic", "dev", "test")

    pairs = list(filter(is_needed, STUDY["pair_scores"]))
    assert "references_without_contrast" in notes(build(STUDY | {"pair_scores": pairs}, **SETTINGS))


def test_a_tiny_cohort_saturates_tnorm(build):
    pin = {"scale": "tnorm", "scope": "common", "target_far": 0.02}
    warehouse = build(STUDY, **SETTINGS | {"cohort_size": 1, "policy": pin})
    [chosen] = warehouse.rows("from verification__operating_points where is_chosen")
    assert (chosen["scale"], chosen["is_saturated"], chosen["recall"]) == ("tnorm", True, 0)
    said = notes(warehouse)
    assert {"saturated", "no_better_than_chance", "saturated_guarantee"} <= set(said)
    # One clip has no standard deviation.
    assert "top3_znorm, 100%" in str(warehouse.rows("from verification__notes"))


def test_clips_without_a_split_column_get_held_out_figures(build):
    clips = [{k: v for k, v in clip.items() if k != "split"} for clip in STUDY["clips"]]
    warehouse = build(STUDY | {"clips": clips}, **SETTINGS, report=True)
    assert warehouse.value("select list(distinct split) from verification__metrics") == ["held_out"]


def test_no_references(build):
    clips = [clip | {"features": [[1.0, n]]} for n, clip in enumerate(STUDY["clips"][:4])]
    warehouse = build({"clips": [clip | {"word": ""} for clip in clips]})
    said = notes(warehouse)
    assert "at least 1 clip of kind reference" in said["no_references"]
    assert (
        "at least 20 non_speech clips; the most in one account is 4"
        in said["too_little_non_speech"]
    )
    assert {"no_positives", "no_policy"} <= set(said)


def test_speech_rejects_other_words(build, real_data):
    warehouse = build(real_data / "speech")
    [chosen] = warehouse.rows("from verification__operating_points where is_chosen")
    assert {"recall_ceiling", "few_untaught_words"} <= set(notes(warehouse))
    assert chosen["other_word_far"] <= 0.09
    assert chosen["untaught_word_far"] <= 0.09
    assert chosen["recall"] >= 0.85


def test_top3_znorm_beats_tnorm_on_hard_speech(build, real_data):
    warehouse = build(real_data / "speech_hard")
    points = {
        row["scale"]: row
        for row in warehouse.rows(
            "from verification__operating_points where scope = 'common' and target_far = 0.02"
        )
    }
    assert points["top3_znorm"]["recall"] >= points["tnorm"]["recall"] + 0.10
    assert points["top3_znorm"]["far_mean"] < 0.03
    assert (
        warehouse.value("select count(*) from verification__operating_points where is_chosen") == 1
    )
