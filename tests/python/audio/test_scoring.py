"""From the clips input to pair scores and exclusions, through the real build."""

import numpy as np
import pytest
import soundfile
from audio_twins import (
    SCORING,
    clip,
    dtw_python_scores,
    exclusions,
    librosa_mfcc,
    pair_scores,
    standardised,
    warble,
)
from scipy.spatial.distance import cdist
from warehouse import write_inputs

from cutline.errors import InputError

ODD = "x'); drop table t; --"
SUPPLIED = np.random.default_rng(0).normal(size=(5, 39))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's audio")
    for seed in range(6):
        soundfile.write(folder / f"{seed}.wav", warble(seed), 16_000)
    # Other bytes, the same samples.
    soundfile.write(folder / "0.flac", soundfile.read(folder / "0.wav", dtype="int16")[0], 16_000)
    soundfile.write(folder / "long.wav", np.concatenate([warble(6), warble(7)]), 16_000)
    soundfile.write(folder / "faint.wav", np.resize([9e-5, -9e-5], 800), 16_000, "FLOAT")
    soundfile.write(folder / "empty.wav", [], 16_000)
    soundfile.write(folder / "nan.wav", [0.5, np.nan], 16_000, "FLOAT")
    (folder / "text.wav").write_text("not audio")
    return folder


@pytest.fixture(scope="module")
def scored(build, folder):
    clips = [
        clip("ref", "dev-1", "reference", ODD, path="0.wav"),
        clip("ref-own", "test-1", "reference", ODD, "test", path="1.wav"),
        clip("ref-unused", "test-1", "reference", "other", "test", path="2.wav"),
        clip("ref-silent", "dev-1", "reference", "other", path="faint.wav"),
        clip("copy-of-ref", "dev-1", "mimic", ODD, path="0.flac"),
        clip("same-elsewhere", ODD, "mimic", ODD, path="0.wav"),
        clip("cohort", ODD, "non_speech", path="long.wav", end_s=0.4),
        clip("a-new-copy", ODD, "new", ODD, path="long.wav", start_s=0.0, end_s=0.4),
        clip("another-word", ODD, "new", "other", path="long.wav", start_s=0.0, end_s=0.4),
        clip("with-own", "test-1", "mimic", "other", "test", path="long.wav", start_s=0.4),
        clip("new-with-own", "test-1", "new", ODD, path="4.wav"),
        clip("without-own", "test-2", "non_speech", None, "test", path="3.wav"),
        clip("empty", "test-2", "non_speech", None, "test", path="empty.wav"),
        clip("no-frames", "test-2", "non_speech", None, "test", features=[]),
        clip("supplied", "test-2", "non_speech", None, "test", features=SUPPLIED.tolist()),
    ]
    return build(write_inputs(folder, {"clips": clips}), select=SCORING)


def test_needed_pairs_agree_with_librosa_and_dtw_python(scored, folder):
    def frames(name, start=0, stop=None):
        samples, rate = soundfile.read(folder / name, start=start, stop=stop, dtype="float32")
        return standardised(librosa_mfcc(samples, rate))

    found = {
        "ref": frames("0.wav"),
        "ref-own": frames("1.wav"),
        "ref-unused": frames("2.wav"),
        "a-new-copy": frames("long.wav", stop=6400),
        "another-word": frames("long.wav", stop=6400),
        "same-elsewhere": frames("0.wav"),
        "cohort": frames("long.wav", stop=6400),
        "with-own": frames("long.wav", start=6400),
        "new-with-own": frames("4.wav"),
        "without-own": frames("3.wav"),
        "supplied": SUPPLIED,
    }
    pairs = [(name, "ref") for name in list(found)[3:]]
    meeting_all = ("cohort", "same-elsewhere", "with-own", "new-with-own")
    pairs += [(name, own) for name in meeting_all for own in ("ref-own", "ref-unused")]
    expected = {(a, b): dtw_python_scores([found[a]], [found[b]])[0, 0] for a, b in pairs}
    assert pair_scores(scored) == pytest.approx(expected, abs=1e-5)


def test_each_clip_left_out_has_its_reason(scored):
    rows = scored.rows("from main_intermediate.int_verification__clips_judged")
    assert {row["clip_id"]: row["exclusion"] for row in rows if row["exclusion"]} == {
        "ref-silent": "silent",
        "copy-of-ref": "repeated",
        "empty": "empty",
        "no-frames": "empty",
    }
    assert exclusions(scored) == {
        "silent": 1,
        "repeated": 1,
        "empty": 2,
    }


def test_invariants_fail_when_broken(scored):
    doubled = ["audio_features", "clips", "references", "dtw_scores"]
    tables = [f"main_intermediate.int_verification__{name}" for name in doubled]
    tables.append("verification__exclusions")
    statements = [f"insert into {table} from {table} limit 1" for table in tables]
    statements.append("insert into verification__supplied_pairs values ('kept', 1), ('kept', 1)")
    tests = {"clips_reconcile", "pair_scores_reconcile"}
    tests |= {f"int_verification__{name}_grain" for name in [*doubled[:3], "clip_scores"]}
    tests |= {"verification__exclusions_grain", "verification__supplied_pairs_grain"}
    assert scored.failing_tests(";".join(statements), select=sorted(tests)) == tests


