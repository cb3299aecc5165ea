"""Tables as other tools write them, and the fixes that messages suggest."""

import io
import os
import re
import struct
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from landing_tools import (
    column_of,
    land_files,
    land_folder,
    predictions_with,
    refusal_of,
    rows_of,
    write_files,
)

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs import land
from cutline.settings import Settings
from cutline.settings.loading import parse_yaml

MORNING = datetime(2026, 8, 3, 7, 12)
EPOCH = int(MORNING.replace(tzinfo=UTC).timestamp()) - 9 * 3600
SCORES = {"score": [0.7, 0.1], "label": [1, 0]}


def saved_by_numpy(delimiter):
    rows, header = [[2, 0.7, 1], [1, 0.1, 0]], delimiter.join(["weight", "score", "label"])
    np.savetxt(text := io.StringIO(), rows, delimiter=delimiter, header=header)
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        saved_by_numpy(","),
        saved_by_numpy(" "),
        '"weight" "score" "label"\n"1" 2 0.7 TRUE\n"5" 1 0.1 FALSE\n',
        "weight\tscore\tlabel\n1\t2\t0.7\t+1\n2\t1\t0.1\t-1\n",
        "  weight  score label\n  2 \t 0.7    1 \n  1   0.1    0\n",
        'weight,score,label\n2,"[0.3, 0.7]",1\n1,[0.9 0.1],0\n',
        '{"weight":2,"score":{"type":1,"values":[0.3,0.7]},"label":1.0}\n'
        '{"weight":1,"score":{"type":1,"values":[0.9,0.1]},"label":0.0}',
        "weight,score,label\n$2.00,70%,1\n$1.00,10%,0\n",
    ],
)
def test_what_numpy_r_spark_and_excel_write(text):
    rows = rows_of({"predictions.txt": text})

    assert [(r["weight"], r["score"], r["label"]) for r in rows] == [
        (2, 0.7, True),
        (1, 0.1, False),
    ]


@pytest.mark.parametrize(
    ("name", "cells", "said"),
    [
        ("label", ["1", "-1", "0", "0"], "found '-1'"),
        ("score", ["[0.3, 0.7]", "[0.3, 0.3]"], "sum to 1"),
        ("amount", ["$5", "5 €"], "one currency"),
    ],
)
def test_what_only_looks_like_them_is_refused(name, cells, said):
    assert said in refusal_of(predictions_with(name, cells))


def test_a_decimal_comma_is_not_taken_for_a_row_name():
    assert "3 fields" in refusal_of({"predictions.csv": "score,label\n0,5,1\n1,25,0\n"})


@pytest.mark.parametrize(
    ("cell", "time_unit"),
    [
        *((EPOCH * 1000**power, None) for power in range(4)),
        (float(EPOCH), None),
        (20260803071200, None),
        (46237.3, "excel_days"),
    ],
)
def test_times_written_as_numbers(cell, time_unit):
    typed = {"predictions.parquet": pa.table(SCORES | {"event_at": [cell] * 2})}

    for files in (typed, predictions_with("event_at", [cell])):
        assert (
            column_of("event_at", files, timezone="Asia/Seoul", time_unit=time_unit)[0] == MORNING
        )


def test_int96_times_are_utc(tmp_path):
    table = pa.table(SCORES | {"event_at": [datetime(2026, 8, 2, 22, 12)] * 2})
    pq.write_table(table, tmp_path / "predictions.parquet", use_deprecated_int96_timestamps=True)

    assert land_folder(tmp_path, timezone="Asia/Seoul")[1][0]["event_at"] == MORNING


def test_the_hour_that_repeats_keeps_its_instants():
    text = "observed_at,route_id,vehicle_id,stop_seq,seats\n"
    times = ("2026-11-01 01:30-04:00", "2026-11-01 01:30-05:00", "2026-11-01 03:00")
    text += "".join(f"{time},r,v,1,1\n" for time in times)

    rows = rows_of({"polls.csv": text}, timezone="America/Toronto")

    assert [(r["observed_at"].hour, r["observed_at_utc"].hour) for r in rows] == [
        (1, 5),
        (1, 6),
        (3, 8),
    ]


