"""Finding inputs, and reading files as people save them."""

import gzip
import os
import subprocess
import sys
from datetime import UTC, datetime

import openpyxl
import pyarrow as pa
import pytest
import yaml
from landing_tools import (
    column_of,
    land_files,
    land_folder,
    new_engine,
    refusal_of,
    rows_of,
    write_files,
)

from cutline.errors import InputError
from cutline.inputs import INPUTS, find_inputs, land
from cutline.settings import Settings
from cutline.settings.reading import ReadingSettings

CLEAN = "score,label,account_id\n0.5,1,엄마\n0.25,0,아빠\n"
TWO_ROWS = "score,label\n0.5,1\n0.25,0\n"


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n", 1),
        CLEAN.rstrip(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp949"),
        CLEAN.replace("score,label,account_id", "Score, LABEL ,Account ID"),
        "Scores,,\n,,\n" + CLEAN,
        '\n\nscore\n# 5" screens\n\n' + CLEAN,
        '"A title,\nin two lines"\n' + CLEAN,
        CLEAN.replace("\n", "\n,,\n\n  \n,\n"),
        "score,label,account_id\n0.5,1,엄마\n\ufeffscore,label,account_id\n0.25,0,아빠\n",
        ',score,label,account_id,"a\nnote"\n0,0.5,1,엄마,"x,""y"""\n1,0.25,0,아빠\n',
    ],
)
def test_a_file_saved_another_way_reads_as_the_clean_file(content):
    landed = rows_of({"predictions.csv": content})

    assert [(row["score"], row["label"], row["account_id"]) for row in landed] == [
        (0.5, True, "엄마"),
        (0.25, False, "아빠"),
    ]


@pytest.mark.parametrize(
    ("encoding", "accounts"),
    [
        ("cp949", ["김"]),
        ("cp949", ["아빠"] * 40),
        ("utf-8", ["àé"] * 40),
        ("cp1252", ["déjà", "àé"] * 200),
        ("cp949", ["경기70바1234", "안성종합버스터미널", "똠방각하"]),
        ("cp1252", ["Zoë", "Müller", "café"]),
        ("cp1252", ["Größe", "Müller"]),
        ("cp1252", ["Größe", "Ärger", "O\u2019Brien", "AÇÃO", "20°C"]),
        ("cp949", ["A형"]),
        ("cp949", ["大韓"]),
        ("utf-8", ["Ã©", "👩‍💻", "ไทย", "\x1b[32m"]),
    ],
)
@pytest.mark.parametrize("n_plain_rows", [0, 30_000])
def test_encodings_are_read_wherever_their_letters_first_appear(encoding, accounts, n_plain_rows):
    text = "score,label,account_id\n\n" + "0.5,1,plain\n" * n_plain_rows
    text += "".join(f"0.5,1,{account}\n" for account in accounts)

    landed = column_of("account_id", {"predictions.csv": text.encode(encoding)})

    assert landed[n_plain_rows:] == accounts


