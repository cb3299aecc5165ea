"""Inputs whose answers can be worked out by hand."""

import re
from datetime import datetime, timedelta

import pytest
from random_mail import POLICY_TABLES

from cutline.errors import InputError
from cutline.settings import validated

START = datetime(2026, 5, 4, 9)


def mail(model, *groups, **columns):
    """Each group is (count, score, label, action), and optionally its day."""
    return [
        {"model": model, "split": "validation", "segment": "a", "score": score, "label": label}
        | {"action": action, "event_at": START + timedelta(*day), **columns}
        for count, score, label, action, *day in groups
        for _ in range(count)
    ]


FLAGGED = [(80, 0.7, True, "review"), (90, 0.7, False, "review")]
SAMPLED = [(1, 0.1, True, "pass"), (490, 0.1, False, "pass"), (9339, 0.1, None, "pass")]
EASY = [(40, 0.95, True, "block"), (10, 0.7, True, "review"), (50, 0.1, False, "pass")]


@pytest.fixture(scope="module")
def warehouse(build):
    rows = [
        *mail(
            "flooded", *[(500, 0.7, y, "review", day) for day in range(3) for y in (True, False)]
        ),
        *mail("burst", (600, 0.7, True, "review", 0), (1, 0.1, False, "pass", 3)),
        *mail("flagged_only", *FLAGGED, (9830, 0.1, None, "pass")),
        *mail("sampled", *FLAGGED, *SAMPLED),
        *mail("unlabelled_reviews", (10, 0.7, True, "review"), (290, 0.7, None, "review")),
        *mail("unknown_blocks", *EASY[1:], (40, 0.95, None, "block")),
        *mail("unknown_segment", *EASY),
        *mail("unknown_segment", *EASY[:2], (50, 0.1, None, "pass"), segment="b"),
        *mail("no_positives", (5, 0.1, False, "pass")),
        *mail("test_alone", *EASY, split="test"),
        *mail("train_and_test", *EASY, split="train"),
        *mail("train_and_test", (40, 0.95, False, "block"), EASY[1], split="test"),
    ]
    return build({"predictions": rows}, policies={"review": 0.5, "block": 0.9}, review_capacity=200)


def policy(warehouse, model, split="validation"):
    [row] = warehouse.rows(f"from classifier__policies where (model, split) = {model, split}")
    return row


def notes(warehouse, model):
    rows = warehouse.rows(f"from classifier__notes where starts_with(message, 'Model {model}:')")
    return {
        topic: " ".join(row["message"] for row in rows if row["topic"] == topic)
        for topic in {row["topic"] for row in rows}
    }


def test_a_thousand_reviews_a_day_overflow_a_capacity_of_200(warehouse):
    row = policy(warehouse, "flooded")
    assert (row["reviews_per_day"], row["overflow_per_day"]) == (1000, 800)
    assert (row["is_feasible"], row["is_chosen"], row["max_wait_days"]) == (False, False, 12)
    assert row["reason"] == "review_capacity, max_wait_days"
    assert "raise review_capacity to 10" in notes(warehouse, "flooded")["no_policy"]
    assert (
        warehouse.value("select status from classifier__models where model = 'flooded'") == "broken"
    )
    queue = warehouse.rows("from classifier__queue where model = 'flooded' order by day")
    assert [day["backlog"] for day in queue] == [800, 1600, 2400]


def test_a_day_with_no_row_is_no_free_capacity(warehouse):
    row = policy(warehouse, "burst")
    assert (row["reviews_per_day"], row["max_wait_days"]) == (300, 2)
    assert "2 of 4 days" in notes(warehouse, "burst")["empty_days"]


def test_labels_on_flagged_mail_alone_leave_recall_unknown(warehouse):
    row = policy(warehouse, "flagged_only")
    assert (row["recall"], row["missed"], row["cost"]) == (None, None, None)
    assert (row["recall_worst_case"], row["recall_best_case"]) == pytest.approx((80 / 9910, 1))
    assert (row["reason"], row["is_chosen"]) == ("recall_unknown", False)
    assert {"no_policy", "no_calibrator", "unlabelled_unknown"} <= set(
        notes(warehouse, "flagged_only")
    )
    bins = "from classifier__calibration where model = 'flagged_only' order by bin"
    assert [row["observed_rate"] for row in warehouse.rows(bins)] == [None, 80 / 170]


def test_a_labelled_sample_stands_for_all_passed_mail(warehouse):
    row = policy(warehouse, "sampled")
    assert row["recall"] == pytest.approx(80 / (80 + 9830 / 491))
    assert round(row["recall"], 2) == 0.80
    assert row["cost"] == pytest.approx(10 * 9830 / 491 + 170)
    assert warehouse.rows(
        """select n_events, n_labelled, prevalence, treatment from classifier__label_coverage
        where model = 'sampled' and action = 'pass'"""
    ) == [{"n_events": 9830, "n_labelled": 491, "prevalence": 1 / 491, "treatment": "reweighted"}]
    counted = warehouse.rows("from classifier__reconciliation where model = 'sampled'")
    assert {row["reason"]: row["n_rows"] for row in counted} == {
        "used": 661,
        "unlabelled_reweighted": 9339,
    }


