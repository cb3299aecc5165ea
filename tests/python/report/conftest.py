import pytest
import report_inputs
from report_pages import Page


@pytest.fixture(scope="session")
def awkward(build):
    bands = {report_inputs.LINK: "07:00-09:00"}
    settings = {"review_capacity": 30, "time_bands": bands, "bootstrap_replicates": 50}
    return build(report_inputs.awkward(), report=True, repeats=2, **settings)


@pytest.fixture(scope="session")
def pages(build, demo, awkward):
    bare = build(report_inputs.bare(), report=True)
    return {"demo": Page.beside(demo), "awkward": Page.beside(awkward), "bare": Page.beside(bare)}
