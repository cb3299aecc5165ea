"""The chosen policy: what to deploy, its limits, its rivals, its alternatives and its queue."""

import math
from functools import partial

from cutline.report import charts
from cutline.report.charts import ORANGE, PALE_BLUE, RED
from cutline.report.classifier.decision import RIVALS, TONES, reviews
from cutline.report.classifier.models import Model, Models, on_split, split_name
from cutline.report.outputs import ALL, first, grouped, where
from cutline.report.parts import Cell, Chart, Panel, Row, Table, View
from cutline.report.wording import count, counted, given_percent, percent, plain, shown, span

_MOST_DAYS = 2000
_MOST_RULES = 60
_DAY_MS = 86_400_000
_LIMITS = {
    "min_recall": "Recall",
    "block_precision_floor": "Block precision",
    "review_capacity": "Reviews a day",
    "max_wait_days": "Longest wait, days",
}
_FLOORS = ("min_recall", "block_precision_floor")


def deploy(models: Models) -> Panel:
    sql = f"""
        select * from classifier__thresholds
        where {models.are_detailed} and status in ('holds', 'unconfirmed')
        qualify row_number() over (partition by model order by segment) <= {_MOST_RULES + 1}
        order by segment
    """
    return Panel("What to deploy", models.views(sql, _deploy), "Model", is_wide=True)


def _deploy(model: Model, rows: list[Row]) -> View:
    def rule(row: Row, column: str) -> str:
        return f"score {row['comparison']} {row[column]!r}" if math.isfinite(row[column]) else ""

    def review(row: Row) -> str:
        if not math.isfinite(row["review_priority"] or math.inf):
            return rule(row, "review_threshold") if reviews(row) else "Nothing"
        loss = f"probability * ({row['miss_cost']!r} + {row['miss_per_amount']!r} * amount)"
        return f"{loss} >= {row['review_priority']!r}"

    others = "Any other" if len(rows) > 1 else "All"
    labels = {"Segment": shown("segment", lambda name: others if name == ALL else name)}
    table = Table(
        rows,
        labels,
        remarks={"Block": lambda row: rule(row, "block_threshold") or "Nothing", "Review": review},
        source="classifier__thresholds",
        limit=_MOST_RULES,
    )
    note = "The probability is in classifier__probability_map." * bool(rows[0]["review_priority"])
    return View("Block first, then review; the rest passes. Copy every digit.", [table], note)


def limits(models: Models) -> Panel:
    sql = f"""
        select * from classifier__limit_checks
        where {models.are_quoted} or ({models.are_detailed} and split = 'new' and status = 'broken')
        order by split = 'new', setting
    """
    return Panel("Your limits", models.views(sql, partial(_limits, models)), "Model", is_wide=True)


def _asked(row: Row) -> str:
    if row["setting"] in _FLOORS:
        return f"at least {given_percent(row['limit_value'])}"
    return f"at most {count(row['limit_value'])}"


def _limits(models: Models, model: Model, rows: list[Row]) -> View:
    def measured(row: Row) -> Cell:
        if row["setting"] not in _FLOORS:
            return Cell(count(row["estimate"]), f"at most {count(row['ci_upper'])}")
        lower = "" if row["ci_lower"] is None else f"at least {percent(row['ci_lower'])}"
        return Cell(percent(row["estimate"]), lower)

    table = Table(
        rows,
        {"Limit": lambda row: Cell(_LIMITS[row["setting"]], f"on {split_name(row['split'])}")},
        {"You asked for": _asked, "Measured": measured},
        {"Result": lambda row: Cell(plain(row["status"]), tone=TONES[row["status"]])},
    )
    note = f"A limit holds when the {models.outputs.level} bound under its figure keeps it."
    return View(where(models.standings, model=model.name)[0]["reason"], [table], note)


def savings(models: Models) -> Panel:
    views = models.views_of(grouped(models.rivals, "model"), partial(_savings, models))
    return Panel("Cost and savings", views, "Model", is_wide=True)


