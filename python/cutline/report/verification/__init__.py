"""The verification section: the threshold to ship, and how it treats accounts it has not seen."""

from cutline.report.outputs import Outputs, messages
from cutline.report.parts import Section
from cutline.report.verification import choice, decision, matrices, results
from cutline.report.verification.study import Study

_PANELS = (
    decision.to_deploy,
    decision.caps,
    choice.operating_points,
    choice.far_distributions,
    choice.recall_against_far,
    choice.guarantee,
    matrices.decisions,
    results.accept_rates,
    results.untaught_words,
    results.failing_accounts,
    results.account_recall,
    results.exclusions,
)


def section(outputs: Outputs) -> Section:
    study = Study(outputs)
    decided, panels = decision.decide(study), [panel(study) for panel in _PANELS]
    notes = messages(outputs.notes("verification"), without=decided.evidence)
    return Section("Verification", "Which threshold is safe to ship?", decided, notes, panels)
