"""The demo on a cluster of two executor processes, against DuckDB."""

from ipaddress import ip_address

import pytest
from parity import schema_differences

from benchmarks.spark_cluster import KERNELS, work_by_table
from cutline.warehouse.publish import REPORT_MARK

pytestmark = pytest.mark.spark


@pytest.fixture(scope="module")
def work(on_cluster):
    return work_by_table(on_cluster.home)


def test_every_output_table_equals_duckdbs(on_cluster, demo):
    assert {name.split("__")[0] for name in demo.outputs()} == {
        "classifier",
        "verification",
        "occupancy",
    }
    assert schema_differences(demo, on_cluster.out / "spark-warehouse" / "cutline.db") == []


def test_the_report_is_drawn_with_the_same_findings(on_cluster, demo):
    assert REPORT_MARK in (on_cluster.out / "report.html").read_bytes()
    assert demo.findings
    # The line that gives a threshold in full may differ in its last digits.
    assert [line[:40] for line in on_cluster.stdout.splitlines()[:-2]] == [
        line[:40] for line in demo.findings
    ]


def test_every_socket_is_on_loopback(on_cluster):
    assert on_cluster.listening
    for address in on_cluster.listening:
        assert ip_address(address.removeprefix("::ffff:")).is_loopback


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_kernel_has_a_task_for_each_executor(work, kernel):
    # Models run side by side, so which executor is free to take a task is a matter of timing.
    assert max(work[KERNELS[kernel]].python_tasks.values()) >= 2


def test_both_executors_run_kernels(work):
    assert len({executor for each in work.values() for executor in each.python_seconds}) == 2


def test_no_window_gathers_the_events_in_one_partition(work, demo):
    clips = demo.value("select count(*) from main_staging.input_clips")
    gathered = {table: each.rows_in_one_window for table, each in work.items()}

    assert gathered["int_verification__accounts"] > 0
    # Clips are the fewest kind of event. Candidates are a grid, whatever the number of events.
    large = {table for table, rows in gathered.items() if rows > clips / 2}
    assert large <= {"int_classifier__candidates"}


def test_the_scores_of_all_clips_do_not_pass_through_the_driver(work, demo):
    score_bytes = 8 * demo.value("select count(*) from verification__pair_scores")

    assert 0 < work[KERNELS["trial scoring"]].bytes_to_driver < score_bytes / 4


def test_no_query_ran_with_lenient_casts(on_cluster):
    [log] = (on_cluster.home / "events").glob("[!.]*")
    text = log.read_text()

    assert '"spark.sql.ansi.enabled":"true"' in text
    assert '"spark.sql.ansi.enabled":"false"' not in text


def test_a_later_session_reads_the_outputs_from_the_catalog(spark, demo):
    tables = spark.sql("show tables in cutline").where("not isTemporary")
    listed = {row.tableName for row in tables.collect()}

    assert listed == {
        *demo.outputs(),
        *(f"cutline__{n}" for n in ("areas", "build", "inputs", "settings")),
    }
    assert spark.table("cutline.occupancy__cells").count() == demo.value(
        "select count(*) from occupancy__cells"
    )


def test_a_local_session_has_no_ui(spark):
    assert spark.sparkContext.master == "local[*]"
    assert spark.sparkContext.uiWebUrl is None
    assert spark.conf.get("spark.driver.bindAddress") == "127.0.0.1"
