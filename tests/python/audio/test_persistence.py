"""Rebuilds do only the work that is new, as counted at the kernels' doors."""

import os

import numpy as np
import pytest
import soundfile
from audio_twins import SCORING, clip, pair_scores, warble
from warehouse import write_inputs

from cutline import dtw_scores
from cutline.errors import InputError
from cutline.kernels.audio import dtw, features


@pytest.fixture
def work(monkeypatch):
    """A function that gives (clips extracted, pairs scored) since it was last called."""
    extracted, scored = [], []
    mfccs, costs = features.mfccs, dtw._costs

    def counting_mfccs(sounds, settings):
        extracted.append(len(sounds))
        return mfccs(sounds, settings)

    def counting_costs(*arguments):
        found = costs(*arguments)
        scored.append(found.size)
        return found

    def since_last():
        counts = sum(extracted), sum(scored)
        extracted.clear()
        scored.clear()
        return counts

    monkeypatch.setattr(features, "mfccs", counting_mfccs)
    monkeypatch.setattr(dtw, "_costs", counting_costs)
    return since_last


def test_rebuilds_repeat_no_work_and_equal_a_build_from_nothing(build, tmp_path, work):
    folder = tmp_path / "inputs"
    folder.mkdir()
    for seed in range(10):
        soundfile.write(folder / f"{seed}.wav", warble(seed), 16_000)
    clips = {
        "r1": clip("r1", "a", "reference", "w", path="0.wav"),
        "r2": clip("r2", "b", "reference", "w", path="1.wav"),
        "r3": clip("r3", "t", "reference", "w", "test", path="2.wav"),
        "mimic": clip("mimic", "a", "mimic", "w", path="3.wav"),
        "cohort": clip("cohort", "b", "non_speech", path="4.wav"),
        "tested": clip("tested", "t", "mimic", "w", "test", path="5.wav"),
    }

    def rebuild(out=tmp_path / "out", **settings):
        inputs = write_inputs(folder, {"clips": list(clips.values())})
        return build(inputs, out=out, select=SCORING, **settings)

    first = pair_scores(rebuild())
    assert work() == (6, 3 + 3 + 3)
    assert pair_scores(rebuild(target_fars=[0.2], far_cap=0.3)) == first
    assert work() == (0, 0)

    # A new clip, and a new reference that moves the others' places.
    clips["new"] = clip("new", "c", "new", "w", path="6.wav")
    clips["r0"] = clip("r0", "c", "reference", "w", path="7.wav")
    rebuild()
    assert work() == (2, 3 + 3)

    # Renaming costs nothing; as non_speech, the new clip now also meets the test reference.
    (folder / "3.wav").rename(folder / "moved.wav")
    clips["mimic"] |= {"clip_id": "renamed", "path": "moved.wav"}
    clips["new"] |= {"kind": "non_speech"}
    del clips["r1"]
    rebuild()
    assert work() == (0, 1)

    # A clip and a reference change, keeping their sizes and dates.
    for name, seed in (("4.wav", 20), ("1.wav", 21)):
        before = (folder / name).stat()
        soundfile.write(folder / name, warble(seed), 16_000)
        os.utime(folder / name, ns=(before.st_atime_ns, before.st_mtime_ns))
    rebuilt = rebuild()
    assert work() == (2, 3 + 3)
    assert pair_scores(rebuilt) == pair_scores(rebuild(out=tmp_path / "fresh"))
    assert work() == (7, 12)

    rebuild(dtw_distance="euclidean")
    assert work() == (0, 12)
    last = rebuild(dtw_distance="euclidean", mfcc={"deltas": 1})
    assert work() == (7, 12)
    assert (
        last.value("select count(*) from main_intermediate.int_verification__audio_features") == 7
    )
    assert last.value("select count(*) from main_intermediate.int_verification__dtw_scores") == 4

    # Files are looked for before anything is decoded, and a stored file must still exist.
    clips["more"] = clip("more", "a", "non_speech", path="8.wav")
    (folder / "5.wav").unlink()
    with pytest.raises(InputError, match=r"5\.wav is not a file"):
        rebuild(dtw_distance="euclidean", mfcc={"deltas": 1})
    assert work() == (0, 0)


def test_scores_that_take_several_waves_are_complete(build, work):
    """Each clip's list has a place for every reference, so these overflow one statement."""
    random = np.random.default_rng(0)
    frames = random.normal(size=(8500, 1, 3)).astype(np.float32)
    ids = [f"{number:04d}" for number in range(len(frames))]
    clips = [clip(ids[0], "a", "reference", "w")]
    clips += [clip(name, "t", "reference", "w", "test") for name in ids[1:3500]]
    clips += [clip(name, "a", "new", "w") for name in ids[3500:]]
    rows = [row | {"features": own.tolist()} for row, own in zip(clips, frames, strict=True)]
    warehouse = build({"clips": rows}, select=SCORING)
    assert (
        warehouse.value("select sum(n_values) from main_intermediate.int_verification__clips_keyed")
        > 64e6
    )
    assert work() == (0, 5000)
    expected = dtw_scores(frames[3500:], frames[:1])[:, 0]
    assert pair_scores(warehouse) == {
        (a, ids[0]): s for a, s in zip(ids[3500:], expected, strict=True)
    }
