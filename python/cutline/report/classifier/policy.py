"""The chosen policy among its rivals, and the review queue that it makes."""

import math
from functools import partial

from cutline.report import charts
from cutline.report.charts import BLUE, ORANGE, RED
from cutline.report.classifier.models import Model, Models, split_name
from cutline.report.outputs import ALL, first, grouped, where
from cutline.report.parts import Cell, Chart, Panel, Row, Table, View
from cutline.report.wording import count, counted, percent, score_figure, shown

_LISTED_WHOLE = 12
_MOST_DAYS = 400
_CHEAPEST_FIRST = "is_chosen desc, cost nulls last, block_threshold desc, review_threshold desc"
_FAILURES = {
    "review_capacity": "over capacity",
    "max_wait_days": "waits too long",
    "block_precision_floor": "blocks imprecise",
    "min_recall": "recall too low",
    "recall_unknown": "recall unknown",
}


def candidates(models: Models) -> Panel:
    # Of thousands of near twins, the cheapest of each kind shows what each limit and step costs.
    sql = f"""
        with candidates as (
            select
                *,
                case
                    when blocked = 0 and reviews_per_day = 0 then 'Pass all'
                    when blocked = 0 then 'Review only'
                    when reviews_per_day = 0 then 'Block only'
                    else 'Review and block'
                end as steps
            from classifier__policies where {models.are_detailed} and split <> 'test'
        )
        select *, count(*) over (partition by model) as n_candidates
        from candidates
        qualify count(*) over (partition by model) <= {_LISTED_WHOLE} or row_number() over (
            partition by model, is_feasible, coalesce(reason, steps) order by {_CHEAPEST_FIRST}
        ) = 1
        order by is_feasible desc, {_CHEAPEST_FIRST}
    """
    return Panel("Policies", models.views(sql, partial(_candidates, models)), "Model", is_wide=True)


def _candidates(models: Models, model: Model, rows: list[Row]) -> View:
    figures = {
        "Review at": lambda row: score_figure(
            row["review_threshold"]
            if row["review_threshold"] < row["block_threshold"]
            else math.inf
        ),
        "Block at": shown("block_threshold", score_figure),
        "Recall": shown("recall", percent),
        "Block precision": lambda row: Cell(
            percent(row["block_precision"]),
            ""
            if row["block_precision_lower"] is None
            else f"at least {percent(row['block_precision_lower'])}",
        ),
        "Missed": shown("missed", count),
        models.load_name: shown("reviews_per_day", count),
    }
    if models.outputs.settings["review_capacity"]:
        figures["Overflow a day"] = shown("overflow_per_day", count)
        figures["Longest wait, days"] = shown("max_wait_days", count)
    # Splits differ in length, so only the daily cost compares across them.
    figures["Cost a day" if models.has_days else "Cost"] = shown("cost_per_day", count)
    table = Table(
        [rows[0], model.tested, *rows[1:]] if model.tested else rows,
        {"Policy": _standing},
        figures,
        is_marked=lambda row: row["is_chosen"],
    )
    weighed = f"{counted(rows[0]['n_candidates'], 'candidate')} on {split_name(rows[0]['split'])}"
    costs = {name: f"{cost:g}" for name, cost in models.outputs.settings["costs"].items()}
    note = (
        f"A miss costs {costs['miss']}, a wrong block {costs['false_block']} and a review "
        f"{costs['review']}. Reviews are assumed to be right."
    )
    if rows[0]["n_candidates"] > len(rows):
        note += " The other rows are the cheapest of their kind; classifier__policies has them all."
    reading = (
        f"The chosen policy is the cheapest feasible one of {weighed}."
        if model.choice
        else f"Of {weighed}, none is feasible."
    )
    return View(reading, [table], note)


def _standing(row: Row) -> Cell:
    failures = ", ".join(_FAILURES.get(name, name) for name in (row["reason"] or "").split(", "))
    if row["split"] == "test":
        return Cell("Chosen, on test", failures, "good" if row["is_feasible"] else "stop")
    if row["is_chosen"]:
        return Cell("Chosen", tone="good")
    return (
        Cell("Feasible", row["steps"].lower())
        if row["is_feasible"]
        else Cell("Not feasible", failures)
    )


def frontier(models: Models) -> Panel:
    sql = f"""
        select model, split, is_feasible, is_chosen, reviews_per_day, cost_per_day, recall
        from classifier__policies
        where {models.are_detailed} and split <> 'test' and cost is not null
        qualify row_number() over (
            partition by model, is_feasible, ceil(12 * ln(1 + reviews_per_day))
            order by {_CHEAPEST_FIRST}
        ) = 1
        order by reviews_per_day
    """
    return Panel(
        "What more reviews would buy", models.views(sql, partial(_frontier, models)), "Model"
    )


