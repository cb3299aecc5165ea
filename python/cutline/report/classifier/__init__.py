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
        policy.frontier(models),
        policy.queue(models),
        policy.candidates(models),
        confusion.matrices(models),
        curves.precision_recall(models, outlines),
        curves.roc(models, outlines),
        curves.counts(models, outlines),
        trust.reliability(models),
        ranking.metrics(models),
        ranking.segments(models),
        ranking.comparisons(models),
        confusion.prevalence(models),
        trust.label_coverage(models),
        trust.audit(models),
    ]
    notes = messages(models.notes, without=decision.evidence)
    return Section("Classifier", "What to pass, review and block?", decision, notes, panels)
