"""Charts' geometry, whatever the numbers."""

import math

from hypothesis import given
from hypothesis import strategies as st

from cutline.report import charts
from cutline.report.drawing import Drawing
from cutline.report.parts import Axis, Chart, Series

NUMBERS = st.floats(allow_nan=False, allow_infinity=False)
COUNTS = st.just(0) | st.floats(1e-9, 1e15)


@given(st.lists(st.tuples(NUMBERS, COUNTS), min_size=1, max_size=5))
def test_points_lie_in_the_plot_in_their_order(points):
    x, y = zip(*sorted(points), strict=True)
    drawing = Drawing(Chart([Series("a", x, y, "")], Axis("x"), Axis("y", is_log=True)))
    places = [(across, down) for across, down, _ in drawing.tips()]
    assert len(places) == sum(count > 0 for count in y)
    assert all(0 <= at <= 1000 for place in places for at in place)
    assert [across for across, _ in places] == sorted(across for across, _ in places)
    assert 2 <= len(drawing.x_ticks) <= 7


def test_a_tick_stands_where_its_value_is_drawn():
    line = Series("a", [0, 20, 100], [1, 10, 1000], "")
    rule = charts.rule("x", 20)
    drawing = Drawing(Chart([line, rule], Axis("x"), Axis("y", is_log=True)))
    [x] = [at for at, text in drawing.x_ticks if text == "20"]
    [y] = [at for at, text in drawing.y_ticks if text == "10"]
    assert f"L{x:g} {y:g}L" in drawing.path(line)
    assert drawing.path(rule) == f"M{x:g} 2000L{x:g} -1000"
    assert math.isclose(x, 1000 * 23 / 106, abs_tol=0.1)
