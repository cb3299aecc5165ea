"""The report in headless Chromium."""

import html
import re
import shutil
import subprocess
from collections import Counter
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from report_inputs import KOREAN, LINK, NAMES, SCRIPT, TEMPLATE, predictions
from report_pages import Page

from cutline.report.charts import BLUE, RED

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")

LAPTOP, PHONE = 1280, 360
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PAGES = ["demo", "awkward", "bare", "check"]
# A4 less the page's margins, in CSS pixels.
PAPER = 703


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *QUIET]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@contextmanager
def opened(browser, page, width=LAPTOP):
    """A tab with the report. Any message, dialog or request fails the test."""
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
        yield tab
    assert problems == []


def panel(tab, title):
    return tab.locator(".panel", has=tab.get_by_role("heading", name=title, exact=True))


def show_everything(tab):
    tab.evaluate("all('.view').forEach((view) => (view.hidden = false))")
    tab.evaluate("all('details').forEach((fold) => (fold.open = true))")


def overrunning(tab, selector):
    """The panels that some such element sticks out of."""
    return tab.evaluate(
        """(selector) => all('.panel').filter((panel) => {
            const box = panel.getBoundingClientRect();
            return all(selector, panel).filter((part) => part.checkVisibility())
                .map((part) => part.getBoundingClientRect())
                .some((part) => part.left < box.left || part.right > box.right);
        }).map((panel) => panel.querySelector('h3').textContent)""",
        selector,
    )


def copied(tab, table):
    tab.evaluate(
        "addEventListener('copy', (event) => (window.text = event.clipboardData.getData('text')))"
    )
    table.locator("button:visible").click()
    assert table.locator("button:visible").inner_text() == "Copied"
    return [line.split("\t") for line in tab.evaluate("text").split("\n")]


@pytest.fixture
def demo_tab(browser, pages):
    with opened(browser, pages["demo"]) as tab:
        yield tab


@pytest.fixture
def awkward_tab(browser, pages):
    with opened(browser, pages["awkward"]) as tab:
        yield tab


@pytest.mark.parametrize("name", PAGES)
def test_every_chart_has_marks_and_fits_a_phone(browser, pages, name):
    assert pages[name].path.stat().st_size < 2_000_000
    with opened(browser, pages[name], PHONE) as tab:
        show_everything(tab)
        assert tab.evaluate("document.documentElement.scrollWidth") == PHONE
        assert overrunning(tab, ".chart span, .plot, select") == []
        marks = ".line:not([d='']), .bars:not([d='']), circle"
        assert tab.locator(f".plot:not(:has({marks}))").count() == 0


@pytest.mark.parametrize("name", PAGES)
def test_every_column_and_chart_fits_on_paper(browser, pages, name):
    with opened(browser, pages[name], PAPER) as tab:
        tab.emulate_media(media="print")
        show_everything(tab)
        assert overrunning(tab, "th, td, .chart span, .plot") == []
        assert tab.evaluate("document.documentElement.scrollWidth") == PAPER


@pytest.mark.skipif(shutil.which("pdftotext") is None, reason="needs poppler-utils")
def test_the_printed_page_has_every_cell_even_of_folded_tables(demo_tab, tmp_path):
    cells = demo_tab.evaluate(
        """all('.view:not([hidden]) :is(th, td, .legend span)')
            .flatMap((cell) => [...cell.childNodes].map((node) => node.textContent))"""
    )
    assert demo_tab.locator(".view:not([hidden]) details:not([open]) table").count()
    demo_tab.pdf(path=tmp_path / "page.pdf", prefer_css_page_size=True)
    printed = subprocess.check_output(["pdftotext", "-raw", tmp_path / "page.pdf", "-"], text=True)
    assert not Counter(" ".join(cells).split()) - Counter(printed.split())
    assert demo_tab.locator("details[open]").count() == 0


def test_a_scrolled_table_keeps_its_row_names(browser, pages):
    with opened(browser, pages["demo"], PHONE) as tab:
        table = panel(tab, "Metrics").locator(".scroll:visible")
        before = table.locator("td").first.bounding_box()["x"]
        assert table.evaluate("(table) => ((table.scrollLeft = 300), table.scrollLeft)") == 300
        assert table.locator("td").first.bounding_box()["x"] == pytest.approx(before, abs=1)


