"""What the verdict says of inputs whose truth is known, and that its advice works."""

import contextlib
import re

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from scipy.special import expit, logit

from cutline.errors import InputError

MONDAY = np.datetime64("2026-03-02", "s")
DAY = 86_400


def traffic(seed, n=6000, days=40, prevalence=0.05, separation=3.0):
    rng = np.random.default_rng(seed)
    label = rng.random(n) < prevalence
    return {
        "event_id": np.arange(n),
        "event_at": MONDAY + np.sort(rng.integers(days * DAY, size=n)),
        "score": expit(rng.normal(separation * label) * 2 - 4),
        "label": label,
    }


def halves(rows):
    return np.where(rows["event_id"] < len(rows["score"]) // 2, "validation", "test")


def one(warehouse, table, condition="true"):
    [row] = warehouse.rows(f"from classifier__{table} where {condition}")
    return row


@pytest.fixture(scope="module")
def cases(build):
    rows = traffic(0)
    split, score, label = halves(rows), rows["score"], rows["label"]
    fresh = np.where(rows["event_id"] >= 5850, "new", split)
    dealt = np.array(["validation", "test", "train"])
    changes = {
        "sound": {},
        "collapsed": {"score": np.where(split == "test", score / 1000, score)},
        "self_labelled": {"label": score > 0.6},
        "by_account": {"split": np.where(rows["event_id"] % 2, "validation", "test")},
        "with_train": {"split": dealt[rows["event_id"] % 5 % 3]},
        "flooded": {"split": fresh, "score": np.where(fresh == "new", 0.5, score)},
        "undersampled": {"score": expit(logit(score) + 5), "label": label},
    }
    tables = [
        pa.table({"model": [name] * len(score), "split": split, **rows, **change})
        for name, change in changes.items()
    ]
    return rows, build({"predictions": pa.concat_tables(tables)}, review_capacity=25, report=True)


@pytest.mark.parametrize(
    ("model", "status", "reason"),
    [
        ("collapsed", "broken", "Recall fell"),
        ("self_labelled", "unconfirmed", "thresholded score"),
        ("flooded", "broken", "new rows would send"),
        ("by_account", "unconfirmed", "training rows may be missing"),
    ],
)
def test_a_bad_policy_is_no_pass(cases, model, status, reason):
    row = one(cases[1], "models", f"model = '{model}'")
    assert row["status"] == status
    assert reason in row["reason"]


def test_a_split_that_shares_its_days_is_scaled_to_their_traffic(cases):
    rows, warehouse = cases
    row = one(warehouse, "policies", "model = 'by_account' and split = 'test'")
    queued = (rows["score"] >= row["review_threshold"]) & (rows["score"] < row["block_threshold"])
    assert row["reviews_per_day"] == pytest.approx(queued.sum() / 40, rel=0.15)


def test_the_load_is_doubted_only_where_traffic_may_be_missing(cases, build):
    rows, warehouse = cases
    doubted = "topic = 'partial_traffic'"
    assert one(warehouse, "notes", doubted)["subject"] == "by_account"
    rows = rows | {"split": np.where(rows["event_id"] % 2, "validation", "test")}
    weighted = build({"predictions": rows | {"weight": [2] * 6000}}, review_capacity=50)
    assert one(weighted, "verdict")["review_threshold"]
    assert weighted.rows(f"from classifier__notes where {doubted}") == []


def test_a_recall_under_its_limit_is_called_so(build):
    label = [1] * 50 + [0] * 50
    rows = {
        "split": ["validation"] * 100 + ["test"] * 100,
        "score": [0.1] * 50 + [0.9] * 50 + [0.1] * 39 + [0.9] * 61,
        "label": label * 2,
    }
    warehouse = build(
        {"predictions": rows}, policies={"review": 0.5}, min_recall=0.8, score_direction="lower"
    )
    assert one(warehouse, "notes", "message like '%is 78_, under the 80_ that%'")
    assert "outside" not in one(warehouse, "notes", "topic = 'not_probabilities'")["message"]


def test_advice_names_a_missing_time_first_and_wrong_blocks_last(build):
    rows = {name: traffic(1, n=3000, separation=2)[name] for name in ("score", "label")}
    verdict = one(build({"predictions": rows}, review_capacity=20, min_recall=0.8), "verdict")
    floor, wrong = re.search(
        r"no event_at.*raise review_capacity.*floor to ([\d.]+), but then up to ([\d.]+)%",
        verdict["reason"],
    ).groups()
    assert float(floor) + float(wrong) / 100 == pytest.approx(1)


def test_platt_undoes_undersampling(cases):
    brier = (
        "select brier from classifier__calibrators where (split, calibrator) = ('test', 'platt')"
    )
    plain, shifted = (
        cases[1].value(f"{brier} and model = '{m}'") for m in ("sound", "undersampled")
    )
    assert shifted == pytest.approx(plain, rel=1e-3)


def test_the_saving_and_its_interval_are_a_paired_t_test(cases):
    rows, warehouse = cases
    policy = one(warehouse, "policies", "model = 'sound' and split = 'test'")
    score, label = rows["score"][3000:], rows["label"][3000:]
    blocked, flagged = score >= policy["block_threshold"], score >= policy["review_threshold"]
    extra = np.where(blocked, 10 * ~label, np.where(flagged, 1, 10 * label)) - 10 * label
    row = one(
        warehouse,
        "comparisons",
        "(model, baseline, split, metric) = ('sound', '(nothing)', 'test', 'cost')",
    )
    scale = row["difference"] / extra.sum()
    assert scale == pytest.approx(1 / 20, rel=0.06)
    margin = 1.961 * extra.std(ddof=1) * len(extra) ** 0.5
    day = np.unique(rows["event_at"][3000:].astype("datetime64[D]"), return_inverse=True)[1]
    residuals = np.bincount(day, extra - extra.mean())
    t = stats.t.ppf(0.975, day.max())
    of_days = t * residuals.std(ddof=1) * len(residuals) ** 0.5
    lean = (t**2 - 1) / 3 * np.sum(residuals**3) / np.sum(residuals**2)
    found = row["difference"] - row["ci_lower"], row["ci_upper"] - row["difference"]
    expected = scale * np.maximum(margin, [of_days - lean, of_days + lean])
    assert found == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    "limits",
    [
        {"min_recall": 0.9, "review_capacity": 3, "block_precision_floor": 0.99},
        {"min_recall": 0.85, "review_capacity": 8, "max_wait_days": 0},
        {"min_recall": 0.9, "review_capacity": 14, "weekday_capacity": {"sat": 0, "sun": 0}},
    ],
)
def test_each_piece_of_advice_gives_a_policy(build, limits):
    rows = traffic(1, n=3000, days=20)
    verdict = one(build({"predictions": rows}, **limits), "verdict")
    assert (verdict["status"], verdict["review_threshold"]) == ("no_decision", None)
    advice = re.findall(r"(?:raise|lower) (\w+) to ([\d.]+\d|\d)(, and remove)?", verdict["reason"])
    assert len(advice) >= 2
    for setting, value, removes in advice:
        eased = limits | {setting: value} | ({"weekday_capacity": {}} if removes else {})
        assert one(build({"predictions": rows}, **eased), "verdict")["review_threshold"], setting


