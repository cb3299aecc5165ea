"""What a cell may hold, and what is said of one that holds something else."""

import struct
import unicodedata
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from landing_tools import (
    WAYS_OF_SAVING,
    column_of,
    land_files,
    land_folder,
    predictions_with,
    refusal_of,
    rows_of,
    write_files,
)

MORNING = datetime(2026, 8, 3, 7, 12)


def parquet_with(name, cells):
    columns = {"score": [0.5] * len(cells), "label": [1] * len(cells), name: cells}
    return {"predictions.parquet": pa.table(columns)}


def test_a_message_gives_file_row_column_value_expectation_and_count():
    text = "Title\n\nScore,label\n0.5,1\n\n,\nhigh,1\n0.5,0\nlow,0\nNaN,1\n"

    assert refusal_of({"predictions.csv": text}) == (
        "predictions.csv, row 7, column 'Score': found 'high'.\n"
        "Expected a finite number.\n"
        "2 more rows are like it."
    )


@pytest.mark.parametrize(
    ("way", "where"),
    [
        ("parquet", "predictions.parquet, row 3,"),
        ("csv", "predictions.csv, row 4,"),
        ("gzip", "predictions.csv.gz, row 4,"),
        ("utf-16", "predictions.txt, row 4,"),
        ("untidy", "predictions.csv, row 10,"),
        ("json lines", "predictions.jsonl, row 3,"),
        ("xlsx", "predictions.xlsx, row 4,"),
        ("folder", "predictions/more/b.csv, row 3,"),
    ],
)
def test_rows_are_numbered_as_the_user_sees_them(way, where):
    rows = [{"score": 0.5, "label": 1, "weight": weight} for weight in (1.0, 2.0, -3.0)]

    message = refusal_of(WAYS_OF_SAVING[way]("predictions", rows))

    assert message.startswith(where)
    assert "found '-3" in message


def test_a_row_deep_in_a_large_file_is_numbered_exactly():
    scores = [0.5] * 300_000
    scores[250_000] = float("nan")

    assert "row 250001, column 'score': found 'nan'" in refusal_of(parquet_with("score", scores))


@pytest.mark.parametrize(
    "cell", ["", " ", "NaN", "inf", "-Infinity", "1e999", "NA", "0x10", "1.2.3"]
)
def test_a_score_must_be_a_finite_number(cell):
    message = refusal_of(predictions_with("score", ["0.5", cell]))

    assert message.startswith("predictions.csv, row 3, column 'score': found ")
    assert (cell.strip() or "a blank") in message


@pytest.mark.parametrize("cells", [[0.5, None], [0.5, float("inf")], [[0.1, 0.5]], [True]])
def test_a_typed_score_must_be_a_finite_number(cells):
    assert f"row {len(cells)}, column 'score'" in refusal_of(parquet_with("score", cells))


@pytest.mark.parametrize(
    ("cells", "delimiter", "numbers"),
    [
        (["0,5", "1,234", "-1,5e-3"], ",", [0.5, 1.234, -0.0015]),
        (["1,234", "0.5", "1,234,567.5"], ",", [1234, 0.5, 1234567.5]),
        (["1.234", "1.234,5"], ";", [1234, 1234.5]),
        (["1.234", "2.5"], ";", [1.234, 2.5]),
        (["1\u00a0234,5", "\u22120,5", "7 %"], ";", [1234.5, -0.5, 0.07]),
        (["7%", " +.5 ", "1E3", "\uff11\uff12", "1'234.5"], ",", [0.07, 0.5, 1000, 12, 1234.5]),
    ],
)
def test_numbers_are_read_as_their_column_settles(cells, delimiter, numbers):
    assert column_of("score", predictions_with("score", cells, delimiter)) == numbers


@pytest.mark.parametrize(
    "text",
    [
        'score,label\n"1,234",1\n5,0\n',
        "score;label\n1,234;1\n2,345;0\n",
        "score;label\n1.234;1\n0,5;0\n",
        "score;label;weight\n0,5;1;1.000\n",
        "score;label\n1,234;1\n0,5;0\n0.5;0\n",
    ],
)
def test_a_separator_that_nothing_settles_is_ambiguous(text):
    message = refusal_of({"predictions.csv": text})

    assert "row 2" in message
    assert "ambiguous" in message


