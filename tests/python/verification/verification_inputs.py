"""Small simulated studies, given as pair scores."""

import numpy as np

WORDS = ["hi", "hi there", "bye", "x'); drop table t; --"]
SETTINGS = {
    "target_fars": [0.02, 0.1, 0.3],
    "far_cap": 0.2,
    "other_word_cap": 0.4,
    "folds": 3,
    "repeats": 2,
    "set_seeds": 2,
    "set_size": 4,
    "max_pooled_per_account": 2,
    "cohort_size": 40,
    "min_non_speech_clips": 4,
    "min_positive_clips": 2,
    "main_words": ["hi", "bye"],
    "bootstrap_replicates": 200,
}


def small_study(seed=0, dev_accounts=16, step=None):
    """Clips and all their pair scores. `step` coarsens the scores, which makes ties."""
    rng = np.random.default_rng(seed)
    clips = []

    def add(account, split, kind, word, count):
        for _ in range(count):
            name = f"c{len(clips)}"
            clips.append(
                {"clip_id": name, "account_id": account, "kind": kind, "word": word, "split": split}
            )

    for number in range(dev_accounts + 3):
        account, split = f"a{number}", "dev" if number < dev_accounts else "test"
        few = number % 5 == 4
        add(
            account,
            split,
            "non_speech",
            None,
            1 if split == "test" else rng.integers(4, 9) - 4 * few,
        )
        for word, lenders in zip(WORDS, (0.8, 0.4, 0.3, 0), strict=True):
            add(account, split, "reference", word, rng.integers(1, 4) * (rng.random() < lenders))
            add(account, split, "mimic", word, rng.integers(0, 3))
            add(account, split, "inaccurate_mimic", word, rng.random() < 0.2)
    # One account holds more than a set of a word that no other has.
    add("a0", "dev", "reference", WORDS[3], 5)
    add("a1", "dev", "mimic", "unheard", 1)
    add(f"a{dev_accounts}", "test", "reference", "unheard", 1)
    for account in ("a0", f"a{dev_accounts}", "stranger"):
        for word in (*WORDS[:3], "unheard"):
            add(account, "dev", "new", word, 1)

    level = {clip["account_id"]: rng.normal(0, 0.3) for clip in clips}
    pair_scores = []
    for reference in [clip for clip in clips if clip["kind"] == "reference"]:
        centre, spread = rng.normal(0, 0.5), rng.uniform(0.5, 1.5)
        for clip in [clip for clip in clips if clip["kind"] != "reference"]:
            mean = centre + level[clip["account_id"]] + 1.5 * (clip["word"] == reference["word"])
            score = rng.normal(mean, spread)
            pair_scores.append(
                {
                    "clip_id": clip["clip_id"],
                    "reference_id": reference["clip_id"],
                    "score": round(score / step) * step if step else score,
                }
            )
    return {"clips": clips, "pair_scores": pair_scores}


def trial_rows(account, negatives=(), positives=(), **columns):
    return [
        {"account_id": account, "label": label, "score": float(score), **columns}
        for label, scores in ((False, negatives), (True, positives))
        for score in scores
    ]
