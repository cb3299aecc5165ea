"""The search, the queue and the choice against a brute-force simulation."""

import math
import operator
import random
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest
from metrics.metric_oracles import rate_upper
from policy_twin import campaign_variance, judge, run_policy, search, with_traffic
from random_mail import POLICY_TABLES, random_mail, rows_of
from scipy import stats

N_MODELS = 14
MODELS = [f"m{model}" for model in range(N_MODELS)]
SETTINGS = {
    "review_capacity": 5,
    "max_wait_days": 6,
    "assurance": 0.55,
    "block_precision_floor": 0.55,
    "min_recall": 0.6,
    "costs": {"miss": 7, "false_block": 11, "review": 0.5},
}
SHAPES = {
    "carry": {"accounts": True, "weights": False},
    "pass": {"accounts": False, "weights": True},
    "block": {"accounts": True, "weights": False},
}


def assert_same(actual, expected):
    assert len(actual) == len(expected)
    for row, wanted in zip(actual, expected, strict=True):
        assert {name: row[name] for name in wanted} == pytest.approx(wanted, abs=1e-7)


def select(warehouse, table, model, split, order):
    return warehouse.rows(
        f"from classifier__{table} where model = '{model}' and split = '{split}' order by {order}"
    )


@pytest.fixture(scope="module")
def cases(build):
    result = {}
    for seed, (overflow, shape) in enumerate(SHAPES.items()):
        rows, settings = random_mail(seed, N_MODELS, **shape), {**SETTINGS, "overflow": overflow}
        traffic = {
            (model, split): with_traffic(rows_of(rows, model, split))
            for model in MODELS
            for split in ("validation", "test")
        }
        searched = {model: search(traffic[model, "validation"], settings) for model in MODELS}
        warehouse = build({"predictions": rows}, select=POLICY_TABLES, **settings)
        result[overflow] = SimpleNamespace(
            rows=rows,
            settings=settings,
            traffic=traffic,
            searched=searched,
            chosen={
                row["model"]: (row["review_threshold"], row["block_threshold"])
                for row in warehouse.rows("from classifier__policies where is_chosen")
            },
            warehouse=warehouse,
        )
    return result


@pytest.fixture(params=SHAPES)
def case(cases, request):
    return cases[request.param]


def chosen_runs(case):
    for model, thresholds in case.chosen.items():
        for split in ("validation", "test"):
            rule = case.settings["review_capacity"], case.settings["overflow"]
            yield model, split, run_policy(case.traffic[model, split], *thresholds, *rule)


def test_the_cases_reach_overflow(case):
    days = [day for *_, run in chosen_runs(case) for day in run.days]
    assert sum(day["overflowed"] > 0 for day in days) > 5
    assert len(case.chosen) > 5


def test_every_candidate(case):
    for model in MODELS:
        actual = select(
            case.warehouse, "policies", model, "validation", "review_threshold, block_threshold"
        )
        assert_same(actual, case.searched[model])


def test_the_cheapest_feasible_is_chosen_and_alone_measured_on_test(case):
    for model in MODELS:
        tested = select(case.warehouse, "policies", model, "test", "1")
        if model in case.chosen:
            expected = judge(case.traffic[model, "test"], *case.chosen[model], case.settings)
            assert_same(tested, [{**expected, "is_chosen": True, "is_in_sample": False}])
        else:
            assert tested == []


def test_queue(case):
    for model, split, run in chosen_runs(case):
        assert_same(select(case.warehouse, "queue", model, split, "day"), run.days)


def test_segments_share_the_queue(case):
    for model, split, run in chosen_runs(case):
        expected = [
            {
                "segment": segment or "(all)",
                "passed": run.total("pass", segment=segment),
                "reviewed": run.total("review", segment=segment),
                "blocked": run.total("block", segment=segment),
                "missed": run.total("pass", True, segment),
                "false_blocks": run.total("block", False, segment),
            }
            for segment in (None, "a", "b")
        ]
        assert_same(select(case.warehouse, "policy_segments", model, split, "segment"), expected)


def test_segment_rates_are_the_policy_s_and_lie_in_their_intervals(case):
    rows = case.warehouse.rows(
        """select s.*, p.recall as searched_recall, p.block_precision as searched_precision
        from classifier__policy_segments s join classifier__policies p using (model, split)
        where p.is_chosen and s.segment = '(all)'"""
    )
    assert len(rows) == 2 * len(case.chosen)
    for row in rows:
        assert row["recall"] == pytest.approx(row["searched_recall"])
        assert row["block_precision"] == pytest.approx(row["searched_precision"])
        assert row["recall_lower"] <= row["recall"] <= row["recall_upper"]


