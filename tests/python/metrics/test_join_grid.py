import numpy as np
import pytest
from metric_oracles import query

RANDOM = np.random.default_rng(0)
CUTS = {
    "none": [],
    "one": [0.5],
    "repeated": [0.5, 0.5, 0.5],
    "even": RANDOM.normal(size=200),
    "crowded at 0": RANDOM.random(200) ** 40,
    "with outliers": [-1.7e308, *RANDOM.random(60), 1.7e308],
    "adjacent": 1 + np.arange(50) * np.finfo(float).eps,
    "tiny": np.arange(-9, 9) * 5e-324,
}
JOIN = """
select asked.value, found.low from asked
{{ cutline.join_grid('ranges', 'found', {'asked.name': 'name'}, 'asked.value', 'low', 'high') }}
"""


@pytest.mark.parametrize("name", CUTS)
def test_each_value_meets_its_one_range(name):
    cuts = np.sort(CUTS[name])
    lows, highs = np.append(-np.inf, cuts), np.append(cuts, np.inf)
    values = np.concatenate([cuts, np.nextafter(cuts, -np.inf), RANDOM.normal(size=50), [1e308]])
    ranges = {"name": [name] * len(lows) + ["other"], "low": [*lows, 0], "high": [*highs, 1]}
    rows = query(JOIN, ranges=ranges, asked={"name": [name] * len(values), "value": values})
    expected = zip(values, lows[np.searchsorted(cuts, values, side="right")], strict=True)
    assert sorted((row["value"], row["low"]) for row in rows) == sorted(expected)
