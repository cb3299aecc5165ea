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


def replacing_usage(changes):
    return f"""
        create table usage as select * replace ({changes}) from {INTERMEDIATE}account_usage;
        create or replace view {INTERMEDIATE}account_usage as select * from main.usage;"""


def test_the_kernel_tallies_every_use(warehouse):
    [sums] = warehouse.rows(
        f"""select count(distinct (repeat, fold)) as fits, min(pooled + in_cohort + in_threshold),
            sum(pooled), sum(in_cohort), sum(in_threshold) from {INTERMEDIATE}account_usage"""
    )
    assert sums["fits"] == 7
    assert min(sums.values()) > 0


BREAKS = {
    "leaks": (
        replacing_usage("1 as in_own_cohort")
        + """update verification__folds set fold = 1;
        update verification__thresholds set threshold = threshold - 5;
        update verification__operating_points set is_chosen = true, recall = 2 - target_far;
        insert into verification__account_outcomes select * from verification__account_outcomes;
        update verification__metrics set ci_upper = 0;
        update verification__guarantees set threshold = null;
        update verification__decisions set is_accepted = null;""",
        {
            "verification_held_out_accounts_stay_out_of_their_fit",
            "verification_cohorts_leave_out_query_and_set_accounts",
            "verification_thresholds_are_the_lowest_to_meet_their_target",
            "verification_folds_are_balanced_and_hold_all_of_dev",
            "verification_one_policy_is_chosen_or_a_reason_given",
            "verification_recall_never_falls_as_the_target_rises",
            "verification__operating_points_fractions",
            "verification__account_outcomes_grain",
            "verification__metrics_inside_interval",
            "verification__guarantees_has_enough_accounts",
            "verification__decisions_decided_or_explained",
        },
    ),
    "losses": (
        f"""update verification__thresholds set threshold = threshold + 5;
        delete from {INTERMEDIATE}clip_trials_binned where trial_kind = 'extension';
        insert into {INTERMEDIATE}trials_binned (n_trials) values (1);
        update verification__operating_points set far_min = 1, is_chosen = false;
        update verification__notes set message = null;""",
        {
            "verification_thresholds_are_the_lowest_to_meet_their_target",
            "verification_every_query_meets_every_set",
            "verification_every_given_trial_is_counted",
            "verification_one_policy_is_chosen_or_a_reason_given",
            "verification__operating_points_ordered",
            "verification__notes_has_message",
        },
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_invariants_fail_when_broken(warehouse, name):
    corruption, expected = BREAKS[name]
    assert warehouse.failing_tests(corruption) >= expected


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


def test_a_tiny_cohort_saturates_tnorm(build):
    pin = {"scale": "tnorm", "scope": "common", "target_far": 0.02}
    warehouse = build(STUDY, **SETTINGS | {"cohort_size": 1, "policy": pin})
    [chosen] = warehouse.rows("from verification__operating_points where is_chosen")
    assert (chosen["scale"], chosen["is_saturated"], chosen["recall"]) == ("tnorm", True, 0)
    said = notes(warehouse)
    assert {"saturated", "zero_recall", "saturated_guarantee"} <= set(said)
    # One clip has no standard deviation.
    assert "top3_znorm, 100.00%" in str(warehouse.rows("from verification__notes"))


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


def test_speech_runs_to_a_policy(build, real_data):
    warehouse = build(real_data / "speech")
    assert (
        warehouse.value("select count(*) from verification__operating_points where is_chosen") == 1
    )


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
