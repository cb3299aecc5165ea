"""How the forecasts were judged, and the verdict. Small cohorts never leave the warehouse."""

from cutline.engine import Engine
from cutline.report.outputs import WARNINGS_FIRST, Outputs, Row, messages, values, where
from cutline.report.parts import Cell, Decision
from cutline.report.wording import count, counted, decimal, figure, plain, status

# A figure on fewer rows than this could be traced to a single trip.
FEWEST_ROWS = 30
MOST_COHORTS = 20


class Evaluation(Outputs):
    """The models on all readings, at the verdict's lead. Routes come worst first."""

    def __init__(self, engine: Engine, area: str) -> None:
        super().__init__(engine, area)
        self.notes = self.table(f"notes {WARNINGS_FIRST}")
        [self.verdict] = self.table("verdict")
        at_lead = "lead_s = (select lead_s from occupancy__verdict)"
        self.cohorts = self.table(f"""reading_metrics
            where n_events >= {FEWEST_ROWS} and metric = 'brier' and {at_lead}
                and model = (select model from occupancy__verdict) and cohort_kind != 'route_band'
            order by cohort_kind != 'overall', cohort_kind = 'route', estimate desc, cohort
        """)
        shown = (
            f"{self.among('cohort', values(self.cohorts[:MOST_COHORTS], 'cohort'))} and {at_lead}"
        )
        best_first = "order by metric != 'brier', estimate nulls last, model"
        self.metrics = self.table(f"reading_metrics where {shown} {best_first}")
        self.comparisons = self.table(f"reading_comparisons where {shown}")
        if not self.cohorts:
            # These notes would give the withheld counts away.
            self.notes = [note for note in self.notes if note["topic"] not in ("gate", "one_class")]


def judged(row: Row) -> str:
    return (
        f"{counted(row['n_events'], 'reading')} on {counted(row['n_dates'], 'date')}, "
        f"{count(row['n_positives'])} of them full"
    )


def decide(evaluation: Evaluation) -> Decision:
    verdict, notes = evaluation.verdict, evaluation.notes
    said = status(verdict), verdict["reason"]
    losses = messages(note for note in notes if note["topic"].startswith("lost_"))
    if not evaluation.cohorts:
        small = f"Under {FEWEST_ROWS} readings could be judged, so the figures are withheld."
        causes = messages(where(notes, topic="no_seats"))
        return Decision(*said, [small, *losses] if verdict["model"] else causes or losses)
    lead = f"Each date was forecast from earlier ones, {count(verdict['lead_s'])} s ahead"
    evidence = [f"{lead}: {judged(verdict)}.", *messages(where(notes, topic="gate")), *losses]
    if verdict["max_lead_s"]:
        ahead = counted(verdict["max_lead_s"] / 60, "minute")
        evidence.append(
            f"The approaching bus clearly helps up to {ahead} ahead. "
            "Without a bus in sight, read occupancy__timetable."
        )
    stats = {
        f"Brier, {verdict['model']}": figure(evaluation.cohorts[0], "estimate", decimal),
        "Brier, one rate for all": Cell(decimal(verdict["base_brier"])),
        "Gate": Cell(plain(verdict["gate"])),
    }
    return Decision(*said, evidence, stats, model=verdict["model"])
