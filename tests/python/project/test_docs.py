"""The manual's queries and commands run, and its reference matches the code."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from reference_pages import pages

import cutline
from cutline.project import PROJECT_DIR

README = PROJECT_DIR / "README.md"
PAGES = [README, PROJECT_DIR / "CHANGELOG.md", *sorted((PROJECT_DIR / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


def each_page_with(*languages):
    found = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    ids = [str(page.relative_to(PROJECT_DIR)) for page in found]
    return pytest.mark.parametrize("page", found, ids=ids)


@pytest.fixture
def desk(demo, demo_inputs, tmp_path):
    """A folder as it is after the README's `cutline init demo` and `cutline run demo --out out`."""
    shutil.copytree(demo_inputs, tmp_path / "demo")
    shutil.copytree(demo.path.parent, tmp_path / "out")
    return tmp_path


@each_page_with("sql")
def test_queries_return_rows(page, desk):
    with cutline.connect(desk / "out/cutline.duckdb") as connection:
        for statement in connection.extract_statements(";".join(blocks(page, "sql"))):
            rows = connection.execute(statement).fetchall()
            assert rows or statement.type == duckdb.StatementType.CREATE, statement.query


@each_page_with("sh", "python")
def test_examples_run_in_one_folder(page, desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty") if page == README else desk
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, runner in (("sh", ["bash", "-ec"]), ("python", [sys.executable, "-c"])):
        script = "\n".join(blocks(page, language))
        ran = subprocess.run([*runner, script], cwd=folder, env=env, capture_output=True)
        assert ran.returncode == 0, (script, ran.stderr)


def links(page):
    """Each link within the project, as a path and an anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in found]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in links(page):
            assert target.exists(), (page.name, target)
            assert not anchor or anchor in anchors(target), (page.name, target, anchor)


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(README)}


def test_the_reference_is_current():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run `make docs`"
