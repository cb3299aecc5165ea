"""The classifier's verdict in a few sentences."""

import math

from cutline.report.classifier.models import RIVALS, Model, Models, against, model_name, split_name
from cutline.report.outputs import ALL, Row, first, values, where
from cutline.report.parts import UNDEFINED, Cell, Decision
from cutline.report.wording import (
    count,
    counted,
    estimated,
    exactly,
    figure,
    listed,
    percent,
    score,
    status,
)

ACTIONS = f"select * from classifier__actions where $quoted and segment = '{ALL}'"
COSTS = "select * from classifier__comparisons where $quoted and metric = 'cost' order by baseline"
_EDGES = {">=": "from", ">": "above", "<=": "up to", "<": "below"}
_NO_POLICY = "No policy can be recommended."


def decide(models: Models) -> Decision:
    verdict, totals = models.verdict, models.table(f"policy_segments where segment = '{ALL}'")
    warnings = " ".join(values(where(models.audit, status="warn"), "detail"))
    audit = [f"The audit warns. {warnings}"] if warnings else []
    outcome = first(totals, model=verdict["model"], split=verdict["split"])
    if not models.all or outcome is None:
        return Decision(status(verdict), _NO_POLICY, [verdict["reason"], *_ranking(models), *audit])
    stats = _stats(models, models.all[0], outcome)
    evidence = [verdict["reason"], _achieved(models, outcome), *_costs(models, outcome), *audit]
    if verdict["comparison"] is None:
        refusal = "Do not deploy this policy." if verdict["status"] == "broken" else _NO_POLICY
        return Decision(status(verdict), refusal, evidence, stats)
    headline = _rule(verdict)
    if outcome["recall"] is not None:
        caught = f"{percent(outcome['recall'])} of positives"
        headline += f" That catches {caught} on {split_name(outcome['split'])}."
    thresholds = {
        "review threshold": verdict["review_threshold"] if reviews(verdict) else math.inf,
        "block threshold": verdict["block_threshold"],
    }
    exact = "" if verdict["thresholds_by"] == "segment" else exactly(thresholds)
    if reviews_by_loss(verdict):
        exact = "To deploy, use cutline export: an expected loss needs the fitted probabilities."
    return Decision(status(verdict), headline, evidence, stats, exact)


def reviews(rule: Row) -> bool:
    """Whether some scores are reviewed for their score alone."""
    return bool(rule["review_threshold"] != rule["block_threshold"])


def reviews_by_loss(rule: Row) -> bool:
    return math.isfinite(rule["review_priority"] or math.inf)


def _rule(verdict: Row) -> str:
    edge, block = _EDGES[verdict["comparison"]], verdict["block_threshold"]
    steps = [f"block scores {edge} {score(block)}"] if math.isfinite(block) else []
    if reviews(verdict):
        which = "those" if steps else "scores"
        steps.append(f"review {which} {edge} {score(verdict['review_threshold'])}")
    if reviews_by_loss(verdict):
        steps.append(
            f"review events with an expected loss from {score(verdict['review_priority'])}"
        )
    rule = listed(steps + ["block nothing"] * math.isinf(block))
    if verdict["thresholds_by"] == "segment":
        rule = "give each segment its own thresholds, as in classifier__thresholds"
    if verdict["model"] == ALL:
        return f"{rule[0].upper()}{rule[1:]}."
    return f"With {model_name(verdict['model'])}, {rule}."


def _achieved(models: Models, outcome: Row) -> str:
    clauses: list[str] = []
    for column in ("recall", "block_precision") if outcome["blocked"] else ("recall",):
        rate, level = figure(outcome, column), "" if clauses else f"{models.level} interval "
        if rate.text == UNDEFINED:
            rate.text, level = "unknown", "missing labels allow "
        interval = f" ({level}{rate.detail})" if rate.detail else ""
        clauses.append(f"{column.replace('_', ' ')} is {rate.text}{interval}")
    load = f"{counted(outcome['reviews_per_day'], 'review')} {models.period}"
    return f"On {split_name(outcome['split'])}, {listed(clauses)}, with {load}."


def _costs(models: Models, outcome: Row) -> list[str]:
    lead, said = models.all[0], []
    rows = where(models.select(COSTS), model=lead.name)
    rivals = [row for row in rows if row["baseline"] not in RIVALS]
    others = [row for row in rows if row["baseline"] in RIVALS]
    if others:
        costs = [
            f"{count(row['baseline_estimate'])} for {RIVALS[row['baseline']]}" for row in others
        ]
        caveat = ", at the default costs: set costs to yours" if models.has_default_costs else ""
        cost = f"{count(outcome['cost_per_day'])} {models.period}"
        said.append(f"It costs {cost}, against {listed(costs)}{caveat}.")
    if models.all[1:] and lead.choice:
        paired = f" On {split_name(outcome['split'])} it is {against(rivals)}." if rivals else ""
        said.append(
            f"Of {len(models.all)} models, {model_name(lead.name)} has the cheapest feasible policy"
            f" per event on {split_name(lead.choice['split'])}.{paired}"
        )
    return said


def _ranking(models: Models) -> list[str]:
    return [
        f"On {split_name(lead.split)}, {model_name(lead.name)} has an average precision of "
        f"{estimated(lead.metrics['average_precision'], level=models.level)} and a ROC AUC of "
        f"{estimated(lead.metrics['roc_auc'])}."
        for lead in models.all[:1]
        if lead.metrics["roc_auc"]["estimate"] is not None
    ]


def _stats(models: Models, lead: Model, outcome: Row) -> dict[str, Cell]:
    def errors(column: str, among: str) -> Cell:
        return Cell(count(outcome[column]), f"of {lead.out_of(values(actions, among), among)}")

    actions = where(models.select(ACTIONS), model=lead.name)
    capacity = models.settings["review_capacity"]
    room = f"capacity {capacity:,}" if capacity else "no capacity set"
    rates = {"Recall": "recall", "Block precision": "block_precision"}
    return {name: figure(outcome, c) for name, c in rates.items() if outcome[c] is not None} | {
        f"Reviews {models.period}": Cell(count(outcome["reviews_per_day"]), room),
        f"Cost {models.period}": Cell(count(outcome["cost_per_day"])),
        "Positives missed": errors("missed", "positives"),
        "Good items blocked": errors("false_blocks", "negatives"),
    }
