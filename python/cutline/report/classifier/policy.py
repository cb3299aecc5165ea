"""The chosen policy among its rivals, and the review queue that it makes."""

import math
from functools import partial

from cutline.report import charts
from cutline.report.charts import BLUE, ORANGE, PALE_BLUE, PALE_GREY, RED
from cutline.report.classifier.models import Model, Models, on_split
from cutline.report.outputs import ALL, first, grouped, known, where
from cutline.report.parts import Cell, Chart, Panel, Row, Table, View
from cutline.report.wording import count, counted, percent, score_figure, shown

_LISTED_WHOLE = 12
_MOST_DAYS = 2000
_DAY_MS = 86_400_000
_CHEAPEST_FIRST = "is_chosen desc, cost nulls last, block_threshold desc, review_threshold desc"
_FAILURES = {
    "review_capacity": "over capacity",
    "max_wait_days": "waits too long",
    "block_precision_floor": "blocks imprecise",
    "min_recall": "recall too low",
    "recall_unknown": "recall unknown",
}


def _cheapest_of_each(models: Models, kind: str) -> str:
    """SQL for the cheapest candidate of each kind, or for all of them where they are few."""
    return f"""
        with candidates as (
            select *, {kind} as kind from classifier__policies
            where {models.are_detailed} and split <> 'test'
        ),
        kinds as (
            select
                model, is_feasible, kind, min(cost) as lowest_cost,
                sum(count(*)) over (partition by model) as n_candidates
            from candidates group by model, is_feasible, kind
        )
        select candidates.*, cast(n_candidates as bigint) as n_candidates
        from candidates inner join kinds using (model, is_feasible, kind)
        where n_candidates <= {_LISTED_WHOLE} or is_chosen or cost is not distinct from lowest_cost
        qualify kinds.n_candidates <= {_LISTED_WHOLE}
            or row_number() over (
                partition by model, is_feasible, kind order by {_CHEAPEST_FIRST}
            ) = 1
        order by is_feasible desc, {_CHEAPEST_FIRST}
    """


def candidates(models: Models) -> Panel:
    # Of thousands of near twins, these show what each step saves and what each limit costs.
    kind = """
        case
            when reason is not null then reason
            when blocked = 0 and reviews_per_day = 0 then 'pass all'
            when blocked = 0 then 'review only'
            when reviews_per_day = 0 then 'block only'
            else 'review and block'
        end
    """
    views = models.views(_cheapest_of_each(models, kind), partial(_candidates, models))
    return Panel("Policies", views, "Model", is_wide=True)


def _candidates(models: Models, model: Model, rows: list[Row]) -> View:
    if model.choice and rows[0]["n_candidates"] > _LISTED_WHOLE:
        # A candidate that fails several limits is of interest only where it would be cheaper.
        cost = model.choice["cost"]
        rows = [row for row in rows if "," not in row["kind"] or (row["cost"] or 0) < (cost or 0)]
    figures = {
        "Review threshold": lambda row: score_figure(
            row["review_threshold"]
            if row["review_threshold"] < row["block_threshold"]
            else math.inf
        ),
        "Block threshold": shown("block_threshold", score_figure),
        "Recall": shown("recall", percent),
        "Block precision": lambda row: Cell(
            percent(row["block_precision"]),
            ""
            if row["block_precision_lower"] is None
            else f"at least {percent(row['block_precision_lower'])}",
        ),
        "Missed": shown("missed", count),
        models.load_name: shown(models.load, count),
    }
    if models.outputs.settings["review_capacity"]:
        figures["Overflow a day"] = shown("overflow_per_day", count)
        figures["Longest wait, days"] = shown("max_wait_days", count)
    figures[models.cost_name] = shown(models.cost, count)
    table = Table(
        [rows[0], model.tested, *rows[1:]] if model.tested else rows,
        {"Policy": _standing},
        figures,
        is_marked=lambda row: row["is_chosen"],
    )
    weighed = f"{counted(rows[0]['n_candidates'], 'candidate')}{on_split(rows[0]['split'])}"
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
    return Cell("Feasible", row["kind"]) if row["is_feasible"] else Cell("Not feasible", failures)


def frontier(models: Models) -> Panel:
    sql = _cheapest_of_each(models, kind=f"ceil(12 * ln(1 + {models.load}))")
    return Panel(
        "What more reviews would buy", models.views(sql, partial(_frontier, models)), "Model"
    )


