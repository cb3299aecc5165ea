"""The cluster bootstrap: its draws, its kernels against scikit-learn, and its interval rules."""

import numpy as np
import pyarrow as pa
import pytest
from metric_oracles import METRICS, events, expected_metrics, random_case, run
from scipy import stats

import cutline
from benchmarks import coverage
from cutline.kernels.metrics import bootstrap
from cutline.kernels.metrics.draws import MAX_EXACT_CLUSTERS, draws_for, id_keys, unsigned
from cutline.kernels.metrics.lanes import LANES
from cutline.kernels.metrics.percentiles import percentile_intervals
from cutline.kernels.parallel import limit_threads


def counts_of(draws, slots):
    """How often each row is drawn, as (rows, replicates)."""
    positions = slots[:, None] * draws.stride + np.arange(LANES)
    return np.hstack([draws.tile(index)[positions] for index in draws.tiles])[:, : draws.replicates]


def counts_of_ids(count, seed=0, replicates=600):
    ids = pa.array([f"account {index}" for index in range(count)])
    return counts_of(*draws_for(unsigned(id_keys(ids, seed)), seed, replicates)).astype(float)


def scored(count, accounts, seed=0):
    """Events whose accounts differ in score level, with ties and uneven weights."""
    generator = np.random.default_rng(seed)
    account = generator.integers(accounts or count, size=count)
    labels = generator.random(count) < 0.3
    level = generator.normal(size=accounts or count)[account]
    scores = np.round(1 / (1 + np.exp(-level - labels - generator.normal(size=count))), 2)
    clusters = account.astype(str).tolist() if accounts else None
    return events(labels, scores, generator.integers(1, 3, count), clusters)


def intervals(table, **settings):
    rows = run("metric_intervals('t', [])", settings, t=table)
    return {row["metric"]: row for row in rows}


def ends(table, **settings):
    found = intervals(table, **settings)
    return [found[name][end] for name in METRICS for end in ("ci_lower", "ci_upper")]


@pytest.mark.parametrize("count", [1, 2, 40, MAX_EXACT_CLUSTERS])
def test_a_replicate_draws_as_many_clusters_as_there_are(count):
    assert (counts_of_ids(count).sum(axis=0) == count).all()


@pytest.mark.parametrize("count", [500, 2 * MAX_EXACT_CLUSTERS])
def test_replicates_of_a_sum_have_its_variance_and_are_uncorrelated(count):
    counts = counts_of_ids(count, replicates=2000)
    values = np.linspace(-1, 1, count)
    sums = values @ counts
    assert counts.mean() == pytest.approx(1, abs=0.01)
    assert sums.var() == pytest.approx(values @ values, rel=0.1)
    assert abs(np.corrcoef(sums[1:], sums[:-1])[0, 1]) < 0.08


def test_a_slice_of_ids_hashes_as_the_whole_does():
    ids = pa.array(["007", "7", "", "a", "ab", "ba", "가", None])
    assert len(set(id_keys(ids, 0).to_pylist())) == len(ids)
    assert id_keys(ids[2:], 0) == id_keys(ids, 0)[2:]


@pytest.mark.parametrize(("seed", "largest"), [*((seed, 40) for seed in range(12)), (4, 30_000)])
def test_each_replicate_is_the_metric_of_the_drawn_events(seed, largest):
    generator = np.random.default_rng(seed)
    labels, scores, weights = random_case(generator, largest)
    labels, scores, weights = labels[weights > 0], scores[weights > 0], weights[weights > 0]
    ids = pa.array(generator.integers(8, size=len(scores)).astype(str), mask=weights > 0.9)
    assert_replicates_are_metrics(labels, scores, weights, ids, seed)


def test_long_runs_of_equal_negatives_are_drawn_as_others_are():
    generator = np.random.default_rng(0)
    labels, scores = generator.random(5000) < 0.004, generator.random(5000)
    weights = np.where(generator.random(5000) < 0.003, 2.5, 0.3)
    ids = pa.array(generator.integers(50, size=5000).astype(str))
    assert_replicates_are_metrics(labels, scores, weights, ids, 0)


def assert_replicates_are_metrics(labels, scores, weights, ids, seed):
    sample = bootstrap.sorted_sample(
        scores, np.where(labels, weights, -weights), id_keys(ids, seed), seed, 300
    )
    found = np.vstack(
        [bootstrap.ranking_replicates(sample, 0.05), bootstrap.probability_replicates(sample, 10)]
    )
    counts = counts_of(sample.draws, sample.slots)
    for replicate in (0, 255, 256, 299):
        drawn = np.abs(sample.signed_weights) * counts[:, replicate]
        expected = expected_metrics(sample.signed_weights > 0, sample.scores, drawn)
        np.testing.assert_allclose(
            found[:, replicate], np.array(list(expected.values()), float), atol=1e-9
        )


