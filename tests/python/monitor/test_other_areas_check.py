"""Frozen verification and occupancy policies on new accounts and later dates."""

import numpy as np
import pandas as pd
import pytest
from checking import Deployed, series, status, table_of, topics

import cutline
from cutline.errors import InputError
from cutline.simulate import occupancy, verification

QUICK = {"bootstrap_replicates": 20, "repeats": 1, "set_seeds": 1}


def trials(seed, n_accounts=80, lift=0.0, sign=1):
    rng = np.random.default_rng(seed)
    account = np.repeat(np.arange(n_accounts), 240)
    label = np.arange(len(account)) % 6 == 0
    score = rng.normal(0, 0.2, n_accounts)[account] + rng.normal(size=len(account))
    score += np.where(label, 3.5, lift)
    names = [f"{seed}-{number}" for number in account]
    return pd.DataFrame({"account_id": names, "label": label, "score": sign * score})


@pytest.mark.parametrize("sign", [1, -1])
def test_new_accounts_are_held_to_the_cap(tmp_path, sign):
    direction = "higher" if sign == 1 else "lower"
    study = {"trials": table_of(trials(0, sign=sign))}
    deployed = Deployed(tmp_path, study, score_direction=direction, target_fars=[0.02], **QUICK)
    threshold = deployed.study.value("select threshold from verification__verdict")
    for lift, verdict in ((0, "holds"), (0.8, "broken")):
        frame = trials(1, lift=lift, sign=sign)
        checked = deployed.check({"trials": table_of(frame)})
        accepted = sign * frame.score >= sign * threshold
        fars = accepted[~frame.label].groupby(frame.account_id).mean()
        twins = {
            "far": fars.mean(),
            "recall": accepted[frame.label].mean(),
            "share_over_far_cap": (fars > 0.05).mean(),
        }
        for measure, twin in twins.items():
            assert series(checked, measure, area="verification") == pytest.approx([twin])
        assert status(checked, "verification")["status"] == verdict
    again = status(deployed.check(study), "verification")
    assert (again["status"], "repeat positives" in again["reason"]) == ("unconfirmed", True)


@pytest.mark.parametrize("scale", ["raw", "tnorm", "top3_contrast"])
def test_new_clips_get_the_services_scores(tmp_path, scale):
    verification.simulate(tmp_path / "all", form="features", dimensions=6, frames=(8, 12), new=0)
    clips = pd.read_parquet(tmp_path / "all/clips.parquet")
    old, new = clips[clips.split == "dev"], clips[clips.split == "test"]
    pinned = {"scale": scale, "scope": "common", "target_far": 0.02}
    deployed = Deployed(tmp_path, {"clips": table_of(old)}, policy=pinned, **QUICK)
    checked = deployed.check({"clips": table_of(new)})

    policy, frames = (
        cutline.load(deployed.policy),
        dict(zip(new.clip_id, new.features, strict=True)),
    )
    for clip in new[new.kind == "reference"].sort_values("clip_id").itertuples():
        policy.enrol(clip.account_id, clip.word, np.stack(clip.features))
    scored = checked.rows("from main_intermediate.int_verification__monitor_scores")
    assert len(scored) == 4 * (new.kind != "reference").sum()
    accepted = []
    for trial in (trial for trial in scored if trial["trial_kind"] == "positive"):
        served = policy.verify(
            np.stack(frames[trial["clip_id"]]), trial["account_id"], trial["word"]
        )
        assert trial["score"] == pytest.approx(served.score)
        accepted.append(served.is_accepted)
    assert series(checked, "recall", area="verification") == pytest.approx([np.mean(accepted)])

    assert status(deployed.check({"clips": table_of(old)}), "verification")["status"] == (
        "no_decision"
    )
    renamed = clips.assign(clip_id="copy " + clips.clip_id)
    figures = "select measure, round(estimate, 9) from verification__monitor order by all"
    assert deployed.check({"clips": table_of(renamed)}).rows(figures) == checked.rows(figures)

    narrow = new.assign(features=[[frame[:3] for frame in clip] for clip in new.features])
    with pytest.raises(InputError, match="frames of 3 values"):
        deployed.check({"clips": table_of(narrow)})


