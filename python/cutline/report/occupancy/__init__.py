"""The occupancy section: where buses leave full, and which forecast deserves trust."""

from cutline.report.occupancy import evidence, models, timetable
from cutline.report.occupancy.decision import decide
from cutline.report.occupancy.evaluation import Evaluation
from cutline.report.outputs import Outputs, messages
from cutline.report.parts import Section


def section(outputs: Outputs) -> Section:
    evaluation = Evaluation(outputs)
    decision = decide(evaluation)
    panels = [
        timetable.heat_maps(outputs),
        models.brier(evaluation),
        models.leads(evaluation),
        models.model_table(evaluation),
        models.reliability(evaluation),
        evidence.pair_outcomes(outputs),
        evidence.routes(outputs),
        evidence.failure_slices(outputs),
    ]
    # The headline says so, if there is only one date.
    others = [note for note in evaluation.notes if note["topic"] != "one_date"]
    notes = messages(others, without=decision.evidence)
    dates = evaluation.verdict["first_date"], evaluation.verdict["last_date"]
    return Section("Occupancy", "Will the bus leave full?", decision, notes, panels, dates)