@pytest.mark.parametrize(
    ("cells", "positive_label", "labels"),
    [
        (["1", "0", "TRUE", "False", " Yes", "nO", "1.0", "0.0"], None, [True, False] * 4),
        (["1", "", "NA", "null", "NaN"], None, [True, None, None, None, None]),
        (["ham", "Spam", "", "HAM ", "spam"], "spam", [False, True, None, False, True]),
        (["none", "spam"], "spam", [False, True]),
        (["1", "2", "2.0"], "2", [False, True, True]),
        (["1", "0"], "0", [False, True]),
        (["-1", "1"], "-1", [True, False]),
        (["yes", "no"], "true", [True, False]),
        (["ham", "ham"], "spam", [False, False]),
        (["it's", "정상"], unicodedata.normalize("NFD", "정상"), [False, True]),
    ],
)
def test_labels(cells, positive_label, labels):
    files = predictions_with("label", cells)

    assert column_of("label", files, positive_label=positive_label) == labels


@pytest.mark.parametrize(
    ("cells", "positive_label", "labels"),
    [
        ([1.0, 0.0, float("nan"), None], None, [True, False, None, None]),
        ([True, False], "false", [False, True]),
        ([1, 2], "2", [False, True]),
        (pa.array(["ham", "spam"]).dictionary_encode(), "spam", [False, True]),
        (pa.nulls(2), "spam", [None, None]),
    ],
)
def test_typed_labels(cells, positive_label, labels):
    files = parquet_with("label", cells)

    assert column_of("label", files, positive_label=positive_label) == labels


@pytest.mark.parametrize(
    ("cells", "positive_label", "said"),
    [
        (
            ["mimic", "non_speech", "mimic"],
            None,
            ["'mimic' (2), 'non_speech' (1)", "positive_label"],
        ),
        (["1", "2"], None, ["row 3", "'1' (1), '2' (1)", "positive_label"]),
        (["1", "0", "0.5"], None, ["row 4", "found '0.5'"]),
        (["hma", "spam", "ham", "ham"], "spam", ["row 2", "found 'hma'"]),
        (["spam", "ham"], "spma", ["no row has it", "Did you mean 'spam'?"]),
        (["1", "0"], "spam", ["no row has it"]),
    ],
)
def test_other_labels_are_refused_with_the_values_seen(cells, positive_label, said):
    message = refusal_of(predictions_with("label", cells), positive_label=positive_label)

    assert [words for words in said if words not in message] == [], message


def test_positive_label_may_be_meant_for_the_other_labelled_input():
    files = predictions_with("label", ["1", "0"]) | {"trials.csv": ""}

    assert column_of("label", files, positive_label="bonafide") == [True, False]


def test_ids_are_text():
    accounts = [
        "007",
        "7",
        "1e3",
        "1000",
        "Nan",
        "12345678901234567890123",
        "x'); drop table t; --",
    ]

    assert column_of("account_id", predictions_with("account_id", accounts)) == accounts


@pytest.mark.parametrize("name", ["account_id", "model"])
@pytest.mark.parametrize("save", [predictions_with, parquet_with])
def test_text_is_trimmed_and_composed(save, name):
    cells = [
        "엄마 a",
        unicodedata.normalize("NFD", "엄마 a"),
        " 엄마 a\t\0",
        "\u3000엄마\u00a0a\u200b",
    ]

    assert set(column_of(name, save(name, cells))) == {"엄마 a"}


@pytest.mark.parametrize(
    "files",
    [
        parquet_with("account_id", [7, 10**14]),
        parquet_with("account_id", [7.0, 1e14]),
        parquet_with("account_id", [Decimal(7), Decimal(10**14)]),
        {"predictions.xlsx": {"S": [["score", "label", "account_id"], [1, 1, 7], [1, 1, 1e14]]}},
        {
            "predictions.jsonl": '{"score":1,"label":1,"account_id":7.0}\n'
            '{"score":1,"label":1,"account_id":100000000000000}'
        },
    ],
)
def test_a_numeric_id_is_its_digits(files):
    assert column_of("account_id", files) == ["7", "100000000000000"]


