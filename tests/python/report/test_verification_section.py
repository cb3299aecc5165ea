"""What the verification section says, against the tables that it reads."""

import re

import numpy as np
import pytest
from report_pages import Page


def test_the_finding_is_the_chosen_policy_on_test(demo, pages):
    rows = demo.rows(
        """
        select accept_rate, ci_lower, ci_upper from verification__metrics
        where split = 'test' and word = '(all)'
            and trial_kind in ('positive', 'non_speech', 'other_word')
        order by trial_kind <> 'positive', trial_kind
        """
    )
    [achieved] = [line for line in pages["demo"].findings if "test accounts, recall is" in line]
    found = re.findall(r"([\d.]+)%", achieved.replace("95% interval", ""))
    expected = [100 * value for row in rows for value in row.values()]
    assert list(map(float, found)) == pytest.approx(expected, abs=0.05)
    [verdict] = demo.rows("from verification__verdict")
    assert repr(verdict["threshold"]) in pages["demo"].said("Verification")
    assert verdict["reason"] in pages["demo"].said("Verification")


def test_the_status_is_the_verdicts(demo, tmp_path):
    page = Page.after("update verification__verdict set status = 'broken'", demo, tmp_path)
    assert "Do not deploy this policy. [Broken]" in page.said("Verification")
    assert "to deploy," not in page.said("Verification").lower()
    assert "Accept when the score is" not in page.text()


def test_too_few_accounts_give_the_reason(pages):
    assert "No threshold can be recommended" in pages["bare"].said("Verification")
    assert "2 accounts" in pages["bare"].said("Verification")


def test_the_worst_untaught_word_comes_first(demo, tmp_path):
    change = """update verification__untaught_words set accept_rate = 0.4
        where untaught_word = 'peekaboo' and taken_for = 'hello'"""
    panel = Page.after(change, demo, tmp_path).text("Words that were never taught")
    assert "Accepted peekaboo hello 40" in panel


@pytest.mark.parametrize(("topic", "times"), [("holds_with_words", 0), ("no_test", 1)])
def test_the_rate_of_untaught_words_is_added_unless_the_reason_has_it(demo, tmp_path, topic, times):
    change = f"update verification__verdict set topic = '{topic}', reason = 'Reworded.'"
    assert Page.after(change, demo, tmp_path).said("Verification").count("never taught") == times


def test_the_worst_account_is_named(demo, pages):
    [account] = demo.rows("from verification__accounts where is_over_cap order by far desc limit 1")
    first_row = f"Other words {account['account_alias']} {account['split']}"
    assert first_row in pages["demo"].text("Accounts that fail")


@pytest.fixture(scope="module")
def many_words(build):
    """Distances for 45 words, each at a level of its own. The last word is never accepted."""
    random, words = np.random.default_rng(0), [f"w{n:02d}" for n in range(45)]
    rows = [
        {
            "account_id": f"a{account}",
            "word": word,
            "label": is_true,
            "score": level + random.normal(5 - 5 * is_true * (word != "w44") + is_true),
        }
        for account in range(6)
        for level, word in enumerate(words)
        for is_true in [True] * 2 + [False] * 30
    ]
    pin = {"scale": "raw", "scope": "per_word", "target_far": 0.02}
    settings = {"main_words": words, "policy": pin, "score_direction": "lower", "repeats": 1}
    return build({"trials": rows}, report=True, **settings)


def test_one_table_has_every_threshold_to_deploy_in_full(many_words):
    page = Page.beside(many_words)
    rows = many_words.rows("from verification__deployed_thresholds where word <> '(all)'")
    assert len(rows) == 45
    for row in rows:
        assert f"{row['word']} <= {row['threshold']!r}" in page.text("What to deploy")
    assert page.text().count("To deploy") == 1


@pytest.mark.parametrize(
    "title", ["What is accepted", "Decisions by word", "What a looser target buys"]
)
def test_a_cut_list_keeps_the_worst_word(many_words, title):
    assert "w44" in Page.beside(many_words).text(title)


def test_a_per_word_row_shows_the_words_own_threshold(many_words):
    own = many_words.value(
        "select threshold from verification__deployed_thresholds where word = 'w44'"
    )
    assert f"2% Chosen ≈{own:.4g} " in Page.beside(many_words).text("What a looser target buys")