def test_no_headline_figure_breaks_in_two(demo_tab):
    for width in (PHONE, 600, 860):
        demo_tab.set_viewport_size({"width": width, "height": 900})
        lines = demo_tab.evaluate(
            """all('.decision dd').map((figure) => {
                const range = new Range();
                range.selectNode(figure.firstChild);
                return range.getClientRects().length;
            })"""
        )
        assert set(lines) == {1}


def test_no_threshold_to_deploy_breaks_in_two_on_a_phone(browser, pages):
    with opened(browser, pages["demo"], PHONE) as tab:
        lines = tab.evaluate(
            """all('.view:not([hidden]) .rules td').filter((cell) => /\\d$/.test(cell.textContent))
            .map((cell) => {
                const range = new Range();
                range.selectNodeContents(cell.firstChild);
                range.setStart(cell.firstChild, cell.textContent.lastIndexOf(' ') + 1);
                return range.getClientRects().length;
            })"""
        )
        assert lines == [1, 1, 1]
        assert overrunning(tab, ".rules td") == []


def test_a_check_names_its_weeks_and_draws_each_measures_alarms(browser, pages, checked):
    [status] = checked.rows("from classifier__monitor_status")
    with opened(browser, pages["check"]) as tab:
        weeks = f"check of the weeks of {status['first_period']} to {status['last_period']}"
        assert weeks in tab.title()
        assert weeks in tab.locator("h1").inner_text()
        assert tab.locator(".decision .badge").inner_text() == "Alarm"
        weekly, alarms = panel(tab, "Week by week"), []
        for measure, name in (("reviews_per_day", "Reviews a day"), ("recall", "Recall")):
            rows = checked.rows(f"from classifier__monitor where measure = '{measure}'")
            weekly.locator("select").select_option(name)
            seen = weekly.locator(f".view:visible g[color='{BLUE}'] circle")
            alarms.append(weekly.locator(f".view:visible g[color='{RED}'] circle").count())
            assert (seen.count(), alarms[-1]) == (len(rows), sum(r["is_alarm"] for r in rows))
        assert alarms[0] > 0 == alarms[1]


def test_the_card_and_the_matrix_agree_on_scores_up_to_1000(browser, build):
    rows = predictions("m", ["validation", "test"], size=2000, scale=1000)
    warehouse = build({"predictions": rows}, report=True)
    threshold = warehouse.value("select review_threshold from classifier__verdict")
    missed = sum(r["label"] and r["score"] < threshold for r in rows if r["split"] == "test")
    with opened(browser, Page.beside(warehouse)) as tab:
        card = tab.locator(".decision .stats div", has_text="Positives missed").locator("dd")
        square = panel(tab, "What the policy does").locator("td", has_text="missed")
        assert missed > 0
        assert [int(part.inner_text().split()[0]) for part in (card, square)] == [missed] * 2


def test_model_menus_move_together_and_say_what_stays(demo_tab):
    panel(demo_tab, "Segments").locator("select").select_option("current")
    menus = demo_tab.locator("#classifier select[name=Model]").all()
    assert {menu.input_value() for menu in menus} == {"current"}
    said = "This is “current”. The decision above is about “candidate”."
    assert demo_tab.locator(".aside:visible").all_inner_texts() == [said] * len(menus)
    assert "about “candidate”" in demo_tab.locator("#classifier .decision").inner_text()


def test_scale_scope_and_accounts_move_together(demo_tab):
    def chosen(name):
        return {menu.input_value() for menu in demo_tab.locator(f"select[name={name}]").all()}

    panel(demo_tab, "False accepts, account by account").locator("select").select_option("Per word")
    panel(demo_tab, "What a looser target buys").locator("[name=Scale]").select_option("raw")
    assert (chosen("Scope"), chosen("Scale")) == ({"Per word"}, {"raw"})
    # Only the chosen method has figures on test.
    assert chosen("Accounts") == {"Held out"}
    panel(demo_tab, "What is accepted").locator("select").select_option("Test")
    assert (chosen("Accounts"), chosen("Scope")) == ({"Test"}, {"Common"})


def test_the_slider_shows_the_rows_that_sql_worked_out(demo, demo_tab):
    rows = demo.rows(
        """from classifier__tradeoffs
        where model = 'candidate' and setting = 'review_capacity' order by limit_value"""
    )
    slider = demo_tab.locator("#classifier .slider:visible")
    assert rows[int(slider.locator("input").input_value())]["is_current"]
    for place, row in enumerate(rows):
        slider.locator("input").fill(str(place))
        limit, review, block, recall, missed, _, cost = (
            float(re.sub(r"[^\d.]", "", text)) for text in slider.locator("dd").all_inner_texts()
        )
        columns = ["limit_value", "review_threshold", "block_threshold", "recall", "missed"]
        expected = [row[column] for column in (*columns, "cost_per_day")]
        assert [limit, review, block, recall / 100, missed, cost] == pytest.approx(expected, 5e-3)


