"""The occupancy section: where buses leave full, and which forecast deserves trust."""

from cutline.report.occupancy import evidence, models, routes
from cutline.report.occupancy.decision import decide
from cutline.report.occupancy.evaluation import Evaluation
from cutline.report.outputs import Outputs, messages
from cutline.report.parts import Section


def section(outputs: Outputs) -> Section:
    evaluation = Evaluation(outputs)
    decision = decide(evaluation)
    panels = [
        routes.heat_maps(evaluation),
        models.brier(evaluation),
        models.reliability(evaluation),
        models.model_table(evaluation),
        models.cohorts(evaluation),
        evidence.pair_outcomes(outputs),
        evidence.failure_slices(outputs),
    ]
    notes = messages(evaluation.notes, without=decision.evidence)
    return Section(
        "Occupancy", "Which forecast of a full bus deserves trust?", decision, notes, panels
    )