def test_a_system_with_no_zone_files_knows_the_zones(tmp_path):
    write_files(tmp_path, predictions_with("event_at", [EPOCH]))
    script = (
        "import pathlib, sys; from landing_tools import land_folder;"
        "print(land_folder(pathlib.Path(sys.argv[1]), timezone='Asia/Seoul')[1][0]['event_at'])"
    )
    bare = {"PYTHONTZPATH": "", "TZDIR": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}

    printed = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path], env=os.environ | bare
    )

    assert printed.decode().strip() == str(MORNING)


def test_a_frame_lands_as_its_csv_and_its_parquet_do(tmp_path):
    frame = pd.DataFrame(
        {
            "score": np.float32([0.7, 1e-5, 0.123456]),
            "label": [1, np.nan, 0],
            "segment": pd.Categorical([" kr", None, "엄마"], [" kr", "엄마", "unused"]),
            "content_id": [7, np.nan, 8],
            "account_id": [7, 8, 9],
            "event_at": pd.date_range("2026-03-29", periods=3, freq="h", tz="Europe/Paris"),
        }
    )
    text = frame.astype({"content_id": "Int64"}).to_csv()
    expected = rows_of({"predictions.csv": text}, timezone="Asia/Seoul")
    stored = pa.Table.from_pandas(frame)
    as_bytes = stored.set_column(2, "segment", stored["segment"].cast("string").cast("binary"))

    def landed(table):
        engine = DuckDBEngine(duckdb.connect())
        engine.connection.register("given", table)
        land(engine, "predictions", "given", "landed", Settings(timezone="Asia/Seoul"), tmp_path)
        assert engine.rows("show tables") == [{"name": "given"}, {"name": "landed"}]
        return engine.rows("from landed")

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(landed, [frame, stored, pl.from_arrow(stored)])) == [expected] * 3
    assert rows_of({"predictions.parquet": as_bytes}, timezone="Asia/Seoul") == expected
    assert [row["score"] for row in expected] == [0.7, 1e-5, 0.123456]


def test_each_column_of_scores_is_a_model_of_the_same_events():
    files = {"predictions.csv": "a,label,b\n0.1,1,0.2\n0.3,0,0.4\n"}

    landed, rows = land_files(files, columns={"predictions": {"score": ["a", "b"]}})

    assert [(r["model"], r["event_id"], r["score"], r["label"]) for r in rows] == [
        ("a", "1", 0.1, True),
        ("a", "2", 0.3, False),
        ("b", "1", 0.2, True),
        ("b", "2", 0.4, False),
    ]
    assert landed.warnings == (
        "Read 2 rows of predictions from predictions.csv, each with 2 scores.",
    )


def test_distances_land_negated():
    scores = column_of("score", predictions_with("score", ["0.25", "0"]), score_direction="lower")

    assert list(map(repr, scores)) == ["-0.25", "0.0"]


def test_the_encoding_that_was_assumed_is_named_and_can_be_set():
    files = {"predictions.csv": "score,label,segment\n1,1,Größe\n".encode("cp1252")}

    assert "cp1252 was assumed" in land_files(files)[0].warnings[1]
    assert column_of("segment", files, encoding="cp1251") == ["Gr\u0446\u042fe"]


def test_a_decimal_mark_does_not_change_numbers_that_are_stored_as_numbers():
    files = {"predictions.xlsx": {"S": [["score", "label"], [1.234, 1], ["1,234", 1]]}}

    assert column_of("score", files, decimal_mark=",") == [1.234, 1.234]


