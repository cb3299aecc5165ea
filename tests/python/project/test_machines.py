"""Machines that are not a developer's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import cutline
from cutline.project import PROJECT_DIR


def test_a_user_who_can_write_no_cache_gets_an_answer(tmp_path):
    # Permissions do not stop root, but a file in a cache folder's place does.
    package = shutil.copytree(
        Path(cutline.__file__).parent, tmp_path / "cutline", ignore=lambda *_: ["__pycache__"]
    )
    (package / "dbt_project").symlink_to(PROJECT_DIR)
    for module in list(package.rglob("__init__.py")):
        module.with_name("__pycache__").touch()
    (home := tmp_path / "no home").touch()
    env = {
        **os.environ,
        "PYTHONPATH": str(tmp_path),
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home),
    }
    script = """
import cutline, importlib, pkgutil
from cutline import kernels
for module in pkgutil.walk_packages(kernels.__path__, "cutline.kernels."):
    if not module.name.endswith(".encoders"):  # It needs an extra, and compiles nothing.
        importlib.import_module(module.name)
print(cutline.connect().sql("select dtw_score([[1, 0]], [[0, 1]])").fetchall()[0])
"""
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == b"(-0.5,)\n"
