"""The whole area on simulated mail: its known truth, and each invariant broken once."""

import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from cutline.simulate.classifier import DEMO_SETTINGS, simulate

HEADLINES = {
    "actions": ["n_events", "positives", "positive_share"],
    "audit": ["status"],
    "backtest": ["recall"],
    "calibration": ["observed_rate", "mean_predicted"],
    "calibrators": ["ece"],
    "comparisons": ["estimate", "difference"],
    "confusion": ["tp", "recall"],
    "curves": ["tp", "recall"],
    "decisions": ["action", "probability"],
    "label_coverage": ["n_labelled"],
    "limit_checks": ["estimate", "status"],
    "limits": ["n_candidates"],
    "metrics": ["estimate"],
    "models": ["status", "recall"],
    "notes": ["message"],
    "policies": ["review_threshold", "recall", "cost"],
    "policy_prevalence": ["block_precision"],
    "policy_segments": ["recall", "missed", "cost_per_day"],
    "prevalence": ["precision"],
    "probability_map": ["slope"],
    "queue": ["arrived"],
    "reconciliation": ["n_rows"],
    "thresholds": ["review_threshold", "review_cut"],
    "tradeoffs": ["cost_per_day"],
    "verdict": ["status", "review_threshold", "recall"],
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
    assert (len(ranks), ranks[0], ranks[-1]) == (128, 0, len(scores) - 1)
    assert all(abs(rank - step * (len(scores) - 1) / 127) < 1 for step, rank in enumerate(ranks))


def test_a_sound_input_passes_the_audit(mail):
    _, warehouse = mail
    others = "select check_name, status from classifier__audit where status <> 'ok'"
    assert warehouse.rows(others) == [
        {"check_name": "content_in_two_splits", "status": "not_checked"}
    ]


def test_no_fault_in_an_output_goes_unnoticed(build, tmp_path):
    simulate(tmp_path, n_events=6000, n_segments=2, prevalence=0.05, file_format="parquet")
    rows = pq.read_table(tmp_path / "predictions.parquet")
    untested = rows.filter(pc.field("split") != "test")
    warehouse = build({"predictions": untested}, review_capacity=15, min_recall=0.5)
    headlines = {f"classifier__{table}": columns for table, columns in HEADLINES.items()}
    assert warehouse.unnoticed_faults("classifier", headlines) == []


def test_amounts_save_a_quarter_on_cards(build, real_data):
    by_priority, by_score = (
        build(real_data / "cards", review_by=key, select=["+classifier__verdict"]).value(
            "select cost_per_day from classifier__verdict"
        )
        for key in ("priority", "score")
    )
    assert by_priority < 0.75 * by_score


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
