"""A frozen classifier policy on later weeks, whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from checking import Deployed, series, status, table_of, topics
from scipy import stats
from sklearn import metrics

import cutline
from benchmarks.monitor_years import BLOCK, REVIEW, SETTINGS, Change, World
from cutline.errors import InputError

WORLD = World(0)


def in_segments(events):
    frame = events.to_pandas()
    return frame.assign(segment=np.array(list("abcd"))[np.arange(len(frame)) % 4])


def later(n_weeks, **change):
    return in_segments(WORLD.later(n_weeks, Change(**change)))


def week(frame):
    return (frame.event_at - pd.Timestamp("2026-01-05")).dt.days // 7


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    study = table_of(in_segments(WORLD.study()))
    return Deployed(tmp_path_factory.mktemp("deployed"), study, **SETTINGS)


@pytest.fixture(scope="module")
def check(deployed):
    return lambda frame, **overrides: deployed.check(table_of(frame), **overrides)


@pytest.fixture(scope="module")
def fallen(check):
    return check(later(12, week=5, recall=0.6))


def test_unchanged_weeks_hold(check):
    checked = check(later(26))
    assert (status(checked)["status"], status(checked)["moved"]) == ("holds", None)
    assert checked.rows("from classifier__monitor where is_alarm") == []
    recall = round(100 * series(checked, "recall")[-1], 1)
    latest = f"The recall is {recall:g}% in the data from the week of 2026-06-29 on."
    assert any(latest in line for line in checked.findings)


def test_weekly_figures_are_scikit_learns(fallen):
    frame = later(12, week=5, recall=0.6)
    frame = frame.assign(flagged=frame.score >= REVIEW, blocked=frame.score >= BLOCK)
    frame = frame.assign(reviewed=frame.flagged & ~frame.blocked)
    twins = {
        "recall": lambda w: metrics.recall_score(w.label, w.flagged),
        "precision": lambda w: metrics.precision_score(w.label, w.flagged),
        "block_precision": lambda w: metrics.precision_score(w.label, w.blocked),
        "prevalence": lambda w: w.label.mean(),
        "review_share": lambda w: w.reviewed.mean(),
        "block_share": lambda w: w.blocked.mean(),
        "reviews_per_day": lambda w: w.reviewed.sum() / 7,
        "cost_per_event": lambda w: (
            10 * (w.label & ~w.flagged) + 10 * (~w.label & w.blocked) + w.reviewed
        ).mean(),
    }
    for measure, twin in twins.items():
        expected = [twin(rows) for _, rows in frame.groupby(week(frame))]
        assert series(fallen, measure) == pytest.approx(expected), measure


def test_the_expected_recall_is_the_studys(deployed, fallen):
    recall = deployed.study.value("select recall from classifier__verdict")
    assert series(fallen, "recall", "expected") == pytest.approx([recall] * 12)


def test_a_fall_in_recall_is_dated_and_explained(fallen):
    found = status(fallen)
    assert (found["status"], found["measure"], found["since"]) == ("broken", "recall", "2026-02-09")
    assert "the scores" in found["moved"]
    assert "below the limit of 80" in found["reason"]
    assert fallen.findings[1].startswith("Classifier: The policy has not held since the week of")


def test_the_first_alarm_is_that_of_whichever_rule_spoke_first(check):
    checked = check(later(12, week=5, recall=0.55), min_recall=0.65)
    alarms = "from main_intermediate.int_classifier__monitor_tests where measure = 'recall'"
    alarms = (
        f"select min(period) {alarms} and segment = '(all)' and raises_alarm and state = 'broken'"
    )
    first, past_limit = checked.value(alarms), checked.value(f"{alarms} and is_limit")
    dated = "select first_alarm from classifier__monitor_changes where measure = 'recall'"
    assert checked.value(f"{dated} and is_alarm") == first < past_limit


def test_a_confirmed_limit_quotes_the_weeks_that_confirm_it(check):
    frame = later(8, recall=0.92)
    # The last week is one day, which has too few positives to confirm anything.
    frame = frame[frame.event_at < "2026-02-24"]
    noted = "select message from classifier__monitor_notes where subject = 'recall'"
    message = check(frame).value(f"{noted} and topic = 'confirmed'")
    caught = frame[frame.label & (frame.event_at >= message.split()[-2])].score >= REVIEW
    assert f"is {round(100 * caught.mean(), 1):g}%" in message
    assert stats.binomtest(caught.sum(), len(caught), 0.8, "greater").pvalue < 0.05


def test_later_weeks_change_no_earlier_alarm(check, fallen):
    frame = later(12, week=5, recall=0.6)
    query = "select period, measure, is_alarm from classifier__monitor where period < '2026-02-23'"
    early = check(frame[week(frame) < 7]).rows(f"{query} order by all")
    assert early == fallen.rows(f"{query} order by all")
    assert any(row["is_alarm"] for row in early)


def test_the_evidence_on_independent_events_is_the_g_test(check):
    frame = later(1, recall=0.6).drop(columns=["account_id", "event_at"])
    checked = check(frame)
    caught, n = (frame.label & (frame.score >= REVIEW)).sum(), frame.label.sum()
    g = stats.power_divergence([caught, n - caught], [0.8 * n, 0.2 * n], lambda_=0).statistic
    where = "where measure = 'recall' and segment = '(all)'"
    evidence = f"select evidence from main_intermediate.int_classifier__monitor_tests {where}"
    spread = (
        f"select least_dispersion from main_intermediate.int_classifier__monitor_periods {where}"
    )
    assert checked.value(f"{evidence} and is_limit") ** 2 == pytest.approx(
        g / checked.value(spread)
    )
    assert (status(checked)["status"], status(checked)["since"]) == ("broken", "(all)")


@pytest.mark.parametrize(
    ("change", "moved"), [({"load": 2}, "the scores"), ({"volume": 2}, "the volume")]
)
def test_a_doubled_load_is_caught_at_once_with_no_labels(check, change, moved):
    checked = check(later(4, week=3, **change).drop(columns="label"), review_capacity=1000)
    assert series(checked, "reviews_per_day", "is_alarm") == [False, False, False, True]
    assert status(checked)["moved"] == moved


def test_a_rise_in_prevalence_is_not_blamed_on_the_scores(check):
    assert status(check(later(6, week=2, prevalence=2)))["moved"] == "the prevalence"


def test_the_segment_that_moved_is_named(check):
    frame = later(6)
    frame.loc[(frame.segment == "c") & (week(frame) >= 3), "score"] += 1
    assert status(check(frame))["moved"].endswith("segment c")


def test_scores_that_die_raise_an_alarm_with_no_labels(check):
    frame = later(3).drop(columns="label")
    frame.loc[week(frame) == 2, "score"] = 0.0
    assert status(check(frame))["since"] == "2026-01-19"


def test_an_alarm_ends_once_the_weeks_since_are_clearly_fine(check):
    frame = later(8)
    frame.loc[week(frame) == 2, "score"] += 0.5
    checked = check(frame)
    assert series(checked, "review_share", "is_alarm")[2]
    assert not status(checked)["is_alarm"]
    assert "ended_alarm" in topics(checked)


def test_one_account_is_not_the_policy(check):
    frame = later(4)
    burst = frame[week(frame) == 3].sample(60, random_state=0).assign(label=True, score=0.0)
    assert not status(check(pd.concat([frame, burst.assign(account_id="one")])))["is_alarm"]
    many = burst.assign(account_id=[f"new{number}" for number in range(60)])
    assert status(check(pd.concat([frame, many])))["is_alarm"]


def test_without_labels_a_policy_is_only_unconfirmed(check):
    checked = check(later(4).drop(columns="label"))
    assert (status(checked)["status"], series(checked, "recall")) == ("unconfirmed", [])
    assert "No label" in status(checked)["reason"]


def test_labels_of_flagged_events_alone_give_no_recall(check):
    frame = later(8, recall=0.5)
    frame["label"] = frame.label.astype("boolean").where(frame.score >= REVIEW)
    checked = check(frame)
    assert series(checked, "recall") == []
    assert len(series(checked, "block_precision")) == 8
    assert "unlabelled_action" in topics(checked)


def test_an_audit_of_passed_events_is_weighted_up(check):
    frame = later(8, recall=0.6)
    is_audited = np.random.default_rng(0).random(len(frame)) < 0.25
    frame["label"] = frame.label.astype("boolean").where((frame.score >= REVIEW) | is_audited)
    checked = check(frame)
    assert np.mean(series(checked, "recall")) == pytest.approx(0.6, abs=0.07)
    assert status(checked)["is_alarm"]


def test_young_events_count_for_the_load_alone(check):
    frame = later(6)
    frame.loc[week(frame) >= 4, "label"] = False
    checked = check(frame, label_maturity_days=14.5)
    assert (len(series(checked, "recall")), len(series(checked, "review_share"))) == (4, 6)
    assert not status(checked)["is_alarm"]


def test_labels_that_stopped_coming_confirm_nothing(check):
    frame = later(26)
    frame["label"] = frame.label.astype("boolean").where(week(frame) < 22)
    checked = check(frame)
    assert status(checked)["status"] == "unconfirmed"
    assert "stale_labels" in topics(checked)


def test_the_queue_is_a_simulated_ones(check):
    frame = later(6)
    checked = check(frame, review_capacity=40)
    backlog, largest = 0, {}
    queued = frame[frame.score.between(REVIEW, BLOCK, inclusive="left")]
    for (number, _), rows in queued.groupby([week(queued), queued.event_at.dt.date]):
        backlog = max(backlog + len(rows) - 40, 0)
        largest[number] = max(largest.get(number, 0), backlog)
    assert series(checked, "largest_backlog") == list(largest.values())
    assert series(checked, "run_of_late_days", "is_alarm")[-1]


def test_the_studys_own_data_confirm_nothing(check):
    study = in_segments(WORLD.study()).drop(columns="split")
    found = status(check(study))
    assert (found["status"], "date from the study" in found["reason"]) == ("no_decision", True)
    unlabelled = later(1).drop(columns="label")
    checked = check(pd.concat([study, unlabelled]).astype({"label": "boolean"}))
    assert (status(checked)["status"], series(checked, "recall")) == ("unconfirmed", [])
    assert series(checked, "review_share", "period") == ["2026-01-05"]


@pytest.mark.parametrize(("digits", "n_events"), [(12, 6000), (1, 6000), (12, 30_000)])
def test_without_times_the_study_is_known_by_its_scores(tmp_path, digits, n_events):
    def rows(seed):
        rng = np.random.default_rng(seed)
        label = rng.random(n_events) < 0.1
        return pd.DataFrame({"label": label, "score": rng.normal(4.0 * label).round(digits)})

    deployed = Deployed(tmp_path, table_of(rows(0)), bootstrap_replicates=20)
    assert status(deployed.check(table_of(rows(1))))["status"] == "holds"
    mixed = [rows(0)[: n_events // 4], pd.concat([rows(1), rows(0), rows(2)])]
    for frame in [rows(0)[::-1], *(mixed if digits > 1 else [])]:
        found = status(deployed.check(table_of(frame)))
        assert (found["status"], "repeat positives" in found["reason"]) == ("unconfirmed", True)


def test_a_study_without_a_test_split_expects_its_own_recall(tmp_path):
    study = WORLD.study().to_pandas().assign(split="validation")
    deployed = Deployed(tmp_path, table_of(study), bootstrap_replicates=20)
    threshold = deployed.study.value("select review_threshold from classifier__thresholds")
    recall = (study.score[study.label] >= threshold).mean()
    checked = deployed.check(WORLD.later(4, Change(0, recall=0.3)))
    assert series(checked, "recall", "expected") == pytest.approx([recall] * 4)
    assert series(checked, "recall", "is_alarm")[-1]


def test_amounts_and_segments_get_the_services_actions(tmp_path):
    def with_amounts(frame):
        return frame.assign(amount=np.random.default_rng(0).lognormal(3, 1, len(frame)))

    study, frame = with_amounts(in_segments(WORLD.study())), with_amounts(later(1))
    settings = {"costs": {"miss": 0, "miss_per_amount": 1, "review": 2}, "thresholds_by": "segment"}
    deployed = Deployed(tmp_path, table_of(study), bootstrap_replicates=20, **settings)
    checked = deployed.check(table_of(frame))
    actions = np.array(
        cutline.load(deployed.policy).decide(frame.score, frame.segment, frame.amount)
    )
    for action in ("pass", "review", "block"):
        assert series(checked, f"{action}_share") == pytest.approx([(actions == action).mean()])
    in_cents = deployed.check(table_of(frame.assign(amount=100 * frame.amount)))
    assert (status(in_cents)["status"], status(in_cents)["moved"]) == ("broken", "the amounts")
    with pytest.raises(InputError, match="amount is missing"):
        deployed.check(table_of(frame.drop(columns="amount")))


def test_every_fault_in_an_output_fails_a_test(fallen):
    assert fallen.failing_tests("create schema harmless") == set()
    faults = {
        "update classifier__monitor set is_alarm = false": "tables_agree",
        "update classifier__monitor set estimate = estimate / 2": "tables_agree",
        "delete from classifier__monitor where measure = 'precision'": "tables_agree",
        "update classifier__monitor set ci_upper = ci_lower": "intervals_hold_their_estimates",
        "update classifier__monitor set estimate = estimate + 1": "shares_are_fractions",
        "delete from classifier__monitor_changes": "tables_agree",
        "update classifier__monitor_changes set since = '3000'": "start_before_their_alarms",
        "update classifier__monitor_status set status = 'holds'": "tables_agree",
        "update classifier__monitor_status set reason = null": "status_has_a_reason",
        "delete from classifier__monitor_status": "tables_agree",
        "insert into classifier__monitor_notes (topic) values ('x')": "notes_are_worded",
        "update main_intermediate.int_classifier__monitor_tests set evidence = 9": "estimate",
        "delete from main_intermediate.int_classifier__monitor_events where is_high = 1": "counted",
    }
    for fault, test in faults.items():
        assert any(name.endswith(test) for name in fallen.failing_tests(fault)), fault
