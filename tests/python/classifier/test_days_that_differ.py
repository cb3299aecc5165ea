"""The limits of a policy where positives or errors come together, on a day or in an account."""

import numpy as np
import pyarrow as pa
import pytest
from policy_twin import campaign_variance
from scipy import stats

from benchmarks.classifier_assurance import COSTS, World, true_outcomes

SETTINGS = {
    "policies": [{"review": 0.5, "block": 2}],
    "min_recall": 0.8,
    "block_precision_floor": 0,
    "bootstrap_replicates": 20,
}


def mail(misses_by_day):
    """Each day has 40 positives and 160 negatives, and no account has two events."""
    day, place = np.divmod(np.arange(200 * len(misses_by_day)), 200)
    is_flagged = (place >= np.array(misses_by_day)[day]) & (place < 45)
    return {
        "event_at": np.datetime64("2026-03-02", "s") + day * 86_400,
        "label": place < 40,
        "score": np.where(is_flagged, 0.9, 0.1),
    }


def recall_check(build, misses_by_day):
    warehouse = build({"predictions": mail(misses_by_day)}, **SETTINGS)
    [row] = warehouse.rows("from classifier__limit_checks where setting = 'min_recall'")
    return row["ci_lower"], warehouse.value("select status from classifier__verdict")


def test_even_days_leave_the_limit_of_the_events(build):
    lower = stats.beta.ppf(0.05, 350, 51)
    assert recall_check(build, [5] * 10) == (pytest.approx(lower), "holds")


def test_the_same_misses_in_a_campaign_confirm_nothing(build):
    misses = [1] * 8 + [21] * 2
    error = stats.sem(np.array(misses) / 40) * stats.t.ppf(0.95, 9) / stats.norm.ppf(0.95)
    worth = 0.875 * 0.125 / error**2
    lower = stats.beta.ppf(0.05, 0.875 * worth, 0.125 * worth + 1)
    assert recall_check(build, misses) == (pytest.approx(lower), "no_decision")


def month(split, sizes, in_accounts=False):
    """Each day has 2 positives and 20 negatives. The campaigns, of `sizes`, are all caught."""
    day, place = np.divmod(np.arange(22 * 30), 22)
    campaign = np.repeat(np.arange(len(sizes)), sizes).astype(int)
    label = np.append(place < 2, campaign >= 0)
    is_flagged = np.append((place < 2) & (day % 10 > 0) | (place == 2), campaign >= 0)
    account = np.arange(len(label))
    if in_accounts:
        account[len(day) :] = -1 - campaign
    day = np.append(day, np.arange(len(campaign)) % 30 if in_accounts else campaign)
    return pa.table(
        {
            "split": [split] * len(day),
            "account_id": [f"{split}{each}" for each in account],
            "event_at": np.datetime64("2026-03-02", "s") + (day + 30 * (split == "test")) * 86_400,
            "label": label,
            "score": np.where(is_flagged, 0.9, 0.1),
        }
    )


@pytest.fixture(scope="module")
def campaigns(build):
    months = {
        "none": ([], []),
        "three days": ([90, 60, 30],) * 2,
        "three accounts": ([90, 60, 30],) * 2,
        "only before the test": ([30] * 12, []),
        "only in the test": ([], [90, 60, 30]),
    }
    tables = [
        table.append_column("model", [[name] * len(table)])
        for name, sizes in months.items()
        for split, each in zip(("validation", "test"), sizes, strict=True)
        for table in [month(split, each, "accounts" in name)]
    ]
    return build({"predictions": pa.concat_tables(tables)}, **SETTINGS | {"min_recall": 0.7})


def test_a_few_campaigns_that_were_caught_assure_nothing(campaigns):
    rows = campaigns.rows("select model, status, reason from classifier__models")
    assert {row["model"]: row["status"] for row in rows} == {
        "none": "holds",
        "three days": "no_decision",
        "three accounts": "no_decision",
        "only before the test": "unconfirmed",
        "only in the test": "unconfirmed",
    }
    for row in rows:
        assert ("campaigns" in row["reason"]) == row["model"].startswith("three")