def test_the_data_that_is_asked_for_gives_a_policy(build):
    rows = {"score": [0.9] * 10 + [0.1] * 50 + [0.95], "label": [1] * 10 + [0] * 51}
    note = one(build({"predictions": rows}, min_recall=0.9), "notes", "message like '%times%'")
    assert (note["estimate"], note["n_affected"]) == (3, 30)
    tripled = {name: values * 3 for name, values in rows.items()}
    assert (
        one(build({"predictions": tripled}, min_recall=0.9), "verdict")["review_threshold"] == 0.9
    )


@pytest.mark.parametrize("pending", [None, False])
def test_late_labels_do_not_bias_recall(build, pending):
    rows = traffic(2, n=20_000, days=60, separation=2)
    is_flagged, label = rows["score"] >= 0.3, rows["label"]
    delay = np.where(is_flagged, 1, np.where(label, 20, 25)) * DAY
    is_pending = rows["event_at"] + delay > MONDAY + 60 * DAY
    rows |= {
        "action": np.where(is_flagged, "review", "pass"),
        "labelled_at": pa.array(rows["event_at"] + delay, mask=is_pending),
        "label": pa.array(label & ~is_pending, mask=is_pending & (pending is None)),
    }
    verdict = one(build({"predictions": rows}, policies={"review": 0.3}), "verdict")
    assert verdict["recall_lower"] < is_flagged[label].mean() < verdict["recall_upper"]
    assert verdict["reviews_per_day"] == pytest.approx(is_flagged.sum() / 60)


