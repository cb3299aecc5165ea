from datetime import datetime, timedelta

import numpy as np
import pytest

START = datetime(2026, 5, 4)
DELAYS = [-2, 1, 3, 10, 50]


@pytest.fixture(scope="module")
def warehouse(build):
    def row(split, i, n_positives):
        event_at = START + timedelta(hours=i + (197 if split == "test" else 0))
        has_delay = split == "validation" and i < len(DELAYS)
        return {
            "split": split,
            "event_id": f"{split}{i}",
            "account_id": f"shared{i}" if i < 4 or split == "new" else f"{split}{i}",
            "content_id": f"shared{i}" if i < 2 or split == "new" else f"{split}{i}",
            "event_at": event_at,
            "labelled_at": event_at + timedelta(hours=DELAYS[i]) if has_delay else None,
            "label": i < n_positives,
            "score": i / 200 if split == "test" else 1 - i / 200,
        }

    positives = {"validation": 30, "test": 4, "new": 0}
    rows = [row(split, i, n) for split, n in positives.items() for i in range(200)]
    return build({"predictions": rows})


def test_each_fault_is_counted(warehouse):
    rows = warehouse.rows("from classifier__audit")
    assert {row["status"] for row in rows} == {"warn"}
    assert {row["check_name"]: row["n_offending"] for row in rows} == {
        "account_in_two_splits": 4,
        "content_in_two_splits": 2,
        "test_not_later": 3,
        "few_positives": 1,
        "prevalence_differs": 1,
        "label_before_event": 1,
        "auc_below_half": 1,
    }


def test_each_fault_warns_in_dbt(warehouse):
    checks = warehouse.table("select check_name from classifier__audit")[0].to_pylist()
    no_change = "delete from classifier__audit where false"
    warned = warehouse.failing_tests(no_change, select=["classifier__audit"])
    assert warned == {f"classifier_audit_{check}" for check in checks}


def test_label_delay_percentiles(warehouse):
    [row] = warehouse.rows("from classifier__label_coverage where split = 'validation'")
    delays = [row[f"delay_p{percent}_hours"] for percent in (50, 90, 99)]
    assert delays == pytest.approx(np.percentile(DELAYS, [50, 90, 99]))
