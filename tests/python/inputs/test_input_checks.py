"""Checks across the cells of a row, and across rows."""

import pytest
from landing_tools import land_files, new_engine, predictions_with, refusal_of, rows_of, write_files

from cutline.errors import InputError
from cutline.inputs import land
from cutline.inputs.contracts.classifier import MAX_MODELS, MAX_SEGMENTS
from cutline.settings import Settings

CLIPS = "clip_id,account_id,kind,word,split,start_s,end_s\nc,a,mimic,go,dev,,\n"
POLLS = "observed_at,route_id,vehicle_id,stop_seq,seats,state\n2026-08-03 07:00,r,v,"


@pytest.mark.parametrize(
    ("name", "filled"),
    [
        ("model", "m"),
        ("event_id", "e"),
        ("account_id", "a"),
        ("split", "test"),
        ("action", "pass"),
        ("weight", "2"),
        ("event_at", "2026-08-03"),
    ],
)
def test_a_partly_blank_column_is_refused(name, filled):
    one_file = refusal_of(predictions_with(name, [filled, "", ""]))
    folder = refusal_of(
        {
            "predictions/a.csv": f"score,label,{name}\n1,1,{filled}\n",
            "predictions/b.csv": "score,label\n1,1\n",
        }
    )

    assert one_file.startswith(f"predictions.csv, row 3, column '{name}': found a blank")
    assert one_file.endswith("1 more row is like it.")
    assert folder.startswith(f"predictions/b.csv, row 2, column '{name}': found no such column")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("predictions", "score,label,segment\n1,1,kr\n1,1,(all)\n", "row 3, column 'segment'"),
        (
            "predictions",
            "score,label,event_id\n1,1,e\n1,1,f\n1,1, e\n",
            "of predictions.csv, row 2",
        ),
        ("clips", CLIPS + "c,b,mimic,go,dev,,\n", "row 3, column 'clip_id': found 'c'"),
        ("clips", CLIPS + "d,b,reference,,dev,,\n", "row 3, column 'word' of clip 'd'"),
        ("clips", "clip_id,account_id,kind\nc,a,mimic\n", "'word' of clip 'c': found no such"),
        ("clips", CLIPS + "d,a,mimic,go,test,,\n", "account_id 'a' has in clips.csv, row 2"),
        ("clips", CLIPS + "d,,mimic,go,dev,,\n", "row 3, column 'account_id'"),
        ("clips", CLIPS + "d,a,mimic,go,dev,2,1\n", "row 3, column 'end_s'"),
        ("clips", CLIPS + "d,a,mimic,go,dev,-1,1\n", "row 3, column 'start_s'"),
        ("clips", "clip_id,account_id,kind,path,features\nc,a,non_speech,x,[]\n", "not both"),
        ("pair_scores", "clip_id,reference_id,score\nc,r,1\nc,s,1\nc,r,2\n", "row 4"),
        ("trials", "account_id,label,score\na,,1\n", "row 2, column 'label': found a blank"),
        ("trials", "account_id,label,score,word\na,1,1,go\na,0,1,\n", "row 3, column 'word'"),
        ("trials", "account_id,label,score,split\na,1,1,\na,0,1,test\n", "both dev and test"),
        ("polls", POLLS + "2.6,1,0\n", "column 'stop_seq': found '2.6'"),
        ("polls", POLLS + "-1,1,0\n", "column 'stop_seq': found '-1'"),
        ("polls", POLLS + "1,3000000000,0\n", "column 'seats'"),
        ("stops", "route_id,stop_seq\nr,1\nr,1.0\n", "duplicate of stops.csv, row 2"),
        ("stops", "route_id,stop_seq,is_boarding\nr,1,maybe\n", "found 'maybe'"),
    ],
)
def test_a_broken_rule_is_refused_and_leaves_no_table(tmp_path, name, text, said):
    engine = new_engine()
    write_files(tmp_path, {f"{name}.csv": text})

    with pytest.raises(InputError) as caught:
        land(engine, name, [tmp_path / f"{name}.csv"], "refused", Settings(), tmp_path)

    assert said in str(caught.value)
    assert engine.rows("select 1 from duckdb_tables() where table_name = 'refused'") == []


def test_an_event_may_recur_in_another_model_or_segment():
    text = "score,label,event_id,model,segment\n1,1,e,a,x\n1,1,e,b,x\n1,1,e,a,y\n"

    assert len(rows_of({"predictions.csv": text})) == 3


def test_a_duplicate_in_another_file_is_found():
    files = dict.fromkeys(["predictions/a.csv", "predictions/b.csv"], "score,label,event_id\n1,1,e")

    message = refusal_of(files)

    assert message.startswith("predictions/b.csv, row 2")
    assert "duplicate of predictions/a.csv, row 2" in message


def test_names_that_differ_only_in_how_they_were_typed_give_a_warning():
    segments = ["kr", "KR", "us", "us.", "1.5", "15"]

    landed, rows = land_files(predictions_with("segment", segments))

    assert landed.warnings[1].endswith("count apart: 'KR' and 'kr', 'us' and 'us.'.")
    assert [row["segment"] for row in rows] == segments


def test_a_new_clip_belongs_to_no_split():
    text = CLIPS.replace("dev", "test") + "d,a,new,go,,,\n"

    assert len(rows_of({"clips.csv": text})) == 2


@pytest.mark.parametrize(("name", "limit"), [("model", MAX_MODELS), ("segment", MAX_SEGMENTS)])
def test_the_limits_on_distinct_values(name, limit):
    assert len(rows_of(predictions_with(name, range(limit)))) == limit
    assert f"the limit is {limit:,}" in refusal_of(predictions_with(name, range(limit + 1)))
