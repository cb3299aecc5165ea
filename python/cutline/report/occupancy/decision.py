"""occupancy__verdict in a few sentences."""

from cutline.report.occupancy.evaluation import FEWEST_ROWS, Evaluation
from cutline.report.outputs import messages, where
from cutline.report.parts import Decision, Stat
from cutline.report.wording import count, counted, decimal, plain, span, status


def decide(evaluation: Evaluation) -> Decision:
    verdict = evaluation.verdict
    said = status(verdict), verdict["reason"]
    losses = messages(note for note in evaluation.notes if note["topic"].startswith("lost_"))
    if not evaluation.cohorts:
        small = f"Under {FEWEST_ROWS} readings could be judged, so the figures are withheld."
        causes = messages(where(evaluation.notes, topic="no_seats"))
        return Decision(*said, [small, *losses] if verdict["model"] else causes or losses)
    evidence = [
        f"Each date was forecast from earlier ones, {count(verdict['lead_s'])} s ahead: "
        f"{counted(verdict['n_events'], 'reading')} on {counted(verdict['n_dates'], 'date')}, "
        f"{count(verdict['n_positives'])} of them full.",
        *messages(where(evaluation.notes, topic="gate")),
        *losses,
    ]
    if verdict["max_lead_s"]:
        evidence.append(
            f"The approaching bus clearly helps up to {_minutes(verdict['max_lead_s'])} ahead. "
            "Without a bus in sight, read occupancy__timetable."
        )
    overall = evaluation.cohorts[0]
    interval = span(overall["ci_lower"], overall["ci_upper"], decimal)
    stats = [
        Stat(f"Brier, {verdict['model']}", decimal(verdict["brier"]), interval),
        Stat("Brier, one rate for all", decimal(verdict["base_brier"])),
        Stat("Gate", plain(verdict["gate"])),
    ]
    return Decision(*said, evidence, stats, model=verdict["model"])


def _minutes(seconds: float) -> str:
    return counted(seconds / 60, "minute")
