"""The rows that the occupancy panels share. Small cohorts never leave the warehouse."""

from cutline.report.outputs import ALL, Outputs, first, known, where
from cutline.report.parts import Row

# A figure on fewer rows than this could be traced to a single trip.
FEWEST_ROWS = 30
MOST_COHORTS = 20


class Evaluation:
    """The models on all readings, at the verdict's lead. Routes come worst first."""

    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs
        self.notes = outputs.notes("occupancy")
        [self.verdict] = outputs.rows("select * from occupancy__verdict")
        at_lead = "lead_s = (select lead_s from occupancy__verdict)"
        self.cohorts = outputs.rows(
            f"""
            select * from occupancy__reading_metrics
            where n_events >= {FEWEST_ROWS} and metric = 'brier' and {at_lead}
                and model = (select model from occupancy__verdict) and cohort_kind != 'route_band'
            order by cohort_kind != 'overall', cohort_kind = 'route', estimate desc, cohort
            """
        )
        shown = outputs.among("cohort", [row["cohort"] for row in self.cohorts[:MOST_COHORTS]])
        self.metrics, self.comparisons = (
            outputs.rows(f"select * from occupancy__reading_{table} where {shown} and {at_lead}")
            for table in ("metrics", "comparisons")
        )
        if not self.cohorts:
            # These notes would give the withheld counts away.
            self.notes = [note for note in self.notes if note["topic"] not in ("gate", "one_class")]

    def ranked(self, cohort: str = ALL) -> list[Row]:
        """Each model's Brier score, best first."""
        briers = known(where(self.metrics, cohort=cohort, metric="brier"), "estimate")
        return sorted(briers, key=lambda row: (row["estimate"], row["model"]))

    def comparison(self, model: str, baseline: str, cohort: str = ALL) -> Row | None:
        return first(self.comparisons, model=model, baseline=baseline, cohort=cohort)
