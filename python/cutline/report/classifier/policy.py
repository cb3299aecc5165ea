"""The chosen policy: what to deploy, its limits, its rivals, its alternatives and its queue."""

import math
from functools import partial

from cutline.report import charts
from cutline.report.charts import ORANGE, PALE_BLUE, RED
from cutline.report.classifier.decision import RIVALS, reviews
from cutline.report.classifier.models import Model, Models, on_split, split_name
from cutline.report.outputs import ALL, first, grouped, where
from cutline.report.parts import Axis, Cell, Chart, Column, Panel, Row, Series, Table, View
from cutline.report.wording import (
    count,
    counted,
    given_percent,
    percent,
    period,
    score_figure,
    shown,
    span,
    status,
)
from cutline.settings.classifier import ClassifierSettings

_MOST_DAYS = 730
_MOST_RULES = 2000
_LIMITS = {
    "min_recall": "Recall",
    "block_precision_floor": "Block precision",
    "review_capacity": "Reviews a day",
    "max_wait_days": "Longest wait, days",
}
_RANKED_BY = {
    "score": ("score", "score"),
    "probability": ("probability", "probability"),
    "priority": ("expected loss", "probability"),
}
_FLOORS = ("min_recall", "block_precision_floor")


def deploy(models: Models) -> Panel:
    most = _MOST_RULES // max(1, len(models.detailed))
    sql = f"""
        select * from classifier__thresholds
        where {models.are_detailed} and status in ('holds', 'unconfirmed')
        qualify row_number() over (partition by model order by segment) <= {most + 1}
        order by segment
    """
    return Panel("What to deploy", models.views(sql, partial(_deploy, most)), "Model", is_wide=True)


def _deploy(most: int, model: Model, rows: list[Row]) -> View:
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
        limit=most,
        is_copyable=True,
    )
    note = "The probability is in classifier__probability_map." * bool(rows[0]["review_priority"])
    return View("Block first, then review; the rest passes. Copy every digit.", [table], note)


def limits(models: Models) -> Panel:
    sql = f"""
        select * from classifier__limit_checks
        where {models.are_quoted} or ({models.are_detailed} and split = 'new' and status = 'broken')
        order by split = 'new', setting
    """
    return Panel("Your limits", models.views(sql, partial(_limits, models)), "Model")


def _asked(row: Row) -> str:
    if row["setting"] in _FLOORS:
        return f"at least {given_percent(row['limit_value'])}" if row["limit_value"] else "none"
    return f"at most {count(row['limit_value'])}"


def _limits(models: Models, model: Model, rows: list[Row]) -> View:
    def asked(row: Row) -> Cell:
        is_default = row["limit_value"] == ClassifierSettings.model_fields[row["setting"]].default
        return Cell(_asked(row), "the default" * is_default)

    def measured(row: Row) -> Cell:
        if row["setting"] not in _FLOORS:
            return Cell(count(row["estimate"]), f"at most {count(row['ci_upper'])}")
        lower = "" if row["ci_lower"] is None else f"at least {percent(row['ci_lower'])}"
        return Cell(percent(row["estimate"]), lower)

    table = Table(
        rows,
        {"Limit": lambda row: Cell(_LIMITS[row["setting"]], f"on {split_name(row['split'])}")},
        {"You asked for": asked, "Measured": measured},
        {"Result": status},
    )
    note = f"A limit holds when the {models.outputs.level} bound under its figure keeps it."
    return View(where(models.standings, model=model.name)[0]["reason"], [table], note)


def savings(models: Models) -> Panel:
    views = models.views_of(grouped(models.rivals, "model"), partial(_savings, models))
    return Panel("Cost and savings", views, "Model")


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
    views = {
        (model, _LIMITS[setting]): view
        for setting, rows in grouped(models.outputs.rows(sql), "setting").items()
        for model, view in models.views_of(
            grouped(rows, "model"), partial(_tradeoffs, models)
        ).items()
    }
    title = "What more reviews, or another limit, would buy"
    return Panel(title, views, ("Model", "Limit"), is_wide=True)


def _thresholds(models: Models, model: Model) -> dict[str, Column]:
    """Columns for the thresholds as in classifier__policies, which are not always scores."""
    review_on, block_on = _RANKED_BY[model.choice["ranked_by"] if model.choice else "score"]
    sign = models.sign if block_on == "score" else 1

    def figure(value: float | None) -> str:
        return score_figure(value and sign * value)

    def review(row: Row) -> str:
        is_none = review_on == block_on and row["block_threshold"] is not None and not reviews(row)
        return "never" if is_none else figure(row["review_threshold"])

    return {
        f"Review at {review_on}": review,
        f"Block at {block_on}": shown("block_threshold", figure),
    }


def backtest(models: Models) -> Panel:
    sql = f"select * from classifier__backtest where {models.are_detailed} order by fold"
    return Panel("The backtest", models.views(sql, partial(_backtest, models)), "Model", True)


def _backtest(models: Models, model: Model, rows: list[Row]) -> View:
    def part(row: Row) -> Cell:
        return Cell(f"Fold {row['fold']}", period([row["first_day"], row["last_day"]]))

    table = Table(
        rows,
        {"Part": part},
        _thresholds(models, model)
        | {
            "Positives": shown("positives", count),
            "Recall": shown("recall", percent),
            "Block precision": shown("block_precision", percent),
            models.load_name: shown("reviews_per_day", count),
            models.cost_name: shown("cost_per_day", count),
        },
    )
    others = "earlier periods" if rows[0]["kind"] == "forward" else "the other folds"
    reading = f"There is no test split, so each part is judged under a policy chosen on {others}."
    note = "These thresholds are not to deploy. Loads and costs are scaled to the whole traffic."
    return View(reading, [table], note)


def _tradeoffs(models: Models, model: Model, rows: list[Row]) -> View | None:
    if not first(rows, is_feasible=True):
        return None
    name = _LIMITS[rows[0]["setting"]]
    figures = _thresholds(models, model) | {
        "Recall": lambda row: percent(row["recall"]) if row["is_feasible"] else "No policy",
        "Missed in all": shown("missed", count),
        models.load_name: shown("reviews_per_day", count),
        models.cost_name: shown("cost_per_day", count),
    }
    table = Table(rows, {"Limit": _asked}, figures, is_marked=lambda row: row["is_current"])
    table.slider = f"Move the limit on {name.lower()}"
    split = f" on {split_name(model.choice['split'])}" if model.choice else ""
    reading = f"The policy that would be chosen{split} with another limit on {name.lower()}."
    note = (
        "Your own limit is marked. The figures are from the rows that choose the policy, so they "
        "may flatter it: set the limit and run again before you deploy."
    )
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
    x_axis, x = charts.calendar("", charts.values(days, "day"))
    drawn = [Series("Arrived", x, charts.values(days, "arrived"), PALE_BLUE, "bars")]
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
        drawn.append(Series("Left waiting", x, charts.values(days, "backlog"), ORANGE))
    if capacity:
        drawn.append(charts.rule("y", capacity, "Capacity", RED))
    note = f"The last {len(days)} days are drawn." if whole["n_days"] > len(days) else ""
    return View(reading, [Chart(drawn, x_axis, Axis("Items a day", count, reaches=0))], note)