@pytest.mark.parametrize("overflow", ["carry", "pass", "block"])
@pytest.mark.parametrize("per_amount", [0, 1])
def test_the_published_rule_gives_the_measured_actions(build, overflow, per_amount):
    rows, rng = traffic(3), np.random.default_rng(3)
    segment = rng.choice(["low", "high"], 6000)
    rows |= {"segment": segment, "amount": rng.lognormal(3, 1, 6000)}
    rows["score"] = -expit(logit(rows["score"]) + 2 * (segment == "high"))
    both = [pa.table({**rows, "split": [split] * 6000}) for split in ("validation", "new")]
    both[1] = both[1].set_column(0, "event_id", pa.array(rows["event_id"] + 6000))
    warehouse = build(
        {"predictions": pa.concat_tables(both)},
        costs={"miss_per_amount": per_amount},
        thresholds_by="segment",
        score_direction="lower",
        review_capacity=24,
        overflow=overflow,
        baseline={"review": -0.5, "block": -0.99},
    )
    low, high = (one(warehouse, "thresholds", f"segment = '{s}'") for s in ("low", "high"))
    assert (low["comparison"], high["block_threshold"] < low["block_threshold"]) == ("<=", True)
    actions = warehouse.table("select action from classifier__decisions order by event_id::int")
    block = np.where(segment == "low", low["block_threshold"], high["block_threshold"])
    assert ((actions[0].to_numpy() == "block") == (rows["score"] <= block)).all()
    rival = "(baseline, split, metric) = ('(baseline)', 'validation', 'recall')"
    recall = (rows["score"] <= -0.5)[rows["label"]].mean()
    assert one(warehouse, "comparisons", rival)["baseline_estimate"] == pytest.approx(recall)


def test_the_backtest_chooses_on_earlier_days_alone(build):
    rows = traffic(4, n=2000)
    folds = build({"predictions": rows}).rows("from classifier__backtest order by fold")
    assert [fold["fold"] for fold in folds] == [2, 3, 4, 5]
    dates = rows["event_at"].astype("datetime64[D]")
    earlier = dates < np.datetime64(folds[0]["first_day"])
    alone = one(build({"predictions": {k: v[earlier] for k, v in rows.items()}}), "verdict")
    assert folds[0]["review_threshold"] == alone["review_threshold"]
    for fold in folds:
        inside = (dates >= np.datetime64(fold["first_day"])) & (
            dates <= np.datetime64(fold["last_day"])
        )
        caught = rows["score"][inside & rows["label"]] >= fold["review_threshold"]
        assert fold["recall"] == pytest.approx(caught.mean())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"score_direction": "lower"}, 'Remove "score_direction: lower"'),
        ({"costs": {"miss_per_amount": 1}}, "amount is missing in 300 rows"),
        ({"thresholds_by": "segment"}, "no segment column"),
        ({"baseline": {"model": "other", "review": 0.5}}, "baseline needs as its model"),
    ],
)
def test_settings_that_do_not_fit_the_input_are_refused(build, settings, message):
    with pytest.raises(InputError, match=message):
        build({"predictions": traffic(5, n=300)}, **settings)


def test_too_many_confusion_rows_are_refused(build):
    rows = {"score": [0.5] * 5000, "label": [1] * 5000}
    rows |= {"segment": np.arange(5000) % 1000, "model": np.arange(5000) // 1000}
    with pytest.raises(InputError, match="the limit is 4000000"):
        build({"predictions": rows}, thresholds=list(range(1000)))


@pytest.mark.parametrize("seed", range(24))
def test_every_shape_of_input_builds_a_report_or_is_refused(build, seed):
    rng = np.random.default_rng(seed)
    n = int(rng.choice([1, 3, 60, 400]))
    rows = traffic(seed, n, int(rng.choice([1, 3, 30])), rng.choice([0, 0.3, 0.3, 0.3, 1]))
    rows["score"] = rows["score"].round(rng.choice([0, 1, 9])) * rng.choice([1, 1000])
    optional = {
        "split": rng.choice(rng.choice(["train", "validation", "test", "new"], 3), n),
        "account_id": rng.integers(rng.choice([1, 3, 50]), size=n),
        "model": rng.choice(["a", "b"], n),
        "segment": pa.array(rng.choice(["x", "y"], n), mask=rng.random(n) < 0.2),
        "action": rng.choice(["pass", "review", "block"], n),
        "weight": rng.choice([0, 0.3, 7], n),
        "amount": rng.choice([0, 5, 900], n),
        "labelled_at": pa.array(rows["event_at"] + DAY, mask=rng.random(n) < 0.5),
    }
    rows |= {name: column for name, column in optional.items() if rng.random() < 0.6}
    rows["label"] = pa.array(rows["label"], mask=rng.random(n) < rng.choice([0, 0, 0.3]))
    if rng.random() < 0.4:
        del rows["event_at"]
    options = [
        {"review_capacity": 5, "overflow": str(rng.choice(["carry", "pass", "block"]))},
        {"min_recall": 0.5, "block_precision_floor": 0.3},
        {"costs": {"miss_per_amount": int("amount" in rows)}},
        {"thresholds_by": "segment"}
        if "segment" in rows and seed % 2
        else {"policies": [{"review": 0.3, "block": 0.9}, {"block": 0.5}]},
    ]
    settings = {k: v for option in options if rng.random() < 0.5 for k, v in option.items()}
    with contextlib.suppress(InputError):
        warehouse = build({"predictions": rows}, report=True, unlabelled="ignore", **settings)
        assert one(warehouse, "verdict")["reason"]
