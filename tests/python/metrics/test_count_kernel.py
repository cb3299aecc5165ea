"""The kernel that counts, against the plain SQL that `test_point_metrics` holds to scikit-learn."""

import numpy as np
import pytest
from metric_oracles import as_groups, events, random_case, run

from cutline.kernels.metrics.sorting import ascending

RANDOM = np.random.default_rng(0)
TABLES = {
    "random": as_groups([random_case(np.random.default_rng(seed)) for seed in range(120)]),
    "awkward": events(
        [1, 0, None, 0, 1, 1, 0, None, 1, 0, 1, 0, None, None, 1],
        [0.9, 0.8, 0.5, 0.1, np.inf, 0.0, -0.0, np.inf, 2, -np.inf, 1, 1, 3, 4, 5],
        [1] * 14 + [0],
        case_id=[0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4, None, None, 6],
    ),
}


def assert_same(found, expected):
    def place(row):
        return str(row.get("case_id")), row.get("threshold")

    assert len(found) == len(expected) > 0
    for one, other in zip(sorted(found, key=place), sorted(expected, key=place), strict=True):
        assert one == pytest.approx(other, abs=1e-9)


@pytest.mark.parametrize("keys", [[], ["case_id"]])
@pytest.mark.parametrize("name", TABLES)
def test_the_kernel_counts_and_ranks_as_plain_sql_does(name, keys):
    for by_kernel, in_sql in [
        (f"kernel_counts('t', {keys})", f"threshold_counts('t', {keys})"),
        (f"ranking_columns('t', {keys}, by_kernel=true)", f"ranking_columns('t', {keys})"),
    ]:
        assert_same(run(by_kernel, t=TABLES[name]), run(in_sql, t=TABLES[name]))


@pytest.mark.parametrize(
    "scores",
    [
        np.array([]),
        np.array([0.0, np.inf, -5e-324, -0.0, -np.inf, 5e-324, -1, 1]),
        RANDOM.normal(size=5000).round(1),
        RANDOM.normal(size=5000).round(3) * (1 + 1e-14 * RANDOM.random(5000)),
        1 + 1e-13 * RANDOM.random(5000),
    ],
    ids=["none", "edges", "tied", "some differ in their last bits", "all do"],
)
def test_ascending_is_an_argsort(scores):
    order, ordered = ascending(scores)
    assert sorted(order) == list(range(len(scores)))
    assert list(ordered) == list(scores[order]) == sorted(scores)
