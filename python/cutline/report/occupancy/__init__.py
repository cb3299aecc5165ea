"""The occupancy section: where buses leave full, and which forecast deserves trust."""

from cutline.engine import Engine
from cutline.report.occupancy import evidence, models, timetable
from cutline.report.occupancy.evaluation import Evaluation, decide
from cutline.report.outputs import messages
from cutline.report.parts import Panel, Section


def section(engine: Engine, area: str) -> Section:
    evaluation = Evaluation(engine, area)
    panels = [
        Panel("Departures most often full", timetable.fullest(evaluation), is_wide=True),
        Panel("Where buses leave full", timetable.heat_maps(evaluation), "Route", is_wide=True),
        Panel("Forecast error", models.brier(evaluation)),
        Panel("How far ahead the bus helps", models.leads(evaluation)),
        Panel("Models, gate and verdicts", models.cohorts(evaluation), "Cohort", is_wide=True),
        Panel("Reliability", models.reliability(evaluation), "Model"),
        Panel("What became of the poll pairs", evidence.pair_outcomes(evaluation)),
        Panel("Polls, route by route", evidence.routes(evaluation)),
        Panel("Where the evidence is weak", evidence.failure_slices(evaluation)),
    ]
    decision = decide(evaluation)
    # The headline says so, if there is only one date.
    others = [note for note in evaluation.notes if note["topic"] != "one_date"]
    notes = messages(others, without=decision.evidence)
    dates = evaluation.verdict["first_date"], evaluation.verdict["last_date"]
    return Section(evaluation, "Will the bus leave full?", decision, notes, panels, dates)
