"""Figures that others have published for real inputs."""

import pytest


def counts(warehouse):
    rows = warehouse.rows("from classifier__confusion")
    return {
        (row["segment"], row["threshold"]): (row["tp"], row["fp"], row["fn"], row["tn"])
        for row in rows
    }


def test_ecg_confusion_counts(build, real_data):
    published = {
        ("1dAVb", 0.124): (26, 4, 2, 795),
        ("RBBB", 0.07): (34, 4, 0, 789),
        ("LBBB", 0.05): (30, 0, 0, 797),
        ("SB", 0.278): (15, 3, 1, 808),
        ("AF", 0.39): (10, 0, 3, 814),
        ("ST", 0.174): (36, 2, 1, 788),
    }
    found = counts(build(real_data / "ecg"))
    assert {key: found[key] for key in published} == published


def test_nab_confusion_counts(build, real_data):
    found = counts(build(real_data / "nab"))
    assert list(found.values()) == [(240, 153, 33255, 299194)]


def test_asvspoof_equal_error_rate(build, real_data):
    warehouse = build(real_data / "asvspoof")
    rows = warehouse.rows("from classifier__metrics where model = 'mul'")
    found = {row["metric"]: row for row in rows}
    assert found["eer"]["estimate"] == pytest.approx(0.01060503, abs=1e-8)
    assert (found["eer"]["n_clusters"], found["brier"]["estimate"]) == (67, None)


@pytest.fixture(scope="module")
def asah(build, real_data):
    return build(real_data / "asah")


def test_asah_areas_under_the_curve(asah):
    found = {
        row["model"]: row for row in asah.rows("from classifier__metrics where metric = 'roc_auc'")
    }
    published = {"s100b": 0.731368563685637, "ndka": 0.611957994579946, "wfns": 0.823678861788618}
    assert {model: row["estimate"] for model, row in found.items()} == pytest.approx(
        published, abs=1e-12
    )
    delong = found["ndka"]["ci_lower"], found["ndka"]["ci_upper"]
    assert delong == pytest.approx((0.501, 0.723), abs=0.015)


def test_asah_comparisons(asah):
    rows = asah.rows("from classifier__comparisons where metric = 'roc_auc' and baseline = 'ndka'")
    assert {row["model"]: row["winner"] for row in rows} == {"wfns": "wfns", "s100b": None}
