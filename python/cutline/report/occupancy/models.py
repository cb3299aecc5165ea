"""How each forecast fared on dates that it had not seen."""

from functools import partial

from cutline.report import charts
from cutline.report.charts import BLUE, GREY
from cutline.report.occupancy.evaluation import FEWEST_ROWS, MOST_COHORTS, Evaluation
from cutline.report.outputs import ALL, grouped, pivoted, where
from cutline.report.parts import Axis, Cell, Chart, Panel, Row, Table, Tone, View
from cutline.report.wording import count, counted, decimal, metric_columns, percent, plain, span

_MEANINGS = {
    "base_rate": "one rate for all",
    "point_only": "cells, from exact stops",
    "interval_weighted": "cells, with skipped stops",
    "markov_raw": "half hours and the bus",
    "markov": "markov_raw, calibrated",
    "timetable": "stop and time of day",
    "live": "timetable and the bus's seats",
}


def brier(evaluation: Evaluation) -> Panel:
    rows, chosen = evaluation.ranked(), evaluation.verdict["model"]
    if not rows:
        return Panel("Forecast error", {})
    names = [row["model"] for row in rows]
    inks = [BLUE if name == chosen else GREY for name in names]
    x_axis = Axis("Brier score", decimal, reaches=0)
    chart = charts.intervals(rows, names, "estimate", decimal, inks, x_axis)
    reading = f"Lower is better. {chosen} is in blue."
    note = "Intervals that overlap can still differ clearly: verdicts pair the models date by date."
    return Panel("Forecast error", View(reading, [chart], note))


def leads(evaluation: Evaluation) -> Panel:
    title = "How far ahead the bus helps"
    rows = evaluation.outputs.rows(
        f"""
        select model, lead_s / 60 as minutes, estimate from occupancy__reading_metrics
        where cohort = '{ALL}' and metric = 'brier' and model in ('timetable', 'live')
            and n_events >= {FEWEST_ROWS}
        order by model, lead_s
        """
    )
    if not rows:
        return Panel(title, {})
    live, timetable = (where(rows, model=model) for model in ("live", "timetable"))
    lines = [
        charts.series("timetable", timetable, "minutes", "estimate", GREY, style="dashed"),
        charts.series("live", live, "minutes", "estimate", BLUE, radii=[3.5]),
    ]
    chart = Chart(lines, Axis("Minutes ahead"), Axis("Brier score", decimal, reaches=0))
    reading = "Where live meets the timetable, the bus is too far away to tell anything."
    return Panel(title, View(reading, [chart]))


def reliability(evaluation: Evaluation) -> Panel:
    rows = evaluation.outputs.rows(
        f"select * from occupancy__reading_calibration where n_events >= {FEWEST_ROWS} order by bin"
    )
    bins, chosen = grouped(rows, "model"), evaluation.verdict["model"]
    models = sorted(bins, key=lambda name: (name != chosen, name))
    return Panel("Reliability", {name: _reliability(name, bins[name]) for name in models}, "Model")


def _reliability(model: str, bins: list[Row]) -> View:
    return View(
        f"An honest forecast lies on the diagonal. Where {model} said "
        f"{percent(bins[-1]['mean_predicted'])}, the share of buses that left full was "
        f"{percent(bins[-1]['observed_rate'])}.",
        [charts.reliability({model: bins}, "readings")],
        f"Larger dots hold more readings. Bins of under {FEWEST_ROWS} are withheld.",
    )


def model_table(evaluation: Evaluation) -> Panel:
    note = "occupancy__metrics compares the models on point labels alone."
    if len(evaluation.cohorts) > MOST_COHORTS:
        note += " The menu has the routes with most error; occupancy__reading_metrics has all."
    views = {
        "Overall" if row["cohort"] == ALL else row["cohort"]: _models_in(evaluation, row, note)
        for row in evaluation.cohorts[:MOST_COHORTS]
    }
    return Panel("Models, gate and verdicts", views, "Cohort", is_wide=True)


def _models_in(evaluation: Evaluation, cohort: Row, note: str) -> View:
    by_model = grouped(where(evaluation.metrics, cohort=cohort["cohort"]), "model")
    rows = [pivoted(by_model[row["model"]])[0] for row in evaluation.ranked(cohort["cohort"])]
    chosen = evaluation.verdict["model"]
    verdicts = {
        f"Against {name}": partial(_verdict, evaluation, name) for name in ("base_rate", chosen)
    }
    metrics = metric_columns(["log_loss", "ece", "roc_auc", "average_precision"])
    table = Table(
        rows,
        {"Model": lambda row: Cell(row["model"], _MEANINGS[row["model"]])},
        {**metric_columns(["brier"]), **verdicts, **metrics},
        is_marked=lambda row: row["model"] == chosen,
    )
    reading = (
        f"The gate is {cohort['gate']}: "
        f"{counted(cohort['n_events'], 'reading')} on {counted(cohort['n_dates'], 'date')}, "
        f"{count(cohort['n_positives'])} of them full. Verdicts are on the Brier score, with the "
        "interval of the difference beneath. They allow for the number of models, so an interval "
        "that barely clears 0 is undecided."
    )
    return View(reading, [table], note)


def _verdict(evaluation: Evaluation, baseline: str, row: Row) -> Cell:
    found = evaluation.comparison(row["model"], baseline, row["cohort"])
    if found is None:
        return Cell("")
    decided: dict[str, tuple[str, Tone]] = {
        row["model"]: ("Better", "good"),
        baseline: ("Worse", "stop"),
    }
    text, tone = decided.get(found["verdict"], (plain(found["verdict"]), "plain"))
    return Cell(text, span(found["ci_lower"], found["ci_upper"], decimal), tone)