def test_no_type_is_guessed_from_the_first_rows():
    text = "score,label,account_id\n" + "1,0,7\n" * 30_000 + "2.6,1,007\n"
    lines = '{"score":1,"label":0}\n' * 30_000 + '{"score":2.6,"label":1,"content_id":"007"}\n'

    last_of_csv = rows_of({"predictions.csv": text})[-1]
    last_of_json = rows_of({"predictions.jsonl": lines})[-1]

    assert (last_of_csv["score"], last_of_csv["account_id"]) == (2.6, "007")
    assert (last_of_json["score"], last_of_json["content_id"]) == (2.6, "007")


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"predictions.csv": TWO_ROWS + "0,5,1\n1,2,3\n"}, ["row 4", "3 fields", "1 more row"]),
        ({"predictions.csv": TWO_ROWS + "0.5"}, ["predictions.csv, row 4", "1 field"]),
        ({"predictions.csv": TWO_ROWS + '"0.5,1\n0.5,1\n'}, ["predictions.csv, row 4", "quote"]),
        ({"predictions.csv": "score,label\n"}, ["predictions.csv", "no rows"]),
        ({"predictions.csv": "score,label\n,\n"}, ["predictions.csv", "no rows"]),
        ({"predictions.csv": TWO_ROWS + "score,label,model\n1,1,a\n"}, ["row 4", "3 fields"]),
        (
            {"predictions.parquet": pa.table({"Score": [1], "label": [[1]], "score": [2]})},
            ["'Score' (column 1) and 'score' (column 3)"],
        ),
        ({"predictions.csv": ""}, ["predictions.csv has no rows"]),
        ({"predictions.csv": "0.5,1\n0.2,0\n"}, ["has no header", "'0.5', '1'"]),
        ({"predictions.csv": "scroe,label\n1,1\n"}, ["no column 'score'", "Did you mean 'scroe'"]),
        ({"predictions.csv": "score,label,Score\n1,1,2\n"}, ["'Score' (column 3)", "both score"]),
        ({"predictions.csv": bytes(range(256))}, ["predictions.csv", "UTF-8"]),
        ({"predictions.csv.gz": b"\x1f\x8b junk"}, ["predictions.csv.gz cannot be read"]),
        (
            {"predictions.csv.gz": gzip.compress((TWO_ROWS + "0.5,1\n" * 99_999).encode())[:-30]},
            ["predictions.csv.gz cannot be read"],
        ),
        ({"predictions.parquet": TWO_ROWS}, ["predictions.parquet cannot be read"]),
        ({"predictions.parquet": pa.table({"score": [], "label": []})}, ["no rows"]),
        ({"predictions.xlsx": TWO_ROWS}, ["predictions.xlsx cannot be read"]),
        ({"predictions.xlsx": {"Sheet": []}}, ["predictions.xlsx has no rows"]),
        (
            {"predictions.xlsx": dict.fromkeys(["May", "June"], (("score", "label"), (1, 1)))},
            ["'May', 'June' could each be an input"],
        ),
        (
            {"predictions.jsonl": '{"score":1,"label":1}\n\n{"score":\n'},
            ["predictions.jsonl", "JSON"],
        ),
        ({"predictions.json": '// May\n[{"score":1,"label":1}]'}, ["cannot be read", "JSON"]),
        ({"clips.jsonl": ""}, ["clips.jsonl has no rows"]),
        ({"predictions.csv": "", "predictions.tsv": ""}, ["predictions.csv and predictions.tsv"]),
        ({"predictions.csv": "", "predictions/a.csv": ""}, ["predictions/ and predictions.csv"]),
        ({"notes.csv": ""}, ["holds no input", "predictions, clips"]),
        ({"prediction.csv": ""}, ["Did you mean predictions.csv?"]),
        ({"predictions (1).csv": ""}, ["Did you mean predictions.csv?"]),
        ({"polls.csv": "", "stop.csv": ""}, ["Did you mean stops.csv?"]),
        ({"predictions.orc": ""}, ["predictions.orc is not in a format"]),
        ({"predictions/a.csv": "", "predictions/b.avro": ""}, ["b.avro is not in a format"]),
        ({"predictions/a.parquet": "", "predictions/_delta_log/0.json": ""}, ["Delta"]),
        ({"clips.csv": "", "trials.csv": ""}, ["both clips.csv and trials.csv"]),
        ({"pair_scores.csv": ""}, ["pair_scores.csv needs the input clips"]),
        (
            {"predictions/a.csv": TWO_ROWS, "predictions/b.csv": "score\n1\n"},
            ["predictions/b.csv has no column 'label'"],
        ),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_by_name(files, said):
    message = refusal_of(files)

    assert [words for words in said if words not in message] == [], message
    assert len(message.splitlines()) <= 3


def test_only_inputs_are_found(tmp_path):
    others = ["~$clips.xlsx", ".clips.csv.swp", "._clips.csv", "clips.csv.bak", "notes.csv"]
    others += ["clips/a.wav", "clips/README.txt", "polls/.a.csv.crc", "polls/_tmp/a.csv"]
    write_files(tmp_path, dict.fromkeys(["Clips.CSV", "polls/b.csv", "polls/a.csv", *others], ""))

    assert find_inputs(tmp_path) == {
        "clips": [tmp_path / "Clips.CSV"],
        "polls": [tmp_path / "polls/a.csv", tmp_path / "polls/b.csv"],
    }