def test_a_needed_pair_without_a_score_fails_the_reconciliation(scored):
    corruption = (
        "update main_intermediate.int_verification__dtw_scores set scores = [scores[1], null]"
    )
    assert scored.failing_tests(corruption, select=["pair_scores_reconcile"])


def test_supplied_features_with_euclidean_distance(build):
    clips = [
        clip("r", "a", "reference", "w", features=[[1], [1], [5], [8]]),
        clip("q", "a", "mimic", "w", features=[[0], [3], [6]]),
        clip("q2", "a", "mimic", "w", features=[[0], [3], [6]]),
    ]
    warehouse = build({"clips": clips}, select=SCORING, dtw_distance="euclidean")
    assert pair_scores(warehouse) == pytest.approx({("q", "r"): -8 / 7})
    assert exclusions(warehouse) == {"repeated": 1}


def test_one_embedding_for_each_clip_scores_by_its_cosine(build):
    vectors = np.random.default_rng(0).normal(size=(70, 192))
    clips = [
        clip(f"{n}", "a", "reference" if n < 3 else "mimic", "w", features=vector.tolist())
        for n, vector in enumerate(vectors)
    ]
    distances = cdist(vectors, vectors, "cosine")
    expected = {(f"{a}", f"{b}"): -distances[a, b] / 2 for a in range(3, 70) for b in range(3)}
    assert pair_scores(build({"clips": clips}, select=SCORING)) == pytest.approx(expected, abs=1e-6)


BARE_CLIPS = [
    clip("r1", "a", "reference", "w"),
    clip("r2", "b", "reference", "w"),
    clip("r3", "t", "reference", "silent", "test", features=[]),
    clip("q1", "a", "mimic", "w"),
    clip("q2", "b", "non_speech"),
]


def supplied(*pairs):
    rows = [dict(zip(("clip_id", "reference_id", "score"), pair, strict=True)) for pair in pairs]
    return {"clips": BARE_CLIPS, "pair_scores": rows}


def test_supplied_scores_pass_through_exactly_and_are_all_counted(build):
    kept = {("q1", "r2"): 0.1 + 2**-55, ("q1", "r1"): 1e300, ("q2", "r2"): -3.0}
    pairs = [(*pair, score) for pair, score in kept.items()]
    warehouse = build(supplied(*pairs, ("r1", "r2", 1.0), ("q1", "r3", 1.0)), select=SCORING)
    assert pair_scores(warehouse) == kept
    outcomes = warehouse.rows("from verification__supplied_pairs")
    assert {row["outcome"]: row["n_pairs"] for row in outcomes} == {
        "kept": 3,
        "between_references": 1,
        "excluded_reference": 1,
    }


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (("nope", "r1"), 'clip_id "nope" is not in clips'),
        (("q1", "nope"), 'reference_id "nope" is not in clips'),
        (("q1", "q2"), 'reference_id "q2" is a clip of kind non_speech'),
    ],
)
def test_supplied_score_for_an_unknown_id_is_refused(build, pair, message):
    with pytest.raises(InputError, match=f"pair_scores.parquet, row 2: {message}"):
        build(supplied(("q1", "r1", 0.0), (*pair, 0.0)), select=SCORING)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"path": "gone.wav"}, "gone.wav is not a file that exists"),
        ({"path": "text.wav"}, "text.wav cannot be read as WAV"),
        ({"path": "nan.wav"}, "nan.wav holds a sample that is NaN"),
        ({"path": "1.wav", "end_s": 2.0}, "1.wav lasts 0.4 s, but end_s is 2"),
        ({"features": [[1.0, 2.0]]}, 'has 2 dimensions, but "a" has 39'),
        ({"features": [[1.0], [1.0, 2.0]]}, "frames of 1 and of 2 dimensions"),
        ({"features": [[1.0] * 4097]}, "4,097 dimensions; the limit is 4,096"),
        ({"path": "1.wav", "kind": "new"}, "a new clip needs the word"),
    ],
)
def test_a_bad_clip_is_refused_by_file_row_and_cause(build, folder, content, message):
    clips = [
        clip("a", "a", "reference", "w", path="0.wav"),
        clip("b", "a", "non_speech", path="1.wav"),
        clip("bad", "a", "non_speech") | content,
    ]
    with pytest.raises(InputError, match=f'^clips.parquet, row 3, clip "bad": .*{message}'):
        build(write_inputs(folder, {"clips": clips}), select=SCORING)


def test_clips_with_nothing_to_score_are_refused_and_counted(build):
    with pytest.raises(InputError, match=r"row 1.*neither a path nor features.*at fault: 3"):
        build({"clips": BARE_CLIPS}, select=SCORING)


def test_real_speech_shows_its_repeated_takes_and_silent_windows(build, real_data):
    warehouse = build(real_data / "speech", select=["+verification__exclusions"])
    assert exclusions(warehouse) == {"repeated": 56, "silent": 188}
