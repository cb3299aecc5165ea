"""The SQL functions, as `cutline.connect` loads them and as a warehouse stores them."""

import shutil

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from metric_oracles import RANKING, expected_metrics

import cutline

CALLS = [
    "threshold_counts('t')",
    "confusion_at('t', 0.5)",
    "ranking_metrics('t')",
    "bootstrap_metrics('t')",
]
TIED = "create table t as from (values (1, .9), (1, .5), (0, .5), (0, .1)) as v (label, score)"


@pytest.fixture
def db():
    with cutline.connect() as connection:
        yield connection


def rows(connection, source):
    return connection.sql(f"from {source}").to_arrow_table().to_pylist()


def cells(connection, source):
    return connection.sql(f"select tp, fp, fn, tn from {source}").fetchall()


def plan_of(connection, source):
    return connection.sql(f"explain (format json) from {source}").fetchall()[0][1]


def rare_events(seed, count, decimals=15):
    generator = np.random.default_rng(seed)
    labels = generator.random(count) < 0.03
    return {"label": labels, "score": np.round(generator.normal(labels), decimals)}


def test_ties_at_the_threshold(db):
    db.execute(TIED)
    assert cells(db, "confusion_at('t', 0.5)") == [(2, 1, 0, 1)]
    assert cells(db, "confusion_at('t', 0.5, comparison := '>')") == [(1, 0, 1, 2)]
    curve = rows(db, "threshold_counts('t')")
    assert [row["threshold"] for row in curve] == [np.inf, 0.9, 0.5, 0.1]
    assert max(row["f1"] for row in curve) == 0.8


@pytest.mark.parametrize("decimals", [0, 2, 15])
@pytest.mark.parametrize("weights", [None, [0, 1, 1, 1, 2.5]])
@pytest.mark.parametrize("is_flipped", [False, True])
def test_ranking_metrics_agree_with_scikit_learn(db, decimals, weights, is_flipped):
    table = rare_events(decimals, 5000, decimals)
    table["label"] ^= is_flipped
    table["score"][:50] = np.nextafter(np.resize(table["score"][table["label"]], 50), -np.inf)
    if weights:
        table["weight"] = np.random.default_rng(0).choice(weights, 5000)
    db.register("t", pa.table(table))
    expected = expected_metrics(*table.values(), prior=0.2)
    assert rows(db, "ranking_metrics('t', prior := 0.2)") == [
        pytest.approx({name: expected[name] for name in RANKING}, abs=1e-9)
    ]


def test_a_long_curve_is_summed_in_order_by_many_threads(db):
    table = rare_events(0, 400_000)
    db.register("given", pa.table(table))
    db.execute(
        "set threads = 4; set preserve_insertion_order = false; create table t as from given"
    )
    found = db.sql("select tp from threshold_counts('t')").fetchnumpy()
    assert (found["tp"][1:] == table["label"][np.argsort(-table["score"])].cumsum()).all()

    # Balanced classes are not folded, so every row goes through the running sums.
    table = {"label": table["score"] + table["label"] * -3 > 0, "score": table["score"].round(6)}
    db.register("given", pa.table(table))
    db.execute("create or replace table t as from given")
    expected = expected_metrics(*table.values(), prior=0.05)
    assert rows(db, "ranking_metrics('t')") == [
        pytest.approx({name: expected[name] for name in RANKING}, abs=1e-9)
    ]


def test_bootstrap_metrics_resample_accounts_where_there_are_some(db):
    table = rare_events(0, 2000)
    db.register("once", pa.table(table))
    db.register("ids", pa.table({**table, "account_id": np.arange(2000)}))
    db.execute("create table with_ids as select ids.* from ids, range(16)")
    db.execute("create table without_ids as select score, label from with_ids")
    width = {}
    for name in ("once", "with_ids", "without_ids"):
        auc, precision = rows(db, f"bootstrap_metrics('{name}')")
        assert (auc["metric"], precision["metric"]) == ("roc_auc", "average_precision")
        assert auc["estimate"] == pytest.approx(expected_metrics(*table.values())["roc_auc"])
        width[name] = auc["ci_upper"] - auc["ci_lower"]
    assert width["with_ids"] == pytest.approx(width["once"], rel=0.15)
    assert width["without_ids"] == pytest.approx(width["once"] / 4, rel=0.15)
    narrow, _ = rows(
        db, "bootstrap_metrics('once', seed := 3, n_replicates := 500, confidence := .5)"
    )
    assert narrow["ci_upper"] - narrow["ci_lower"] < width["once"] / 2


