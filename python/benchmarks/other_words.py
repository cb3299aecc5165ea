"""What the default policy accepts on real speech, from the folders in CUTLINE_REAL_DATA."""

import os
from collections.abc import Iterator
from pathlib import Path

import cutline
from benchmarks.harness import Result

_CHOSEN = """
    select points.scale, points.recall, points.other_word_far, untaught_word_far, status
    from verification__operating_points as points, verification__verdict where is_chosen"""


def run(scale: float) -> Iterator[Result]:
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


def _result(work: str, built: cutline.Result) -> Result:
    [(scale, recall, others, untaught, status)] = built.sql(_CHOSEN).fetchall()
    note = (
        f"{scale}, held out: recall {recall:.1%}, other words {others:.1%}, "
        f"untaught words {untaught:.1%}; {status}"
    )
    return Result(work, note=note)