@pytest.mark.parametrize(
    "files",
    [
        parquet_with("account_id", [2.0**60]),
        parquet_with("account_id", pa.array([2.0**25], pa.float32())),
        {"predictions.xlsx": {"S": [["score", "label", "account_id"], [1, 1, 1e17]]}},
    ],
)
def test_an_id_that_was_rounded_is_refused(files):
    assert "column 'account_id'" in refusal_of(files)


def test_binary_ids_stay_distinct():
    assert len(set(column_of("account_id", parquet_with("account_id", [b"\xff", b"\xfe"])))) == 2


@pytest.mark.parametrize(
    "files",
    [
        *(
            predictions_with("event_at", [cell])
            for cell in [
                "2026-08-03 07:12:00",
                "2026/8/3 7:12",
                "2026. 8. 3. 7:12",
                "2026-08-03T07:12:00+09:00",
                "2026-08-03 07:12+09",
                "2026-08-02T22:12:00.000Z",
                "2026-08-02 22:12:00 UTC",
                "2026년 8월 3일 (월) 오전 7:12",
                "Mon, 03 Aug 2026 07:12:00 +0900",
            ]
        ),
        {"predictions.xlsx": {"S": [["score", "label", "event_at"], [1, 1, MORNING]]}},
        parquet_with("event_at", pa.array([MORNING], pa.timestamp("ns"))),
        parquet_with("event_at", [datetime(2026, 8, 2, 22, 12, tzinfo=UTC)]),
    ],
)
def test_that_local_morning(files):
    assert column_of("event_at", files, timezone="Asia/Seoul") == [MORNING]


@pytest.mark.parametrize(
    ("files", "first"),
    [
        (predictions_with("event_at", ["01/02/2026", "13/02/2026"]), datetime(2026, 2, 1)),
        (predictions_with("event_at", ["01/02/2026", "01/13/2026"]), datetime(2026, 1, 2)),
        (predictions_with("event_at", ["1/2/26 7:05 PM", "1/13/26"]), datetime(2026, 1, 2, 19, 5)),
        (
            predictions_with("event_at", ["01.02.2026 7:05", "13.2.2026"]),
            datetime(2026, 2, 1, 7, 5),
        ),
        (parquet_with("event_at", [date(2026, 2, 1)]), datetime(2026, 2, 1)),
    ],
)
def test_the_column_settles_the_order_of_a_date(files, first):
    assert column_of("event_at", files)[0] == first


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["01/02/2026"], "ambiguous"),
        (["01/02/2026 7:00", "2026-02-13"], "ambiguous"),
        (["01/02/2026", "13/02/2026", "02/13/2026"], "ambiguous"),
        (["26/08/03"], "ambiguous"),
        (["2026-08-03T07:12:25+09:00"], "timezone"),
        (["2026-08-03T07:12:25Z"], "timezone"),
        (["2026-08-03 07:12:25 KST"], "a date and time"),
        (["2026-02-30 07:12:25"], "a date and time"),
        (["2026-08-03 13:12 PM"], "a date and time"),
        (["0001-01-01 00:00:00"], "a date and time"),
        (["infinity"], "a date and time"),
        (["07:12"], "a date and time"),
        (["1785741145"], "timezone"),
        (["46237.3"], "time_unit"),
    ],
)
def test_a_time_is_never_guessed(cells, said):
    message = refusal_of(predictions_with("event_at", cells))

    assert message.startswith("predictions.csv, row 2, column 'event_at'")
    assert said in message


def test_a_typed_time_with_a_zone_needs_the_setting():
    message = refusal_of(parquet_with("event_at", [MORNING.replace(tzinfo=UTC)]))

    assert "found '2026-08-03 07:12:00Z'" in message
    assert "timezone" in message


