"""Rounding for readers."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutline.report import wording


@pytest.mark.parametrize(
    ("show", "value", "text"),
    [
        (wording.percent, 0.8, "80.0%"),
        (wording.percent, 0.00042, "0.042%"),
        (wording.percent, 0.99996, "99.996%"),
        (wording.percent, 1 - 2e-16, "100%"),
        (wording.percent, None, "n/a"),
        (wording.given_percent, 0.07, "7%"),
        (wording.decimal, 0.0487654, "0.0488"),
        (wording.decimal, 0.99996, "0.99996"),
        (wording.count, 12345.6, "12,346"),
        (wording.count, 48.97, "49"),
        (wording.count, 0.04, "0.04"),
        (wording.score, 0.5, "0.5"),
        (wording.score, math.nextafter(0.9, 1), "just above 0.9"),
        (wording.score, math.nextafter(0, 1), "just above 0"),
        (wording.score, 0.99999871234, "about 0.99999871"),
        (wording.score, math.inf, "never"),
    ],
)
def test_numbers_as_text(show, value, text):
    assert show(value) == text


def test_an_interval_is_rounded_outwards_at_its_extremes():
    assert wording.span(3e-9, 1 - 3e-9) == "0% to 100%"


@given(st.floats(1e-11, 1 - 1e-11))
def test_a_rate_is_never_rounded_to_none_or_all(rate):
    text = wording.percent(rate)
    assert text[0] in "<>" or 0 < float(text[:-1]) < 100
    assert float(text.strip("<>%")) == pytest.approx(100 * rate, abs=0.0501)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_threshold_can_always_be_read_back_exactly(threshold):
    exact = wording.exactly({"threshold": threshold})
    assert float(exact.split()[-1][:-1] if exact else wording.score(threshold)) == threshold


@given(
    st.lists(st.text("ab_", max_size=4), min_size=1, max_size=6, unique=True), st.integers(0, 40)
)
def test_long_names_can_be_told_apart(differences, at):
    stem = "gradient_boosting_on_all_features_with_a_very_long_name"
    short = wording.told_apart([stem[:at] + each + stem[at:] for each in differences], 30)
    assert len(set(short)) == len({stem[:at] + each + stem[at:] for each in differences})


def test_a_long_name_keeps_where_it_differs():
    names = [f"gradient_boosting_on_all_features_{n}_with_a_very_long_name" for n in ("v1", "v2")]
    assert wording.told_apart(names, 30) == [
        "gradient…tures_v1_with_a_very…",
        "gradient…tures_v2_with_a_very…",
    ]
