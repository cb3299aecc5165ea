"""Spark reads and refuses inputs as DuckDB does."""

import unicodedata
from datetime import UTC, datetime

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs import land
from cutline.settings import Settings
from cutline.spark.options import relations_of

pytestmark = pytest.mark.spark

UNTIDY = f"""Score;Label;Account ID;Event At
0,5;Yes; {unicodedata.normalize("NFD", "민수")} ;2026-08-03T07:12:25+02:00
1e-3;0;o'neil\\${{x}};2026-08-03 07:12
-0;;007;3 Aug 2026
"""


def landed(engine, source, directory):
    """The rows, or the refusal."""
    settings = Settings(timezone="Asia/Seoul")
    try:
        land(engine, "predictions", source, "landed", settings, directory)
    except InputError as refusal:
        return str(refusal)
    return engine.rows("select * from landed order by score")


def on_both(engine, path):
    return [landed(each, [path], path.parent) for each in (engine, DuckDBEngine(duckdb.connect()))]


def test_untidy_text_lands_alike(engine, tmp_path):
    (path := tmp_path / "predictions.csv").write_text(UNTIDY, "utf-8")

    found, expected = on_both(engine, path)

    assert found == expected
    assert [row["account_id"] for row in found] == ["007", "o'neil\\${x}", "민수"]


@pytest.mark.parametrize(
    ("columns", "complaint"),
    [
        ({"score": ["0.5", "1d"]}, "row 2, column 'score': found '1d'"),
        ({"score": [0.5, float("inf")]}, "row 2, column 'score'"),
        ({"event_at": ["2026-02-28", "2026-02-30"]}, "found '2026-02-30'"),
        ({"event_id": ["a", "a"]}, "duplicate of predictions.parquet, row 1"),
    ],
)
def test_a_bad_cell_is_refused_and_not_made_null(engine, tmp_path, columns, complaint):
    path = tmp_path / "predictions.parquet"
    pq.write_table(pa.table({"score": [0.1, 0.2], "label": [0, 1]} | columns), path)

    assert all(complaint in outcome for outcome in on_both(engine, path))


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


def test_a_name_stays_a_name(engine, tmp_path):
    relation = relations_of({"predictions": "x` union select 1 --"})["predictions"]

    assert "cannot be read" in landed(engine, relation, tmp_path)