@pytest.mark.parametrize(("name", "said"), [("gone", "does not exist"), ("a.csv", "is a file")])
def test_the_input_folder_must_be_a_folder(tmp_path, name, said):
    (tmp_path / "a.csv").touch()

    with pytest.raises(InputError, match=said):
        find_inputs(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("predictions.csv", TWO_ROWS),
        ("predictions.jsonl", '{"score":0.5,"label":1}\n{"score":0.25,"label":0}'),
        ("predictions.parquet", pa.table({"score": [0.5, 0.25], "label": [1, 0]})),
    ],
)
@pytest.mark.parametrize(
    "folder", ['it\'s my "data"', "run[12]", "run*", "run?", "score=9", "자료"]
)
def test_a_path_is_only_a_path(tmp_path, folder, name, content):
    write_files(tmp_path, {f"{folder}/{name}": content, f"run1/{name}": "a decoy"})

    _, rows = land_folder(tmp_path / folder)

    assert [row["score"] for row in rows] == [0.5, 0.25]


def test_folders_named_key_equals_value_are_columns():
    files = {
        "predictions/model=a%2Fb/part-0.parquet": pa.table({"score": [0.5], "label": [1]}),
        "predictions/model=007/part-0.csv": "score,label\n0.25,0\n",
    }

    assert column_of("model", files) == ["007", "a/b"]


def test_a_folder_of_many_files_lands():
    files = {f"predictions/{i:04}.csv": f"score,label\n{i},1\n" for i in range(1100)}

    assert sorted(column_of("score", files)) == list(range(1100))


def test_the_gyeonggi_api_names_work_as_they_are():
    header = "queryTime,routeId,plateNo,vehId,stationSeq,remainSeatCnt,stateCd\n"
    (row,) = rows_of({"polls.csv": header + "2026-08-03 07:12:25.123,234,경기70바1,9,3,-1,2\n"})
    plates = header.replace("vehId", "crowded") + "2026-08-03 07:12:25,234,경기70바1,9,3,0,2\n"

    assert row == {
        "observed_at": datetime(2026, 8, 3, 7, 12, 25, 123000),
        "observed_at_utc": datetime(2026, 8, 3, 7, 12, 25, 123000),
        "route_id": "234",
        "vehicle_id": "9",
        "stop_seq": 3,
        "seats": None,
        "state": 2,
        "trip_id": None,
        "has_state": True,
    }
    assert column_of("vehicle_id", {"polls.csv": plates}) == ["경기70바1"]


@pytest.mark.parametrize("title", ["", "Polls of August\n"])
@pytest.mark.parametrize(("states", "has_state"), [(["", ""], False), (["", "2"], True)])
def test_a_state_column_that_is_blank_throughout_counts_as_absent(title, states, has_state):
    text = title + "observed_at,route_id,vehicle_id,stop_seq,seats,state\n"
    text += "".join(f"2026-08-03 07:12:25,R,bus,3,0,{state}\n" for state in states)

    assert column_of("has_state", {"polls.csv": text}) == [has_state] * 2


def test_the_columns_setting_renames():
    files = {"predictions.csv": "weight,score,Is Spam\n0.5,99,1\n"}
    renames = {"predictions": {"score": "weight", "label": "is_spam"}}

    landed, (row,) = land_files(files, columns=renames)
    message = refusal_of(files, columns={"predictions": {"label": "is_spma"}})

    assert (row["score"], row["label"], row["weight"]) == (0.5, True, None)
    assert landed.columns == ("score", "label")
    assert "Did you mean 'Is Spam'?" in message


def test_an_ignored_column_that_looks_misspelt_gives_a_warning():
    landed, _ = land_files({"predictions.csv": "score,label,wieght,height,note\n1,1,2,3,x\n"})

    _, warning = landed.warnings
    assert "'wieght'" in warning
    assert "{weight: wieght}" in warning


def test_a_relation_is_typed_and_checked_as_a_file_is(tmp_path):
    engine = new_engine()
    engine.execute("create temp table mine as select 0.5 as Score, 'yes' as label, 7 as account_id")

    land(engine, "predictions", "mine", "landed", Settings(), tmp_path)
    rows = engine.rows("select score, label, account_id from landed")
    engine.execute("insert into mine values (null, 'no', 8)")

    assert rows == [{"score": 0.5, "label": True, "account_id": "7"}]
    with pytest.raises(InputError, match="mine, row 2, column 'Score'"):
        land(engine, "predictions", "mine", "landed", Settings(), tmp_path)
    with pytest.raises(InputError, match="The table gone, given for predictions"):
        land(engine, "predictions", "gone", "landed", Settings(), tmp_path)


