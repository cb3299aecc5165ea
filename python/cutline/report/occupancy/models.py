"""How each forecast fared on dates that it had not seen."""

from functools import partial

from cutline.report import charts
from cutline.report.charts import BLUE, GREY
from cutline.report.occupancy.evaluation import FEWEST_ROWS, MOST_COHORTS, Evaluation, judged
from cutline.report.outputs import ALL, Row, first, grouped, known, pivoted, values, where
from cutline.report.parts import Axis, Cell, Chart, Table, Tone, View, Views
from cutline.report.wording import decimal, metric_columns, percent, plain, span

_BRIER = Axis("Brier score", decimal, reaches=0)
_MEANINGS = {
    "base_rate": "one rate for all",
    "point_only": "cells, from exact stops",
    "interval_weighted": "cells, with skipped stops",
    "markov_raw": "half hours and the bus",
    "markov": "markov_raw, calibrated",
    "timetable": "stop and time of day",
    "live": "timetable and the bus's seats",
}


def brier(evaluation: Evaluation) -> View | None:
    rows = known(where(evaluation.metrics, cohort=ALL, metric="brier"), "estimate")
    names, chosen = values(rows, "model"), evaluation.verdict["model"]
    inks = [BLUE if name == chosen else GREY for name in names]
    chart = charts.intervals(rows, names, "estimate", inks, _BRIER)
    note = "Intervals that overlap can still differ clearly: verdicts pair the models date by date."
    return View(f"Lower is better. The {chosen} model is in blue.", [chart], note) if rows else None


def leads(evaluation: Evaluation) -> View | None:
    rows = evaluation.rows(f"""
        select model, lead_s / 60 as minutes, estimate from occupancy__reading_metrics
        where cohort = '{ALL}' and metric = 'brier' and n_events >= {FEWEST_ROWS} order by lead_s
    """)
    live, timetable = (where(rows, model=model) for model in ("live", "timetable"))
    lines = [
        charts.series("timetable", timetable, "minutes", "estimate", GREY, style="dashed"),
        charts.series("live", live, "minutes", "estimate", BLUE, radii=[3.5]),
    ]
    chart = Chart(lines, Axis("Minutes ahead", reaches=0), _BRIER)
    reading = "Where live meets the timetable, the approaching bus tells nothing more."
    return View(reading, [chart]) if rows else None


def reliability(evaluation: Evaluation) -> Views:
    rows = evaluation.table(f"reading_calibration where n_events >= {FEWEST_ROWS} order by bin")
    rows.sort(key=lambda row: (row["model"] != evaluation.verdict["model"], row["model"]))
    return {
        model: View(
            f"An honest forecast lies on the diagonal. Where {model} said "
            f"{percent(bins[-1]['mean_predicted'])}, the share of buses that left full was "
            f"{percent(bins[-1]['observed_rate'])}.",
            [charts.reliability({model: bins}, "readings")],
            f"Larger dots hold more readings. Bins of under {FEWEST_ROWS} are withheld.",
        )
        for model, bins in grouped(rows, "model").items()
    }


def cohorts(evaluation: Evaluation) -> Views:
    return {
        "Overall" if row["cohort"] == ALL else row["cohort"]: _models_in(evaluation, row)
        for row in evaluation.cohorts[:MOST_COHORTS]
    }


def _models_in(evaluation: Evaluation, cohort: Row) -> View:
    def verdict(baseline: str, row: Row) -> Cell:
        keys = {"model": row["model"], "baseline": baseline, "cohort": row["cohort"]}
        if (found := first(evaluation.comparisons, **keys)) is None:
            return Cell("")
        decided: dict[str, tuple[str, Tone]] = {row["model"]: ("Better", "good")}
        decided[baseline] = "Worse", "stop"
        text, tone = decided.get(found["verdict"], (plain(found["verdict"]), "plain"))
        return Cell(text, span(found["ci_lower"], found["ci_upper"], decimal), tone)

    chosen = evaluation.verdict["model"]
    rows = pivoted(where(evaluation.metrics, cohort=cohort["cohort"]), "model", "metric")
    verdicts = {f"Against {name}": partial(verdict, name) for name in ("base_rate", chosen)}
    others = metric_columns("log_loss", "ece", "roc_auc", "average_precision")
    table = Table(
        known(rows, "estimate"),
        {"Model": lambda row: Cell(row["model"], _MEANINGS[row["model"]])},
        {**metric_columns("brier"), **verdicts, **others},
        is_marked=lambda row: row["model"] == chosen,
    )
    note = (
        "Verdicts are on the Brier score, with the interval of the difference beneath. They allow "
        "for the number of models, so an interval that barely clears 0 is undecided."
    )
    if len(evaluation.cohorts) > MOST_COHORTS:
        note += " The menu has the routes with most error; occupancy__reading_metrics has all."
    return View(f"The gate is {cohort['gate']}: {judged(cohort)}.", [table], note)
