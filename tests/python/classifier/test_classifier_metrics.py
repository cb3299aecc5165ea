"""Curves, confusion, metrics, comparisons and prevalence, through the real build."""

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from sklearn import metrics as sk

import cutline
from benchmarks.macro_sql import render

TABLES = [
    f"classifier__{name}"
    for name in ("curves", "confusion", "metrics", "comparisons", "prevalence")
]


def mail(model, labelled_passes, flagged_score=0.9, segment="inbox"):
    """(80, 90, 20, 9810) at 0.5. Of the passed mail, so many spam and good rows have labels."""
    spam, good = labelled_passes
    labels = [1] * 80 + [0] * 90 + [1] * spam + [0] * good + [None] * (9830 - spam - good)
    return pa.table(
        {
            "model": [model] * 10_000,
            "segment": [segment] * 10_000,
            "event_id": [f"{segment}{index}" for index in range(10_000)],
            "score": [flagged_score] * 170 + [0.1] * 9830,
            "label": labels,
            "action": ["review"] * 170 + ["pass"] * 9830,
        }
    )


@pytest.fixture(scope="module")
def mails(build):
    tables = [
        mail("complete", (20, 9810)),
        mail("flagged_only", (0, 0)),
        mail("flagged_only_too", (0, 0), flagged_score=0.8),
        mail("sampled", (1, 490)),
        mail("half_sampled", (1, 490)),
        mail("half_sampled", (0, 0), segment="lists"),
    ]
    return build({"predictions": pa.concat_tables(tables)}, thresholds=[0.5, 0.95])


def one(warehouse, table, **keys):
    condition = " and ".join(f"{name} = {value!r}" for name, value in keys.items())
    (row,) = warehouse.rows(f"from classifier__{table} where {condition}")
    return row


def confusion(warehouse, model, threshold=0.5, segment="(all)"):
    return one(warehouse, "confusion", model=model, threshold=threshold, segment=segment)


def assert_has(row, **expected):
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_the_mail_example(mails):
    row = confusion(mails, "complete")
    assert_has(row, tp=80, fp=90, fn=20, tn=9810, accuracy=0.989, baseline_accuracy=0.99)
    assert_has(row, precision=80 / 170, recall=0.8, f1=160 / 270)


def test_independent_events_get_about_the_exact_binomial_interval(mails):
    row = confusion(mails, "complete")
    for rate, hits, total in [("recall", 80, 100), ("precision", 80, 170), ("fpr", 90, 9900)]:
        exact = stats.binomtest(hits, total).proportion_ci()
        found = row[f"{rate}_lower"], row[f"{rate}_upper"]
        assert found == pytest.approx(tuple(exact), abs=0.05 * (exact.high - exact.low))


def test_nothing_flagged(mails):
    row = confusion(mails, "complete", 0.95)
    assert_has(row, accuracy=0.99, recall=0, f1=0, precision=None, precision_upper=None, mcc=None)


def test_precision_at_another_prevalence(mails):
    row = one(mails, "prevalence", model="complete", threshold=0.5, prevalence=0.1)
    assert_has(row, precision=0.907216, false_positives_per_10k=9000 * 90 / 9900)
    assert row["precision_lower"] < row["precision"] < row["precision_upper"]
    assert "recall and FPR stay" in row["assumption"]


def test_with_only_flagged_mail_labelled_recall_has_bounds_and_no_value(mails):
    row = confusion(mails, "flagged_only")
    assert_has(row, precision=80 / 170, recall=None, recall_lower=80 / 9910, recall_upper=1)
    assert_has(row, accuracy=None, accuracy_lower=0.008, accuracy_upper=0.991, fn=None, f1=None)
    assert_has(row, fpr_lower=90 / 9920, fpr_upper=1, f1_upper=160 / 250, baseline_accuracy=None)
    assert row["precision_lower"] == confusion(mails, "complete")["precision_lower"]
    curve = one(mails, "curves", model="flagged_only", segment="(all)", threshold=0.9)
    assert_has(curve, precision=80 / 170, recall=None, accuracy=None)
    assert (
        one(mails, "prevalence", model="flagged_only", threshold=0.5, prevalence=0.1)["precision"]
        is None
    )


def test_bounds_on_the_metrics_hold_the_values_that_all_labels_give(mails):
    for truth in mails.rows(
        "from classifier__metrics where model = 'complete' and segment = '(all)'"
    ):
        row = one(mails, "metrics", model="flagged_only", segment="(all)", metric=truth["metric"])
        assert_has(row, estimate=None, interval_kind="bounds", n_unknown=9830)
        assert row["ci_lower"] <= truth["estimate"] <= row["ci_upper"]


def test_missing_labels_decide_no_comparison(mails):
    row = one(
        mails, "comparisons", model="flagged_only", baseline="flagged_only_too", metric="brier"
    )
    assert_has(row, difference=None, winner=None, interval_kind="bounds")
    assert row["ci_lower"] < 0 < row["ci_upper"]


def test_a_labelled_sample_of_passed_mail_stands_for_the_rest(mails):
    row = confusion(mails, "sampled")
    assert_has(row, recall=80 / (80 + 9830 / 491))
    assert row["recall_lower"] < 0.6


def test_a_segment_needs_labels_of_its_own(mails):
    assert confusion(mails, "half_sampled", segment="lists")["recall"] is None
    assert_has(confusion(mails, "half_sampled"), recall=160 / (160 + 2 * 9830 / 491))


