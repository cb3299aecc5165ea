"""The rows that the occupancy panels share. Small cohorts never leave the warehouse."""

from cutline.report.outputs import ALL, Outputs, first, known, where
from cutline.report.parts import Row

# A figure on fewer rows than this could be traced to a single trip.
FEWEST_ROWS = 30
MOST_COHORTS = 30
BASELINES = ("base_rate", "point_only")


class Evaluation:
    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs
        self.notes = outputs.notes("occupancy")
        self.cohorts = outputs.rows(
            f"""
            select * from occupancy__gates where n_events >= {FEWEST_ROWS}
            order by
                case cohort_kind
                    when 'overall' then 0 when 'day_type' then 1 when 'band' then 2
                    when 'route' then 3 else 4
                end,
                n_events desc, cohort
            limit {MOST_COHORTS + 1}
            """
        )
        [counts] = outputs.rows(
            f"select count(*) as n from occupancy__gates where n_events < {FEWEST_ROWS}"
        )
        self.n_withheld = counts["n"]
        shown = outputs.among("cohort", [row["cohort"] for row in self.cohorts])
        self.metrics = outputs.rows(f"select * from occupancy__metrics where {shown}")
        self.comparisons = outputs.rows(
            f"select * from occupancy__comparisons where {shown} and metric = 'brier'"
        )
        self.overall = first(self.cohorts, cohort=ALL)
        if self.overall is None:
            # These notes would give the withheld counts away.
            self.notes = [note for note in self.notes if note["topic"] not in ("gate", "one_class")]

    def ranked(self, cohort: str = ALL) -> list[Row]:
        """Each model's Brier score, best first. A baseline wins a tie."""
        briers = known(where(self.metrics, cohort=cohort, metric="brier"), "estimate")
        return sorted(
            briers, key=lambda r: (r["estimate"], r["model"] not in BASELINES, r["model"])
        )

    def comparison(self, model: str, baseline: str, cohort: str = ALL) -> Row | None:
        found = first(self.comparisons, model=model, baseline=baseline, cohort=cohort)
        return found if model != baseline else None
