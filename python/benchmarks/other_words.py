"""What the default policy accepts, of simulated words and of the speech in CUTLINE_REAL_DATA."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

import cutline
from benchmarks.harness import Result

_CHOSEN = """
    select points.scale, points.recall, points.other_word_far, points.untaught_word_far,
        status
    from verification__operating_points as points, verification__verdict where is_chosen"""


def run(scale: float) -> Iterator[Result]:
    for n_words in (4, 8, 16):
        yield _unheard_words(n_words, max(round(40 * scale), 1))
    if "CUTLINE_REAL_DATA" not in os.environ:
        yield Result("Other words", note="skipped: CUTLINE_REAL_DATA is not set")
        return
    speech = Path(os.environ["CUTLINE_REAL_DATA"]) / "speech"
    yield _result("speech, MFCC", cutline.run(speech))
    yield _result("speech, other_word_cap 1", cutline.run(speech, other_word_cap=1))
    with cutline.connect() as connection:
        clips = connection.read_csv(str(speech / "clips.csv"), all_varchar=True)
        for speakers in (8, 30):
            words = clips.query(
                "clips",
                f"""select clip_id, account_id, kind, word, path from clips
                where kind <> 'non_speech'
                qualify dense_rank() over (order by account_id) <= {speakers}""",
            ).to_arrow_table()
            paths = [[str(speech.resolve() / path) for path in words["path"].to_pylist()]]
            built = cutline.run(clips=words.set_column(4, "path", paths))
            yield _result(f"speech, {speakers} speakers and no non_speech", built)


def _unheard_words(n_words: int, studies: int) -> Result:
    """The verdict's figure for untaught words, beside the truth on words that no study heard."""
    sql = """
        select recall, untaught_word_far,
            (select avg(is_accepted::int) from verification__decisions)
        from verification__verdict"""
    builds = (
        cutline.run(clips=_simulated_words(n_words, seed), repeats=2, set_seeds=2)
        for seed in range(studies)
    )
    recall, stated, true = np.array([built.sql(sql).fetchall()[0] for built in builds], float).T
    note = (
        f"recall {np.nanmean(recall):.1%}; untaught words {np.nanmean(stated):.1%} by the "
        f"verdict and {np.nanmean(true):.1%} in truth, "
        f"over the cap in {(true > 0.1).sum()} of {studies}"
    )
    return Result(f"Simulated studies of {n_words} words", note=note)


def _simulated_words(n_words: int, seed: int) -> pa.Table:
    """Words are random points. 30 accounts say the taught ones, and a new one says 2,000 others."""
    random = np.random.default_rng(seed)
    kinds = ["reference", "mimic", "mimic"]
    said = [(account, kind, w) for account in range(30) for kind in kinds for w in range(n_words)]
    said += [(30, "new", word) for word in range(n_words, n_words + 2000)]
    points = np.pad(random.normal(size=(n_words + 2000, 8)), [(0, 0), (0, 8)])
    return pa.Table.from_pylist(
        [
            {
                "clip_id": f"c{number}",
                "account_id": f"a{account}",
                "kind": kind,
                "word": f"w{word % n_words}",
                "features": random.normal(points[word], 0.5).tolist(),
            }
            for number, (account, kind, word) in enumerate(said)
        ]
    )


def _result(work: str, built: cutline.Result) -> Result:
    [(scale, recall, others, untaught, status)] = built.sql(_CHOSEN).fetchall()
    note = (
        f"{scale}, held out: recall {recall:.1%}, other words {others:.1%}, "
        f"untaught words {untaught:.1%}; {status}"
    )
    return Result(work, note=note)
