"""What could be an input is read whole, or refused with its cause."""

import gzip
import io
import zipfile

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from landing_tools import (
    WAYS_OF_SAVING,
    column_of,
    delimited,
    land_files,
    new_engine,
    refusal_of,
    rows_of,
)

from cutline.errors import InputError
from cutline.inputs import delimited as reader
from cutline.inputs import land
from cutline.settings import Settings

HEADER = "score,label\n"
ONE_ROW = HEADER + "0.5,1\n"


@pytest.fixture(params=["whole", "in blocks"])
def either_way(request, monkeypatch):
    """Small blocks take a small file through Arrow's reader, as a large one goes."""
    if request.param == "in blocks":
        monkeypatch.setattr(reader, "_BLOCK_BYTES", 100)
        monkeypatch.setattr(reader, "_TAIL_BYTES", 40)


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_every_file_of_a_folder_is_read_whatever_its_ending():
    files = {
        "predictions.csv/000000_0": HEADER + "1,1\n",
        "predictions.csv/b.txt": "score\tlabel\n2\t0\n",
        "predictions.csv/c.parquet.gzip": pa.table({"score": [3], "label": [1]}),
        "predictions.csv/d.json": '[{"score": 4, "label": 0},\n {"score": 5, "label": 1}]',
        "predictions.csv/e.zst": pa.compress(HEADER.encode() + b"6,1\n", "zstd", asbytes=True),
        "predictions.csv/f.zip": zipped(
            {"a": HEADER + "7,1", "b.gz": gzip.compress(b"score,label\n8,1"), "__MACOSX/a": "x"}
        ),
        "predictions.csv/g.csv": "",
        "predictions.csv/README.md": "Scores",
        "predictions.csv/_SUCCESS": "",
    }

    landed, rows = land_files(files)

    assert [row["score"] for row in rows] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert landed.warnings[0].startswith("Read 8 rows of predictions from 7 files: ")


@pytest.mark.parametrize(
    "name",
    [
        "predictions_2.csv",
        "predictions-2026-03-01.parquet",
        "2026 Predictions.xlsx",
        "testPredictions.json",
        "predictions.old.csv",
        "predictions.csv.1",
        "predictions_may/a.csv",
        "polls_may",
        "polls/_SUCCESS",
        "polls/metadata/v1.metadata.json",
        "polls/a/.hoodie/hoodie.properties",
        "polls/delta_0000001_0000001/bucket_00000",
        "cutline.YML",
        "Cutline.yml.txt",
    ],
)
def test_what_could_be_an_input_is_refused_by_name(name):
    message = refusal_of({"predictions.csv": ONE_ROW, name: ONE_ROW})

    assert name.partition("/")[0] in message
    assert "Did you mean predictions.csv" not in message


def test_other_tables_and_sheets_are_named():
    book = {"Notes": [["By Ann"]], "Data": [["score", "label"], [1, 1]]}

    landed, _ = land_files({"predictions.xlsx": book, "april.csv": ONE_ROW})

    assert "'Notes'" in landed.warnings[1]
    assert "april.csv" in landed.warnings[2]


@pytest.mark.parametrize("other", ["June", "stops"])
def test_a_second_sheet_is_refused(other):
    rows = [["score", "label"], [1, 1]]
    book = {"predictions": rows, other: rows if other == "June" else [["route_id"]]}

    assert f"'predictions', '{other}'" in refusal_of({"predictions.xlsx": book})


@pytest.mark.parametrize("notes", [{3: '"so', 9: 'far"'}, {3: '"so', 9: 'a "b" c'}, {3: '"so'}])
def test_a_stray_quote_merges_no_rows(either_way, notes):
    rows = [["score", "label", "note"], *([str(i), "1", notes.get(i, "x")] for i in range(40))]
    tabs, commas = ("".join(mark.join(row) + "\n" for row in rows) for mark in "\t,")

    assert column_of("score", {"predictions.tsv": tabs}) == list(range(40))
    if notes.get(9) == 'far"':
        assert "row 5: a quote" in refusal_of({"predictions.csv": commas})
    else:
        assert column_of("score", {"predictions.csv": commas}) == list(range(40))


def test_a_stray_quote_in_the_header_merges_no_rows():
    text = 'score\tlabel\t"note\n1\t1\ta\n2\t1\tb"\n3\t1\tc\n'

    assert "row 1: a quote" in refusal_of({"predictions.tsv": text})


def test_a_value_of_two_lines_in_the_middle_of_a_row_is_one_value(either_way):
    text = "clip_id,account_id,kind,note,split,start_s,end_s\n"
    text += "".join(f'c{i},a,non_speech,"so\nfar",dev,0,1\n' for i in range(9))

    assert column_of("end_s", {"clips.csv": text}) == [1] * 9


def test_stray_quotes_join_no_cells(either_way):
    text = "score\tlabel\ta\tb\tsegment\n" + '1\t1\t"so\tfar"\tkr\n' * 20

    assert column_of("segment", {"predictions.tsv": text}) == ["kr"] * 20


def test_rows_above_the_header_are_not_titles():
    text = "a,0.1,1\nb,0.2,0\nc,0.3,0\nid,score,label\nj,0.4,1\n"

    assert "row 4 is the header" in refusal_of({"predictions.csv": text})


