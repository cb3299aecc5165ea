"""What a run does to a catalog that already holds tables."""

import pytest
from parity import schema_differences
from warehouse import write_inputs

from cutline.errors import InputError
from cutline.simulate.verification import simulate

pytestmark = pytest.mark.spark

PREDICTIONS = {"predictions": {"score": [0.1, 0.9], "label": [0, 1]}}


@pytest.fixture
def run(spark, tmp_path):
    from cutline.spark.run import run_on_spark

    def run(files, settings=None, **options):
        directory = write_inputs(tmp_path / "inputs", files)
        return run_on_spark(directory, tmp_path / "out", settings, session=spark, **options)

    return run


def tables_in(engine, schema):
    listed = engine.rows(f"show tables in {schema}")
    return {row["tableName"] for row in listed if not row["isTemporary"]}


@pytest.mark.parametrize(
    ("theirs", "table", "complaint"),
    [
        ("team", "classifier__metrics", "Your table team.classifier__metrics has one of"),
        ("crew_work", "cutline__build", "crew_work, which exists and was not made by Cutline"),
    ],
)
def test_a_users_table_is_never_replaced(run, engine, theirs, table, complaint):
    engine.execute(f"create schema {theirs}")
    engine.replace_table(f"{theirs}.{table}", "select 7 as mine")

    with pytest.raises(InputError, match=complaint):
        run(PREDICTIONS, schema=theirs.removesuffix("_work"))

    assert engine.rows(f"select * from {theirs}.{table}") == [{"mine": 7}]


def test_a_build_that_fails_in_a_kernel_leaves_the_last_one(run, engine, tmp_path):
    before = tables_in(engine, "cutline"), engine.rows("select * from cutline.cutline__inputs")
    clip = {"clip_id": "c", "account_id": "a", "kind": "non_speech", "path": "absent.wav"}

    with pytest.raises(InputError, match=r"absent\.wav") as refusal:
        run({"clips": [clip]})

    assert "\tat " not in str(refusal.value)
    assert before == (
        tables_in(engine, "cutline"),
        engine.rows("select * from cutline.cutline__inputs"),
    )
    assert not (tmp_path / "out" / "report.html").exists()


# Last, because it replaces the demo's tables, which the tests before it read.
def test_a_build_from_a_catalog_table_replaces_the_last_one(
    run, engine, build, on_cluster, tmp_path
):
    (files := tmp_path / "files").mkdir()
    simulate(files, form="trials")
    [trials] = files.iterdir()
    engine.session.read.csv(str(trials), header=True).write.saveAsTable("cutline.my_trials")

    run({}, inputs={"trials": "cutline.my_trials"})

    expected = build(files)
    records = {"cutline__areas", "cutline__build", "cutline__inputs", "cutline__settings"}
    assert tables_in(engine, "cutline") == {"my_trials", *records, *expected.outputs()}
    published = on_cluster.out / "spark-warehouse" / "cutline.db"
    assert schema_differences(expected, published, has_dtw=False) == []
    assert not engine.rows("table cutline_work_intermediate.int_verification__dtw_scores")