@pytest.mark.parametrize("name", [name for name in INPUTS if not INPUTS[name].is_derived])
def test_an_absent_input_is_an_empty_table_with_the_same_columns(tmp_path, name):
    text = "score,label,clip_id,reference_id,account_id,kind,observed_at,route_id,vehicle_id,"
    text += "stop_seq,seats,trip_id,departed_at\n1,1,c,r,a,non_speech,2026-08-03 07:00,r,v,1,1,t,\n"
    write_files(tmp_path, {"any.csv": text})
    engine = new_engine()

    land(engine, name, [tmp_path / "any.csv"], "filled", Settings(), tmp_path)
    land(engine, name, None, "absent", Settings(), tmp_path)

    assert engine.rows("select * from absent") == []
    assert engine.rows("describe absent") == engine.rows("describe filled")


def test_the_machines_zone_and_locale_do_not_matter(tmp_path):
    instant = pa.array([datetime(2026, 8, 2, 22, 12, tzinfo=UTC)])
    files = {
        "predictions/a.csv": "표\nscore;label;event_at;model\n0,5;1;2026-08-03 07:12;엄마\n;\n",
        "predictions/b.csv": "score,label,event_at,model\n0.5,1,2026/8/2 22:12 UTC,엄마\n",
        "predictions/c.parquet": pa.table(
            {"score": [0.5], "label": [1], "event_at": instant, "model": ["엄마"]}
        ),
    }
    script = (
        "import pathlib, sys; from landing_tools import land_folder;"
        "_, rows = land_folder(pathlib.Path(sys.argv[1]), timezone='Asia/Seoul');"
        "print(ascii({(r['score'], r['model'], str(r['event_at'])) for r in rows}))"
    )
    machine = {"TZ": "America/Los_Angeles", "LC_ALL": "C", "PYTHONUTF8": "0"}
    machine |= {"PYTHONCOERCECLOCALE": "0", "PYTHONPATH": os.pathsep.join(sys.path)}

    printed = subprocess.check_output(
        [sys.executable, "-c", script, write_files(tmp_path, files)], env=os.environ | machine
    )

    assert printed.decode().strip() == ascii({(0.5, "엄마", "2026-08-03 07:12:00")})


def test_every_real_folder_lands(real_data):
    rows = {}
    names = "ecg asah nab asvspoof speech speech_hard bus_morning bus_ten_days bus_season cards"
    for folder in (real_data / name for name in names.split()):
        for name, files in find_inputs(folder).items():
            given = yaml.safe_load((folder / "cutline.yml").read_text())
            settings = Settings(
                **{k: given[k] for k in given.keys() & ReadingSettings.model_fields}
            )
            rows[folder.name, name] = land(new_engine(), name, files, "t", settings, folder).n_rows

    assert rows["ecg", "predictions"] == 827 * 6
    assert rows["asvspoof", "trials"] == 71_237
    assert rows["speech", "clips"] == 1_300 + 2_135
    assert rows["cards", "predictions"] == 366_019 * 3
    assert rows["bus_morning", "polls"] == 14_052


def test_a_parquet_file_with_a_damaged_page_is_refused(tmp_path):
    write_files(tmp_path, {"predictions.parquet": pa.table({"score": [0.5], "label": [1]})})
    with (tmp_path / "predictions.parquet").open("r+b") as stream:
        stream.write(b"PAR1" + b"\xff" * 20)

    with pytest.raises(InputError, match=r"predictions\.parquet cannot be read"):
        land_folder(tmp_path)


def test_a_very_long_cell_in_an_ignored_column_does_no_harm():
    assert column_of("score", {"predictions.csv": "score,label,body\n1,1," + "x" * 3_000_000}) == [
        1
    ]


def test_a_relation_stands_in_place_of_a_file(tmp_path):
    write_files(tmp_path, {"polls.csv": "", "polls.tsv": "", "stops.csv": ""})

    found = find_inputs(tmp_path, {"polls": "lake.polls"})

    assert found == {"polls": "lake.polls", "stops": [tmp_path / "stops.csv"]}


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["score", "label", "segment"], [1, 1, "kr"], [2, 0], [3, 0, "us"]):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(tmp_path / "predictions.xlsx")

    assert [row["segment"] for row in land_folder(tmp_path)[1]] == ["kr", "kr", "us"]