@pytest.fixture(scope="module")
def buses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("buses")
    occupancy.simulate(folder / "all", dates=70, stops=16, file_format="parquet")
    polls = pd.read_parquet(folder / "all/polls.parquet")
    is_later = (polls.observed_at - polls.observed_at.min().normalize()).dt.days >= 21
    return Deployed(folder, {"polls": table_of(polls[~is_later])}, **QUICK), polls[is_later]


def test_unchanged_buses_hold_near_the_studys_brier_score(buses):
    deployed, polls = buses
    checked = deployed.check({"polls": table_of(polls)})
    brier = deployed.study.value("select brier from occupancy__verdict")
    assert series(checked, "brier", "expected", "occupancy")[0] == pytest.approx(brier)
    assert np.mean(series(checked, "brier", area="occupancy")) == pytest.approx(brier, rel=0.25)
    assert status(checked, "occupancy")["status"] == "holds"


def test_a_short_study_is_checked_on_the_forecast_that_it_serves(tmp_path):
    occupancy.simulate(tmp_path / "study", dates=4, routes=1, stops=5)
    deployed = Deployed(tmp_path, tmp_path / "study", bootstrap_replicates=20)
    occupancy.simulate(tmp_path / "later", dates=8, routes=1, stops=5)
    checked = deployed.check(tmp_path / "later")
    live = deployed.study.value("""
        select estimate from occupancy__reading_metrics join occupancy__verdict using (lead_s)
        where occupancy__reading_metrics.model = 'live' and cohort = '(all)' and metric = 'brier'
    """)

    assert deployed.study.rows("select model, uses_bus from occupancy__verdict") == [
        {"model": "timetable", "uses_bus": True}
    ]
    assert series(checked, "brier", "expected", "occupancy")[0] == pytest.approx(live)


def test_the_studys_dates_are_left_out(buses):
    deployed, _ = buses
    own, everything = (deployed.check(deployed.folder / name) for name in ("study", "all"))
    assert status(own, "occupancy")["status"] == "no_decision"
    assert status(everything, "occupancy")["n_periods"] == 7


def test_peaks_that_move_raise_an_alarm(buses):
    deployed, polls = buses
    moved = polls.assign(observed_at=polls.observed_at + pd.Timedelta(minutes=150))
    found = status(deployed.check({"polls": table_of(moved)}), "occupancy")
    assert (found["status"], found["measure"]) == ("broken", "brier")


def test_a_smaller_move_of_the_peaks_does_not_hold(buses):
    deployed, polls = buses
    moved = polls.assign(observed_at=polls.observed_at + pd.Timedelta(minutes=90))
    assert status(deployed.check({"polls": table_of(moved)}), "occupancy")["status"] != "holds"


def test_one_failing_route_is_named_and_the_policy_does_not_hold(buses):
    deployed, polls = buses
    delay = pd.to_timedelta(np.where(polls.route_id == "R1", 150, 0), "min")
    checked = deployed.check(
        {"polls": table_of(polls.assign(observed_at=polls.observed_at + delay))}
    )
    assert status(checked, "occupancy")["moved"].endswith("route R1")
    assert status(checked, "occupancy")["status"] != "holds"
    assert "failing_segment" in topics(checked, "occupancy")


def test_routes_that_the_policy_lacks_confirm_nothing(buses):
    deployed, polls = buses
    renamed = polls.assign(route_id=polls.route_id.replace(polls.route_id.min(), "new"))
    checked = deployed.check({"polls": table_of(renamed)})
    assert status(checked, "occupancy")["status"] == "unconfirmed"
    assert "mostly_left_out" in topics(checked, "occupancy")