def _savings(models: Models, model: Model, rows: list[Row]) -> View:
    def saving(row: Row) -> Cell:
        ends = [None if row[end] is None else -row[end] for end in ("ci_upper", "ci_lower")]
        return Cell(count(-row["difference"]), span(ends[0], ends[1], count))

    def recall(row: Row) -> str:
        found = first(rows, baseline=row["baseline"], metric="recall")
        return percent(found["baseline_estimate"] if found else None)

    def result(row: Row) -> str:
        sides = {model.name: "Clearly cheaper", None: "Not clearly different"}
        return sides.get(row["winner"], "Clearly dearer")

    costs = sorted(where(rows, metric="cost"), key=lambda row: row["baseline_estimate"] or 0)
    table = Table(
        costs,
        {"Against": lambda row: RIVALS.get(row["baseline"]) or row["baseline"]},
        {"Its recall": recall, "Its cost": shown("baseline_estimate", count), "Saving": saving},
        {"This policy is": result},
        limit=20,
    )
    prices = {name: f"{cost:g}" for name, cost in models.outputs.settings["costs"].items()}
    amount = f" plus {prices['miss_per_amount']} times its amount"
    note = (
        f"A miss costs {prices['miss']}{amount * (prices['miss_per_amount'] != '0')}, a wrong "
        f"block {prices['false_block']} and a review {prices['review']}"
        f"{': these are only the defaults' * models.has_default_costs}. Reviews are taken as right."
    )
    cost = f"{count(costs[0]['estimate'])} {models.period}"
    return View(f"The policy costs {cost}{on_split(costs[0]['split'])}.", [table], note)


def tradeoffs(models: Models) -> Panel:
    sql = f"""
        select * from classifier__tradeoffs where {models.are_detailed}
        order by setting desc, limit_value
    """
    views = models.views(sql, partial(_tradeoffs, models))
    return Panel("What more reviews, or another limit, would buy", views, "Model", is_wide=True)


def _tradeoffs(models: Models, model: Model, rows: list[Row]) -> View | None:
    now = first(rows, is_current=True, is_feasible=True)
    # A limit that changes nothing would only repeat the chosen policy.
    same = now["cost_per_day"] if now else math.inf
    rows = [r for r in rows if r["is_current"] or r["cost_per_day"] != same]
    if not first(rows, is_feasible=True):
        return None
    table = Table(
        rows,
        {"Limit": shown("setting", _LIMITS.__getitem__), "Set to": _asked},
        {
            "Recall": lambda row: percent(row["recall"]) if row["is_feasible"] else "No policy",
            "Missed": shown("missed", count),
            models.load_name: shown("reviews_per_day", count),
            models.cost_name: shown("cost_per_day", count),
        },
        is_marked=lambda row: row["is_current"],
    )
    reading = "The policy that would be chosen with one limit changed. Your own are marked."
    note = "Measured where the choice is made; classifier__tradeoffs has the thresholds."
    return View(reading, [table], note)


def queue(models: Models) -> Panel:
    sql = f"""
        select
            model, split, day, day_number, arrived, backlog, review_capacity,
            count(*) over days as n_days,
            max(arrived) over days as most_arrived,
            max(backlog) over days as most_waiting,
            sum(case when overflowed > 0 then 1 else 0 end) over days as n_days_over
        from classifier__queue
        where {models.are_quoted} and day <> '{ALL}'
        window days as (partition by model, split)
        qualify day_number > (max(day_number) over days) - {_MOST_DAYS}
        order by day_number
    """
    return Panel("The review queue", models.views(sql, _queue), "Model")


def _queue(model: Model, days: list[Row]) -> View | None:
    whole, capacities = days[0], {day["review_capacity"] for day in days}
    capacity = whole["review_capacity"] if len(capacities) == 1 else None
    if not whole["most_arrived"]:
        return None
    dates = [day["day"] for day in days]
    arrived = {
        "type": "bar",
        "name": "Arrived",
        "x": dates,
        "y": charts.values(days, "arrived"),
        "marker": {"color": PALE_BLUE},
        "hovertemplate": "%{x}<br>%{y:,.4~r} arrived<extra></extra>",
    }
    traces = [arrived]
    reading = (
        f"Over {counted(whole['n_days'], 'day')}{on_split(whole['split'])}, the busiest "
        f"brings {counted(whole['most_arrived'], 'review')}."
    )
    if any(capacities):
        over = counted(whole["n_days_over"], "day") if whole["n_days_over"] else "no day"
        reading += f" Arrivals exceed the capacity on {over}"
        reading += (
            f", and at most {count(whole['most_waiting'])} wait overnight."
            if whole["most_waiting"]
            else "."
        )
    if whole["most_waiting"]:
        backlog = charts.values(days, "backlog")
        traces.append(charts.line("Left waiting", dates, backlog, ORANGE, "%{x}<br>%{y:,.4~r}"))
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
