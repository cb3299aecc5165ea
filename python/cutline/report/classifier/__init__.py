"""The classifier section: the pass, review and block policy, and whether to trust it."""

from cutline.engine import Engine
from cutline.report.classifier import confusion, curves, policy, ranking, trust
from cutline.report.classifier.decision import decide
from cutline.report.classifier.models import Models
from cutline.report.outputs import WARNINGS_FIRST, messages
from cutline.report.parts import Panel, Section

_TRADEOFFS = "What more reviews, or another limit, would buy"


def section(engine: Engine, area: str) -> Section:
    models = Models(engine, area)
    # The default of 0.5 is nobody's threshold.
    at_thresholds = {} if models.settings["thresholds"] == [0.5] else confusion.thresholds(models)
    panels = [
        Panel("What to deploy", policy.deploy(models), "Model", is_wide=True),
        Panel("Your limits", policy.limits(models), "Model"),
        Panel("Cost and savings", policy.savings(models), "Model"),
        Panel(_TRADEOFFS, policy.tradeoffs(models), ("Model", "Limit"), is_wide=True),
        Panel("What the policy does", confusion.matrix(models), "Model"),
        Panel("If positives were rarer, or commoner", confusion.prevalence(models), "Model"),
        Panel("Segments", ranking.segments(models), "Model", is_wide=True),
        Panel("The backtest", policy.backtest(models), "Model", is_wide=True),
        Panel("The review queue", policy.queue(models), "Model", is_wide=True),
        Panel("Precision against recall", curves.precision_recall(models), "Models"),
        Panel("ROC", curves.roc(models), "Models"),
        Panel("Counts against the threshold", curves.counts(models), "Model"),
        Panel("Reliability", trust.reliability(models), "Model"),
        Panel("Metrics", ranking.metrics(models), "Split", is_wide=True),
        Panel("At your thresholds", at_thresholds, "Model", is_wide=True),
        Panel("Model against model", ranking.comparisons(models), "Metric"),
        Panel("Label coverage", trust.label_coverage(models), "Model"),
        Panel("Audit", trust.audit(models)),
    ]
    decision = decide(models)
    decision.model = models.verdict["model"] if models.all[1:] else None
    said, notes = " ".join(decision.evidence), models.table(f"notes {WARNINGS_FIRST}")
    notes.sort(key=lambda note: note["subject"] not in (None, models.verdict["model"]))
    unsaid = [note for note in messages(notes) if note.split(": ", 1)[-1] not in said]
    dates = models.verdict["first_day"], models.verdict["last_day"]
    return Section(models, "What to pass, review and block?", decision, unsaid, panels, dates)
