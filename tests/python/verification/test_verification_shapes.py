"""Whatever an input lacks, it builds with a report or is refused with its cause."""

import numpy as np
import pytest
from verification_inputs import SETTINGS, small_study

from cutline.errors import InputError

STUDY = small_study(seed=4, dev_accounts=7)


def dropping(column):
    return lambda rows: [{k: v for k, v in row.items() if k != column} for row in rows]


def setting(**values):
    return lambda rows: [row | values for row in rows]


def keeping(is_kept):
    return lambda rows: list(filter(is_kept, rows))


def without(kind, split=None, account=None):
    return keeping(
        lambda c: (
            c["kind"] not in kind.split()
            or split not in (None, c.get("split"))
            or account not in (None, c["account_id"])
        )
    )


SHAPES = {
    "no split": dropping("split"),
    "blank split": setting(split=None),
    "all test": setting(split="test"),
    "no word": dropping("word"),
    "blank word": setting(word=None),
    "one word": keeping(lambda c: c.get("word") in (None, "hi")),
    "two words": keeping(lambda c: c.get("word") in (None, "hi", "bye")),
    "one account": keeping(lambda c: c["account_id"] == "a0"),
    "fewer accounts than folds": keeping(lambda c: c["account_id"] in ("a0", "a1", "a8")),
    "one clip": lambda rows: rows[:1],
    "an account of references": without("mimic inaccurate_mimic non_speech new", account="a0"),
    "references alone": keeping(lambda c: c["kind"] == "reference"),
    "new clips alone": keeping(lambda c: c["kind"] in ("reference", "new")),
    "equal scores": setting(is_flat=True),
} | {
    f"no {kind} in {split or 'any split'}": without(kind, split)
    for kind in ("reference", "mimic", "non_speech")
    for split in (None, "dev", "test")
}
OPTIONS = [{}, {"max_pooled_per_account": 0}, {"min_non_speech_clips": 50}, {"folds": 2}]


def as_input(form, clips, random):
    spread = 0 if clips[0].get("is_flat") else 1
    clips = dropping("is_flat")(clips)
    if form == "trials":
        rows = [
            {k: v for k, v in c.items() if k in ("account_id", "split", "word")}
            | {"label": is_mimic, "score": spread * random.normal(2 * is_mimic)}
            for c in clips
            for is_mimic in [c["kind"] == "mimic"]
            if c["kind"] in ("mimic", "non_speech")
        ]
        # A trial's word is that of its set, so a negative has one too.
        has_words = any(row.get("word") for row in rows)
        return {"trials": [r | {"word": r["word"] or "hi"} if has_words else r for r in rows]}
    ids = {clip["clip_id"] for clip in clips}
    pairs = [p for p in STUDY["pair_scores"] if {p["clip_id"], p["reference_id"]} <= ids]
    if form == "pair_scores" and pairs:
        return {"clips": clips, "pair_scores": [p | {"score": spread * p["score"]} for p in pairs]}
    frames = 1 + spread * random.normal(size=(len(clips), 2, 3))
    return {"clips": [c | {"features": f.tolist()} for c, f in zip(clips, frames, strict=True)]}


@pytest.mark.parametrize("form", ["features", "pair_scores", "trials"])
@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_builds_or_names_its_cause(build, shape, form):
    """Each shape alone in one form, and with a second, drawn by seed, in the others."""
    number = list(SHAPES).index(shape)
    random = np.random.default_rng([number, len(form)])
    clips = SHAPES[shape](STUDY["clips"])
    if number % 3 != ["features", "pair_scores", "trials"].index(form):
        clips = SHAPES[random.choice(list(SHAPES))](clips) or clips
    inputs = as_input(form, clips, random)
    if inputs.get("trials") == []:
        inputs = as_input("features", clips, random)
    settings = SETTINGS | {"main_words": None} | random.choice(OPTIONS)
    cause = ""
    try:
        warehouse = build(inputs, report=True, **settings)
    except InputError as error:
        cause = str(error)
    if cause:
        assert "clips" in inputs
        assert not any(clip.get("word") for clip in clips), cause
        assert "word" in cause
    else:
        assert any(line.startswith("Verification: ") for line in warehouse.findings)
        assert "{" not in warehouse.value("select reason from verification__verdict")
