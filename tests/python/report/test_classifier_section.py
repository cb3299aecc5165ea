"""What the classifier's section says, against the tables that it reads."""

import re

import numpy as np
import pytest
from report_pages import Page


def test_the_finding_is_the_verdict(demo, pages):
    [verdict] = demo.rows("from classifier__verdict")
    said = pages["demo"].said("Classifier")
    achieved = re.search(r"On the test split, recall is.*? and block", said).group()
    rates = [float(number) / 100 for number in re.findall(r"([\d.]+)%", achieved)]
    expected = [verdict["recall"], 0.95, verdict["recall_lower"], verdict["recall_upper"]]
    assert rates == pytest.approx(expected, abs=5e-4)
    assert f"“{verdict['model']}”" in said
    assert verdict["reason"] in said
    assert "Nothing is blocked" not in said
    for action in ("review", "block"):
        assert f"{action} threshold {verdict[f'{action}_threshold']!r}" in said
        assert f"score >= {verdict[f'{action}_threshold']!r}" in pages["demo"].text()


def test_limits_and_costs_are_in_words(pages):
    text = pages["demo"].text()
    assert all(words in text for words in ("at least 70%", "doing nothing", "only the defaults"))


def test_a_broken_policy_is_not_offered(demo, tmp_path):
    broken = "update classifier__verdict set status = 'broken', comparison = null"
    findings = " ".join(Page.after(broken, demo, tmp_path).findings)
    assert "Do not deploy this policy. [Broken]" in findings
    assert "exact review threshold" not in findings


def test_a_cut_list_of_segments_keeps_and_names_the_worst(build):
    rng = np.random.default_rng(0)
    segment = np.append(rng.integers(27, size=8000).astype(str), ["tiny"] * 25)
    label = np.append(rng.random(8000) < 0.1, [True] * 25)
    score = rng.normal(4 * (label & (segment != "tiny")) - 3 * (segment == "tiny"))
    rows = {"segment": segment, "score": score, "label": label}
    warehouse = build({"predictions": rows}, report=True)
    page = warehouse.path.with_name("report.html").read_text("utf-8")
    assert "Recall is lowest in tiny, at 0%" in page
    assert "few positives" in page
    assert any("Segment tiny has a recall of 0%," in line for line in warehouse.findings)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"block_precision_floor": 0.999}, "no threshold assures the required block precision"),
        ({"block_precision_floor": 0.5, "costs": {"false_block": 1e6}}, "at these costs"),
        ({"policies": {"review": 0.5}}, "no candidate policy blocks"),
    ],
)
def test_blocking_nothing_has_a_reason(build, settings, reason):
    # One in twenty of the high scores is a negative.
    rows = {"score": [0.9] * 400 + [0.1] * 2000, "label": [True] * 380 + [False] * 2020}
    warehouse = build({"predictions": rows}, report=True, **settings)
    said = Page.beside(warehouse).said("Classifier")
    assert "and block nothing." in said
    assert f"Nothing is blocked, because {reason}" in said
    assert "Block precision" not in Page.beside(warehouse).text(
        "If positives were rarer, or commoner"
    )


def test_counts_have_their_denominator_and_period(demo, pages):
    positives = demo.value(
        """select sum(positives) from classifier__actions
        where model = 'candidate' and split = 'test' and segment = '(all)'"""
    )
    assert f"of {positives:.0f} positives in 14 days" in pages["demo"].text()


def test_distances_keep_their_sign_in_every_panel(build):
    rng = np.random.default_rng(0)
    label = rng.random(3000) < 0.1
    rows = {"score": 500 + 50 * rng.normal(-4 * label), "label": label}
    warehouse = build({"predictions": rows}, report=True, score_direction="lower", thresholds=[400])
    page, [verdict] = Page.beside(warehouse), warehouse.rows("from classifier__verdict")
    tradeoffs = page.text("What more reviews, or another limit, would buy")
    assert f"≈{verdict['review_threshold']:.4g} ≈{verdict['block_threshold']:.4g}" in tradeoffs
    for fold in warehouse.rows("from classifier__backtest"):
        assert f"Fold {fold['fold']} ≈{-fold['review_threshold']:.4g}" in page.text("The backtest")
    for title in ("Counts against the threshold", "At your thresholds"):
        assert " 400 " in page.text(title)
        assert not re.search(r" -\d", page.text(title))
    missed = warehouse.value(
        "select missed from classifier__policy_segments where split = 'backtest'"
    )
    assert f"{missed:.0f} missed" in page.text("What the policy does")


@pytest.mark.parametrize(
    ("settings", "headings"),
    [
        ({"thresholds_by": "segment"}, "Review at probability Block at probability"),
        ({"costs": {"miss_per_amount": 1}}, "Review at expected loss Block at probability"),
    ],
)
def test_a_threshold_that_is_no_score_says_so(build, settings, headings):
    rng = np.random.default_rng(0)
    label = rng.random(3000) < 0.1
    rows = {"score": rng.normal(3 * label), "label": label, "amount": rng.uniform(1, 50, 3000)}
    rows["segment"] = rng.choice(["a", "b"], 3000)
    page = Page.beside(build({"predictions": rows}, report=True, **settings))
    assert headings in page.text("The backtest")
    assert headings in page.text("What more reviews, or another limit, would buy")
