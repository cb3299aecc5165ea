"""What `--engine spark` says before Spark starts, and the comparison that the other tests trust."""

from importlib.metadata import PackageNotFoundError

import pyarrow as pa
import pytest
from click.testing import CliRunner
from parity import differences

from cutline.cli import main
from cutline.errors import InputError
from cutline.spark import requirements
from cutline.spark.options import checked_schema, relations_of


@pytest.fixture
def refusal(tmp_path):
    def run(*options):
        result = CliRunner().invoke(main, ["run", str(tmp_path), "--out", "unused", *options])
        assert result.exit_code == 2
        return result.stderr

    return run


def test_a_missing_extra_is_named(refusal, monkeypatch):
    def absent(package):
        raise PackageNotFoundError(package)

    monkeypatch.setattr(requirements, "version", absent)

    assert "pip install 'cutline[spark]'" in refusal("--engine", "spark")


@pytest.mark.parametrize("variable", ["PATH", "JAVA_HOME"])
def test_a_missing_java_is_named(refusal, monkeypatch, tmp_path, variable):
    monkeypatch.setattr(requirements, "version", lambda package: "1")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))

    assert "apt-get install default-jre-headless" in refusal("--engine", "spark")


def test_spark_options_are_not_ignored_on_duckdb(refusal):
    assert "need --engine spark" in refusal("--input", "polls=db.polls")


def test_malformed_options_are_refused(refusal):
    assert "expected NAME=WHERE" in refusal("--engine", "spark", "--input", "polls")
    assert "twice" in refusal("--engine", "spark", "--input", "polls=a", "--input", "polls=b")
    with pytest.raises(InputError, match="Did you mean polls"):
        relations_of({"pols": "db.polls"})
    with pytest.raises(InputError, match="expected a letter"):
        checked_schema("a; drop schema b")


def test_a_location_is_a_table_or_a_path():
    assert relations_of({"polls": "db.my-polls", "stops": "/data/stops", "clips": "hdfs:/c"}) == {
        "polls": "`db`.`my-polls`",
        "stops": "parquet.`file:/data/stops`",
        "clips": "parquet.`hdfs:/c`",
    }


@pytest.mark.parametrize(
    ("change", "is_equal"),
    [
        ({"n": [2, 1], "x": [0.5 + 1e-12, 0.25]}, True),
        ({"x": [0.25, 0.5 + 1e-8]}, False),
        ({"x": [0.25, None]}, False),
        ({"n": [1, 3]}, False),
        ({"n": [1.0, 2.0]}, False),
        ({"n": [1], "x": [0.25]}, False),
    ],
)
def test_the_comparison_sees_what_it_should(change, is_equal):
    columns = {"n": [1, 2], "x": [0.25, 0.5]}

    assert (differences("t", pa.table(columns), pa.table(columns | change), 1e-9) == []) == is_equal
