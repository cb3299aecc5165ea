"""Statuses of limits, and the winner rule."""

import pytest
from metric_oracles import query
from scipy import stats


def column(expression, **table):
    return [row["found"] for row in query(f"select {expression} as found from t", t=table)]


def test_a_limit_holds_or_is_broken_only_when_its_whole_interval_says_so():
    table = {
        "low": [0.8, 0.7, 0.6, 0.6, None, 0.8],
        "high": [0.9, 0.9, 0.7, 0.65, None, 0.9],
        "bar": [0.7, 0.7, 0.7, 0.7, 0.7, None],
    }
    floor = column("{{ cutline.limit_status('low', 'high', floor='bar') }}", **table)
    cap = column("{{ cutline.limit_status('low', 'high', cap='bar') }}", **table)
    assert floor == ["holds", "holds", "unconfirmed", "broken", "unconfirmed", None]
    assert cap == ["broken", "unconfirmed", "holds", "holds", "unconfirmed", None]


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_worst_status_stands(count):
    statuses = [None, "holds", "unconfirmed", "broken"][:count]
    found = column("{{ cutline.worst_status('cast(status as text)') }}", status=statuses)
    assert found == statuses[-1:]


def test_a_winner_is_better_by_more_than_chance_among_all_the_comparisons():
    needed = stats.norm.isf(0.025 / 10) / stats.norm.isf(0.025)
    cases = [
        ("roc_auc", 0.01, 0.2, 1, "a"),
        ("brier", 0.01, 0.2, 1, "b"),
        ("cost", -0.2, -0.01, 1, "a"),
        ("recall", -0.2, -0.01, 1, "b"),
        ("roc_auc", 1e-12, 0.2, 1, None),
        ("roc_auc", -0.1, 0.2, 1, None),
        ("roc_auc", None, None, 1, None),
        ("unlisted", 0.1, 0.2, 1, None),
        ("roc_auc", needed - 1.001, needed + 0.999, 10, None),
        ("roc_auc", needed - 0.999, needed + 1.001, 10, "a"),
    ]
    metric, low, high, n, expected = map(list, zip(*cases, strict=True))
    call = """{{ cutline.winner("'a'", "'b'", 'metric', 'low', 'high', 'n') }}"""
    assert column(call, metric=metric, low=low, high=high, n=n) == expected
