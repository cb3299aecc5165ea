"""The engine macros whose Spark version works in another way, on awkward values."""

import math
import random

import pytest

from cutline.errors import BuildError
from cutline.settings import Settings
from cutline.warehouse.dbt_runner import run_dbt

pytestmark = pytest.mark.spark


@pytest.fixture
def dbt(engine, tmp_path):
    from cutline.spark.engine import strict_dbt

    def run(*command):
        with strict_dbt("cutline_work"):
            return run_dbt(command, tmp_path, {"settings": Settings().for_dbt()}, "spark")

    return run


@pytest.fixture
def select(dbt, engine):
    return lambda sql: engine.rows(dbt("compile", "--inline", sql)[0].node.compiled_code)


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


def test_a_bad_cast_in_dbt_is_an_error(dbt):
    with pytest.raises(BuildError, match="CAST_INVALID_INPUT"):
        dbt("show", "--inline", "select cast(x as double) as y from values ('high') as t (x)")


def test_an_invariant_fails_on_a_corrupted_table(dbt, engine):
    def statuses():
        tests = dbt("test", "--select", "occupancy__cells,test_name:grain")
        return [result.status for result in tests if result.node.resource_type == "test"]

    assert statuses() == ["pass"]
    engine.execute("insert into cutline_work.occupancy__cells table cutline.occupancy__cells")
    assert statuses() == ["fail"]
