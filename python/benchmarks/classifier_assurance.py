"""How often a chosen policy truly breaks a limit, over seeded simulated studies.

Each study is one model of a real build. Evidence is standard normal for negatives and shifted for
positives, so recall, precision and load are known; the wait is that of one more simulated month.
The peers choose one threshold on the same rows, under the recall limit alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.special import expit, logit, ndtr
from sklearn.base import BaseEstimator, ClassifierMixin

import cutline
from benchmarks.harness import Result
from cutline.warehouse.build import run_build

STUDIES, AT_A_TIME, DAYS = 200, 100, 30
FIRST_DAY = np.datetime64("2026-03-02", "s")
CAMPAIGNS_A_DAY = 0.3
SEPARATION, MIN_RECALL, FLOOR, MAX_WAIT = 3.0, 0.7, 0.9, 1
# Reviews cost enough for the choice to press against min_recall, or too little to stop at capacity.
COSTS = {"min_recall": {"miss": 1, "review": 1}, "review_capacity": {"miss": 200, "review": 1}}


@dataclass(frozen=True)
class World:
    name: str
    prevalence: float = 0.08
    daily: int = 100
    capacity: int = 12
    account_share: float = 0
    day_spread: float = 0
    # The correlation of one day's level with the next.
    day_memory: float = 0
    step: float = 0
    # The share of positives that come in campaigns: on a day of their own, at a level of their own.
    in_campaigns: float = 0

    def volumes(self, rng: np.random.Generator) -> np.ndarray:
        shocks = rng.normal(0, self.day_spread, DAYS)
        for day in range(1, DAYS):
            shocks[day] *= (1 - self.day_memory**2) ** 0.5
            shocks[day] += self.day_memory * shocks[day - 1]
        level = np.exp(shocks - self.day_spread**2 / 2)
        return rng.poisson(self.daily * level)

    def study(self, seed: int) -> dict[str, Any]:
        rng = np.random.default_rng([seed, *self.name.encode()])
        day = np.repeat(np.arange(DAYS), self.volumes(rng))
        label = rng.random(len(day)) < self.prevalence * (1 - self.in_campaigns)
        account = rng.integers(60, size=len(day))
        evidence = SEPARATION * label + rng.normal(0, (1 - self.account_share) ** 0.5, len(day))
        evidence += rng.normal(0, self.account_share**0.5, 60)[account]
        if self.in_campaigns:
            size = self.daily * self.prevalence * self.in_campaigns / CAMPAIGNS_A_DAY
            sizes = rng.poisson(size * rng.lognormal(-0.25, 0.5**0.5, DAYS))
            added = np.repeat(np.arange(DAYS), sizes * (rng.random(DAYS) < CAMPAIGNS_A_DAY))
            day, label = np.append(day, added), np.append(label, np.ones(len(added), bool))
            evidence = np.append(evidence, rng.normal(rng.normal(SEPARATION, 1, DAYS)[added]))
        if self.step:
            evidence = np.floor(evidence / self.step) * self.step
        return {
            "model": np.full(len(day), str(seed)),
            "split": np.full(len(day), "validation"),
            "event_at": FIRST_DAY + day * 86_400,
            "score": expit(evidence),
            "label": label,
        } | ({"account_id": account} if self.account_share else {})

    def flagged(self, threshold: float) -> tuple[float, float]:
        """The positives, and negatives, at or above a score, over the usual traffic."""
        cut = logit(np.clip(threshold, 0, 1))
        cut = np.ceil(cut / self.step - 1e-6) * self.step if self.step else cut
        alone = self.prevalence * (1 - self.in_campaigns)
        caught = alone * ndtr(SEPARATION - cut)
        caught += (self.prevalence - alone) * ndtr((SEPARATION - cut) / 2**0.5)
        return caught, (1 - alone) * ndtr(-cut)


WORLDS = [
    World("few positives", prevalence=0.015, capacity=6),
    World("many positives"),
    World("accounts that differ", account_share=0.3, capacity=16),
    World("uneven days", day_spread=0.4, capacity=16),
    World("busy weeks", day_spread=0.4, day_memory=0.7, capacity=16),
    World("ties", step=0.5),
    World("campaigns", in_campaigns=0.75, capacity=60),
]


def run(scale: float) -> Iterator[Result]:
    for world in WORLDS:
        studies = [world.study(seed) for seed in range(max(round(STUDIES * scale), 2))]
        for pressed, costs in COSTS.items():
            yield Result(f"{world.name}, pressed on {pressed}", note=_ours(world, studies, costs))
        peers = np.array([[_tuned(study), _mapie(study)] for study in studies])
        notes = []
        for name, cuts in zip(("TunedThresholdClassifierCV", "MAPIE"), peers.T, strict=True):
            recall = np.array([world.flagged(cut)[0] for cut in cuts]) / world.prevalence
            notes.append(
                f"{name} breaks min_recall in {np.mean(recall < MIN_RECALL):.1%}, mean recall "
                f"{np.nanmean(recall):.1%}, none in {np.isnan(cuts).mean():.1%}"
            )
        yield Result(f"{world.name}, peers", note="; ".join(notes))


def _ours(world: World, studies: list[dict[str, Any]], costs: dict[str, int]) -> str:
    assured, at_the_edge = (true_outcomes(world, studies, costs, level) for level in (0.95, 0.5))
    both = assured.keys() & at_the_edge.keys()
    cost, least = (sum(found[m]["cost"] for m in both) for found in (assured, at_the_edge))
    shares = ", ".join(
        f"{limit} {sum(row[limit] for row in assured.values()) / len(studies):.1%}"
        for limit in ("recall", "precision", "load", "wait")
    )
    recall = np.mean([row["true_recall"] for row in assured.values()])
    return (
        f"a policy in {len(assured)} of {len(studies)}; broken: {shares}; mean recall "
        f"{recall:.1%}; costs {cost / least - 1:+.1%} against assurance 0.5"
    )


def true_outcomes(
    world: World, studies: list[dict[str, Any]], costs: dict[str, int], assurance: float
) -> dict[str, dict[str, float]]:
    """For each study that gets a policy: whether it breaks each limit, and its true cost."""
    found = {}
    for start in range(0, len(studies), AT_A_TIME):
        table = pa.concat_tables(map(pa.table, studies[start : start + AT_A_TIME]))
        for model, review, block in _chosen(
            table, review_capacity=world.capacity, costs=costs, assurance=assurance
        ):
            caught, blocked = world.flagged(review), world.flagged(block)
            reviewed = sum(caught) - sum(blocked)
            month = world.study(len(studies) + int(model))
            days = (month["event_at"] - FIRST_DAY).astype(int) // 86_400
            is_queued = (month["score"] >= review) & (month["score"] < block)
            net = np.cumsum(np.bincount(days, is_queued) - world.capacity)
            backlog = (net - np.minimum.accumulate(np.minimum(net, 0))).max()
            missed = world.prevalence - caught[0]
            found[model] = {
                "true_recall": caught[0] / world.prevalence,
                "recall": caught[0] < MIN_RECALL * world.prevalence,
                "precision": blocked[0] < FLOOR * sum(blocked),
                "load": reviewed * world.daily > world.capacity,
                "wait": backlog > MAX_WAIT * world.capacity,
                "cost": costs["miss"] * missed + 10 * blocked[1] + costs["review"] * reviewed,
            }
    return found


def _chosen(table: pa.Table, **settings: Any) -> list[Any]:
    """Only the choice is built. A test split of one row spares it the backtest."""
    firsts = np.unique(table["model"].to_numpy(), return_index=True)[1]
    tests = table.take(firsts).set_column(1, "split", pa.array(["test"] * len(firsts)))
    later = pa.array(np.full(len(firsts), np.datetime64("2027-01-01", "s")))
    rows = pa.concat_tables([table, tests.set_column(2, "event_at", later)])
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in").mkdir()
        pq.write_table(rows, folder / "in" / "predictions.parquet")
        settings |= {"min_recall": MIN_RECALL, "block_precision_floor": FLOOR}
        run_build(
            folder / "in",
            folder / "out",
            settings,
            select=["+int_classifier__choices"],
            report=False,
        )
        with cutline.connect(folder / "out") as connection:
            return connection.sql(
                """select model, review_threshold, block_threshold
                from main_intermediate.int_classifier__choices order by model"""
            ).fetchall()


class _Scores(ClassifierMixin, BaseEstimator):
    """A fitted classifier whose one feature is its score."""

    def fit(self, scores: np.ndarray, labels: np.ndarray) -> "_Scores":
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, scores: np.ndarray) -> np.ndarray:
        return np.column_stack([1 - scores[:, 0], scores[:, 0]])


def _tuned(study: dict[str, Any]) -> float:
    from sklearn.metrics import make_scorer
    from sklearn.model_selection import TunedThresholdClassifierCV

    def fewest_flags(labels: np.ndarray, flags: np.ndarray) -> float:
        return float(-flags.mean() if flags[labels == 1].mean() >= MIN_RECALL else -2)

    scores, labels = study["score"][:, None], study["label"].astype(int)
    tuner = TunedThresholdClassifierCV(
        _Scores().fit(scores, labels), scoring=make_scorer(fewest_flags), cv="prefit", refit=False
    )
    return float(tuner.fit(scores, labels).best_threshold_)


def _mapie(study: dict[str, Any]) -> float:
    from mapie.risk_control import BinaryClassificationController

    controller = BinaryClassificationController(
        _Scores().predict_proba, "recall", MIN_RECALL, confidence_level=0.95
    )
    controller.calibrate(study["score"][:, None], study["label"].astype(int))
    return np.nan if controller.best_predict_param is None else float(controller.best_predict_param)