@pytest.mark.parametrize(("count", "accounts"), [(300, 20), (300, None), (25_000, None)])
def test_intervals_depend_on_the_seed_and_not_on_row_order_or_threads(count, accounts):
    table = pa.table(scored(count, accounts))
    expected = ends(table)
    with limit_threads(1):
        reordered = ends(table.take(np.random.default_rng(1).permutation(count)))
    assert reordered == pytest.approx(expected, abs=1e-12)
    assert ends(table, seed=1) != pytest.approx(expected, abs=1e-6)


def test_intervals_are_near_those_of_a_plain_bootstrap_of_accounts():
    table = scored(400, 25)
    labels, accounts = np.array(table["is_positive"]), np.array(table["cluster_id"]).astype(int)
    scores, weights = table["score"], table["weight"]
    wins = (np.sign(scores[labels, None] - scores[~labels]) + 1) / 2
    drawn = np.random.default_rng(5).multinomial(25, [1 / 25] * 25, 5000)[:, accounts] * weights
    positives, negatives = drawn[:, labels], drawn[:, ~labels]
    aucs = (positives @ wins * negatives).sum(1) / positives.sum(1) / negatives.sum(1)
    rows = run("metric_replicates('t', [], replicates=5000)", t=table)
    (replicates,) = (row["replicates"] for row in rows if row["metric"] == "roc_auc")
    lower, upper = np.quantile(np.frombuffer(replicates), [0.1, 0.9])
    assert [lower, upper] == pytest.approx(np.quantile(aucs, [0.1, 0.9]), abs=0.004)
    found = intervals(table, bootstrap_replicates=5000, confidence=0.8)["roc_auc"]
    assert lower - 0.01 < found["ci_lower"] <= lower < upper <= found["ci_upper"] < upper + 0.01
    assert (found["n_events"], found["n_positives"], found["n_clusters"]) == (400, labels.sum(), 25)


def test_undefined_replicates_are_left_out_and_counted():
    found = intervals(events([1] + [0] * 19, [0.5, *np.linspace(0, 1, 19)]))
    assert found["roc_auc"]["n_undefined_replicates"] == pytest.approx(1000 * 0.95**20, abs=50)
    # One positive says next to nothing, however little its rank moves between replicates.
    assert found["roc_auc"]["ci_lower"] < 0.05 < 0.95 < found["roc_auc"]["ci_upper"]
    assert found["brier"]["n_undefined_replicates"] == 0


def test_one_account_gives_no_interval():
    assert set(ends(scored(50, 1))) == {None}


