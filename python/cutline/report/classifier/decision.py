"""The classifier decision in a few sentences."""

import math

from cutline.report.classifier.models import EDGES, Model, Models, model_name, on_split, split_name
from cutline.report.outputs import ALL, first, messages, where
from cutline.report.parts import Decision, Row, Stat, Tone
from cutline.report.wording import (
    METRIC_NAMES,
    bracketed,
    count,
    counted,
    decimal,
    estimated,
    exactly,
    listed,
    percent,
    score,
    score_figure,
    span,
)


def decide(models: Models) -> Decision:
    lead = models.all[0] if models.all else None
    if lead is None or lead.choice is None:
        reasons = messages(where(models.notes, topic="no_policy"))[:1]
        return Decision(
            "No decision",
            "stop",
            "No policy can be recommended.",
            [*reasons, *_ranking(models, lead), *_audit(models)],
            _ranking_stats(lead) if lead else [],
        )
    policy = lead.tested or lead.choice
    outcome = where(models.outcomes, model=lead.name, split=policy["split"])[0]
    review, block = policy["review_threshold"], policy["block_threshold"]
    thresholds = {
        "review threshold": review if review < block else math.inf,
        "block threshold": block,
    }
    return Decision(
        *_status(models, lead),
        _headline(lead, policy),
        [_achieved(models, policy, outcome), *_rivals(models, lead), *_audit(models)],
        _stats(models, policy, outcome),
        exactly(thresholds),
    )


def _headline(lead: Model, policy: Row) -> str:
    review, block = policy["review_threshold"], policy["block_threshold"]
    edge = EDGES[policy["comparison"]]
    steps = [f"block scores {edge} {score(block)}"] if math.isfinite(block) else []
    if review < block:
        steps.append(f"review {'those' if steps else 'scores'} {edge} {score(review)}")
    rule = listed(steps) + (" and block nothing" if math.isinf(block) else "")
    rule = rule if steps else "pass everything"
    rule = (
        f"{rule[0].upper()}{rule[1:]}."
        if lead.name == ALL
        else f"With {model_name(lead.name)}, {rule}."
    )
    if policy["recall"] is None:
        return rule
    caught = f"{percent(policy['recall'])} of positives"
    return f"{rule} That catches {caught}{on_split(policy['split'])}."


def _achieved(models: Models, policy: Row, outcome: Row) -> str:
    clauses = [_rate("recall", outcome, "recall", f"{models.outputs.level} interval ")]
    if policy["blocked"]:
        clauses.append(_rate("block precision", outcome, "block_precision", ""))
    reviews = counted(policy[models.load], "review")
    capacity = models.outputs.settings["review_capacity"]
    load = f"{reviews} a day" if models.has_days else f"{reviews} in all"
    load += f" against a capacity of {capacity:,}" if capacity else ""
    return f"On {split_name(policy['split'])}, {listed(clauses)}, with {load}."


def _rate(name: str, outcome: Row, column: str, interval_name: str) -> str:
    interval = span(outcome[f"{column}_lower"], outcome[f"{column}_upper"])
    if outcome[column] is None:
        return f"{name} is " + bracketed("unknown", interval and f"missing labels allow {interval}")
    return f"{name} is " + bracketed(
        percent(outcome[column]), interval and interval_name + interval
    )


def _rivals(models: Models, lead: Model) -> list[str]:
    if len(models.all) == 1 or lead.choice is None:
        return []
    sizes = {row["n_events"] for row in models.outcomes if row["split"] != "test"}
    caveat = ", though they were not all scored on the same events" if len(sizes) > 1 else ""
    return [
        f"Of {len(models.all)} models, {model_name(lead.name)} has the cheapest feasible policy "
        f"per event{on_split(lead.choice['split'])}{caveat}.{_ranks_better(models, lead)}"
    ]


def _ranks_better(models: Models, lead: Model) -> str:
    rows = models.outputs.rows(
        f"""
        select baseline, winner from classifier__comparisons
        where model = {models.outputs.literal(lead.name)} and split = '{lead.split}'
            and metric = 'average_precision' and difference is not null
        order by baseline
        """
    )
    sides = {
        "clearly above": [row for row in rows if row["winner"] == lead.name],
        "clearly below": [row for row in rows if row["winner"] == row["baseline"]],
        "not clearly different from": [row for row in rows if row["winner"] is None],
    }
    clauses = [
        f"{side} that of {listed([model_name(row['baseline']) for row in rivals], 3)}"
        for side, rivals in sides.items()
        if rivals
    ]
    if not clauses:
        return ""
    return f" Its average precision{on_split(lead.split)} is {', and '.join(clauses)}."


def _ranking(models: Models, lead: Model | None) -> list[str]:
    if lead is None or lead.metrics["roc_auc"]["estimate"] is None:
        return []
    return [
        f"On {split_name(lead.split)}, {model_name(lead.name)} has an average precision of "
        f"{estimated(lead.metrics['average_precision'], level=models.outputs.level)} and a ROC AUC "
        f"of {estimated(lead.metrics['roc_auc'])}.{_ranks_better(models, lead)}"
    ]


def _audit(models: Models) -> list[str]:
    warnings = [row["check_name"] for row in where(models.audit, status="warn")]
    return [f"The audit warns of {listed(warnings, 7)}."] if warnings else []


def _status(models: Models, lead: Model) -> tuple[str, Tone]:
    if lead.tested and lead.tested["recall"] is None:
        return "Test cannot confirm it", "caution"
    if lead.tested and not lead.tested["is_feasible"]:
        return "Misses a limit on test", "stop"
    if lead.choice and lead.choice["is_in_sample"]:
        return "Chosen in-sample", "caution"
    if lead.tested is None:
        return "No test split", "caution"
    if first(models.audit, status="warn"):
        return "Holds on test, with warnings", "caution"
    return "Holds on test", "good"


def _stats(models: Models, policy: Row, outcome: Row) -> list[Stat]:
    edge = EDGES[policy["comparison"]]
    review, block = policy["review_threshold"], policy["block_threshold"]
    stats = [
        Stat(f"Review {edge}", score_figure(review))
        if review < block
        else Stat("Review", "Nothing"),
        Stat(f"Block {edge}", score_figure(block))
        if block < math.inf
        else Stat("Block", "Nothing"),
    ]
    for name, column in (("Recall", "recall"), ("Block precision", "block_precision")):
        interval = span(outcome[f"{column}_lower"], outcome[f"{column}_upper"])
        if outcome[column] is not None:
            stats.append(Stat(name, percent(outcome[column]), interval))
    capacity = models.outputs.settings["review_capacity"]
    room = f"capacity {capacity:,}" if capacity else "no capacity set"
    return [
        *stats,
        Stat(models.load_name, count(policy[models.load]), room),
        Stat("Positives missed", count(policy["missed"]), on_split(policy["split"]).strip()),
    ]


def _ranking_stats(lead: Model) -> list[Stat]:
    rows = [lead.metrics[metric] for metric in ("average_precision", "roc_auc", "eer")]
    stats = [
        Stat(
            METRIC_NAMES[r["metric"]],
            decimal(r["estimate"]),
            span(r["ci_lower"], r["ci_upper"], decimal),
        )
        for r in rows
        if r["estimate"] is not None
    ]
    events = f"in {counted(rows[0]['n_events'], 'labelled event')}"
    return [*stats, Stat("Positives", count(rows[0]["n_positives"]), events)]
