"""What the report says, against the tables that it reads."""

import re

import numpy as np
import pytest
from report_inputs import SECRET
from report_pages import Page
from scipy.spatial import KDTree
from sklearn.metrics import roc_auc_score, roc_curve

from cutline.warehouse.publish import REPORT_MARK

NAMES = ["demo", "awkward", "bare", "check"]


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


def test_a_thinned_curve_keeps_true_points_and_its_area(build):
    generator = np.random.default_rng(0)
    label = generator.random(20_000) < 0.2
    score = generator.normal(label)
    warehouse = build({"predictions": {"score": score, "label": label}}, report=True)
    [line] = Page.beside(warehouse).lines("ROC")
    # The plot runs from -3% to 103%.
    x, y = (1.06 * line - 0.03).T
    fpr, recall, _ = roc_curve(label, score)
    assert len(x) < 500
    assert KDTree(np.c_[fpr, recall]).query(np.c_[x, y])[0].max() < 3e-3
    assert np.trapezoid(y, x) == pytest.approx(roc_auc_score(label, score), abs=2e-3)


def test_the_title_names_the_data_and_its_dates(demo, pages):
    [(first, last)] = [
        row.values()
        for row in demo.rows(
            """
            select cast(min(time) as date), cast(max(time) as date) from (
                select event_at as time from main_staging.stg_classifier__predictions
                union all select observed_at from main_staging.stg_occupancy__polls
            )
            """
        )
    ]
    assert f"<h1>Demo on simulated data <span>{first} to {last}</span>" in pages["demo"].body
    assert "simulated" not in pages["bare"].text()


def test_each_area_shows_its_own_level_and_settings(demo, tmp_path):
    sql = """update cutline__areas set settings = replace(settings, '"confidence": 0.95',
        '"confidence": 0.8') where area = 'occupancy'"""
    _, classifier, _, occupancy = Page.after(sql, demo, tmp_path).body.split("<section")
    assert "its 95% interval" in classifier
    assert "its 80% interval" in occupancy
    assert "<dt>review_capacity</dt>" in classifier
    assert "<dt>review_capacity</dt>" not in occupancy


@pytest.mark.parametrize(
    ("title", "terms"),
    [("Metrics", ["ECE", "EER", "Brier"]), ("Models, gate and verdicts", ["Gate", "Log loss"])],
)
def test_terms_are_explained_where_they_stand(pages, title, terms):
    assert all(f"<dfn>{term}</dfn>" in pages["demo"].panel(title) for term in terms)


def test_too_little_of_everything_gives_reasons(pages):
    page = pages["bare"]
    assert "No policy can be recommended" in page.said("Classifier")
    assert "no labelled positive" in page.said("Classifier")
    assert "needs both classes" in page.text("ROC")


def test_unlabelled_passes_give_bounds(pages):
    assert "the worst and best that missing labels allow" in pages["awkward"].text("Metrics")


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
                and table_name <> 'classifier__verdict'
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
    assert page.path.stat().st_size < 2_000_000
    assert "The other panels show the first 18 models" in page.text("Metrics")
    assert "The worst" in page.text("Segments")
