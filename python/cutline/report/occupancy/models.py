"""How each forecast fared on dates that it had not seen."""

from functools import partial

from cutline.report import charts
from cutline.report.charts import BLUE, GREY
from cutline.report.occupancy.evaluation import BASELINES, FEWEST_ROWS, MOST_COHORTS, Evaluation
from cutline.report.outputs import ALL, grouped, pivoted, where
from cutline.report.parts import Cell, Column, Panel, Row, Table, Tone, View
from cutline.report.wording import (
    count,
    counted,
    decimal,
    metric_columns,
    percent,
    plain,
    shown,
    span,
)

_MEANINGS = {
    "base_rate": "one rate for all",
    "point_only": "history, exact stops",
    "interval_weighted": "history, with skipped stops",
    "markov_raw": "history and upstream bus",
    "markov": "markov_raw, calibrated",
    "live": "learnt, with seats left",
}


def brier(evaluation: Evaluation) -> Panel:
    title = "Forecast error"
    rows = evaluation.ranked()
    if not rows:
        return Panel(title, {})
    names = [row["model"] for row in rows]
    inks = [GREY if name in BASELINES else BLUE for name in names]
    x_axis = charts.axis("Brier score", rangemode="tozero", exponentformat="none")
    chart = charts.intervals(rows, names, "estimate", decimal, inks, x_axis)
    chart.height = 340
    reading = f"Lower is better, and {names[0]} is lowest. The baselines are grey."
    note = "Intervals that overlap can still differ clearly: verdicts pair the models date by date."
    return Panel(title, View(reading, [chart], note))


def reliability(evaluation: Evaluation) -> Panel:
    rows = evaluation.outputs.rows(
        f"select * from occupancy__calibration where n_events >= {FEWEST_ROWS} order by bin"
    )
    bins = grouped(rows, "model")
    models = [row["model"] for row in evaluation.ranked() if row["model"] in bins]
    return Panel("Reliability", {name: _reliability(name, bins[name]) for name in models}, "Model")


def _reliability(model: str, bins: list[Row]) -> View:
    return View(
        f"An honest forecast lies on the diagonal. Where {model} said "
        f"{percent(bins[-1]['mean_predicted'])}, the share of buses that left full was "
        f"{percent(bins[-1]['observed_rate'])}.",
        [charts.reliability({model: bins}, "labels")],
        f"Larger dots hold more labels. Bins of under {FEWEST_ROWS} are withheld.",
    )


def model_table(evaluation: Evaluation) -> Panel:
    views = {
        _cohort_name(cohort["cohort"]): _models_in(evaluation, cohort)
        for cohort in evaluation.cohorts[:MOST_COHORTS]
    }
    return Panel("Models, gate and verdicts", views, "Cohort", is_wide=True)


def _models_in(evaluation: Evaluation, cohort: Row) -> View:
    rows = pivoted(where(evaluation.metrics, cohort=cohort["cohort"]), "model")
    order = [row["model"] for row in evaluation.ranked(cohort["cohort"])]
    rows.sort(key=lambda row: order.index(row["model"]))
    metrics = metric_columns(["log_loss", "ece", "roc_auc", "average_precision"])
    table = Table(
        rows,
        {"Model": lambda row: Cell(row["model"], _MEANINGS.get(row["model"], ""))},
        {**metric_columns(["brier"]), **_verdict_columns(evaluation), **metrics},
    )
    return View(
        f"The gate is {cohort['gate']}, with {counted(cohort['n_events'], 'label')} on "
        f"{counted(cohort['n_dates'], 'date')}, {count(cohort['n_positives'])} of them full. "
        "Verdicts are on the Brier score, with the interval of the difference beneath.",
        [table],
    )


def cohorts(evaluation: Evaluation) -> Panel:
    title = "Cohort by cohort"
    if evaluation.overall is None:
        return Panel(title, {})
    model = evaluation.ranked()[0]["model"]
    rows = [
        pivoted(where(evaluation.metrics, cohort=cohort["cohort"], model=model))[0]
        for cohort in evaluation.cohorts
    ]
    table = Table(
        rows,
        {"Cohort": shown("cohort", _cohort_name), "Gate": shown("gate", plain)},
        {
            "Dates": shown("n_dates", count),
            "Labels": shown("n_events", count),
            "Full": shown("n_positives", count),
            **metric_columns(["brier"]),
            **_verdict_columns(evaluation),
        },
        source="occupancy__metrics",
        limit=MOST_COHORTS,
        folded_under="Show the cohorts",
    )
    rival = "base_rate" if model == "point_only" else "point_only"
    listed = {row["cohort"] for row in rows[:MOST_COHORTS]}
    verdicts = [
        row["verdict"]
        for row in where(evaluation.comparisons, model=model, baseline=rival)
        if row["cohort"] in listed
    ]
    reading = (
        f"Of the {counted(len(listed), 'cohort')} listed, {model} clearly beats {rival} in "
        f"{verdicts.count(model) or 'none'} and clearly loses in {verdicts.count(rival) or 'none'}."
    )
    withheld = (
        f"Withheld, with under {FEWEST_ROWS} labels: {counted(evaluation.n_withheld, 'cohort')}."
    )
    return Panel(
        title, View(reading, [table], withheld if evaluation.n_withheld else ""), is_wide=True
    )


def _verdict_columns(evaluation: Evaluation) -> dict[str, Column]:
    return {f"Against {name}": partial(_verdict, evaluation, name) for name in BASELINES}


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


def _cohort_name(cohort: str) -> str:
    return "Overall" if cohort == ALL else cohort
