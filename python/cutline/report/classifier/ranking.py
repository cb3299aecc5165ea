"""The threshold-free metrics: by model, by segment, and model against model."""

from collections.abc import Sequence

from cutline.report import charts
from cutline.report.charts import GREEN, GREY, RED
from cutline.report.classifier.models import MOST_DETAILED, Model, Models, model_name, split_name
from cutline.report.outputs import ALL, first, grouped, known, pivoted, where
from cutline.report.parts import Axis, Cell, Column, Panel, Row, Table, View
from cutline.report.wording import (
    METRIC_NAMES,
    count,
    counted,
    decimal,
    estimated,
    listed,
    metric_columns,
    percent,
    shown,
    with_interval,
)

_MOST_SEGMENTS = 25
_MOST_RIVALS = 20


def metrics(models: Models) -> Panel:
    places = {model.name: place for place, model in enumerate(models.all)}
    splits = grouped(sorted(models.metrics, key=lambda row: places[row["model"]]), "split")
    order = sorted(splits, key=lambda split: (split != models.all[0].split, split))
    views = {split_name(split): _metrics(models, split, splits[split]) for split in order}
    return Panel("Metrics", views, "Split", is_wide=True)


def _metrics(models: Models, split: str, rows: list[Row]) -> View:
    wide = pivoted(rows, "model")
    labels = {} if wide[0]["model"] == ALL else {"Model": shown("model")}
    table = Table(wide, labels, _figures(rows, list(METRIC_NAMES)), limit=len(wide))
    table.folded_under = f"Show the {len(wide)} models" if len(wide) > 10 else ""
    reading = (
        f"On {split_name(split)}. Higher is better for average precision and ROC AUC, and lower "
        f"for the rest.{_bounds(rows)}"
    )
    others = f"The other panels show the first {MOST_DETAILED} models; the warehouse has them all."
    return View(reading, [table], others if len(models.all) > MOST_DETAILED else "")


def _figures(rows: list[Row], names: Sequence[str]) -> dict[str, Column]:
    defined = {row["metric"] for row in [*known(rows, "estimate"), *known(rows, "ci_lower")]}
    return {
        "Labelled events": shown("n_events", count),
        "Positives": shown("n_positives", count),
        **metric_columns([name for name in names if name in defined or name == "roc_auc"]),
    }


def _bounds(rows: list[Row]) -> str:
    has_bounds = first(rows, interval_kind="bounds")
    return (
        " A range under n/a is the worst and best that missing labels allow." if has_bounds else ""
    )


def segments(models: Models) -> Panel:
    # The list is cut, so it keeps both those that miss the most and those of the lowest recall.
    sql = f"""
        with policy as (select * from classifier__policy_segments where {models.are_quoted}),
        ranked as (
            select
                ranking.model, ranking.segment, ranking.estimate, ranking.ci_lower,
                ranking.ci_upper, coalesce(policy.n_positives, ranking.n_positives) as n_positives,
                policy.is_thin, policy.missed, policy.recall, policy.recall_lower,
                policy.recall_upper, policy.block_precision, policy.block_precision_lower,
                policy.block_precision_upper
            from (select * from classifier__metrics where {models.are_shown}) as ranking
            left join policy on ranking.model = policy.model and ranking.segment = policy.segment
            where ranking.segment <> '{ALL}' and ranking.metric = 'roc_auc'
        )
        select *, count(*) over (partition by model) as n_segments from ranked
        qualify row_number() over (
            partition by model order by recall nulls last, estimate nulls last, segment
        ) <= {_MOST_SEGMENTS}
            or row_number() over (partition by model order by missed desc nulls last, segment) <= 5
        order by recall nulls last, estimate nulls last, segment
    """
    return Panel("Segments", models.views(sql, _segments), "Model", is_wide=True)


def _segments(model: Model, rows: list[Row]) -> View:
    figures = {"Labelled positives": shown("n_positives", count)}
    if known(rows, "missed"):
        figures["Missed"] = shown("missed", count)
    for name, column in (("Policy's recall", "recall"), ("Block precision", "block_precision")):
        if known(rows, f"{column}_lower"):
            figures[name] = with_interval(column)
    figures["ROC AUC"] = with_interval("estimate", "ci", decimal)
    which = counted(rows[0]["n_segments"], "segment")
    if rows[0]["n_segments"] > len(rows):
        which = f"The worst {len(rows)} of {which}"
    reading = f"{which}, on {split_name(model.quoted or model.split)}."
    if rows[0]["recall"] is not None:
        reading += f" Recall is lowest in {rows[0]['segment']}, at {percent(rows[0]['recall'])}."
    table = Table(
        rows,
        {"Segment": lambda row: Cell(row["segment"], "few positives" if row["is_thin"] else "")},
        figures,
        folded_under="Show the segments" if len(rows) > 8 else "",
    )
    return View(reading, [table])


def comparisons(models: Models) -> Panel:
    title = "Model against model"
    if len(models.all) < 2:
        return Panel(title, {})
    lead, rivals = models.all[0], [model.name for model in models.all[1:]]
    rows = models.outputs.rows(
        f"""
        select * from classifier__comparisons
        where model = {models.outputs.literal(lead.name)} and split = '{lead.split}'
            and difference is not null
            and metric not in ('cost', 'recall')
        """
    )
    by_metric = grouped(sorted(rows, key=lambda row: rivals.index(row["baseline"])), "metric")
    views = {
        name: _differences(lead, name, by_metric[metric])
        for metric, name in METRIC_NAMES.items()
        if metric in by_metric
    }
    return Panel(title, views, "Metric")


def _differences(lead: Model, metric: str, rows: list[Row]) -> View:
    wins = [row["baseline"] for row in where(rows, winner=lead.name)]
    losses = [row["baseline"] for row in rows if row["winner"] == row["baseline"]]
    draws = [row["baseline"] for row in where(rows, winner=None)]
    sides = {"beats": wins, "loses to": losses, "cannot be told from": draws}
    clauses = [
        f"{side} {listed([model_name(name) for name in names], 3)}"
        for side, names in sides.items()
        if names
    ]
    drawn = rows[:_MOST_RIVALS]
    names = [row["baseline"] for row in drawn]
    inks = [GREEN if name in wins else RED if name in losses else GREY for name in names]
    x_axis = Axis(f"{metric}, less the rival's")
    chart = charts.intervals(drawn, names, "difference", decimal, inks, x_axis)
    chart.series = [charts.rule("x", 0), *chart.series]
    note = (
        "The leading model against each other one, on their common events, whichever the Model "
        "menus show. An interval that crosses 0 decides nothing; among many models, it must clear "
        "0 by a margin."
    )
    if len(rows) > len(drawn):
        note += f" The first {len(drawn)} rivals are drawn; classifier__comparisons has every pair."
    reading = f"On {split_name(lead.split)}, {model_name(lead.name)} {'; '.join(clauses)}."
    if len(rows) == 1:
        reading += f" The difference is {estimated(rows[0], 'difference')}."
    return View(reading, [chart], note)
