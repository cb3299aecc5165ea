"""`enrol` and `verify`, against verification__decisions."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from policy_studies import CLIP_COUNTS, QUICK_CLIPS, all_content, cut_into_files, silence

import cutline
from cutline.simulate.verification import simulate

SCALES = ["raw", "tnorm", "top3_znorm", "top3_contrast"]
DECISIONS = "select clip_id, score, threshold, is_accepted, reason from verification__decisions"


def pinned(scale, **settings):
    policy = {"scale": scale, "scope": "per_word", "target_far": 0.05}
    return QUICK_CLIPS | {"policy": policy, "scales": [scale], "target_fars": [0.05]} | settings


def exported(result, folder):
    result.export(folder, allow_broken=True)
    return cutline.load(folder)


def answer(found):
    return found.score, found.threshold, found.is_accepted, found.reason


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    simulate(folder, form="features", dimensions=6, frames=(5, 12), new=36, **CLIP_COUNTS)
    return pq.read_table(folder / "clips.parquet").to_pylist()


@pytest.fixture(scope="module")
def newcomer(clips):
    """An account with references, one of a word that nobody else has, and clips to decide."""
    random = np.random.default_rng(0)
    listed = [("reference", word) for word in ("hello", "hello", "mine")]
    listed += [("new", word) for word in ("hello", "mine", clips[2]["word"], "untaught")]
    return [
        {"clip_id": f"z{at}", "account_id": "zoe", "kind": kind, "word": word, "split": "test"}
        | {"features": random.normal(size=(7, 6)).tolist()}
        for at, (kind, word) in enumerate(listed)
    ]


@pytest.fixture(scope="module")
def folder(clips, tmp_path_factory):
    result = cutline.run(clips=pa.Table.from_pylist(clips), **pinned("top3_contrast"))
    exported(result, folder := tmp_path_factory.mktemp("policy"))
    return folder


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(
    "settings",
    [{"set_size": 5, "cohort_size": 40, "seed": 3}, {"dtw_distance": "euclidean", "set_size": 3}],
)
def test_answers_are_the_warehouses_to_the_last_bit(scale, settings, clips, newcomer, tmp_path):
    before = cutline.run(clips=pa.Table.from_pylist(clips), **pinned(scale, **settings))
    after = cutline.run(clips=pa.Table.from_pylist(clips + newcomer), **pinned(scale, **settings))
    policy = exported(before, tmp_path)
    for clip in clips + newcomer + newcomer:
        # Enrolling twice, or what the study already had, changes nothing.
        if clip["kind"] == "reference" and clip["split"] == "test":
            policy.enrol(clip["account_id"], clip["word"], clip["features"])
    found = {
        clip["clip_id"]: answer(policy.verify(clip["features"], clip["account_id"], clip["word"]))
        for clip in clips + newcomer
        if clip["kind"] == "new"
    }
    assert found == {row[0]: row[1:] for row in after.sql(DECISIONS).fetchall()}
    assert {each[2] for each in found.values()} == {True, False, None}


@pytest.mark.parametrize("scale", ["raw", "tnorm", "top3_znorm"])
def test_a_score_exactly_at_the_threshold_is_accepted(scale, clips, tmp_path):
    # With no borrowing, a set in service is the one that the threshold was fitted on.
    settings = pinned(scale, max_pooled_per_account=0)
    policy = exported(cutline.run(clips=pa.Table.from_pylist(clips), **settings), tmp_path)
    sounds = [c for c in clips if c["kind"] == "non_speech" and c["split"] == "dev"]
    found = [policy.verify(c["features"], c["account_id"], "hello") for c in sounds]
    on_it = [each for each in found if each.score == each.threshold]
    assert on_it
    assert all(on_it)


def test_recordings_are_scored_as_in_the_build(tmp_path):
    simulate(inputs := tmp_path / "inputs", new=12, **CLIP_COUNTS)
    clips = [clip for clip in cut_into_files(inputs) if clip["kind"] == "new"]
    (inputs / clips[0]["path"]).write_bytes(silence())
    result = cutline.run(inputs, **pinned("top3_contrast"))
    policy = exported(result, tmp_path / "policy")
    expected = {row[0]: row[1:] for row in result.sql(DECISIONS).fetchall()}
    for clip in clips:
        for audio in (path := inputs / clip["path"], str(path), path.read_bytes()):
            found = policy.verify(audio, clip["account_id"], clip["word"])
            assert answer(found) == expected[clip["clip_id"]]
    quiet = policy.verify(silence(), "zoe", "hello")
    assert (bool(quiet), quiet.score, quiet.reason) == (False, None, "silent")
    with pytest.raises(cutline.InputError, match="silent"):
        policy.enrol("zoe", "hello", silence())
    for audio in (b"not audio", b"", tmp_path / "absent.wav", np.ones(16_000), None):
        with pytest.raises(cutline.InputError):
            policy.verify(audio, "zoe", "hello")
    with pytest.raises(cutline.InputError):
        cutline.load(tmp_path / "policy", encoder=tmp_path).warm_up()


def test_the_export_names_no_account_or_clip(folder):
    content = all_content(folder)
    assert b"hello" in content
    assert b"account-0" not in content
    assert b"clip-0" not in content
    assert b'"holds_voices": true' in content


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ((np.ones((5, 4)), "zoe", "hello"), "4 dimensions, and the study had 6"),
        ((np.full((5, 6), np.nan), "zoe", "hello"), "nan"),
        (("clip.wav", "zoe", "hello"), "expected frames"),
        ((np.ones((5, 6)), None, "hello"), "account_id is None"),
        ((np.ones((5, 6)), "zoe", " "), "word is ' '"),
    ],
)
def test_a_mistake_is_refused(folder, given, message):
    with pytest.raises(cutline.InputError, match=message):
        cutline.load(folder).verify(*given)


def test_one_vector_is_one_frame(folder):
    policy, vector = cutline.load(folder), np.arange(6.0)
    assert policy.verify(vector, 7, "hello") == policy.verify([vector], "7", "hello")


def test_references_outlive_the_process_and_the_policy(folder, clips, tmp_path):
    frames, file = np.random.default_rng(1).normal(size=(3, 8, 6)), tmp_path / "enrolled.parquet"
    settings = pinned("top3_znorm")
    exported(cutline.run(clips=pa.Table.from_pylist(clips), **settings), tmp_path / "next")
    answers = []
    for source in (folder, tmp_path / "next"):
        policy = cutline.load(source)
        policy.enrol("zoe", "mine", frames[0])
        policy.enrol("zoe", "mine", frames[1])
        answers.append(policy.verify(frames[2], "zoe", "mine"))
        if source == folder:
            policy.save_references(file)
        policy = cutline.load(source)
        policy.load_references(file)
        policy.load_references(file)
        assert policy.verify(frames[2], "zoe", "mine") == answers[-1]
    assert answers[0].n_own_references == 2
    assert answers[0].score != answers[1].score
    assert "zoe" not in str(pq.read_table(file).to_pylist())
    assert file.stat().st_mode & 0o077 == 0

    assert policy.forget("zoe") == 2
    policy.save_references(file)
    policy.load_references(file)
    assert policy.verify(frames[2], "zoe", "mine").reason == "word_without_dev_reference"


def test_saving_never_loses_references(folder, tmp_path):
    one, other, file = cutline.load(folder), cutline.load(folder), tmp_path / "enrolled.parquet"
    one.enrol("zoe", "mine", np.eye(6))
    one.save_references(file)
    with pytest.raises(cutline.InputError, match="Call load_references first"):
        other.save_references(file)
    other.load_references(file)
    other.enrol("kim", "mine", np.eye(6))
    other.save_references(file)
    with pytest.raises(cutline.InputError, match="Call load_references first"):
        one.save_references(file)


def test_damaged_or_unfit_references_are_refused(folder, tmp_path):
    policy, file = cutline.load(folder), tmp_path / "enrolled.parquet"
    policy.enrol("zoe", "mine", np.random.default_rng(0).normal(size=(500, 6)))
    policy.save_references(file)
    table, content = pq.read_table(file), bytearray(file.read_bytes())
    content[3000] ^= 1
    for damaged in (content, content[:-20], b""):
        file.write_bytes(damaged)
        with pytest.raises(cutline.InputError, match="damaged"):
            policy.load_references(file)
    for changed, message in (
        ({b"frames": b"x"}, "features"),
        ({b"cutline_references": b"2"}, "later"),
    ):
        pq.write_table(table.replace_schema_metadata(table.schema.metadata | changed), file)
        with pytest.raises(cutline.InputError, match=message):
            policy.load_references(file)


def test_threads_get_the_answers_of_one(folder):
    frames = np.random.default_rng(2).normal(size=(60, 8, 6))
    shared, alone = cutline.load(folder), cutline.load(folder)

    def work(policy, at):
        policy.enrol("everyone", "hello", frames[at])
        policy.enrol(at, "hello", frames[at])
        return policy.verify(frames[at - 1], at, "hello")

    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(work, [shared] * 60, range(60)))
    assert found == [work(alone, at) for at in range(60)]
    assert shared.verify(frames[0], "everyone", "hello").n_own_references == 60


@pytest.mark.parametrize("form", ["trials", "pair_scores"])
def test_supplied_scores_export_their_thresholds_alone(form, tmp_path):
    simulate(tmp_path / "inputs", form=form, **CLIP_COUNTS)
    policy = exported(cutline.run(tmp_path / "inputs", **pinned("raw")), tmp_path / "policy")
    policy.warm_up()
    assert b'"holds_voices": false' in all_content(tmp_path / "policy")
    with pytest.raises(cutline.InputError, match=f"came from your {form}"):
        policy.verify(b"", "zoe", "hello")
