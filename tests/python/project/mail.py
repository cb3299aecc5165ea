"""A small input for tests of the command line, where the numbers matter little."""

import subprocess
import sys

import duckdb

CUTLINE = [sys.executable, "-m", "cutline"]


def write_mail(directory, n_rows=40):
    directory.mkdir(exist_ok=True)
    rows = [f"{(row * 37 % 100) / 100},{int(row % 4 == 0)}" for row in range(n_rows)]
    (directory / "predictions.csv").write_text("\n".join(["score,label", *rows]))
    return directory


def cutline(*arguments, **options):
    command = [*CUTLINE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def plain_client(path, sql, read_only=True):
    with duckdb.connect(str(path), read_only=read_only) as connection:
        return connection.execute(sql).fetchall()


def n_events(path):
    return plain_client(path, "select max(n_events) from classifier__metrics")[0][0]