@pytest.mark.parametrize(
    ("files", "settings", "column", "values"),
    [
        ({"predictions.csv": "score: 1,Is: label\n0.5,1\n"}, {}, "score", [0.5]),
        ({"predictions.csv": "score_a,score_b,label\n1,2,1\n"}, {}, "score", [1, 2]),
        (
            {"predictions.csv": "a1,b1,label,model\n1,2,1,x\n"},
            {"columns": {"predictions": {"score": ["a1", "b1"]}}},
            "model",
            ["a1", "b1"],
        ),
        (
            {"predictions.csv": "p,lable\n0.5,1\n"},
            {"columns": {"predictions": {"score": "p"}}},
            "score",
            [0.5],
        ),
        (
            {"trials.txt": "s0 u0 0.9 target\ns1 u1 0.7 nontarget\ns2 u2 -1 target\n"},
            {"positive_label": "target"},
            "score",
            [0.9, 0.7, -1],
        ),
        ({"predictions.csv": "\ufeff1,0.9\n0,0.5\n1,0.25\n"}, {}, "score", [0.9, 0.5, 0.25]),
        (predictions_with("score", ["1,234"]), {}, "score", [1234]),
        (predictions_with("event_at", ["03/08/2026 7:12"]), {}, "event_at", [MORNING]),
        (predictions_with("event_at", [EPOCH]), {}, "event_at", [MORNING]),
        (
            predictions_with("event_at", [60]),
            {"timezone": "UTC"},
            "event_at",
            [datetime(1970, 1, 1, 0, 1)],
        ),
        (
            {"predictions.csv": "score,label,segment\n1,1,、\n".encode("cp932")},
            {"encoding": "ascii"},
            "segment",
            ["、"],
        ),
        ({"go/ann_1.wav": "", "go/bo_1.wav": ""}, {}, "account_id", ["ann", "bo"]),
    ],
)
def test_the_fix_that_a_message_suggests_works_when_pasted(files, settings, column, values):
    line = re.search("`(.*?)`", refusal_of(files, **settings))[1]

    assert column_of(column, files, **settings | parse_yaml(line, "cutline.yml")) == values


def test_numbers_that_pandas_gave_as_names_are_names():
    columns = {"predictions": {"score": "1", "label": "2"}}

    assert column_of("score", {"predictions.csv": "0,1,2\n9,0.5,1\n"}, columns=columns) == [0.5]


@pytest.mark.parametrize("vector", [[1.0, 2.0], "[1, 2]"])
def test_one_vector_of_features_is_one_frame(vector):
    row = {"clip_id": "c", "account_id": "a", "kind": "non_speech", "features": vector}

    [landed] = column_of("features", {"clips.parquet": pa.Table.from_pylist([row])})

    assert (landed["n_frames"], landed["frames"]) == (1, struct.pack("2f", 1, 2))


def test_audio_is_found_under_its_decomposed_name(tmp_path):
    on_disk = f"소리/{unicodedata.normalize('NFD', '엄마')}.wav"
    text = "clip_id,account_id,kind,path\nc,a,non_speech,소리/엄마.wav\n"

    _, (row,) = land_folder(write_files(tmp_path, {"clips.csv": text, on_disk: ""}))

    assert os.path.samefile(row["path"], tmp_path / on_disk)


def test_a_folder_of_audio_is_read_by_its_names(tmp_path):
    names = ["go/mary_ann_10.wav", "go/mary_ann_9.WAV", "go/bo_3.wav", "noise/bo/door.flac"]
    patterns = ["{word}/{account_id}_{take}.wav", "noise/{account_id}/*"]
    write_files(tmp_path, dict.fromkeys(names, ""))

    _, rows = land_folder(tmp_path, clip_pattern=patterns)

    assert [(r["clip_id"], r["account_id"], r["word"], r["kind"]) for r in rows] == [
        ("go/bo_3.wav", "bo", "go", "reference"),
        ("go/mary_ann_9.WAV", "mary_ann", "go", "reference"),
        ("go/mary_ann_10.wav", "mary_ann", "go", "mimic"),
        ("noise/bo/door.flac", "bo", None, "non_speech"),
    ]
    with pytest.raises(InputError, match=r"door\.flac' does not fit clip_pattern"):
        land_folder(tmp_path, clip_pattern=patterns[0])
