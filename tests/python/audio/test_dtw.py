import os
import subprocess
import sys

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from audio_twins import dtw_python_scores
from hypothesis import given
from hypothesis import strategies as st

import cutline
from cutline import dtw_scores
from cutline.errors import InputError
from cutline.kernels import parallel
from cutline.kernels.audio import dtw, udfs

DISTANCES = ["cosine", "euclidean"]


def random_clips(random, count, dimensions, longest=40):
    return [random.normal(size=(n, dimensions)) for n in random.integers(1, longest + 1, count)]


@pytest.mark.parametrize(
    ("a", "b", "distance", "score"),
    [
        ([0, 3, 6], [1, 1, 5, 8], "euclidean", -8 / 7),
        ([0, 2, 0], [0, 1, 0, 2], "euclidean", -3 / 7),
        ([0, 1, 0, 2], [0, 2, 0], "euclidean", -3 / 7),
        ([2], [1, 2, 4], "euclidean", -0.75),
        ([(1, 0), (1, 1), (0, 1)], [(1, 0), (0, 1)], "cosine", -0.0585786),
        ([(0, 0)], [(1, 2)], "cosine", -0.5),
        ([(0, 0), (0, 0)], [(0, 0)], "cosine", -2 / 3),
    ],
)
def test_worked_examples(a, b, distance, score):
    assert dtw_scores([a], [b], distance)[0, 0] == pytest.approx(score, abs=1e-7)


@given(
    seed=st.integers(0, 1000),
    n_queries=st.integers(1, 4),
    n_references=st.integers(1, 45),
    dimensions=st.sampled_from([1, 2, 39, 128, 129, 300]),
    distance=st.sampled_from(DISTANCES),
)
def test_agrees_with_dtw_python(seed, n_queries, n_references, dimensions, distance):
    random = np.random.default_rng(seed)
    queries = random_clips(random, n_queries, dimensions, longest=70)
    references = random_clips(random, n_references, dimensions)
    expected = dtw_python_scores(queries, references, distance)
    assert dtw_scores(queries, references, distance) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize(
    ("offset", "spread", "noise"), [(0, 1, 1e-5), (1e6, 1, 1), (1e4, 1, 1e-4), (0, 1e4, 1e4)]
)
def test_close_frames_and_large_values(distance, offset, spread, noise):
    random = np.random.default_rng(0)
    base = offset + spread * random.normal(size=(30, 768))
    clips = [base + noise * random.normal(size=base.shape) for _ in range(8)]
    scores = dtw_scores(clips[:2], clips, distance)
    assert scores == pytest.approx(dtw_python_scores(clips[:2], clips, distance), abs=1e-6)
    assert scores.max() <= 0


def test_rounding_does_not_grow_with_length_or_dimensions():
    a, b = np.tile([1.0, 0.3], (5000, 1)), np.tile([0.1, 1.0], (4000, 1))
    distance = 1 - a[0] @ b[0] / np.linalg.norm(a[0]) / np.linalg.norm(b[0])
    assert dtw_scores([a], [b])[0, 0] == pytest.approx(-distance * 8999 / 9000, abs=1e-7)
    flat = np.ones((3, 4095))
    assert dtw_scores([flat], [flat])[0, 0] == pytest.approx(0, abs=2e-6)


@pytest.mark.parametrize("distance", DISTANCES)
def test_a_score_does_not_depend_on_its_batch(distance):
    random = np.random.default_rng(1)
    queries = random_clips(random, 40, 150)
    references = [*random_clips(random, 70, 150), random.normal(size=(900, 150))]
    with parallel.limit_threads(2):
        scores = dtw_scores(queries, references, distance)
    with parallel.limit_threads(1):
        assert (dtw_scores(references[::-1], queries, distance)[::-1] == scores.T).all()
    alone = [dtw_scores(queries[:1], [reference], distance)[0, 0] for reference in references]
    assert alone == scores[0].tolist()


def test_a_processor_with_narrow_vectors_gives_the_same_scores(tmp_path):
    clips = np.random.default_rng(3).normal(size=(20, 37, 9))
    np.save(tmp_path / "clips.npy", clips)
    script = """
import numpy as np, cutline, cutline.kernels.audio.lanes
assert cutline.kernels.audio.lanes.LANES == 16
clips = np.load("clips.npy")
np.save("scores.npy", cutline.dtw_scores(clips[:2], clips[:17]))
"""
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    expected = dtw_python_scores(clips[:2], clips[:17])
    assert np.load(tmp_path / "scores.npy") == pytest.approx(expected, abs=1e-6)