def test_perfect_separation_is_only_as_sure_as_its_positives_are_many():
    def lowest(n_positives, accounts=None, weight=1):
        labels = np.arange(1000) < n_positives
        table = events(labels, labels + 0.0, np.where(labels, 1, weight), accounts)
        auc, precision = (intervals(table)[name] for name in ("roc_auc", "average_precision"))
        assert auc["estimate"] == auc["ci_upper"] == precision["ci_upper"] == 1
        return auc["ci_lower"], precision["ci_lower"]

    # A third of a failure, beside n successes.
    for count in (5, 50):
        assert lowest(count) == pytest.approx([stats.beta.ppf(0.025, count, 1 / 3)] * 2)
    assert lowest(50, (np.arange(1000) // 10).astype(str).tolist()) == pytest.approx(lowest(5))
    assert lowest(50, weight=10) == pytest.approx((lowest(50)[0], lowest(5)[1]))


@pytest.mark.parametrize(
    "name", ["calibrated, on a common event", "a rare event whose clusters differ"]
)
def test_the_intervals_of_losses_cover_with_five_clusters(name):
    forecaster = coverage.FORECASTERS[name]
    studies = forecaster.studies(np.random.default_rng(0), (200, 5, 100))
    with cutline.connect() as connection:
        ours, percentiles = coverage.covered(
            connection, studies, coverage.PROBABILITY_METRICS, forecaster.truths()
        ).T
    assert ours.min() >= 0.92
    assert percentiles[:2].max() < 0.87


def test_a_sample_with_no_error_allows_for_one():
    found = intervals(events([0] * 200, [0.0] * 200))
    # Half an error in 200: a gamma of shape a half.
    upper = stats.gamma.ppf(0.975, 0.5) / 200
    for name in ("brier", "ece"):
        assert (found[name]["ci_lower"], found[name]["ci_upper"]) == (0, pytest.approx(upper, 0.03))


@pytest.mark.parametrize("weight", [1, 20])
def test_the_average_precision_of_a_constant_score_is_as_sure_as_the_prevalence(weight):
    labels = np.arange(1000) < 10
    found = intervals(events(labels, [0.3] * 1000, np.where(labels, 1, weight)))
    upper = stats.beta.ppf(0.975, 11, 990 * weight)
    assert found["average_precision"]["ci_upper"] == pytest.approx(upper, rel=0.15)


def test_percentiles_interpolate_over_the_defined_replicates():
    replicates = np.random.default_rng(0).random((5, 37))
    replicates[replicates < 0.3] = np.nan
    lower, upper, n_undefined = percentile_intervals(replicates, np.full(5, 0.9))
    np.testing.assert_allclose([lower, upper], np.nanquantile(replicates, [0.05, 0.95], axis=1))
    assert (n_undefined == np.isnan(replicates).sum(axis=1)).all()


def models(accounts, **scores_by_model):
    """One table of several models; a NaN score means that the model did not score the event."""
    base = pa.table({**scored(200, accounts), "event_id": np.arange(200)}).drop_columns("score")
    return pa.concat_tables(
        base.append_column("score", [scores])
        .append_column("model", [[name] * 200])
        .filter(~np.isnan(scores))
        for name, scores in scores_by_model.items()
    )


def differences(table, options=""):
    rows = run(f"metric_differences('t', [] {options})", t=table)
    found = {(row.pop("model"), row.pop("baseline"), row.pop("metric")): row for row in rows}
    assert len(found) == len(rows)
    return found


@pytest.mark.parametrize("accounts", [20, None])
def test_compared_models_share_their_draws(accounts):
    scores = scored(200, accounts)["score"]
    found = differences(models(accounts, a=scores, b=scores**2))
    assert found["a", "b", "roc_auc"]["difference"] == pytest.approx(0, abs=1e-12)
    assert found["a", "b", "roc_auc"]["ci_lower"] is None
    forward, backward = found["a", "b", "brier"], found["b", "a", "brier"]
    assert forward["ci_lower"] < forward["difference"] < forward["ci_upper"]
    assert forward["ci_lower"] == pytest.approx(-backward["ci_upper"])


def test_each_pair_is_compared_on_its_common_events():
    scores = dict(zip("abcd", np.random.default_rng(2).random((4, 200)), strict=True))
    scores["c"][:50] = scores["d"][120:] = np.nan
    found = differences(models(20, **scores))
    assert len(found) == 4 * 3 * len(METRICS)
    for first, second in ("ab", "ac", "cd", "db"):
        missing = 0 * scores[first] * scores[second]
        pair = {name: scores[name] + missing for name in (first, second)}
        for key, row in differences(models(20, **pair)).items():
            assert found[key] == pytest.approx(row)
            assert row["n_events"] == np.isfinite(missing).sum()


def test_baselines_limit_the_pairs():
    scores = dict(zip("abc", np.random.default_rng(2).random((3, 200)), strict=True))
    found = differences(models(20, **scores), ", ['brier'], ['c']")
    assert set(found) == {("a", "c", "brier"), ("b", "c", "brier")}


@pytest.mark.parametrize(("replicates", "n_parts"), [(1000, 4), (257, 2), (5000, 16)])
def test_parts_of_the_draws_are_the_whole_end_to_end(replicates, n_parts):
    draws, slots = draws_for(np.arange(30, dtype=np.uint64), 0, replicates)
    parts = [counts_of(draws.part(part, n_parts), slots) for part in range(n_parts)]
    assert (np.hstack(parts) == counts_of(draws, slots)).all()


def test_equal_models_seldom_differ_on_four_positives():
    """Percentiles alone tell them apart in about one study in seven."""
    generator = np.random.default_rng(0)
    study, model, event = np.indices((300, 2, 100)).reshape(3, -1)
    scores = generator.normal(event < 4)
    table = events(event < 4, scores, study=study, model=model.astype(str), event_id=event)
    rows = run("metric_differences('t', ['study'], ['roc_auc'], ['0'])", t=table)
    assert len(rows) == 300
    assert np.mean([row["ci_lower"] > 0 or row["ci_upper"] < 0 for row in rows]) <= 0.05


@pytest.mark.parametrize("metric", ["brier", "ece"])
def test_equally_good_forecasts_seldom_differ_on_five_clusters(metric):
    """For `ece`, both are calibrated, but one fills ten bins with noise and the other one."""
    generator = np.random.default_rng(0)
    study, model, event = np.indices((200, 2, 200)).reshape(3, -1)
    chances = generator.random((200, 200))
    labels = (generator.random(chances.shape) < chances)[study, event]
    scores = np.where(model, chances[study, event], 0.5)
    if metric == "brier":
        scores = generator.random(len(study))
    table = events(
        labels,
        scores,
        None,
        (event % 5).astype(str),
        study=study,
        model=model.astype(str),
        event_id=event,
    )
    rows = run(f"metric_differences('t', ['study'], ['{metric}'], ['0'])", t=table)
    assert np.mean([row["ci_lower"] > 0 or row["ci_upper"] < 0 for row in rows]) <= 0.07
