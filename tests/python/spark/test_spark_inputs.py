"""Spark reads and refuses inputs as DuckDB does."""

import unicodedata
from datetime import UTC, datetime

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmarks.spark_cluster import cluster_environment
from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs import find_inputs, land
from cutline.settings import Settings
from cutline.spark.options import relations_of

pytestmark = pytest.mark.spark

ALONE = {
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.sql.catalogImplementation": "in-memory",
}

UNTIDY = f"""Score;Label;Account ID;Event At
0,5;Yes; {unicodedata.normalize("NFD", "민수")} ;2026-08-03T07:12:25+02:00
1e-3;0;o'neil\\${{x}};2026-08-03 07:12
-0;;007;3 Aug 2026
"""


@pytest.fixture(scope="module")
def engine(request, tmp_path_factory):
    """A process starts Spark once: share the suite's session if there will be one."""
    from cutline.spark.engine import SparkEngine
    from cutline.spark.session import spark_session

    if any("spark" in item.fixturenames for item in request.session.items):
        yield SparkEngine(request.getfixturevalue("spark"))
        return
    with pytest.MonkeyPatch.context() as patch:
        for name, value in cluster_environment(tmp_path_factory.mktemp("home"), ALONE).items():
            patch.setenv(name, value)
        with spark_session(tmp_path_factory.mktemp("out"), "local[1]") as session:
            yield SparkEngine(session)


def landed(engine, source, directory, **settings):
    """The rows, or the refusal."""
    settings = Settings(timezone="Asia/Seoul", **settings)
    try:
        land(engine, "predictions", source, "landed", settings, directory)
    except InputError as refusal:
        return str(refusal)
    return engine.rows("select * from landed order by score, model")


def on_both(engine, path):
    """Parquet is read where it is, by the executors."""
    is_parquet = path.suffix == ".parquet"
    source = relations_of({"predictions": str(path)})["predictions"] if is_parquet else [path]
    locally = DuckDBEngine(duckdb.connect())
    return [landed(engine, source, path.parent), landed(locally, [path], path.parent)]


def test_untidy_text_lands_alike(engine, tmp_path):
    (path := tmp_path / "predictions.csv").write_text(UNTIDY, "utf-8")

    found, expected = on_both(engine, path)

    assert found == expected
    assert [row["account_id"] for row in found] == ["007", "o'neil\\${x}", "민수"]


@pytest.mark.parametrize(
    ("columns", "complaint"),
    [
        ({"score": ["0.5", "1d"]}, "column 'score': found '1d'"),
        ({"score": [0.5, float("inf")]}, "column 'score': found 'inf'"),
        ({"event_at": ["2026-02-28", "2026-02-30"]}, "found '2026-02-30'"),
        ({"event_id": ["a", "a"]}, "this is a duplicate of"),
    ],
)
def test_a_bad_cell_is_refused_and_not_made_null(engine, tmp_path, columns, complaint):
    path = tmp_path / "predictions.parquet"
    pq.write_table(pa.table({"score": [0.1, 0.2], "label": [0, 1]} | columns), path)

    assert all(complaint in outcome for outcome in on_both(engine, path))


def test_a_row_of_totals_is_refused(engine, tmp_path):
    table = pa.table({"name": ["a", "b", "Total"], "score": [1, 1, 2], "label": [0, 1, 1]})
    pq.write_table(table, path := tmp_path / "predictions.parquet")

    assert all("starts with 'Total'" in outcome for outcome in on_both(engine, path))


@pytest.mark.parametrize("unit", ["us", "ns"])
@pytest.mark.parametrize("zone", [None, "UTC"])
def test_parquet_times_land_alike(engine, tmp_path, unit, zone):
    time = datetime(2026, 8, 3, 22, 0, 0, 123456, zone and UTC)
    columns = {"score": [0.5], "label": [1], "event_at": pa.array([time], pa.timestamp(unit, zone))}
    pq.write_table(pa.table(columns), path := tmp_path / "predictions.parquet")

    found, expected = on_both(engine, path)

    assert found == expected
    assert found[0]["event_at"].hour == (7 if zone else 22)


def test_a_parquet_folder_keeps_its_partitions_as_text_and_every_files_columns(engine, tmp_path):
    for model, more in (("007", {}), ("08", {"segment": ["a"]})):
        (tmp_path / f"model={model}").mkdir()
        table = pa.table({"score": [float(model)], "label": [1]} | more)
        pq.write_table(table, tmp_path / f"model={model}" / "part.parquet")

    rows = landed(engine, relations_of({"predictions": str(tmp_path)})["predictions"], tmp_path)

    assert [(row["model"], row["segment"]) for row in rows] == [("007", "(blank)"), ("08", "a")]


def test_the_executors_settle_what_only_all_rows_can(engine, tmp_path):
    columns = {"score": pa.array([0.7, 0.1], pa.float32()), "label": ["-1", "+1"]}
    columns |= {"event_at": ["01/02/2026", "13/02/2026"], "account_id": ["NA", "NA"]}
    pq.write_table(pa.table(columns), path := tmp_path / "predictions.parquet")

    found, expected = on_both(engine, path)

    assert found == expected
    assert (found[1]["score"], found[1]["event_at"]) == (0.7, datetime(2026, 2, 1))


def test_what_spark_itself_writes_lands_alike(engine, tmp_path):
    from pyspark.ml.functions import array_to_vector

    rows = engine.session.sql(
        "select array(0.25d, 0.75d) as p, 1d as label, timestamp_ltz '2026-08-02 22:12' as event_at"
    )
    rows.withColumn("score", array_to_vector("p")).write.parquet(str(tmp_path / "predictions"))
    relation = relations_of({"predictions": str(tmp_path / "predictions")})["predictions"]
    files = find_inputs(tmp_path)["predictions"]

    (row,) = landed(engine, relation, tmp_path)

    assert (row["score"], row["event_at"]) == (0.75, datetime(2026, 8, 3, 7, 12))
    assert landed(DuckDBEngine(duckdb.connect()), files, tmp_path) == [row]


def test_an_absent_input_has_the_types_of_a_landed_one(engine, tmp_path):
    text = "clip_id,account_id,kind,features\nc,a,non_speech,[1]\n"
    (path := tmp_path / "clips.csv").write_text(text)

    land(engine, "clips", [path], "filled", Settings(), tmp_path)
    land(engine, "clips", None, "absent", Settings(), tmp_path)

    assert engine.rows("describe absent") == engine.rows("describe filled")


def test_a_name_stays_a_name(engine, tmp_path):
    relation = relations_of({"predictions": "x` union select 1 --"})["predictions"]

    assert "cannot be read" in landed(engine, relation, tmp_path)
