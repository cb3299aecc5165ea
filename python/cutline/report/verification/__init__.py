"""The verification section: the threshold to ship, and how it treats accounts it has not seen."""

from cutline.report.outputs import Outputs, messages
from cutline.report.parts import Section
from cutline.report.verification import choice, results
from cutline.report.verification.decision import decide
from cutline.report.verification.study import Study


def section(outputs: Outputs) -> Section:
    study = Study(outputs)
    decision = decide(study)
    panels = [
        choice.far_distributions(study),
        choice.recall_against_far(study),
        choice.guarantee(study),
        choice.operating_points(study),
        results.held_out_confusion(study),
        results.test_confusion(study),
        results.accept_rates(study),
        results.account_recall(study),
        results.exclusions(study),
    ]
    notes = messages(study.notes, without=decision.evidence)
    return Section("Verification", "Which threshold is safe to ship?", decision, notes, panels)
