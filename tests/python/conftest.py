import os
from pathlib import Path

import hypothesis
import pytest
from warehouse import Warehouse, write_inputs

from cutline.project import WAREHOUSE_FILE
from cutline.simulate.demo import write_demo
from cutline.warehouse.build import run_build

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=25, database=None
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Run the real build, dbt tests included, on a folder or on {input name: rows}."""

    def run(inputs, *, out=None, select=None, report=False, **settings):
        if isinstance(inputs, dict):
            inputs = write_inputs(tmp_path_factory.mktemp("inputs"), inputs)
        out = out or tmp_path_factory.mktemp("out")
        outcome = run_build(inputs, out, settings, select=select, report=report)
        return Warehouse(out / WAREHOUSE_FILE, outcome.findings)

    return run


@pytest.fixture(scope="session")
def demo_inputs(tmp_path_factory):
    directory = tmp_path_factory.mktemp("demo")
    write_demo(directory)
    return directory


@pytest.fixture(scope="session")
def demo(build, demo_inputs):
    return build(demo_inputs, report=True)


@pytest.fixture(scope="session")
def real_data():
    if "CUTLINE_REAL_DATA" not in os.environ:
        pytest.skip("set CUTLINE_REAL_DATA to the folder of real inputs")
    return Path(os.environ["CUTLINE_REAL_DATA"]).resolve()
