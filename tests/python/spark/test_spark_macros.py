"""The engine macros whose Spark version works in another way, on awkward values."""

import math
import random

import pytest

from benchmarks.macro_sql import render
from cutline.warehouse.plan import load_plan
from cutline.warehouse.steps import failing_rows

pytestmark = pytest.mark.spark


@pytest.fixture
def select(engine):
    return lambda template: engine.rows(render(template, target="spark"))


@pytest.fixture(scope="module")
def values(spark):
    draw = random.Random(0)
    spread = {draw.choice([-1, 1]) * 10 ** draw.uniform(-20, 20) for _ in range(300)}
    close = {1 - 2**-53 * step for step in range(20)}
    values = sorted({0.0, 2.0, -2.0, 1e-300, 1e300, -1e300} | spread | close, reverse=True)
    frame = spark.createDataFrame([(value, 1) for value in values], "x double, one int")
    frame.createOrReplaceTempView("awkward")
    return values


def test_next_up(select, values):
    rows = select("select {{ cutline.next_up('x') }} as above from awkward order by x desc")

    assert [row["above"] for row in rows] == [math.nextafter(x, math.inf) for x in values]


def test_running_totals_cross_their_buckets(select, values):
    rows = select("{{ cutline.running_totals('awkward', [], 'x', {'total': 'one'}) }}")

    assert {row["x"]: row["total"] for row in rows} == {x: i + 1 for i, x in enumerate(values)}


def test_text_stays_text(select):
    [row] = select(r"""select {{ cutline.literal("a'\\ ${env:HOME} %s --") }} as text""")

    assert row["text"] == "a'\\ ${env:HOME} %s --"


def test_a_bad_cast_is_an_error(engine):
    with pytest.raises(Exception, match="CAST_INVALID_INPUT"):
        engine.rows("select cast(x as double) as y from values ('high') as t (x)")


def test_an_invariant_fails_on_a_corrupted_table(engine):
    plan = load_plan(["occupancy"], "spark", "cutline_work")
    [grain] = [node for node in plan if node.name == "occupancy__cells_grain"]

    assert failing_rows(engine, grain) == 0
    engine.execute("insert into cutline_work.occupancy__cells table cutline.occupancy__cells")
    assert failing_rows(engine, grain) > 0
