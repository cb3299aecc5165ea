import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss

from cutline.kernels.classifier.calibrators import (
    CALIBRATORS,
    Sample,
    cross_validated_fit,
    platt_input,
)

SHAPES = {
    "honest": lambda log_odds: expit(log_odds),
    "margin": lambda log_odds: 3 * log_odds - 40,
    "warped": lambda log_odds: np.round(expit(log_odds), 1) ** 8,
}


def draw(rng, size, shape="honest"):
    log_odds = rng.normal(-1, 2, size)
    labels = rng.random(size) < expit(log_odds)
    labels[:2] = True, False
    return Sample(SHAPES[shape](log_odds), labels, rng.choice([0.5, 1, 3], size))


def oracles(sample):
    """Platt's targets are the same as giving each row both labels, with weights."""
    x, y, w = sample.score, sample.is_positive, sample.weight
    target = np.where(y, (w[y].sum() + 1) / (w[y].sum() + 2), 1 / (w[~y].sum() + 2))
    takes_logit = x.min() >= 0 and x.max() <= 1
    term = (lambda s: logit(s.clip(1e-6, 1 - 1e-6))) if takes_logit else (lambda s: s)
    platt = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(
        np.tile(term(x), 2)[:, None],
        np.repeat([1, 0], len(x)),
        np.append(w * target, w * (1 - target)),
    )
    return {
        "none": lambda scores: scores,
        "platt": lambda scores: platt.predict_proba(term(scores)[:, None])[:, 1],
        "isotonic": IsotonicRegression(out_of_bounds="clip").fit(x, y, w).predict,
    }


def clipped(probabilities):
    return np.clip(probabilities, 1e-15, 1 - 1e-15)


def loose(sample):
    return np.full(len(sample.score), -1)


@given(st.integers(0, 999), st.sampled_from([40, 300, 21_000]), st.sampled_from(list(SHAPES)))
def test_fits_and_held_out_losses_agree_with_scikit_learn(seed, size, shape):
    rng = np.random.default_rng(seed)
    sample, folds = draw(rng, size, shape), rng.integers(5, size=size)
    fit, losses = cross_validated_fit(sample, folds, 5, 0)

    asked, expected = np.linspace(sample.score.min() - 1, sample.score.max() + 1), oracles(sample)
    assert np.interp(asked, fit.knots, fit.values) == pytest.approx(expected["isotonic"](asked))
    platt = expit(fit.slope * platt_input(asked, fit.takes_logit) + fit.intercept)
    assert platt == pytest.approx(expected["platt"](asked), abs=1e-7)

    held_out = {name: np.empty(size) for name in CALIBRATORS}
    for fold in np.unique(folds):
        for name, predict in oracles(sample.take(folds != fold)).items():
            held_out[name][folds == fold] = predict(sample.score[folds == fold])
    for name, loss in zip(CALIBRATORS, losses, strict=True):
        if (name, shape) == ("none", "margin"):
            assert np.isnan(loss)
        else:
            wanted = log_loss(
                sample.is_positive, clipped(held_out[name]), sample_weight=sample.weight
            )
            assert loss == pytest.approx(wanted, rel=1e-5)


def test_row_order_changes_nothing_and_the_seed_changes_the_folds():
    rng = np.random.default_rng(0)
    sample = draw(rng, 500, "warped")
    _, losses = cross_validated_fit(sample, loose(sample), 5, 0)
    _, shuffled = cross_validated_fit(sample.take(rng.permutation(500)), loose(sample), 5, 0)
    _, reseeded = cross_validated_fit(sample, loose(sample), 5, 1)
    assert shuffled == pytest.approx(losses, rel=1e-12)
    assert reseeded[1] != pytest.approx(losses[1], rel=1e-6)


@given(
    st.lists(
        st.tuples(
            st.floats(-1e300, 1e300) | st.sampled_from([0.0, 1.0]),
            st.booleans(),
            st.sampled_from([1e-6, 1.0, 1e9]),
        ),
        min_size=2,
        max_size=12,
    )
)
def test_any_scores_and_weights_give_a_finite_fit(rows):
    sample = Sample(*map(np.array, zip(*rows, strict=True)))
    fit, losses = cross_validated_fit(sample, loose(sample), 5, 0)
    assert np.isfinite([fit.slope, fit.intercept, *losses[1:]]).all()


def test_one_cluster_cannot_be_cross_validated():
    sample = draw(np.random.default_rng(0), 50)
    _, losses = cross_validated_fit(sample, np.full(50, 3), 5, 0)
    assert np.isnan(losses).all()


@pytest.fixture(scope="module")
def samples():
    rng = np.random.default_rng(1)
    return {
        (shape, split): draw(rng, 4000, shape)
        for shape in SHAPES
        for split in ("validation", "test", "new")
    }


@pytest.fixture(scope="module")
def warehouse(build, samples):
    rows = [
        {"model": shape, "split": split, "event_id": f"{split}{i:04}", "account_id": str(i % 97)}
        | {"score": score, "label": bool(label), "weight": weight}
        for (shape, split), sample in samples.items()
        for i, (score, label, weight) in enumerate(zip(*vars(sample).values(), strict=True))
    ]
    tables = ["calibration", "calibrators", "decisions"]
    return build(
        {"predictions": rows},
        select=[f"+classifier__{table}" for table in tables],
        policies=[{"block": 0.5}],
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("calibrator", CALIBRATORS)
def test_bins_and_metrics_on_test(warehouse, samples, shape, calibrator):
    where = f"where model = '{shape}' and split = 'test' and calibrator = '{calibrator}'"
    [metrics] = warehouse.rows(f"from classifier__calibrators {where}")
    bins = warehouse.rows(f"from classifier__calibration {where} order by bin")
    if (shape, calibrator) == ("margin", "none"):
        assert (bins, metrics["brier"], metrics["log_loss"], metrics["ece"]) == ([], *[None] * 3)
        return
    test = samples[shape, "test"]
    y, w = test.is_positive, test.weight
    p = oracles(samples[shape, "validation"])[calibrator](test.score)
    place = np.digitize(p.round(12), np.arange(1, 10) / 10) + 1
    assert [row["bin"] for row in bins] == np.unique(place).tolist()
    gaps = 0
    for row in bins:
        inside = place == row["bin"]
        predicted, observed = (np.average(v[inside], weights=w[inside]) for v in (p, y))
        assert row["n_events"] == inside.sum()
        assert (row["mean_predicted"], row["observed_rate"]) == pytest.approx((predicted, observed))
        gaps += w[inside].sum() * abs(predicted - observed)
    assert metrics["ece"] == pytest.approx(gaps / w.sum())
    assert metrics["brier"] == pytest.approx(brier_score_loss(y, p, sample_weight=w))
    assert metrics["log_loss"] == pytest.approx(log_loss(y, clipped(p), sample_weight=w))


@pytest.mark.parametrize(
    ("shape", "calibrator"), [("honest", "none"), ("margin", "platt"), ("warped", "isotonic")]
)
def test_the_fitting_calibrator_is_chosen_and_applied_to_new_rows(
    warehouse, samples, shape, calibrator
):
    chosen = f"from classifier__calibrators where model = '{shape}' and is_chosen"
    assert warehouse.value(f"select distinct calibrator {chosen}") == calibrator
    decided = warehouse.table(
        f"from classifier__decisions where model = '{shape}' order by event_id"
    )
    expected = oracles(samples[shape, "validation"])[calibrator](samples[shape, "new"].score)
    assert decided["probability"].to_numpy() == pytest.approx(expected, abs=1e-7)