@pytest.mark.parametrize("condition", ["false", "label = 0", "label = 1"])
def test_without_both_classes_the_metrics_are_null(db, condition):
    db.execute(f"{TIED}; create view part as from t where {condition}")
    assert rows(db, "ranking_metrics('part')") == [dict.fromkeys(RANKING)]
    assert [row["estimate"] for row in rows(db, "bootstrap_metrics('part')")] == [None, None]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("'nan', 0, 1", "score .* nan"),
        ("'inf', 1, 1", "score .* inf"),
        ("null, 0, 1", "score .* NULL"),
        ("0.5, null, 1", "label .* NULL"),
        ("0.5, 2, 1", "label .* 2"),
        ("0.5, 0, -1", "weight .* -1"),
        ("0.5, 0, null", "weight .* NULL"),
    ],
)
def test_bad_values_are_refused(db, call, row, message):
    db.execute("create table t (score double, label int, weight double)")
    db.execute(f"insert into t values (0.9, 1, 1), (0.1, 0, 1), ({row})")
    with pytest.raises(duckdb.InvalidInputException, match=message):
        rows(db, call)


@pytest.mark.parametrize(
    "call",
    [
        "confusion_at('t', null)",
        "confusion_at('t', 0.5, comparison := '<')",
        "ranking_metrics('t', prior := 1)",
        "bootstrap_metrics('t', confidence := 95)",
        "bootstrap_metrics('t', n_replicates := 0)",
    ],
)
def test_bad_parameters_are_refused(db, call):
    db.execute(TIED)
    with pytest.raises(duckdb.InvalidInputException, match="must be"):
        rows(db, call)


def test_labels_may_be_words(db):
    db.execute(
        "create table t as from (values ('Yes', 1), ('false', 0), ('0', 2)) v (label, score)"
    )
    assert cells(db, "confusion_at('t', 1)") == [(1, 1, 0, 1)]


def test_connect_writes_nothing_to_a_database(tmp_path):
    path = tmp_path / "theirs.duckdb"
    with duckdb.connect(str(path)) as theirs:
        theirs.execute(TIED)
    for read_only in (True, False):
        with cutline.connect(path, read_only=read_only) as connection:
            assert cells(connection, "confusion_at('t', 0.5)") == [(2, 1, 0, 1)]
    with duckdb.connect(str(path)) as theirs, pytest.raises(duckdb.CatalogException):
        rows(theirs, "confusion_at('t', 0.5)")


def test_a_renamed_warehouse_keeps_its_functions_and_settings(build, tmp_path):
    predictions = {"label": [1, 0], "score": [0.9, 0.1]}
    built = build({"predictions": predictions}, select=["functions"], comparison=">")
    path = shutil.copy(built.path, tmp_path / "renamed.duckdb")
    with duckdb.connect(str(path)) as plain:
        plain.execute(TIED)
        assert rows(plain, "ranking_metrics('t')")[0]["roc_auc"] == 0.875
        assert len(rows(plain, "threshold_counts('t')")) == 4
        assert cells(plain, "confusion_at('t', 0.5)") == [(1, 0, 1, 2)]
        calls = [
            "threshold_counts('t')",
            "ranking_metrics('t')",
            "ranking_metrics('t', prior := .7)",
        ]
        in_plain_sql = [rows(plain, call) for call in calls]
    with cutline.connect(path) as connection:
        assert cells(connection, "confusion_at('t', 0.5)") == [(1, 0, 1, 2)]
        assert rows(connection, "bootstrap_metrics('t')")[0]["estimate"] == 0.875
        assert [rows(connection, call) for call in calls] == in_plain_sql
        for call in calls:
            assert "UNNEST" in plan_of(connection, call)
    with duckdb.connect(str(path)) as plain:
        plain.execute("create or replace macro ranking_metrics(t) as table select 1 as mine")
    with cutline.connect(path) as connection:
        assert rows(connection, "ranking_metrics('t')") == [{"mine": 1}]


@pytest.mark.parametrize("cutoff", ["0.7", "0.7::float", "'0.7'", "0.1", "0.70000001"])
def test_a_32_bit_score_counts_as_the_decimal_that_it_shows(db, cutoff):
    db.execute("create table t as from (values (1, '0.7'), (0, '0.1'), (0, '0')) v (label, score)")
    db.execute("create table narrow as select label, score::float as score from t")
    for call in (f"confusion_at('@', {cutoff})", f"confusion_at('@', {cutoff}, comparison := '>')"):
        assert rows(db, call.replace("@", "narrow")) == rows(db, call.replace("@", "t"))
    assert cells(db, "confusion_at('narrow', 0.7)") == [(1, 0, 0, 2)]
    assert rows(db, "threshold_counts('narrow')") == rows(db, "threshold_counts('t')")


def test_nothing_left_over_is_exactly_zero(db):
    table = {**rare_events(0, 5000), "weight": np.random.default_rng(0).random(5000)}
    db.register("t", pa.table(table))
    lowest = table["score"][table["label"]].min()
    assert {row[2] for row in cells(db, f"threshold_counts('t') where threshold <= {lowest}")} == {
        0
    }
    assert cells(db, "threshold_counts('t')")[-1][2:] == (0, 0)
    assert cells(db, "confusion_at('t', -10)")[0][2:] == (0, 0)
