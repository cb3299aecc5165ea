"""Exports of each format, of simulated data, keep their answers. The example service gives them."""

import json
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from policy_studies import payments, silence
from store_export import STORED, answers
from warehouse import write_inputs

import cutline
from cutline.policy import read_frozen
from cutline.policy.frozen import FORMAT_VERSION
from cutline.project import AREAS, PROJECT_DIR
from cutline.settings import validated
from cutline.warehouse.build import run_build

FIRST = STORED / "format_1"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_export_answers_as_it_did(version):
    folder = STORED / f"format_{version}"
    expected = json.loads((folder / "answers.json").read_text())
    # Frames are float32, and processors round them differently.
    for name, error in {"probability": 1e-12, "forecast": 1e-12, "score": 1e-4}.items():
        expected[name] = pytest.approx(expected[name], rel=error)
    assert answers(folder) == expected
    frozen = read_frozen(folder / "policy")
    assert tuple(frozen.areas) == AREAS
    assert all(len(table) for table in frozen.tables.values())
    assert validated(frozen.settings).cohort_size == 30


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_export_is_checked(version, tmp_path):
    later = write_inputs(tmp_path / "later", {"predictions": payments(2000, seed=1).drop("split")})
    outcome = run_build(later, tmp_path / "out", {}, policy=STORED / f"format_{version}/policy")
    assert outcome.statuses["classifier"] in ("holds", "unconfirmed")


def test_the_example_service(tmp_path):
    expected = json.loads((FIRST / "answers.json").read_text())
    hello, references = (FIRST / "hello.wav").read_bytes(), tmp_path / "enrolled.parquet"
    references.write_bytes((FIRST / "enrolled.parquet").read_bytes())
    command = [
        sys.executable,
        PROJECT_DIR / "examples/service.py",
        FIRST / "policy",
        references,
        "0",
    ]

    def post(path, body):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body))
        with connection.getresponse() as response:
            return json.load(response) | {"status": response.status}

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            port = int(service.stdout.readline().rpartition(":")[2])
            event = {"scores": [0, 1], "segment": "web", "amount": 400}
            assert post("/decide", event)["actions"] == expected["decide"][1::20]
            place = {"route_id": "R1", "stop_seq": 5, "at": "2026-06-03 08:02"}
            assert post("/forecast", place)["p_full"] == pytest.approx(expected["forecast"][0])
            zoe = "?account_id=zoe&word=hello"
            assert post(f"/verify{zoe}", hello)["is_accepted"] == expected["is_accepted"]
            assert post(f"/verify{zoe}", silence())["reason"] == "silent"
            assert post(f"/enrol{zoe}", hello)["status"] == 200
            for path, body in [
                ("/decide", event | {"scores": None}),
                ("/decide", {"score": 1}),
                ("/decide", [1]),
                ("/decide", b"{"),
                (f"/verify{zoe}&audio={FIRST / 'hello.wav'}", b""),
            ]:
                assert post(path, body)["status"] == 400
            assert post("/other", {})["status"] == 404
        finally:
            service.terminate()
    restarted = cutline.load(FIRST / "policy")
    restarted.load_references(references)
    assert restarted.verify(hello, "zoe", "hello").n_own_references == 2