def _frontier(models: Models, model: Model, rows: list[Row]) -> View | None:
    load, cost = models.load, models.cost
    costed = known(rows, cost)
    if not costed:
        return None
    feasible = {row["kind"]: row[cost] for row in where(costed, is_feasible=True)}
    rows = [
        row
        for row in costed
        if row["is_feasible"] or row[cost] < feasible.get(row["kind"], math.inf)
    ]
    cheapest = min(rows, key=lambda row: row[cost])
    chosen = first(rows, is_chosen=True)
    capacity = models.outputs.settings["review_capacity"]
    # Far from the best policy the cost only climbs, and would squeeze the rest into a corner.
    reach = 3 * max(cheapest[load], (chosen or cheapest)[load], 3)
    ceiling = 4 * (chosen or cheapest)[cost] or math.inf
    near = [r for r in rows if r[load] <= reach and r[cost] <= ceiling]
    if len(near) < 3:
        return None
    hover = "%{x:,.4~r} reviews, cost %{y:,.4~r}<br>recall %{customdata:.1%}"
    traces = [
        charts.line(
            name,
            charts.values(part, load),
            charts.values(part, cost),
            ink,
            hover,
            mode="markers",
            customdata=charts.values(part, "recall"),
        )
        for name, ink, is_feasible in (("Not feasible", PALE_GREY, False), ("Feasible", BLUE, True))
        if (part := where(near, is_feasible=is_feasible))
    ]
    reading = "Each dot is the cheapest policy at its review load."
    if chosen:
        traces.append(charts.ring("Chosen", chosen[load], chosen[cost]))
        reading += (
            f" The limits raise the cost from {count(cheapest[cost])} to {count(chosen[cost])}."
            if count(cheapest[cost]) != count(chosen[cost])
            else " Easing the limits would save nothing to speak of."
        )
    layout = {
        "xaxis": charts.axis(models.load_name),
        "yaxis": charts.axis(f"{models.cost_name}{on_split(rows[0]['split'])}", rangemode="tozero"),
        "shapes": [charts.rule("x", capacity, "Capacity", RED)]
        if 0 < (capacity or 0) <= reach
        else [],
        "showlegend": True,
    }
    return View(reading, [Chart(traces, layout)])


def queue(models: Models) -> Panel:
    sql = f"""
        select
            model, split, day, day_number, arrived, backlog, review_capacity,
            count(*) over days as n_days,
            max(arrived) over days as most_arrived,
            max(backlog) over days as most_waiting,
            sum(case when overflowed > 0 then 1 else 0 end) over days as n_days_over
        from classifier__queue
        where {models.are_detailed} and day <> '{ALL}'
        window days as (partition by model, split)
        qualify day_number > (max(day_number) over days) - {_MOST_DAYS}
        order by day_number
    """
    return Panel("The review queue", models.views(sql, _queue), "Model")


def _queue(model: Model, rows: list[Row]) -> View | None:
    splits = grouped(rows, "split")
    days = splits.get("test") or next(iter(splits.values()))
    whole, capacity = days[0], days[0]["review_capacity"]
    if not whole["most_arrived"]:
        return None
    dates = {"x0": whole["day"], "dx": _DAY_MS}
    arrived = {
        "type": "bar",
        "name": "Arrived",
        **dates,
        "y": charts.values(days, "arrived"),
        "marker": {"color": PALE_BLUE},
        "hovertemplate": "%{x}<br>%{y:,.4~r} arrived<extra></extra>",
    }
    traces = [arrived]
    reading = (
        f"Over {counted(whole['n_days'], 'day')}{on_split(whole['split'])}, the busiest "
        f"brings {counted(whole['most_arrived'], 'review')}."
    )
    if capacity:
        over = counted(whole["n_days_over"], "day") if whole["n_days_over"] else "no day"
        reading += f" Arrivals exceed the capacity on {over}"
        reading += (
            f", and at most {count(whole['most_waiting'])} wait overnight."
            if whole["most_waiting"]
            else "."
        )
    if whole["most_waiting"]:
        backlog = charts.values(days, "backlog")
        traces.append(
            charts.line("Left waiting", None, backlog, ORANGE, "%{x}<br>%{y:,.4~r}", **dates)
        )
    # Under a week, Plotly would tick the hours.
    ticks = {"dtick": _DAY_MS} if len(days) < 8 else {}
    layout = {
        "xaxis": charts.axis("", type="date", showgrid=False, hoverformat="%Y-%m-%d", **ticks),
        "yaxis": charts.axis("Items a day", rangemode="tozero"),
        "shapes": [charts.rule("y", capacity, "Capacity", RED)] if capacity else [],
        "bargap": 0.2 if len(days) < 100 else 0,
        "showlegend": True,
    }
    note = f"The last {len(days)} days are drawn." if whole["n_days"] > len(days) else ""
    return View(reading, [Chart(traces, layout)], note)
