"""The classifier's verdict in a few sentences."""

import math
from functools import partial

from cutline.report.classifier.models import EDGES, Model, Models, model_name, on_split, split_name
from cutline.report.outputs import ALL, first, where
from cutline.report.parts import Decision, Row, Stat
from cutline.report.wording import (
    bracketed,
    count,
    counted,
    estimated,
    exactly,
    listed,
    percent,
    score,
    span,
    status,
)

RIVALS = {"(nothing)": "doing nothing", "(production)": "production", "(baseline)": "the baseline"}


def decide(models: Models) -> Decision:
    verdict = models.verdict
    lead = models.all[0] if models.all else None
    outcome = first(models.outcomes, model=verdict["model"], split=verdict["split"])
    if lead is None or outcome is None:
        evidence = [verdict["reason"], *_ranking(models, lead), *_audit(models)]
        return Decision(status(verdict), "No policy can be recommended.", evidence)
    evidence = [verdict["reason"], _achieved(models, outcome), *_savings(models, outcome)]
    evidence += [*_rivals(models, lead), *_audit(models)]
    if verdict["comparison"] is None:
        refusal = "Do not deploy this policy." if verdict["status"] == "broken" else ""
        headline = refusal or "No policy can be recommended."
        return Decision(status(verdict), headline, evidence, _stats(models, outcome))
    headline = _rule(verdict)
    if outcome["recall"] is not None:
        caught = f"{percent(outcome['recall'])} of positives"
        headline += f" That catches {caught}{on_split(outcome['split'])}."
    thresholds = {
        "review threshold": verdict["review_threshold"] if reviews(verdict) else math.inf,
        "block threshold": verdict["block_threshold"],
    }
    exact = "" if verdict["thresholds_by"] == "segment" else exactly(thresholds)
    if math.isfinite(verdict["review_priority"] or math.inf):
        exact = "To deploy, use cutline export: an expected loss needs the fitted probabilities."
    return Decision(status(verdict), headline, evidence, _stats(models, outcome), exact)


def reviews(rule: Row) -> bool:
    """Whether some scores are reviewed for their score alone."""
    return bool(rule["review_threshold"] != rule["block_threshold"])


def _rule(verdict: Row) -> str:
    edge, block = EDGES[verdict["comparison"]], verdict["block_threshold"]
    steps = [f"block scores {edge} {score(block)}"] if math.isfinite(block) else []
    if reviews(verdict):
        steps.append(
            f"review {'those' if steps else 'scores'} {edge} {score(verdict['review_threshold'])}"
        )
    if math.isfinite(priority := verdict["review_priority"] or math.inf):
        steps.append(f"review events whose expected loss is from {score(priority)}")
    rule = listed(steps) + (" and block nothing" if math.isinf(block) else "")
    if verdict["thresholds_by"] == "segment":
        rule = "give each segment its own thresholds, as in classifier__thresholds"
    if verdict["model"] == ALL:
        return f"{rule[0].upper()}{rule[1:]}."
    return f"With {model_name(verdict['model'])}, {rule}."


def _achieved(models: Models, outcome: Row) -> str:
    clauses = [_rate("recall", outcome, "recall", f"{models.outputs.level} interval ")]
    if outcome["blocked"]:
        clauses.append(_rate("block precision", outcome, "block_precision", ""))
    load = f"{counted(outcome['reviews_per_day'], 'review')} {models.period}"
    return f"On {split_name(outcome['split'])}, {listed(clauses)}, with {load}."


def _rate(name: str, outcome: Row, column: str, interval_name: str) -> str:
    interval = span(outcome[f"{column}_lower"], outcome[f"{column}_upper"])
    if outcome[column] is None:
        return f"{name} is " + bracketed("unknown", interval and f"missing labels allow {interval}")
    return f"{name} is " + bracketed(
        percent(outcome[column]), interval and interval_name + interval
    )


def _savings(models: Models, outcome: Row) -> list[str]:
    rows = where(models.rivals, model=outcome["model"], split=outcome["split"], metric="cost")
    others = [
        f"{count(row['baseline_estimate'])} for {RIVALS[row['baseline']]}"
        for row in rows
        if row["baseline"] in RIVALS
    ]
    if not others:
        return []
    cost = f"{count(outcome['cost_per_day'])} {models.period}"
    caveat = ", at the default costs: set costs to yours" if models.has_default_costs else ""
    return [f"It costs {cost}, against {listed(others)}{caveat}."]


def _rivals(models: Models, lead: Model) -> list[str]:
    if len(models.all) == 1 or lead.choice is None:
        return []
    rows = where(models.rivals, model=lead.name, split=lead.quoted, metric="cost")
    rows = [row for row in rows if row["baseline"] not in RIVALS]
    sides = {
        "clearly cheaper than": where(rows, winner=lead.name),
        "clearly dearer than": [row for row in rows if row["winner"] == row["baseline"]],
        "not clearly different from": where(rows, winner=None),
    }
    clauses = [
        f"{side} {listed([model_name(row['baseline']) for row in rivals], 3)}"
        for side, rivals in sides.items()
        if rivals
    ]
    paired = f" On {split_name(lead.quoted or ALL)} it is {', and '.join(clauses)}."
    return [
        f"Of {len(models.all)} models, {model_name(lead.name)} has the cheapest feasible policy "
        f"per event on {split_name(lead.choice['split'])}.{paired if clauses else ''}"
    ]


def _ranking(models: Models, lead: Model | None) -> list[str]:
    if lead is None or lead.metrics["roc_auc"]["estimate"] is None:
        return []
    return [
        f"On {split_name(lead.split)}, {model_name(lead.name)} has an average precision of "
        f"{estimated(lead.metrics['average_precision'], level=models.outputs.level)} and a ROC AUC "
        f"of {estimated(lead.metrics['roc_auc'])}."
    ]


def _audit(models: Models) -> list[str]:
    warnings = [row["detail"] for row in where(models.audit, status="warn")]
    return [f"The audit warns. {' '.join(warnings)}"] if warnings else []


def _stats(models: Models, outcome: Row) -> list[Stat]:
    stats = [
        Stat(name, percent(outcome[rate]), span(outcome[f"{rate}_lower"], outcome[f"{rate}_upper"]))
        for name, rate in (("Recall", "recall"), ("Block precision", "block_precision"))
        if outcome[rate] is not None
    ]
    capacity = models.outputs.settings["review_capacity"]
    room = f"capacity {capacity:,}" if capacity else "no capacity set"
    among = partial(models.among, outcome["model"])
    return [
        *stats,
        Stat(models.load_name, count(outcome["reviews_per_day"]), room),
        Stat(models.cost_name, count(outcome["cost_per_day"])),
        Stat("Positives missed", count(outcome["missed"]), among("positives")),
        Stat("Good items blocked", count(outcome["false_blocks"]), among("negatives")),
    ]