def test_quotes_escaped_as_spark_does_are_read(either_way):
    text = "score,label,account_id\n" + '1,1,"said \\"hi\\", ok"\n' * 20

    assert column_of("account_id", {"predictions.csv": text}) == ['said "hi", ok'] * 20


@settings(max_examples=30)
@given(
    texts=st.lists(st.text('ab ,"\n', max_size=12), min_size=1, max_size=30),
    fillers=st.sets(st.integers(0, 30), max_size=3),
    ending=st.sampled_from(["\n", "\r\n"]),
    block_bytes=st.integers(10, 300),
)
def test_blocks_of_any_size_give_each_row_and_its_number(texts, fillers, ending, block_bytes):
    rows = [["clip_id", "account_id", "note", "kind"]]
    numbers = []
    for i, text in enumerate(texts):
        rows += [[[], [""] * 4, rows[0]][i % 3]] * (i in fillers)
        rows.append([f"c{i}", "a", text, "non_speech"])
        numbers.append(len(rows))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "_BLOCK_BYTES", block_bytes)
        patch.setattr(reader, "_TAIL_BYTES", 1)
        landed = rows_of({"clips.csv": delimited(rows, ending=ending)})

    assert [(row["clip_id"], row["source_row"]) for row in landed] == [
        (f"c{i}", number) for i, number in enumerate(numbers)
    ]


def test_what_a_late_row_proves_holds_for_the_early_ones(either_way):
    text = "score;label;event_at;segment\n" + "1,234;1;01/02/2026;\n" * 30
    text += "0,5;1;01/13/2026;kr\n"

    first = rows_of({"predictions.csv": text})[0]

    assert (first["score"], first["event_at"].month, first["segment"]) == (1.234, 1, "(blank)")


def test_a_column_that_only_a_late_row_or_file_fills_is_kept(either_way):
    files = {
        "predictions/a.csv": "score,label,amount\n" + "1,1,\n" * 30 + "2,1,5\n",
        "predictions/b.csv": "score,label,content_id\n3,1,x\n",
    }

    found = [(row["amount"], row["content_id"]) for row in rows_of(files)]

    assert found == [(None, None)] * 30 + [(5, None), (None, "x")]


@pytest.mark.parametrize("word", ["Total", "Grand total:", "합계"])
def test_a_row_of_totals_is_refused(either_way, word):
    text = "id,score,label\n" + "7,0.1,0\n" * 30 + f"{word},3,0\n,,\n"

    assert f"row 32 starts with '{word}'" in refusal_of({"predictions.csv": text})


def test_a_row_of_totals_is_refused_in_typed_sources_too(tmp_path):
    frame = pd.DataFrame({"name": [*"abcd", "Total"], "score": [1, 1, 1, 1, 4], "label": 0})
    frame.to_feather(feather := io.BytesIO())
    engine = new_engine()
    engine.connection.register("given", frame)

    for name, content in (
        ("predictions.parquet", frame.to_parquet(row_group_size=3)),
        ("predictions.parquet", frame.set_index("name").to_parquet()),
        ("predictions.feather", feather.getvalue()),
        ("predictions.json", frame.to_json(orient="records")),
    ):
        assert f"{name}, row 5 starts with 'Total'" in refusal_of({name: content})
    with pytest.raises(InputError, match="given, row 5 starts with 'Total'"):
        land(engine, "predictions", "given", "landed", Settings(), tmp_path)


@pytest.mark.parametrize("way", ["csv", "parquet", "json lines"])
def test_total_may_be_a_name(way):
    rows = [{"segment": "total", "score": 1, "label": 1}] * 3

    assert len(rows_of(WAYS_OF_SAVING[way]("predictions", rows))) == 3


@pytest.mark.parametrize("way", ["csv", "parquet"])
@pytest.mark.parametrize("marker", ["NA", " NULL", "\\N", "nan"])
def test_a_null_marker_among_ids_is_a_blank(way, marker):
    def saved(name, split):
        cells = [("Nat", "test"), ("Ann", "test"), (marker, split), (marker, split)]
        rows = [{"score": 1, "label": 1, "account_id": a, "split": s} for a, s in cells]
        return WAYS_OF_SAVING[way](name, rows)

    assert column_of("account_id", saved("predictions", "new")) == ["Nat", "Ann", None, None]
    assert "'account_id': found a blank" in refusal_of(saved("predictions", "test"))
    assert "for every account_id, not a blank" in refusal_of(saved("trials", "test"))


def test_a_formula_with_no_saved_result_is_refused():
    book = {"S": [["score", "label", "note"], [1, 1, "=A2"], [2, "=B2", "=A3"]]}

    assert "row 3, column 'label': found a formula" in refusal_of({"predictions.xlsx": book})


@pytest.mark.parametrize("marker", ["NA", "NULL", "\\N", "nan"])
def test_a_column_of_null_markers_is_absent(marker):
    text = "score,label,account_id,model,content_id\n"
    text += "".join(f"1,1,{marker},{marker},{content}\n" for content in (marker, "x"))

    landed, rows = land_files({"predictions.csv": text})

    assert landed.columns == ("score", "label", "content_id")
    assert [rows[0][name] for name in ("account_id", "model", "content_id")] == [
        None,
        "(all)",
        None,
    ]
    assert "every account_id" in refusal_of({"trials.csv": text})
