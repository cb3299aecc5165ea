import pytest
import report_inputs
from report_pages import Page
from warehouse import Warehouse, write_inputs

from benchmarks.monitor_years import SETTINGS, Change, World
from cutline.project import WAREHOUSE_FILE
from cutline.warehouse.build import run_build
from cutline.warehouse.exporting import export_warehouse


@pytest.fixture(scope="session")
def awkward(build):
    bands = {report_inputs.LINK: "07:00-09:00"}
    settings = {"review_capacity": 30, "time_bands": bands, "bootstrap_replicates": 50}
    return build(report_inputs.awkward(), report=True, repeats=2, **settings)


@pytest.fixture(scope="session")
def checked(build, tmp_path_factory):
    """The page of a check of six weeks, in the last four of which the load is tripled."""
    world, folder = World(1), tmp_path_factory.mktemp("checked")
    export_warehouse(build({"predictions": world.study()}, **SETTINGS).path, folder / "policy")
    later = write_inputs(folder / "later", {"predictions": world.later(6, Change(2, load=3))})
    outcome = run_build(later, folder / "out", {}, policy=folder / "policy")
    return Warehouse(folder / "out" / WAREHOUSE_FILE, outcome.findings)


@pytest.fixture(scope="session")
def pages(build, demo, awkward, checked):
    bare = build(report_inputs.bare(), report=True)
    built = {"demo": demo, "awkward": awkward, "bare": bare, "check": checked}
    return {name: Page.beside(warehouse) for name, warehouse in built.items()}
