"""`decide`, `probability` and the SQL expression, against the warehouse and its macro."""

import json
import pickle
import sqlite3
import subprocess
import sys
from decimal import Decimal
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from policy_studies import QUICK, SEGMENTS, in_sql, payments

import cutline
from benchmarks.macro_sql import render

BY_AMOUNT = {"costs": {"miss": 1, "miss_per_amount": 0.3}}
BY_SEGMENT = {"thresholds_by": "segment"}
LOWER = {"score_direction": "lower"}
STUDIES = {
    "plain": {},
    "lower": LOWER,
    "strict": {"comparison": ">", "policies": [{"review": 0.3, "block": 0.9}]},
    "strict_lower": LOWER | {"comparison": ">", "policies": [{"review": -0.7}]},
    "segments": BY_SEGMENT,
    "amounts": BY_AMOUNT,
    "all_at_once": LOWER | BY_SEGMENT | BY_AMOUNT,
}
each_study = pytest.mark.parametrize("name", STUDIES)


@cache
def study(name):
    sign = -1 if "score_direction" in STUDIES[name] else 1
    return cutline.run(predictions=payments(sign=sign), **QUICK, **STUDIES[name]), sign


@cache
def probes(name):
    """Scores on and beside every cut and edge, with what the warehouse's macro makes of them."""
    result, sign = study(name)
    edges = result.sql("""
        select unnest([review_cut, block_cut]) as edge from classifier__thresholds
        union select lower_score from classifier__probability_map
    """).fetchnumpy()["edge"]
    edges = edges[np.isfinite(edges)]
    beside = [np.nextafter(edges, side) for side in (-np.inf, np.inf)]
    x = np.concatenate([edges, *beside, np.arange(-101, 102) / 100, [-1e300, 1e300]])
    events = f"""(
        select '(all)' as model, x::double as score, segment, amount::double as amount
        from unnest({[repr(v) for v in x.tolist()]}) as scores (x),
            (select segment from main_staging.stg_classifier__predictions union select 'unseen'),
            unnest([0, 0.1, 5.3, 20, 99.9, 400]) as amounts (amount)
    )"""
    tables = "'EVENTS', 'classifier__thresholds', 'classifier__probability_map'"
    applied = render("{{ cutline.apply_policy(" + tables + ") }}").replace("EVENTS", events)
    query = f"select * replace ({sign} * score as score) from ({applied})"
    return result.sql(query).to_arrow_table()


def arguments(events):
    return events["score"], events["segment"], events["amount"]


@each_study
def test_actions_and_probabilities_are_the_macros_on_and_beside_every_cut(name):
    policy, events = study(name)[0].policy, probes(name)
    expected = events["policy_action"].to_pylist()
    assert {"pass", "review"} <= set(expected)
    assert policy.decide(*arguments(events)).tolist() == expected
    assert in_sql(policy.sql, events) == expected
    found = policy.probability(*arguments(events))
    np.testing.assert_allclose(found, events["probability"], rtol=1e-12, atol=1e-300)
    for event in events.to_pylist()[::7]:
        assert policy.decide(*arguments(event)) == event["policy_action"]
        assert policy.probability(*arguments(event)) == pytest.approx(event["probability"], 1e-12)


@each_study
def test_the_actions_on_the_users_own_rows_are_those_that_the_warehouse_counted(name):
    result, sign = study(name)
    rows = payments(sign=sign).to_pandas()
    rows["action"] = result.policy.decide(rows.score, rows.segment, rows.amount)
    counted = result.sql("""
        select split, action, n_events from classifier__actions
        where segment = '(all)' and n_events > 0 and split in ('validation', 'test')
    """).fetchall()
    found = rows[rows.split != "new"].groupby(["split", "action"]).size().to_dict()
    assert found == {(split, action): n for split, action, n in counted}
    new = rows[rows.split == "new"]
    decided = result.sql("select event_id, action from classifier__decisions").fetchall()
    assert dict(zip(new.event_id, new.action, strict=True)) == dict(decided)


@each_study
def test_a_float32_is_the_decimal_that_it_shows(name):
    policy, events = study(name)[0].policy, payments(2000, study(name)[1], seed=1)
    expected = policy.decide(*arguments(events)).tolist()
    narrow = {column: events[column].cast("float32") for column in ("score", "amount")}
    narrow = pa.table(narrow | {"segment": events["segment"]})
    assert policy.decide(*arguments(narrow)).tolist() == expected
    assert in_sql(policy.sql, narrow) == expected
    scores, amounts = narrow["score"].to_numpy(), narrow["amount"].to_numpy()
    segments = events["segment"].fill_null("").to_pylist()
    assert list(map(policy.decide, scores, segments, amounts)) == expected
    assert (policy.probability(*arguments(narrow)) == policy.probability(*arguments(events))).all()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_an_event_is_decided_in_a_batch_as_it_is_alone_however_rare_its_amount(dtype):
    policy, random = study("amounts")[0].policy, np.random.default_rng(0)
    scores, amounts = dtype([random.random(3000) ** 3, random.lognormal(0, 4, 3000)])
    for given in (amounts, amounts.max(), 0):
        events = zip(scores, np.broadcast_to(given, 3000), strict=True)
        alone = [policy.decide(score, amount=amount) for score, amount in events]
        assert policy.decide(scores, amount=given).tolist() == alone
    assert policy.decide(scores[:0], amount=amounts[:0]).tolist() == []