@pytest.fixture(scope="module")
def events():
    generator = np.random.default_rng(0)
    labels = generator.random(900) < 0.2
    shared = {
        "event_id": np.arange(900),
        "account_id": generator.integers(30, size=900),
        "split": generator.choice(["validation", "test", "new"], 900),
        "segment": generator.choice(["x", "y"], 900),
        "weight": generator.choice([0, 0.3, 1, 4], 900),
        "label": labels,
    }
    return pa.concat_tables(
        pa.table(
            {
                **shared,
                "model": [model] * 900,
                "score": generator.beta(1 + skill * labels, 3).round(1),
            }
        )
        for model, skill in [("good", 5), ("poor", 0.5)]
    )


@pytest.fixture(scope="module")
def built(build, events):
    return build({"predictions": events}, thresholds=[0.3, 0.5], comparison=">")


def sample(events, row):
    kept = np.ones(len(events), bool)
    for key in ("model", "split", "segment"):
        kept &= (np.array(events[key]) == row[key]) | (row[key] == "(all)")
    return (np.array(events[column])[kept] for column in ("label", "score", "weight"))


@pytest.mark.parametrize(
    ("table", "flags"), [("curves", np.greater_equal), ("confusion", np.greater)]
)
def test_counts_agree_with_scikit_learn(built, events, table, flags):
    rows = built.rows(f"from classifier__{table}")
    assert len({(row["model"], row["split"], row["segment"]) for row in rows}) == 2 * 2 * 3
    for row in rows:
        labels, scores, weights = sample(events, row)
        counts = sk.confusion_matrix(labels, flags(scores, row["threshold"]), sample_weight=weights)
        assert [row[cell] for cell in ("tn", "fp", "fn", "tp")] == pytest.approx(counts.ravel())


@pytest.mark.parametrize(
    ("metric", "oracle"),
    [
        ("roc_auc", sk.roc_auc_score),
        ("average_precision", sk.average_precision_score),
        ("brier", sk.brier_score_loss),
    ],
)
def test_metrics_agree_with_scikit_learn(built, events, metric, oracle):
    rows = built.rows(f"from classifier__metrics where metric = '{metric}'")
    assert len(rows) == 2 * 2 * 3
    for row in rows:
        labels, scores, weights = sample(events, row)
        expected = oracle(labels, scores, sample_weight=weights)
        assert row["estimate"] == pytest.approx(expected, abs=1e-9)
        assert row["n_events"] == np.count_nonzero(weights)


@pytest.mark.parametrize("metric", ["roc_auc", "eer"])
def test_the_winner_is_the_better_model_whichever_way_a_metric_points(built, metric):
    rows = built.rows(f"from classifier__comparisons where metric = '{metric}'")
    assert [row["winner"] for row in rows] == ["good"] * 4


COUNTS = "main_intermediate.int_classifier__threshold_counts"


def test_each_invariant_fails_when_broken(built):
    repeats = [COUNTS] + [
        f"classifier__{name}" for name in ("confusion", "metrics", "comparisons", "prevalence")
    ]
    breaks = {
        "curve_recall_never_falls": f"update {COUNTS} set tp = 0, fn = 1 where threshold = 0.1",
        "curve_rates_are_fractions": f"update {COUNTS} set fp = -1 where threshold = 0.2",
        "counts_sum_to_the_total": f"update {COUNTS} set tn = tn + 1 where threshold = 0.3",
        "confusion_recall_never_falls": "update classifier__confusion set recall = threshold",
        "confusion_rates_are_fractions": "update classifier__confusion set f1_upper = 1.1",
        "confusion_intervals_hold_their_rates": "update classifier__confusion set fpr_lower = 1",
        "metrics_are_fractions": "update classifier__metrics set estimate = 'nan'",
        "metrics_use_every_labelled_row": "update classifier__metrics set n_events = n_events - 1",
        "prevalence_rates_are_fractions": "update classifier__prevalence set precision = 2",
        "comparison_winner_has_an_interval_clear_of_zero": "update classifier__comparisons set ci_lower = 0, ci_upper = 0",  # noqa: E501
    }
    statements = [
        *breaks.values(),
        *(f"insert into {table} from {table} limit 1" for table in repeats),
    ]
    grains = {f"{name.removeprefix('classifier__')}_grain" for name in TABLES}
    assert built.failing_tests(";".join(statements), select=[*TABLES, COUNTS.split(".")[1]]) >= {
        *breaks,
        *grains,
    }


def test_stored_draws_give_the_differences_that_resampling_the_pair_gives(built):
    aligned = "select bool_and(is_aligned) from main_intermediate.int_classifier__splits_aligned"
    assert built.value(aligned)
    resampled = render(
        "{{ cutline.metric_differences('main_intermediate.int_classifier__compared_events',"
        " ['split'], event_keys=['event_id', 'segment']) }}"
    )
    select = "select difference, ci_lower, ci_upper from ({}) order by split, model, metric"
    with cutline.connect(built.path, read_only=True) as connection:
        ranking = "from classifier__comparisons where metric not in ('cost', 'recall')"
        found = connection.sql(select.format(ranking)).fetchall()
        expected = connection.sql(select.format(resampled)).fetchall()
    assert len(found) == 2 * 2 * 7
    np.testing.assert_allclose(found, expected, atol=1e-9)
