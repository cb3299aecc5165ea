"""The classifier section: the pass, review and block policy, and whether to trust it."""

from cutline.report.classifier import confusion, curves, policy, ranking, trust
from cutline.report.classifier.decision import decide
from cutline.report.classifier.models import Models
from cutline.report.outputs import Outputs, messages
from cutline.report.parts import Section


def section(outputs: Outputs) -> Section:
    models = Models(outputs)
    decision = decide(models)
    outlines = curves.outlines(models)
    panels = [
        policy.deploy(models),
        policy.limits(models),
        policy.savings(models),
        confusion.matrices(models),
        ranking.segments(models),
        policy.tradeoffs(models),
        policy.backtest(models),
        policy.queue(models),
        confusion.prevalence(models),
        curves.precision_recall(models, outlines),
        curves.roc(models, outlines),
        curves.counts(models, outlines),
        trust.reliability(models),
        ranking.metrics(models),
        ranking.comparisons(models),
        confusion.at_thresholds(models),
        trust.label_coverage(models),
        trust.audit(models),
    ]
    said = " ".join(decision.evidence)
    notes = [note for note in messages(models.notes) if note.split(": ", 1)[-1] not in said]
    decision.model = models.verdict["model"] if models.all[1:] else None
    dates = models.verdict["first_day"], models.verdict["last_day"]
    return Section("Classifier", "What to pass, review and block?", decision, notes, panels, dates)