def test_takes_any_array_and_leaves_it_unchanged():
    frames = np.arange(1, 25).reshape(6, 4)
    forms = [frames, frames.tolist(), np.asfortranarray(frames, np.float32), frames.astype(">f8")]
    other = np.float32(frames[::-1])
    assert len(set(dtw_scores(iter(forms), [other]).ravel())) == 1
    assert (other == frames[::-1]).all()
    assert dtw_scores([], forms).shape == (0, 4)
    assert dtw_scores(forms, []).shape == (4, 0)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([[1, 2], [3, np.nan]], "nan in frame 2, dimension 2"),
        ([[np.inf, 1]], "inf in frame 1"),
        ([[1, 2, 3]], "3 dimensions, but the first has 2"),
        ([], "no frames"),
        ([[1, 2], [3]], "equally long"),
        ([["a", "b"]], "not an array of numbers"),
        (np.ones((2, 2, 2)), "shape"),
        (np.ones((20_001, 2)), "limit is 20,000"),
        (np.ones((1, 4097)), "limit is 4,096"),
    ],
)
def test_refuses_a_bad_clip_by_name(bad, message):
    with pytest.raises(InputError, match=rf"references\[1\].*{message}"):
        dtw_scores([[[1, 2]]], [[[1, 2]], bad])


def test_refuses_an_unknown_distance():
    with pytest.raises(InputError, match="manhattan"):
        dtw_scores([[1]], [[1]], "manhattan")


@pytest.fixture(scope="module")
def connection():
    with cutline.connect() as connection:
        yield connection


@pytest.mark.parametrize("pairing", ["true", "a.id = b.id", "(a.id + b.id) % 7 = 0"])
def test_sql_function_gives_the_same_scores(connection, pairing):
    clips = random_clips(np.random.default_rng(2), 50, 5)
    connection.execute("create or replace table clips (id int, frames double[][])")
    connection.executemany("insert into clips values (?, ?)", enumerate(c.tolist() for c in clips))
    a, b, found = zip(
        *connection.sql(
            "select a.id, b.id, dtw_score(a.frames, b.frames) from clips a, clips b"
            f" where {pairing}"
        ).fetchall(),
        strict=True,
    )
    assert list(found) == dtw_scores(clips, clips)[a, b].tolist()


def test_sql_function_shares_one_clips_partners_among_threads(monkeypatch):
    monkeypatch.setattr(dtw, "TERMS_WORTH_A_THREAD", 1)
    one, *others = random_clips(np.random.default_rng(3), 150, 5)
    columns = (pa.array([c.tolist() for c in clips]) for clips in ([one] * len(others), others))
    with parallel.limit_threads(3):
        found = udfs.dtw_score(*columns)
    assert found.to_pylist() == dtw_scores([one], others)[0].tolist()


def test_sql_function_sees_a_partner_that_changed_since_its_last_call(connection):
    query = "select dtw_score([[1, 0]], b) from (values ([[1, 0]]), ([[{}, 1]])) as clips (b)"
    for value, score in ((0, -0.5), (1, (0.5**0.5 - 1) / 2)):
        assert connection.sql(query.format(value)).fetchall() == [(0,), (pytest.approx(score),)]


@pytest.mark.parametrize("widths", [[4], [1, 2, 4]])
def test_sql_function_on_rows_that_share_their_values_and_little_else(connection, widths):
    """Some rows repeat, some pairs stand alone, and the same values come in several shapes."""
    random = np.random.default_rng(0)
    values = [random.normal(size=4 * length) for length in random.integers(1, 100, 150)]
    picks = np.minimum(random.integers(0, [170, 150], (400, 2)), 149)
    pairs = [
        [values[pick].reshape(-1, width) for pick in pair]
        for pair, width in zip(picks, random.choice(widths, 400), strict=True)
    ]
    columns = {name: [pair[side].tolist() for pair in pairs] for side, name in enumerate("ab")}
    connection.register("pairs", pa.table(columns))
    found = connection.sql("select dtw_score(a, b) from pairs").fetchall()
    assert found == [(dtw_scores([a], [b]).item(),) for a, b in pairs]


@pytest.mark.parametrize("kind", ["int[][]", "decimal(9, 3)[][]", "float[2][]", "double[2][2]"])
def test_sql_function_takes_any_type_of_number_and_of_list(connection, kind):
    found = connection.sql(f"select dtw_score([[3, 4], [0, 1]]::{kind}, [[0.0, 0.5]])").fetchall()
    assert found == [(pytest.approx(-0.2 / 3),)]
    blanks = f"select dtw_score(null::{kind}, null), dtw_score([], [[]])"
    assert connection.sql(blanks).fetchall() == [(None, None)]


def test_sql_function_is_null_without_frames(connection):
    found = connection.sql(
        """
        select dtw_score(a, [[1, 0], [0, 1]])
        from (values (null), ([[1, 0], [1, 1], [0, 1]]), ([])) as clips (a)
        """
    ).fetchall()
    assert found == [(None,), (pytest.approx(-0.0585786, abs=1e-7),), (None,)]


@pytest.mark.parametrize(
    ("frames", "message"),
    [
        ("[[1, null]]", "value nan"),
        ("[[1, 2], null]", "frames of 0 and of 2 dimensions"),
        ("[[1e300, 1]]", "value inf"),
        ("[1, 2]", "two lists of frames"),
        ("[[1, 2, 3]]", "have 2 and 3 dimensions"),
    ],
)
def test_sql_function_refuses_bad_frames(connection, frames, message):
    with pytest.raises(duckdb.Error, match=message):
        connection.sql(f"select dtw_score([[1, 2]], {frames})").fetchall()