def _frontier(models: Models, model: Model, rows: list[Row]) -> View | None:
    cheapest = min(rows, key=lambda row: row["cost_per_day"])
    chosen = first(rows, is_chosen=True)
    capacity = models.outputs.settings["review_capacity"]
    # Far past the best load the cost only climbs, and would squeeze the rest into a corner.
    reach = 3 * max(cheapest["reviews_per_day"], (chosen or cheapest)["reviews_per_day"], 3)
    near = [row for row in rows if row["reviews_per_day"] <= reach]
    if len(near) < 3:
        return None
    hover = "%{x:,.4~r} reviews, cost %{y:,.4~r}<br>recall %{customdata:.1%}"
    traces = [
        charts.line(
            name,
            charts.values(part, "reviews_per_day"),
            charts.values(part, "cost_per_day"),
            ink,
            hover,
            mode="markers",
            customdata=charts.values(part, "recall"),
        )
        for name, ink, is_feasible in (("Not feasible", "#c3cad3", False), ("Feasible", BLUE, True))
        if (part := where(near, is_feasible=is_feasible))
    ]
    reading = "Each dot is the cheapest policy at its review load."
    if chosen:
        traces.append(charts.ring("Chosen", chosen["reviews_per_day"], chosen["cost_per_day"]))
        reading += (
            f" The limits raise the cost from {count(cheapest['cost_per_day'])} to "
            f"{count(chosen['cost_per_day'])}."
            if count(cheapest["cost_per_day"]) != count(chosen["cost_per_day"])
            else " Easing the limits would save nothing to speak of."
        )
    cost = "Cost a day" if models.has_days else "Cost"
    layout = {
        "xaxis": charts.axis(models.load_name),
        "yaxis": charts.axis(f"{cost} on {split_name(rows[0]['split'])}", rangemode="tozero"),
        "shapes": [charts.rule("x", capacity, "Capacity", RED)]
        if 0 < (capacity or 0) <= reach
        else [],
        "showlegend": True,
    }
    return View(reading, [Chart(traces, layout)])


def queue(models: Models) -> Panel:
    sql = f"""
        select
            *,
            count(*) over days as n_days,
            max(arrived) over days as most_arrived,
            max(backlog) over days as most_waiting,
            sum(case when overflowed > 0 then 1 else 0 end) over days as n_days_over
        from classifier__queue
        where {models.are_detailed} and day <> '{ALL}'
        window days as (partition by model, split)
        qualify day_number > max(day_number) over days - {_MOST_DAYS}
        order by day_number
    """
    return Panel("The review queue", models.views(sql, _queue), "Model")


def _queue(model: Model, rows: list[Row]) -> View | None:
    splits = grouped(rows, "split")
    days = splits.get("test") or next(iter(splits.values()))
    whole, capacity = days[0], days[0]["review_capacity"]
    if not whole["most_arrived"]:
        return None
    dates = [row["day"] for row in days]
    arrived = {
        "type": "bar",
        "name": "Arrived",
        "x": dates,
        "y": charts.values(days, "arrived"),
        "marker": {"color": "#8fb3dc"},
        "hovertemplate": "%{x}<br>%{y:,.4~r} arrived<extra></extra>",
    }
    traces = [arrived]
    reading = (
        f"Over {counted(whole['n_days'], 'day')} of {split_name(whole['split'])}, the busiest "
        f"brings {counted(whole['most_arrived'], 'review')}."
    )
    if capacity:
        reading += f" Arrivals exceed the capacity on {counted(whole['n_days_over'], 'day')}"
        reading += (
            f", and at most {count(whole['most_waiting'])} wait overnight."
            if whole["most_waiting"]
            else "."
        )
    if whole["most_waiting"]:
        backlog = charts.values(days, "backlog")
        traces.append(charts.line("Left waiting", dates, backlog, ORANGE, "%{x}<br>%{y:,.4~r}"))
    # Under a week, Plotly would tick the hours.
    ticks = {"dtick": 86_400_000} if len(days) < 8 else {}
    layout = {
        "xaxis": charts.axis(type="date", showgrid=False, hoverformat="%Y-%m-%d", **ticks),
        "yaxis": charts.axis("Items a day", rangemode="tozero"),
        "shapes": [charts.rule("y", capacity, "Capacity", RED)] if capacity else [],
        "showlegend": True,
    }
    note = f"The last {len(days)} days are drawn." if whole["n_days"] > len(days) else ""
    return View(reading, [Chart(traces, layout)], note)
