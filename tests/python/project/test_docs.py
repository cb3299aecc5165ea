"""The manual's queries and commands run, and its reference matches the code."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from reference_pages import pages

import cutline
from cutline.project import PROJECT_DIR

PAGES = [PROJECT_DIR / "README.md", *sorted((PROJECT_DIR / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


def each_page_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    ids = [str(page.relative_to(PROJECT_DIR)) for page in found]
    return pytest.mark.parametrize("page", found, ids=ids)


@pytest.fixture
def desk(demo, demo_inputs, tmp_path):
    """A folder as it is after `cutline init demo` and `cutline run demo --out out`."""
    shutil.copytree(demo_inputs, tmp_path / "demo")
    shutil.copytree(demo.path.parent, tmp_path / "out")
    return tmp_path


@each_page_with("sql")
def test_queries_return_rows(page, desk):
    with cutline.connect(desk / "out/cutline.duckdb") as connection:
        for query in blocks(page, "sql"):
            assert connection.execute(query).fetchall(), query


@each_page_with("sh")
def test_commands_succeed(page, desk):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for commands in blocks(page, "sh"):
        ran = subprocess.run(["bash", "-ec", commands], cwd=desk, env=env, capture_output=True)
        assert ran.returncode == 0, (commands, ran.stderr)


@each_page_with("python")
def test_python_examples_run(page, desk):
    # The README's commands make the folder `mine`, which its example reads.
    (desk / "mine").symlink_to("demo")
    script = "\n".join(blocks(page, "python"))
    ran = subprocess.run([sys.executable, "-c", script], cwd=desk, capture_output=True)
    assert ran.returncode == 0, ran.stderr


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_reference_is_current():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run `make docs`"