def test_what_to_deploy_is_copied_to_the_last_digit(demo, demo_tab):
    [verdict] = demo.rows("from classifier__verdict")
    rules = [f"score >= {verdict[f'{action}_threshold']!r}" for action in ("block", "review")]
    table = panel(demo_tab, "What to deploy").first
    assert copied(demo_tab, table) == [["Segment", "Block", "Review"], ["All", *rules]]


def test_the_controls_work_in_a_notebooks_frame(browser, pages, tmp_path):
    page = html.escape(pages["demo"].path.read_text("utf-8"))
    notebook = tmp_path / "notebook.html"
    frame = f'<iframe sandbox="allow-scripts" width=900 height=600 srcdoc="{page}"></iframe>'
    notebook.write_text(f'<meta charset="utf-8"><link rel="icon" href="data:,">{frame}', "utf-8")
    with opened(browser, Page(notebook, [])) as tab:
        [framed] = tab.main_frame.child_frames
        table = panel(framed, "What to deploy").first
        table.locator("select").select_option("current")
        assert framed.locator(".aside:visible").count() > 5
        table.locator("select").select_option("candidate")
        assert copied(framed, table)[0] == ["Segment", "Block", "Review"]
        framed.locator("nav a").last.click()
        assert framed.locator("#occupancy").bounding_box()["y"] < 200


def test_a_copied_name_is_no_formula(browser, demo, tmp_path):
    sql = """insert into verification__deployed_thresholds
        select * replace ('=1+1' as word) from verification__deployed_thresholds"""
    with opened(browser, Page.after(sql, demo, tmp_path)) as tab:
        assert copied(tab, panel(tab, "What to deploy").last)[1][0] == "'=1+1"


def test_each_cell_of_a_map_has_the_shade_of_its_chance(demo_tab):
    cells = demo_tab.evaluate(
        """all('.view:not([hidden]) [data-grid]').flatMap((plot) => {
            const { columns, rows, percents } = JSON.parse(plot.dataset.grid);
            const legend = new Map(all('.legend i', plot.parentNode)
                .map((key) => [key.style.color, key.parentNode.textContent]));
            return percents.flatMap((row, y) => row.map((percent, x) => {
                const middle = new DOMPoint(
                    (1000 * (x + 0.5)) / columns.length, (1000 * (y + 0.5)) / rows.length);
                const top = all('.bars', plot).findLast((path) => path.isPointInStroke(middle));
                return [percent, legend.get(getComputedStyle(top).stroke)];
            }));
        })"""
    )
    assert len({shade for _, shade in cells}) >= 6
    for percent, shade in cells:
        ends = re.findall(r"\d+", shade.replace("Under", "0").replace("more", "100"))
        assert int(ends[0]) <= percent <= int(ends[1]) if ends else percent is None


def test_names_stay_text_in_every_view(awkward_tab):
    show_everything(awkward_tab)
    assert awkward_tab.locator("main img, .panel a").count() == 0
    legends = " ".join(panel(awkward_tab, "ROC").locator(".legend").all_text_contents())
    assert all(
        name in legends
        for name in (f"{KOREAN}, on the train", "__proto__, on the test", SCRIPT, LINK)
    )
    segments = panel(awkward_tab, "Segments").locator("td.label").all_text_contents()
    assert {name.removesuffix("few positives") for name in segments} == set(NAMES)


def test_names_stay_text_under_the_pointer(awkward_tab):
    heat_maps = panel(awkward_tab, "Where buses leave full")
    heat_maps.locator("select").select_option(SCRIPT)
    plot = heat_maps.locator(".plot:visible")
    for column, name in ((3, SCRIPT), (4, LINK), (5, TEMPLATE)):
        for _ in range(2):
            plot.hover(position={"x": plot.bounding_box()["width"] * (column + 0.5) / 6, "y": 9})
        assert name in awkward_tab.locator(".tip").inner_text()


def test_the_page_refuses_a_script_that_is_not_its_own(browser, pages):
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.goto(pages["bare"].path.as_uri())
        tab.evaluate(
            """document.body.append(
                Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"""
        )
        assert tab.evaluate("[typeof choose, typeof ran]") == ["function", "undefined"]
