"""The report in headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from report_inputs import KOREAN, LINK, NAMES, SCRIPT, TEMPLATE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")

LAPTOP, PHONE = 1280, 360
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ALL_DRAWN = """() => [...document.querySelectorAll('.view:not([hidden]) .chart')]
    .every((chart) => chart.querySelector('.cartesianlayer .xtick, .cartesianlayer .ytick'))"""
MARKS = ".js-line, .point, .box, .hm image"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *QUIET]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@contextmanager
def opened(browser, page, width=LAPTOP):
    """A tab with the report drawn. Any message, dialog or request fails the test."""
    problems = []
    address = page.path.as_uri()

    def note_request(request):
        if request.url != address and not request.url.startswith("data:"):
            problems.append(request.url)

    with browser.new_context(viewport={"width": width, "height": 900}, offline=True) as context:
        tab = context.new_page()
        tab.set_default_timeout(120_000)
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("pageerror", lambda error: problems.append(str(error)))
        tab.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        tab.on("request", note_request)
        tab.goto(address)
        tab.wait_for_function(ALL_DRAWN)
        yield tab
    assert problems == []


def panel(tab, title):
    return tab.locator(".panel", has=tab.get_by_role("heading", name=title, exact=True))


def show_every_view(tab):
    tab.evaluate("document.querySelectorAll('.view').forEach((view) => (view.hidden = false))")
    tab.evaluate("drawShown()")


def blank_charts(tab):
    return tab.evaluate(
        """(marks) => [...document.querySelectorAll('.view:not([hidden]) .chart')]
            .filter((chart) => !chart.querySelector('.cartesianlayer').querySelector(marks))
            .map((chart) => chart.ariaLabel)""",
        MARKS,
    )


def test_the_demo_draws_its_charts(browser, pages):
    with opened(browser, pages["demo"]) as tab:
        drawn = tab.locator(".panel:has(.view:not([hidden]) .main-svg) h3").all_inner_texts()
        assert blank_charts(tab) == []
    assert set(drawn) >= {
        "The review queue",
        "Precision against recall",
        "ROC",
        "Counts against the threshold",
        "Reliability",
        "Model against model",
        "False accepts, account by account",
        "Recall, account by account",
        "Where buses leave full",
        "Forecast error",
        "What became of the poll pairs",
    }


@pytest.mark.parametrize("name", ["demo", "awkward", "bare"])
def test_nothing_is_wider_than_a_phone(browser, pages, name):
    with opened(browser, pages[name], PHONE) as tab:
        tab.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert tab.evaluate("document.documentElement.scrollWidth") == PHONE


@pytest.fixture(scope="module")
def awkward_tab(browser, pages):
    with opened(browser, pages["awkward"]) as tab:
        yield tab


def test_a_menu_switches_every_panel_of_its_name(awkward_tab):
    panel(awkward_tab, "Policies").locator("select").select_option(KOREAN)
    awkward_tab.wait_for_function(ALL_DRAWN)
    counts = panel(awkward_tab, "Counts against the threshold")
    assert counts.locator("select").input_value() == KOREAN
    assert counts.locator(".reading:visible").inner_text().startswith("On train")
    assert counts.locator(".chart:visible .js-line").count() >= 3


def test_names_stay_text_in_every_view(awkward_tab):
    show_every_view(awkward_tab)
    assert blank_charts(awkward_tab) == []
    assert awkward_tab.locator("main img, .chart a, .panel a").count() == 0
    legends = panel(awkward_tab, "ROC").locator(".legendtext").all_text_contents()
    assert {f"{KOREAN}, train", "__proto__, test"} <= set(legends)
    assert any(legend.startswith("</script><img") for legend in legends)
    assert any(legend.startswith('<a href="#x">') for legend in legends)
    segments = panel(awkward_tab, "Segments").locator("td.label").all_text_contents()
    assert set(segments) == set(NAMES)
    routes = panel(awkward_tab, "Where buses leave full").locator("option").all_text_contents()
    assert SCRIPT in routes


@pytest.mark.parametrize(("column", "name"), [(4, LINK), (5, TEMPLATE)])
def test_names_stay_text_under_the_pointer(awkward_tab, column, name):
    heat_maps = panel(awkward_tab, "Where buses leave full")
    heat_maps.locator("select").select_option(SCRIPT)
    area = heat_maps.locator(".chart:visible .nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    awkward_tab.mouse.move(box["x"] + box["width"] * (column + 0.5) / 6, box["y"] + 20)
    heat_maps.locator(".hovertext", has_text=name).wait_for(timeout=20_000)


def test_the_page_refuses_a_script_that_is_not_its_own(browser, pages):
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.goto(pages["bare"].path.as_uri())
        tab.evaluate(
            """document.body.append(
                Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"""
        )
        assert tab.evaluate("[typeof Plotly, typeof ran]") == ["object", "undefined"]
