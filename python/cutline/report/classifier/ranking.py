"""The threshold-free metrics: by model, by segment, and model against model."""

from cutline.report import charts
from cutline.report.classifier.models import (
    MOST_DETAILED,
    Model,
    Models,
    against,
    each_model,
    model_name,
    split_name,
)
from cutline.report.outputs import ALL, Row, first, grouped, pivoted, values
from cutline.report.parts import Axis, Cell, Table, View, Views
from cutline.report.wording import (
    METRIC_NAMES,
    counted,
    decimal,
    estimated,
    metric_columns,
    percent,
    shown,
    with_interval,
)

_MOST_SEGMENTS, _MOST_RIVALS = 25, 20


def metrics(models: Models) -> Views:
    places = {model.name: place for place, model in enumerate(models.all)}
    splits = grouped(sorted(models.metrics, key=lambda row: places[row["model"]]), "split")
    order = sorted(splits, key=lambda split: (split != models.all[0].split, split))
    return {split: _metrics(models, split, splits[split]) for split in order}


def _metrics(models: Models, split: str, rows: list[Row]) -> View:
    wide = pivoted(rows, "model", "metric")
    labels = {} if wide[0]["model"] == ALL else {"Model": shown("model", str)}
    sizes = {"Labelled events": shown("n_events"), "Positives": shown("n_positives")}
    table = Table(wide, labels, sizes | metric_columns(*METRIC_NAMES), limit=len(wide))
    table.folded_under = f"Show the {len(wide)} models" if len(wide) > 10 else ""
    reading = f"On {split_name(split)}. Lower is better, except for average precision and ROC AUC."
    if first(rows, interval_kind="bounds"):
        reading += " A range under n/a is the worst and best that missing labels allow."
    others = f"The other panels show the first {MOST_DETAILED} models; the warehouse has them all."
    return View(reading, [table], others if len(models.all) > MOST_DETAILED else "")


# The list is cut, so it keeps both those that miss the most and those of the lowest recall.
@each_model(f"""
    with policy as (select * from classifier__policy_segments where $quoted),
    ranked as (
        select
            ranking.model, ranking.segment, estimate, ci_lower, ci_upper,
            coalesce(policy.n_positives, ranking.n_positives) as n_positives,
            is_thin, missed, recall, recall_lower, recall_upper,
            block_precision, block_precision_lower, block_precision_upper
        from (select * from classifier__metrics where $shown) as ranking
        left join policy on ranking.model = policy.model and ranking.segment = policy.segment
        where ranking.segment <> '{ALL}' and ranking.metric = 'roc_auc'
    )
    select *, count(*) over (partition by model) as n_segments from ranked
    qualify row_number() over (
        partition by model order by recall nulls last, estimate nulls last, segment
    ) <= {_MOST_SEGMENTS}
        or row_number() over (partition by model order by missed desc nulls last, segment) <= 5
    order by recall nulls last, estimate nulls last, segment
""")
def segments(models: Models, model: Model, rows: list[Row]) -> View:
    worst, quoted = rows[0], model.standing["split"] or model.split
    which = f"The worst {len(rows)} of " * (worst["n_segments"] > len(rows))
    reading = f"{which}{counted(worst['n_segments'], 'segment')}, on {split_name(quoted)}."
    if worst["recall"] is not None:
        reading += f" Recall is lowest in {worst['segment']}, at {percent(worst['recall'])}."
    elsewhere = "" if quoted == model.split else f", on {split_name(model.split)}"
    table = Table(
        rows,
        {"Segment": lambda row: Cell(row["segment"], "few positives" if row["is_thin"] else "")},
        {
            "Labelled positives": shown("n_positives"),
            "Missed": shown("missed"),
            "Policy's recall": with_interval("recall"),
            "Block precision": with_interval("block_precision"),
            f"ROC AUC{elsewhere}": with_interval("estimate", decimal),
        },
        folded_under="Show the segments" if len(rows) > 8 else "",
    )
    return View(reading, [table])


def comparisons(models: Models) -> Views:
    rows = [
        row
        for lead in models.all[:1]
        for row in models.table(
            f"comparisons where model = {models.literal(lead.name)} and split = '{lead.split}' "
            "and difference is not null"
        )
        if row["metric"] in METRIC_NAMES
    ]
    order = [model.name for model in models.all]
    found = grouped(sorted(rows, key=lambda row: order.index(row["baseline"])), "metric")
    return {name: _differences(name, found[m]) for m, name in METRIC_NAMES.items() if m in found}


def _differences(metric: str, rows: list[Row]) -> View:
    lead, drawn = rows[0]["model"], rows[:_MOST_RIVALS]
    inks = [{lead: charts.GREEN, None: charts.GREY}.get(row["winner"], charts.RED) for row in drawn]
    x_axis = Axis(f"{metric}, less the rival's")
    chart = charts.intervals(drawn, values(drawn, "baseline"), "difference", inks, x_axis)
    chart.series = [charts.rule("x", 0), *chart.series]
    note = (
        "The leading model against each other one, on their common events, whichever the Model "
        "menus show. An interval that crosses 0 decides nothing; among many models, it must clear "
        "0 by a margin."
    )
    if len(rows) > len(drawn):
        note += f" The first {len(drawn)} rivals are drawn; classifier__comparisons has every pair."
    result = against(rows, "better", "worse")
    reading = f"On {split_name(rows[0]['split'])}, {model_name(lead)} is {result}."
    if len(rows) == 1:
        reading += f" The difference is {estimated(rows[0], 'difference')}."
    return View(reading, [chart], note)