def test_new_rows_get_the_chosen_action_unless_it_is_broken(case):
    offered = case.warehouse.table("select model from classifier__thresholds where is_offered")
    expected = {}
    for row in case.rows:
        if row["split"] == "new":
            crossed = sum(row["score"] >= at for at in case.chosen.get(row["model"], ()))
            is_offered = row["model"] in offered[0].to_pylist()
            action = ["pass", "review", "block"][crossed] if is_offered else None
            expected[row["model"], row["event_id"]] = action
    decisions = case.warehouse.rows("from classifier__decisions")
    assert {(row["model"], row["event_id"]): row["action"] for row in decisions} == expected
    assert any(expected.values())


def missed_by(key, events, threshold):
    """Each cluster's missed and whole weight, the positives, and the variance over p (1 - p)."""
    clusters = defaultdict(lambda: np.zeros(3))
    for event in events:
        if event["label"]:
            weight = event["stands_for"]
            clusters[key(event)] += weight * (event["score"] < threshold), weight, 1
    missed, totals, counts = np.transpose(list(clusters.values()))
    p = missed.sum() / totals.sum()
    squares = np.sum((missed - p * totals) ** 2) / totals.sum() ** 2
    return missed, totals, counts.sum(), squares / (p * (1 - p)) if 0 < p < 1 else 0


def test_the_limit_of_recall_is_the_rule_s_on_accounts_days_and_campaigns(cases):
    case, level, is_over_days = cases["carry"], SETTINGS["assurance"], []
    for model in MODELS:
        events = case.traffic[model, "validation"]
        for row in select(case.warehouse, "policies", model, "validation", "1"):
            cut = row["review_threshold"]
            missed, totals, count, between = missed_by(lambda e: e["account_id"], events, cut)
            days, *_, of_days = missed_by(lambda e: e["event_at"].date(), events, cut)
            student = stats.t.ppf(level, max(len(days) - 1, 4)) / stats.norm.ppf(level)
            of_days *= len(days) / max(len(days) - 1, 1) * student**2
            worth = 1 / (max(between, 1 / count, of_days) + campaign_variance(events))
            p = missed.sum() / totals.sum()
            uppers = [
                rate_upper(missed, totals, count, level),
                stats.beta.ppf(level, p * worth + 1, (1 - p) * worth) if p < 1 else 1,
            ]
            assert row["recall_lower"] == pytest.approx(1 - max(uppers), abs=1e-7)
            is_over_days.append(uppers[1] > uppers[0])
    assert 0 < np.mean(is_over_days) < 1


def test_a_load_counted_in_weights_is_noted(case):
    noted = case.warehouse.rows("from classifier__notes where topic = 'weighted_load'")
    assert len(noted) == ("weight" in case.rows[0])


def test_test_labels_and_row_order_change_no_choice(build, cases):
    case = cases["pass"]
    rows = [
        {**row, "label": not row["label"]}
        if row["split"] == "test" and row["label"] is not None
        else row
        for row in case.rows
    ]
    random.Random(0).shuffle(rows)
    flipped = build({"predictions": rows}, select=POLICY_TABLES, **case.settings)
    for query in (
        "from classifier__policies where split = 'validation' order by all",
        "select * exclude (action) from classifier__decisions order by all",
        "from main_intermediate.int_classifier__calibrator_choices order by all",
    ):
        assert_same(flipped.rows(query), case.warehouse.rows(query))
    on_test = "select round(sum(missed)) from classifier__policies where split = 'test'"
    assert flipped.value(on_test) != case.warehouse.value(on_test)


def test_supplied_policies_follow_the_comparison(build):
    rows = random_mail(7, 6, accounts=False, weights=True)
    supplied = [{"review": 0.4, "block": 0.8}, {"review": 0.6}, {"block": 1}, {"block": -3.2}, {}]
    pairs = [(-3.2, -3.2), (0.4, 0.8), (0.6, math.inf), (1, 1), (math.inf, math.inf)]
    settings = {**SETTINGS, "overflow": "block", "min_recall": 0, "block_precision_floor": 0.3}
    warehouse = build(
        {"predictions": rows}, select=POLICY_TABLES, policies=supplied, comparison=">", **settings
    )
    n_on_a_threshold = 0
    for model in MODELS[:6]:
        traffic = with_traffic(rows_of(rows, model, "validation"))
        expected = [judge(traffic, *pair, settings, operator.gt) for pair in pairs]
        actual = select(warehouse, "policies", model, "validation", "review_threshold")
        assert_same(actual, expected)
        best = next((row for row in actual if row["is_chosen"]), None)
        for row in warehouse.rows(
            f"from classifier__decisions where model = '{model}' and action is not null"
        ):
            thresholds = best["review_threshold"], best["block_threshold"]
            crossed = sum(row["score"] > at for at in thresholds)
            assert row["action"] == ["pass", "review", "block"][crossed]
            n_on_a_threshold += row["score"] in thresholds
    assert n_on_a_threshold
