"""Many files are decoded in other processes, which must change nothing but the time."""

import os
import subprocess
import sys
from functools import partial
from itertools import repeat

import psutil
import pytest
import soundfile
from audio_twins import warble

from cutline.errors import BuildError, InputError
from cutline.kernels import workers
from cutline.kernels.audio import extraction
from cutline.kernels.parallel import limit_threads
from cutline.settings.audio import AudioSettings


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(extraction, "_FILES_A_WORKER", 4)
    paths = [str(tmp_path / f"{n}.{('wav', 'flac', 'ogg')[n % 3]}") for n in range(12)]
    for n, path in enumerate(paths):
        soundfile.write(path, warble(n, 22_050) * (n != 5), 22_050)
    window = {"start_s": None, "end_s": None, "origin": "clips.csv"}
    return [(path, [window | {"window_key": path}]) for path in paths]


def rows(files, threads):
    before = psutil.Process().children()
    try:
        with limit_threads(threads):
            return extraction.extracted_rows(files, AudioSettings(), 0, len(files))
    finally:
        assert set(psutil.Process().children()) <= set(before)


def test_workers_give_the_rows_that_one_thread_gives(files):
    expected = rows(files, 1)
    assert [row.get("exclusion") for row in expected] == [None] * 5 + ["silent"] + [None] * 6
    assert rows(files, 3) == expected


@pytest.mark.parametrize("first", [0, 1, 2])
def test_the_first_bad_file_is_named_whichever_process_meets_it(files, first):
    for path, _ in files[first:]:
        os.remove(path)
    with pytest.raises(InputError, match=rf"clips.csv: .*/{first}\.\w+ is not a file that exists"):
        rows(files, 3)


def test_a_worker_that_is_lost_is_an_error_and_not_a_short_answer():
    with workers.runner(1) as run:
        # The first job is this process's, so the next goes to the worker.
        assert list(run(partial(repeat, "a", 2))) == ["a", "a"]
        with pytest.raises(BuildError, match="lost"):
            list(run(partial(os._exit, 1)))


def test_a_script_with_no_guard_runs_once_and_its_workers_end_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text("""
import functools, itertools, os
from cutline.kernels import workers
print("started", flush=True)
with workers.runner(1) as run:
    endless = functools.partial(itertools.repeat, 1)
    here, there = run(endless), run(endless)
    print(next(here) + next(there), flush=True)
    os._exit(0)
""")
    # A worker shares stderr, so this returns only once it has ended.
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("started\n2\n", "")
