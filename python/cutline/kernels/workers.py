"""Other processes, for work that hands the GIL over too often to gain from threads.

`multiprocessing` would fork among DuckDB's threads or run the user's script again, and a worker of
Celery's or Airflow's may not use it at all. These are plain commands that end with their input.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from operator import call
from queue import SimpleQueue
from typing import Any

from cutline.errors import BuildError, InputError

Job = Callable[[], Iterator[Any]]
Runner = Callable[[Job], Iterator[Any]]

_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Otherwise glibc maps the memory for each large array afresh.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
}


@contextmanager
def runner(n_workers: int) -> Iterator[Runner]:
    """Gives what a job yields, from whichever is free of the workers and this process.

    It serves `n_workers + 1` threads at a time. A worker imports only what its jobs name.
    """
    free: SimpleQueue[Runner] = SimpleQueue()

    def run(job: Job) -> Iterator[Any]:
        own = free.get()
        try:
            yield from own(job)
        finally:
            free.put(own)

    with ExitStack() as stack:
        free.put(call)
        for _ in range(n_workers):
            worker = stack.enter_context(_started())
            stack.callback(worker.kill)
            free.put(partial(_run_in, worker))
        yield run


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        # Ctrl-C is for this process alone to act on.
        start_new_session=True,
    )


def _run_in(worker: "subprocess.Popen[bytes]", job: Job) -> Iterator[Any]:
    assert worker.stdin
    assert worker.stdout
    try:
        _send(job, worker.stdin)
        while (item := pickle.load(worker.stdout)) is not None:
            if isinstance(item, InputError):
                raise item
            yield item
    except BaseException as error:
        # What is left of this job must not pass for the next one's.
        worker.kill()
        if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
            with suppress(OSError):
                worker.stdin.close()
            raise BuildError("A worker process was lost. With threads: 1 there are none.") from None
        raise


def _send(item: object, pipe: Any) -> None:
    pickle.dump(item, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    with suppress(EOFError, BrokenPipeError):
        while True:
            try:
                for item in pickle.load(sys.stdin.buffer)():
                    _send(item, sys.stdout.buffer)
                _send(None, sys.stdout.buffer)
            except InputError as refusal:
                _send(refusal, sys.stdout.buffer)
    os._exit(0)


if __name__ == "__main__":
    _serve()
