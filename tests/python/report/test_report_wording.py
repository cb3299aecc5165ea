"""Rounding for readers, and pooling for privacy."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutline.report import wording
from cutline.report.occupancy.routes import stretches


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


@given(st.floats(1e-11, 1 - 1e-11))
def test_a_rate_is_never_rounded_to_none_or_all(rate):
    text = wording.percent(rate)
    assert text[0] in "<>" or 0 < float(text[:-1]) < 100
    assert float(text.strip("<>%")) == pytest.approx(100 * rate, abs=0.0501)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_threshold_can_always_be_read_back_exactly(threshold):
    exact = wording.exactly({"threshold": threshold})
    assert float(exact.split()[-1][:-1] if exact else wording.score(threshold)) == threshold


@given(st.lists(st.tuples(st.floats(0.2, 50), st.floats(0, 1)), max_size=30))
def test_stretches_hide_small_cells_and_keep_large_ones(sizes_and_rates):
    cells = [
        {"stop_seq": stop, "n_labels": size, "p_full": rate}
        for stop, (size, rate) in enumerate(sizes_and_rates)
    ]
    found = stretches(cells)
    for stretch in found:
        stops = [cell["stop_seq"] for cell in stretch.cells]
        assert stops == list(range(stops[0], stops[-1] + 1))
        assert sum(cell["n_labels"] for cell in stretch.cells) > 29.99
    alone = [stretch.cells[0] for stretch in found if len(stretch.cells) == 1]
    assert alone == [cell for cell in cells if cell["n_labels"] >= 30 - 1e-9]


def test_a_stretch_weighs_its_cells_by_their_labels():
    cells = [
        {"n_labels": 10, "p_full": 1},
        {"n_labels": 25, "p_full": 0},
        {"n_labels": 5, "p_full": 0},
    ]
    [stretch] = stretches(cells)
    assert (stretch.n_labels, stretch.p_full) == (40, 0.25)
