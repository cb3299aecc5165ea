"""Run dbt as a user does."""

import os
import shutil
import subprocess
import sys

from mail import plain_client

from cutline.project import PROJECT_DIR

PARTS = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests/data")


def dbt(folder, *arguments, **environment):
    command = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", *arguments]
    env = {**os.environ, **environment}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def succeeds(folder, *arguments, **environment):
    ran = dbt(folder, *arguments, **environment)
    assert ran.returncode == 0, ran.stdout[-3000:]


def copy_of_project(folder):
    for part in PARTS:
        copy = shutil.copytree if (PROJECT_DIR / part).is_dir() else shutil.copy
        copy(PROJECT_DIR / part, folder / part)
    return folder


def states(warehouse, schema="main"):
    return dict(plain_client(warehouse, f'select area, state from "{schema}".cutline__areas'))
