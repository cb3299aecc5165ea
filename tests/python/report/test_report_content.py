"""What the report says, against the tables that it reads."""

import re

import numpy as np
import pytest
from report_inputs import SECRET
from report_pages import Page

from cutline.warehouse.publish import REPORT_MARK

NAMES = ["demo", "awkward", "bare"]


def percentages(text):
    return [float(number) / 100 for number in re.findall(r"([\d.]+)%", text)]


@pytest.mark.parametrize("name", NAMES)
def test_findings_are_printable_lines_under_their_area(pages, name):
    findings = pages[name].findings
    assert all(line.isprintable() for line in findings)
    assert REPORT_MARK in pages[name].path.read_bytes()[:4096]


@pytest.mark.parametrize("name", NAMES)
def test_no_python_value_leaks_into_a_sentence(pages, name):
    sections = pages[name].text().split("Made by Cutline")[0]
    assert re.findall(r"\b(?:None\b(?! of)|nan\b|inf\b)|\(\)| [.,] ", sections) == []


@pytest.mark.parametrize("name", ["awkward", "bare"])
def test_no_id_is_in_the_page(pages, name):
    assert SECRET not in pages[name].body + "".join(pages[name].findings)


def test_thinned_curves_keep_true_points_and_their_area(demo, pages):
    for trace in pages["demo"].charts("ROC")[0]["traces"]:
        group = f"model = '{trace['name']}' and split = 'test' and segment = '(all)'"
        curve = demo.rows(f"select fpr, recall from classifier__curves where {group}")
        true_points = {(f"{row['fpr']:.6g}", f"{row['recall']:.6g}") for row in curve}
        drawn = [(f"{x:.6g}", f"{y:.6g}") for x, y in zip(trace["x"], trace["y"], strict=True)]
        assert set(drawn) <= true_points
        assert (drawn[0], drawn[-1]) == (("0", "0"), ("1", "1"))
        assert len(drawn) < min(500, len(curve) / 5)
        auc = demo.value(
            f"select estimate from classifier__metrics where {group} and metric = 'roc_auc'"
        )
        assert np.trapezoid(trace["y"], trace["x"]) == pytest.approx(auc, abs=2e-3)


def test_too_little_of_everything_gives_reasons(pages):
    page = pages["bare"]
    assert "No policy can be recommended" in page.said("Classifier")
    assert "no labelled positive" in page.said("Classifier")
    assert "needs both classes" in page.text("ROC")


def test_unlabelled_passes_give_bounds_and_no_baseline(pages):
    views = pages["awkward"].panel("Confusion matrix").split('<div class="view"')
    [unknown] = [view for view in views if "ranges below are bounds" in view]
    assert "unknown" in unknown
    assert "Flag nothing" not in unknown


def stored(*tables):
    """SQL that turns views into tables, which can be changed."""
    return "".join(
        f"create table copy as from {name}; drop view {name}; alter table copy rename to {name};"
        for name in tables
    )


def output_views(warehouse):
    rows = warehouse.rows(
        "select view_name from duckdb_views() where schema_name = 'main' and not internal"
    )
    return [row["view_name"] for row in rows]


def test_every_model_menu_lists_the_same_models(pages):
    classifier = pages["awkward"].body.split("<section")[1]
    menus = re.findall(r'<select name="Model".*?</select>', classifier, re.DOTALL)
    assert len(menus) > 5
    assert len(set(menus)) == 1


def test_output_tables_alone_give_the_same_page(demo, pages, tmp_path):
    drop = "drop schema main_staging cascade; drop schema main_intermediate cascade"
    page = Page.after(stored(*output_views(demo)) + drop, demo, tmp_path)
    assert page.body == pages["demo"].body


def test_the_page_stays_small_with_most_models_segments_and_routes(demo, tmp_path):
    def copied(table, column, copies, keep="true"):
        return f"""
            insert into {table} select t.* replace (concat({column}, ' copy ', range) as {column})
            from {table} as t, range({copies}) where {keep};
        """

    by_model = [
        row["table_name"]
        for row in demo.rows(
            """
            select table_name from information_schema.columns
            where column_name = 'model' and starts_with(table_name, 'classifier__')
            """
        )
    ]
    by_segment = ["classifier__metrics", "classifier__confusion", "classifier__policy_segments"]
    sql = stored(*output_views(demo))
    sql += "delete from classifier__curves where segment <> '(all)' or split <> 'test';"
    sql += "delete from classifier__policies where not is_chosen and hash(cost) % 20 > 0;"
    sql += "".join(copied(table, "segment", 30, "segment <> '(all)'") for table in by_segment)
    sql += "".join(copied(table, "model", 49) for table in by_model)
    page = Page.after(sql, demo, tmp_path)
    assert page.path.stat().st_size < 8_000_000
    assert "The other panels show the first 18 models" in page.text("Metrics")
    assert "The worst" in page.text("Segments")