def test_a_priority_exactly_at_the_cut_is_reviewed():
    result = study("amounts")[0]
    [(cut,)] = result.sql("select review_priority from classifier__thresholds").fetchall()
    risk = result.policy.probability(0.3)
    amounts = (cut / risk - 1) / 0.3 * (1 + np.arange(-20, 21) * 2.0**-53)
    expected = np.where(risk * (1 + 0.3 * amounts) >= cut, "review", "pass").tolist()
    assert set(expected) == {"review", "pass"}
    events = pa.table({"score": [0.3] * len(amounts), "amount": amounts})
    assert result.policy.decide(events["score"], amount=amounts).tolist() == expected
    assert in_sql(result.policy.sql, events) == expected


@each_study
def test_the_documented_rule_needs_only_the_json(name, tmp_path):
    study(name)[0].export(tmp_path)
    text = (tmp_path / "policy.json").read_text("utf-8")
    tables = json.loads(text, parse_constant=pytest.fail)["tables"]
    rules = {row["segment"]: row for row in tables["classifier__thresholds"]["rows"]}

    def decide(score, segment, amount):
        rule = rules.get(segment, rules["(all)"])
        x = rule["score_sign"] * score
        if x >= float(rule["block_cut"]):
            return "block"
        if x >= float(rule["review_cut"]):
            return "review"
        if rule["review_priority"] is None:
            return "pass"
        [risk] = [
            piece["lower_value"]
            for piece in tables["classifier__probability_map"]["rows"]
            if piece["segment"] == rule["segment"]
            and float(piece["lower_score"]) <= x < float(piece["upper_score"])
        ]
        priority = risk * (rule["miss_cost"] + rule["miss_per_amount"] * amount)
        return "review" if priority >= float(rule["review_priority"]) else "pass"

    events = probes(name).to_pylist()[::5]
    assert [decide(*arguments(e)) for e in events] == [e["policy_action"] for e in events]


def test_the_expression_runs_on_sqlite():
    events = probes("amounts").to_pylist()[::5]
    query = f"select {study('amounts')[0].policy.sql} from (select ? as score, ? as amount)"
    connection = sqlite3.connect(":memory:")
    found = [connection.execute(query, (e["score"], e["amount"])).fetchone()[0] for e in events]
    connection.close()
    assert found == [event["policy_action"] for event in events]


MISTAKES = [
    ((np.nan, "web", 5), "scores is nan"),
    ((np.inf, "web", 5), "scores is inf"),
    ((None, "web", 5), "scores is None"),
    (("0.9", "web", 5), "scores is '0.9'"),
    ((True, "web", 5), "scores is True"),
    (([0.1, None], "web", 5), r"scores\[1\] is None"),
    (([0.1, "x"], "web", 5), r"scores\[1\] is 'x'"),
    ((pd.Series([0.1, None], dtype="Float64"), "web", 5), r"scores\[1\]"),
    ((pl.Series([0.1, None]), "web", 5), r"scores\[1\]"),
    ((np.ma.array([0.1, 0.2], mask=[0, 1]), "web", 5), "masked"),
    ((np.ones((3, 2)), "web", 5), r"shape \(3, 2\)"),
    ((0.1, None, 5), "give `segment`"),
    (([0.1, 0.2], ["web"], 5), "segment has 1 values, and scores has 2"),
    ((0.1, "web", None), "give `amount`"),
    ((0.1, "web", np.nan), "amount is nan"),
    (([0.1, 0.2], "web", [3, -1]), r"amount\[1\] is negative"),
    (([0.1, 0.2], "web", [3]), "amount has 1 values"),
]


@pytest.mark.parametrize(("given", "message"), MISTAKES)
def test_a_mistake_is_never_a_pass(given, message):
    with pytest.raises(cutline.InputError, match=message):
        study("all_at_once")[0].policy.decide(*given)


def test_in_sql_a_mistake_is_null():
    events = {
        "score": [np.nan, None, np.inf, -0.1, -0.1, -0.1, -0.1, -0.1],
        "segment": ["web", "web", "web", "web", "web", "web", "app", None],
        "amount": [1, 1, 1, None, np.nan, -1, 0, 0],
    }
    found = in_sql(study("all_at_once")[0].policy.sql, pa.table(events))
    assert found == [None] * 6 + ["pass"] * 2


def test_arguments_come_as_services_hold_them():
    policy, scores = study("all_at_once")[0].policy, [-0.2] * 4
    expected = policy.decide(scores, SEGMENTS, [20.0] * 4).tolist()
    unused = pd.CategoricalDtype([*SEGMENTS[:3], "unused"])
    for segments in (
        pd.Series(SEGMENTS),
        pd.Series(SEGMENTS, dtype=unused),
        pl.Series(SEGMENTS),
        pl.Series(SEGMENTS, dtype=pl.Categorical),
        np.array([" web ", SEGMENTS[1], "7", ""]),
        tuple(SEGMENTS),
    ):
        assert policy.decide(scores, segments, Decimal(20)).tolist() == expected
    for seven in (7, 7.0, np.int8(7)):
        assert policy.probability(Decimal("-0.2"), seven) == policy.probability(-0.2, "7")
    assert policy.probability(-0.2, pd.NA) == policy.probability(-0.2, "(blank)")
    assert policy.decide(-0.2, "(all)", 0) == "pass"
    assert policy.decide([], [], []).tolist() == []
    assert pickle.loads(pickle.dumps(policy)).decide(scores, SEGMENTS, 20).tolist() == expected


def test_loading_imports_nothing_heavy(tmp_path):
    study("segments")[0].export(tmp_path)
    script = f"""
import sys, cutline
assert cutline.load({str(tmp_path)!r}).decide(0.01, "web") == "pass"
print(*sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    heavy = {"dbt", "duckdb", "cutline.report", "numba", "pyarrow", "pydantic", "scipy"}
    assert not heavy & set(ran.stdout.split())