def test_choices_are_read_in_any_case_and_a_near_one_is_suggested():
    clips = "clip_id,account_id,kind\nc,a,Non-Speech\n"

    assert column_of("kind", {"clips.csv": clips}) == ["non_speech"]
    assert "Did you mean validation?" in refusal_of(predictions_with("split", ["test", "val"]))


@pytest.mark.parametrize(
    "features", [[[[1.0, 2.0], [3.0, 4.5]], []], ["[[1, 2], [3e0, 4.5]]", "[]"]]
)
def test_features_are_lists_or_json_text(features):
    columns = {"clip_id": ["c", "d"], "account_id": ["a"] * 2, "kind": ["non_speech"] * 2}
    rows = pa.table(columns | {"features": features}).to_pylist()

    for way in ("parquet", "csv", "json lines"):
        full, empty = column_of("features", WAYS_OF_SAVING[way]("clips", rows))
        assert (full["n_frames"], full["n_dimensions"]) == (2, 2)
        assert full["frames"] == struct.pack("4f", 1, 2, 3, 4.5)
        assert (full["exclusion"], empty["exclusion"]) == (None, "empty")


def test_a_row_of_features_may_be_megabytes_long():
    frames = [[0.123456789] * 1024] * 300
    rows = [
        {"clip_id": c, "account_id": "a", "kind": "new", "word": "w", "features": frames}
        for c in "cd"
    ]

    for way in ("csv", "json lines"):
        landed = column_of("features", WAYS_OF_SAVING[way]("clips", rows))[1]
        assert (landed["n_frames"], landed["n_dimensions"]) == (300, 1024)
        assert landed["frames"] == struct.pack("f", 0.123456789) * 307_200


@pytest.mark.parametrize(
    "features",
    [
        [[float("nan")]],
        [[1e300]],
        [[1.0, None]],
        [None, [1.0]],
        [1.0, None],
        "[[1, x]]",
        "[1, [2]]",
        "a",
    ],
)
def test_bad_features_are_refused_by_clip(features):
    row = {"clip_id": "c7", "account_id": "a", "kind": "non_speech", "features": features}

    message = refusal_of({"clips.parquet": pa.Table.from_pylist([row])})

    assert "row 1, column 'features' of clip 'c7'" in message


def test_clips_know_their_audio_and_their_row(tmp_path):
    decomposed = unicodedata.normalize("NFD", "엄마.wav")
    text = (
        f"clip_id,account_id,kind,path\nc,a,non_speech,x\\{decomposed}\n\nd,a,non_speech,/y.wav\n"
    )

    _, rows = land_folder(write_files(tmp_path, {"clips.csv": text}))

    assert [(r["path"], r["split"], r["source_file"], r["source_row"]) for r in rows] == [
        (f"{tmp_path}/x/{decomposed}", None, "clips.csv", 2),
        ("/y.wav", None, "clips.csv", 4),
    ]


def test_a_column_that_is_blank_throughout_is_absent():
    landed, (row,) = land_files({"predictions.csv": "score,label,model,segment,weight\n1,1,,,\n"})

    assert landed.columns == ("score", "label")
    assert (row["model"], row["segment"], row["weight"]) == ("(all)", "(all)", None)


def test_blanks_that_have_a_meaning():
    text = (
        "score,label,split,segment,weight,account_id\n1,1,test,kr,2,a\n1,,test,,,a\n1,,new,kr,,\n"
    )

    rows = rows_of({"predictions.csv": text})

    assert [(row["segment"], row["weight"], row["account_id"]) for row in rows] == [
        ("kr", 2, "a"),
        ("(blank)", None, "a"),
        ("kr", None, None),
    ]


def test_a_nan_that_parquet_statistics_hide_is_still_blank():
    nan = float("nan")
    polls = {"observed_at": [MORNING] * 2, "route_id": ["r"] * 2, "vehicle_id": ["v"] * 2}
    polls |= {"stop_seq": [1, 2], "seats": [0.0, nan]}

    assert column_of("label", parquet_with("label", [1.0, nan])) == [True, None]
    assert column_of("content_id", parquet_with("content_id", [7.0, nan])) == ["7", None]
    assert column_of("seats", {"polls.parquet": pa.table(polls)}) == [0, None]
