"""The whole area on simulated mail: its known truth, and each invariant broken once."""

import pytest

from cutline.simulate.classifier import DEMO_SETTINGS, simulate

GRAINED = [
    "audit",
    "calibration",
    "calibrators",
    "decisions",
    "label_coverage",
    "limits",
    "notes",
    "policies",
    "policy_segments",
    "queue",
    "reconciliation",
]
FRACTIONS = {
    "calibration": "observed_rate",
    "calibrators": "brier",
    "decisions": "probability",
    "label_coverage": "prevalence",
    "policies": "recall",
    "policy_segments": "recall",
}


@pytest.fixture(scope="module")
def mail(build, tmp_path_factory):
    directory = tmp_path_factory.mktemp("mail")
    truth = simulate(directory)
    return truth, build(directory, **DEMO_SETTINGS)


def test_recall_on_test_covers_the_truth(mail):
    truth, warehouse = mail
    rows = warehouse.rows(
        "from classifier__policy_segments where split = 'test' and segment = '(all)'"
    )
    assert len(rows) == 2
    for row in rows:
        recall = truth.recall(row["model"], row["review_threshold"])
        assert row["recall_lower"] < recall < row["recall_upper"] < row["recall_lower"] + 0.15


def test_candidates_are_thinned_by_rank_and_keep_both_ends(mail):
    _, warehouse = mail
    where = "where model = 'current' and split = 'validation'"
    thresholds = warehouse.table(
        f"select distinct review_threshold from classifier__policies {where} order by 1"
    )[0].to_pylist()
    scores = warehouse.table(
        f"select score from main_staging.input_predictions {where} and label order by 1"
    )[0].to_pylist()
    ranks = [scores.index(threshold) for threshold in thresholds[:-1]]
    assert (len(ranks), ranks[0], ranks[-1]) == (256, 0, len(scores) - 1)
    assert all(abs(rank - step * (len(scores) - 1) / 255) < 1 for step, rank in enumerate(ranks))
    assert warehouse.value(f"select count(*) from classifier__policies {where}") == 257 * 258 / 2


def test_a_sound_input_passes_the_audit(mail):
    _, warehouse = mail
    others = "select check_name, status from classifier__audit where status <> 'ok'"
    assert warehouse.rows(others) == [
        {"check_name": "content_in_two_splits", "status": "not_checked"}
    ]


def test_repeated_rows_and_impossible_rates_are_caught(mail):
    _, warehouse = mail
    corruption = [
        *(f"insert into classifier__{name} from classifier__{name} limit 1" for name in GRAINED),
        *(f"update classifier__{name} set {column} = 1.5" for name, column in FRACTIONS.items()),
    ]
    assert warehouse.failing_tests(";".join(corruption)) >= {
        *(f"classifier__{name}_grain" for name in GRAINED),
        *(f"classifier__{name}_fractions" for name in FRACTIONS),
    }


def test_each_invariant_catches_its_fault(mail):
    _, warehouse = mail
    faults = {
        "classifier_rows_reconcile": "delete from classifier__decisions where score > 0.99",
        "classifier_choice_is_cheapest_feasible": (
            "update classifier__policies set cost = 1 where is_feasible and not is_chosen"
        ),
        "classifier_test_sees_only_the_choice": (
            "update classifier__policies set review_threshold = 0 where split = 'test'"
        ),
        "classifier_chosen_policy_adds_up": (
            "update classifier__policy_segments set missed = missed + 1 where segment = 'bulk'"
        ),
        "classifier_policy_is_consistent": "update classifier__policies set reason = null",
        "classifier_queue_keeps_capacity": "update classifier__queue set review_capacity = 1",
    }
    assert warehouse.failing_tests(";".join(faults.values())) == set(faults)


@pytest.mark.parametrize("folder", ["ecg", "asah", "nab", "asvspoof"])
def test_real_inputs_get_an_in_sample_policy(build, real_data, folder):
    warehouse = build(real_data / folder, select=["+classifier__policies"])
    chosen = warehouse.rows("from classifier__policies where is_chosen")
    inputs = "from main_staging.input_predictions"
    assert len(chosen) == warehouse.value(f"select count(distinct model) {inputs}")
    for row in chosen:
        review, block = (
            f"'{row[f'{action}_threshold']}'::double" for action in ("review", "block")
        )
        cost = warehouse.value(
            f"""select sum(case
                when score >= {block} then 10 * (not label)::int
                when score >= {review} then 1
                else 10 * label::int
            end) {inputs} where model = '{row["model"]}'"""
        )
        assert (row["cost"], row["is_in_sample"]) == (float(cost), True)