def test_unlabelled_rows_still_arrive_for_review(warehouse):
    assert policy(warehouse, "unlabelled_reviews")["reviews_per_day"] == 300


def test_blocks_that_were_never_labelled_pass_no_floor(warehouse):
    row = policy(warehouse, "unknown_blocks")
    assert (row["blocked"], row["block_precision"], row["missed"]) == (40, None, 0)
    assert row["reason"] == "block_precision_floor, recall_unknown"


def test_a_segment_whose_passed_mail_has_no_labels_gets_bounds(warehouse):
    rows = warehouse.rows(
        "from classifier__policy_segments where model = 'unknown_segment' order by segment"
    )
    assert [row["recall"] for row in rows] == [1, 1, None]
    assert (rows[2]["recall_lower"], rows[2]["recall_upper"]) == (0.5, 1)
    assert rows[2]["block_precision_lower"] == pytest.approx(0.025 ** (1 / 40))
    assert "unlabelled_segments" in notes(warehouse, "unknown_segment")


def test_no_positives_no_policy(warehouse):
    assert "no labelled positive" in notes(warehouse, "no_positives")["no_policy"]


def test_test_alone_measures_supplied_policies_and_chooses_none(warehouse):
    row = policy(warehouse, "test_alone", "test")
    assert (row["is_feasible"], row["is_chosen"]) == (True, False)
    assert row["block_precision_lower"] == pytest.approx(0.05 ** (1 / 40))
    assert warehouse.rows("from classifier__queue where model = 'test_alone'")


def test_a_supplied_policy_is_not_chosen_in_sample(warehouse):
    train, test = (policy(warehouse, "train_and_test", split) for split in ("train", "test"))
    assert (train["is_chosen"], train["is_in_sample"]) == (True, False)
    assert (test["is_chosen"], test["reason"]) == (True, "block_precision_floor")
    assert {"limit_broken", "shared_days"} <= set(notes(warehouse, "train_and_test"))


BLANKS = {"score": [0.9, 0.6, 0.6, 0.6, 0.2, 0.2], "label": [1, 0, None, None, 1, None]}


def test_ignored_labels_keep_cost_on_the_scale_of_all_traffic(build):
    warehouse = build(
        {"predictions": BLANKS},
        select=POLICY_TABLES,
        unlabelled="ignore",
        policies={"review": 0.5},
        review_capacity=50,
    )
    row = policy(warehouse, "(all)", "(all)")
    assert (row["recall"], row["missed"], row["reviews_per_day"], row["cost"]) == (0.5, 2, 4, 24)
    assert warehouse.rows("select day, arrived from classifier__queue") == [
        {"day": "(all)", "arrived": 4}
    ]
    topics = {row["topic"] for row in warehouse.rows("from classifier__notes")}
    others = {"one_day", "no_calibrator", "blocks_nothing"}
    assert topics == {"not_clearly_better", "unlabelled_ignored", *others}


def test_models_with_nothing_to_choose_on_say_so(build):
    rows = [
        {"model": split, "split": split, "event_id": str(i), "score": i, "label": i > 1}
        for split in ("test", "new")
        for i in range(4)
    ]
    warehouse = build({"predictions": rows})
    assert warehouse.rows("from classifier__policies") == []
    assert warehouse.value("select count(*) from classifier__decisions where action is null") == 4
    messages = warehouse.table("select message from classifier__notes where topic = 'no_policy'")
    for cause in ("all evaluated rows are in the test split", "each is in the new split"):
        assert sum(cause in message for message in messages[0].to_pylist()) == 1


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (BLANKS, "label is blank in 3 rows, with no weight or action.*unlabelled: ignore"),
        (
            {"score": [0.1, 0.2], "label": [1, None], "split": ["test", "new"]},
            "event_id is missing in 1 row in split new",
        ),
    ],
)
def test_inputs_that_cannot_be_evaluated_stop_the_build(build, columns, message):
    with pytest.raises(InputError, match=message):
        build({"predictions": columns})


@pytest.mark.parametrize(
    "settings",
    [
        {"policies": [{"review": 0.9, "block": 0.5}]},
        {"policies": []},
        {"review_capacity": 0},
        {"overflow": "pass"},
        {"max_wait_days": -1},
        {"min_recall": 80},
        {"block_precision_floor": 1.5},
        {"costs": {"miss": -1}},
    ],
)
def test_contradictory_settings_are_named(settings):
    with pytest.raises(InputError, match=re.escape(f"Setting {next(iter(settings))}")):
        validated(settings)