def test_the_limit_under_campaigns_is_the_rule_s(campaigns):
    rows = month("test", [90, 60, 30]).to_pylist()
    days = np.array(
        [[row["event_at"].toordinal(), row["score"] > 0.5] for row in rows if row["label"]]
    )
    day = days[:, 0] - days[:, 0].min()
    caught, totals, recall = np.bincount(day, days[:, 1]), np.bincount(day), days[:, 1].mean()
    seen = np.sum((caught - recall * totals) ** 2) / len(day) ** 2 / (recall * (1 - recall))
    seen *= 30 / 29 * (stats.t.ppf(0.95, 29) / stats.norm.ppf(0.95)) ** 2
    worth = 1 / (seen + campaign_variance([row | {"stands_for": 1} for row in rows]))
    lower = stats.beta.ppf(0.05, recall * worth, (1 - recall) * worth + 1)
    found = campaigns.rows("from classifier__policies where model = 'three days'")
    assert [row["recall_lower"] for row in found] == pytest.approx([lower] * 2)


def test_policies_chosen_among_campaigns_keep_their_recall():
    """With accounts as the only sample, about one in four breaks it."""
    world = World("campaigns", daily=25, prevalence=0.3, in_campaigns=0.75, capacity=100)
    found = true_outcomes(
        world, [world.study(seed) for seed in range(20)], COSTS["min_recall"], 0.95
    )
    assert len(found) >= 10
    assert sum(row["recall"] for row in found.values()) <= 1


def test_busy_weeks_raise_the_limits_of_the_load_and_busy_days_do_not(build):
    loads = {"days": [10, 30] * 14, "weeks": ([10] * 7 + [30] * 7) * 2}
    day = np.concatenate([np.repeat(np.arange(28), each) for each in loads.values()])
    rows = {
        "model": np.repeat(list(loads), 560),
        "event_at": np.datetime64("2026-03-02", "s") + day * 86_400,
        "label": np.arange(1120) % 2,
        "score": [0.9] * 1120,
    }
    warehouse = build({"predictions": rows}, review_capacity=40, **SETTINGS)
    for name, load in loads.items():
        weeks = np.convolve(np.array(load) - 20, np.ones(7), "valid")
        of_days, of_weeks = np.var(load, ddof=1), weeks @ weeks / 7 * 28 / 22 / 21
        variance = of_days + 150 / 28 * max(of_weeks - 1.2 * of_days, 0)
        upper = 20 * np.exp(stats.t.ppf(0.95, 27) * np.sqrt(variance / 28) / 20)
        [chosen] = warehouse.rows(f"from classifier__policies where model = '{name}'")
        checks = warehouse.rows(f"from classifier__limit_checks where model = '{name}'")
        checked = {row["setting"]: row["ci_upper"] for row in checks}
        assert chosen["reviews_per_day_upper"] == pytest.approx(upper)
        assert checked["review_capacity"] == pytest.approx(upper)
        assert checked["max_wait_days"] == chosen["max_wait_days_upper"]
        assert (chosen["max_wait_days_upper"] <= 1) == (name == "days")


def test_one_campaign_names_no_winner_between_policies(build):
    """`late` misses the first campaign, which is also all that the baseline and production miss."""
    table = month("test", [30, 30, 30])
    is_first = np.arange(len(table)) // 30 == 22
    missing = np.where(is_first, 0.3, table["score"])
    table = table.append_column("event_id", [np.arange(len(table))])
    table = table.append_column("action", [np.where(missing > 0.5, "review", "pass")])
    tables = [
        table.drop_columns("score")
        .append_column("score", [scores])
        .append_column("model", [[name] * len(table)])
        for name, scores in {"early": table["score"].to_numpy(), "late": missing}.items()
    ]
    baseline = {"model": "late", "review": 0.5}
    warehouse = build({"predictions": pa.concat_tables(tables)}, baseline=baseline, **SETTINGS)
    rows = warehouse.rows(
        "from classifier__comparisons where model = 'early' and metric in ('cost', 'recall')"
    )
    assert {(row["baseline"], row["winner"]) for row in rows} == {
        ("late", None),
        ("(baseline)", None),
        ("(production)", None),
        ("(nothing)", "early"),
    }
