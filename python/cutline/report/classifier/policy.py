"""The chosen policy: what to deploy, its limits, its rivals, its alternatives and its queue."""

import math

from cutline.report import charts
from cutline.report.classifier.decision import COSTS, reviews, reviews_by_loss
from cutline.report.classifier.models import (
    RIVALS,
    Model,
    Models,
    each_model,
    model_views,
    side,
    split_name,
)
from cutline.report.outputs import ALL, Row, first, grouped, values, where
from cutline.report.parts import Axis, Cell, Chart, Column, Series, Table, View, Views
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

_MOST_DAYS, _MOST_RULES = 730, 2000
_FLOORS = {"min_recall": "Recall", "block_precision_floor": "Block precision"}
_LIMITS = _FLOORS | {"review_capacity": "Reviews a day", "max_wait_days": "Longest wait, days"}


@each_model(f"""
    select * from classifier__thresholds where $detailed and status in ('holds', 'unconfirmed')
    qualify row_number() over (partition by model order by segment) <= {_MOST_RULES + 1}
    order by segment
""")
def deploy(models: Models, model: Model, rows: list[Row]) -> View:
    def rule(row: Row, column: str) -> str:
        is_used = math.isfinite(row[column]) and (column == "block_threshold" or reviews(row))
        return f"score {row['comparison']} {row[column]!r}" if is_used else "Nothing"

    def review(row: Row) -> str:
        if not reviews_by_loss(row):
            return rule(row, "review_threshold")
        loss = f"probability * ({row['miss_cost']!r} + {row['miss_per_amount']!r} * amount)"
        return f"{loss} >= {row['review_priority']!r}"

    others = "Any other" if len(rows) > 1 else "All"
    labels = {"Segment": shown("segment", lambda name: others if name == ALL else name)}
    rules: dict[str, Column] = {"Block": lambda row: rule(row, "block_threshold"), "Review": review}
    table = Table(rows, labels, remarks=rules, source="classifier__thresholds", style="rules")
    table.limit = _MOST_RULES // len(models.detailed)
    note = "The probability is in classifier__probability_map." * reviews_by_loss(rows[0])
    return View("Block first, then review; the rest passes. Copy every digit.", [table], note)


def _asked(row: Row) -> str:
    if row["setting"] in _FLOORS:
        return f"at least {given_percent(row['limit_value'])}" if row["limit_value"] else "none"
    return f"at most {count(row['limit_value'])}"


@each_model("""
    select * from classifier__limit_checks
    where $quoted or ($detailed and split = 'new' and status = 'broken')
    order by split = 'new', setting
""")
def limits(models: Models, model: Model, rows: list[Row]) -> View:
    def asked(row: Row) -> Cell:
        is_default = row["limit_value"] == ClassifierSettings.model_fields[row["setting"]].default
        return Cell(_asked(row), "the default" * is_default)

    def measured(row: Row) -> Cell:
        if row["setting"] not in _FLOORS:
            return Cell(count(row["estimate"]), f"at most {count(row['ci_upper'])}")
        lower = "" if row["ci_lower"] is None else f"at least {percent(row['ci_lower'])}"
        return Cell(percent(row["estimate"]), lower)

    def name(row: Row) -> Cell:
        return Cell(_LIMITS[row["setting"]], f"on {split_name(row['split'])}")

    figures = {"You asked for": asked, "Measured": measured}
    note = f"A limit holds when the {models.level} bound under its figure keeps it."
    table = Table(rows, {"Limit": name}, figures, {"Result": status})
    return View(model.standing["reason"], [table], note)


@each_model(COSTS)
def savings(models: Models, model: Model, rows: list[Row]) -> View:
    def saving(row: Row) -> Cell:
        lower, upper = (row[end] and -row[end] for end in ("ci_upper", "ci_lower"))
        return Cell(count(-row["difference"]), span(lower, upper, count))

    def recall(row: Row) -> str:
        found = first(recalls, model=model.name, baseline=row["baseline"])
        return percent(found["baseline_estimate"] if found else None)

    recalls = models.select(COSTS.replace("'cost'", "'recall'"))
    table = Table(
        sorted(
            rows, key=lambda row: (row["baseline"] not in RIVALS, row["baseline_estimate"] or 0)
        ),
        {"Against": shown("baseline", lambda name: RIVALS.get(name) or name)},
        {"Its recall": recall, "Its cost": shown("baseline_estimate"), "Saving": saving},
        {"This policy is": side},
        limit=20,
    )
    prices = {name: f"{cost:g}" for name, cost in models.settings["costs"].items()}
    amount = f" plus {prices['miss_per_amount']} times its amount"
    note = (
        f"A miss costs {prices['miss']}{amount * (prices['miss_per_amount'] != '0')}, a wrong "
        f"block {prices['false_block']} and a review {prices['review']}"
        f"{': these are only the defaults' * models.has_default_costs}. Reviews are taken as right."
    )
    if first(rows, baseline="(production)"):
        note += " Production is the action on record; a model's name means its own best policy."
    cost = f"{count(rows[0]['estimate'])} {models.period}"
    return View(f"On {split_name(rows[0]['split'])}, the policy costs {cost}.", [table], note)


def _thresholds(models: Models, model: Model) -> dict[str, Column]:
    """Columns for the thresholds as in classifier__policies, which are not always scores."""
    ranked_by = model.choice["ranked_by"] if model.choice else "score"
    by_loss, sign = ranked_by == "priority", models.sign if ranked_by == "score" else 1
    review_on, block_on = ("expected loss", "probability") if by_loss else (ranked_by, ranked_by)

    def figure(value: float | None) -> str:
        return score_figure(value and sign * value)

    def review(row: Row) -> str:
        is_none = not by_loss and row["block_threshold"] is not None and not reviews(row)
        return "never" if is_none else figure(row["review_threshold"])

    block = shown("block_threshold", figure)
    return {f"Review at {review_on}": review, f"Block at {block_on}": block}


@each_model("select * from classifier__backtest where $detailed order by fold")
def backtest(models: Models, model: Model, rows: list[Row]) -> View:
    def part(row: Row) -> Cell:
        return Cell(f"Fold {row['fold']}", period([row["first_day"], row["last_day"]]))

    figures = _thresholds(models, model) | {
        "Positives": shown("positives"),
        "Recall": shown("recall", percent),
        "Block precision": shown("block_precision", percent),
    }
    others = "earlier periods" if rows[0]["kind"] == "forward" else "the other folds"
    reading = f"There is no test split, so each part is judged under a policy chosen on {others}."
    note = "These thresholds are not to deploy. Loads and costs are scaled to the whole traffic."
    return View(reading, [Table(rows, {"Part": part}, figures | models.load | models.cost)], note)


def tradeoffs(models: Models) -> Views:
    sql = "select * from classifier__tradeoffs where $detailed order by setting desc, limit_value"
    return {
        (model, _LIMITS[setting]): view
        for setting, rows in grouped(models.select(sql), "setting").items()
        for model, view in model_views(models, rows, _tradeoffs).items()
    }


def _tradeoffs(models: Models, model: Model, rows: list[Row]) -> View | None:
    if not first(rows, is_feasible=True):
        return None
    limit = f"limit on {_LIMITS[rows[0]['setting']].lower()}"
    figures = _thresholds(models, model) | {
        "Recall": lambda row: percent(row["recall"]) if row["is_feasible"] else "No policy",
        "Missed in all": shown("missed"),
    }
    table = Table(rows, {"Limit": _asked}, figures | models.load | models.cost)
    table.slider, table.is_marked = f"Move the {limit}", lambda row: row["is_current"]
    reading = f"The policy that would be chosen with another {limit}"
    if model.choice:
        split = model.choice["split"]
        sql = f"select * from classifier__actions where $detailed and segment = '{ALL}'"
        positives = values(where(models.select(sql), model=model.name, split=split), "positives")
        reading += f", on {split_name(split)} ({count(sum(filter(None, positives)))} positives)"
    note = (
        "Your own limit is marked. The figures are from the rows that choose the policy, so they "
        "may flatter it: set the limit and run again before you deploy."
    )
    if (own := first(rows, is_current=True)) and rows[0]["setting"] == "review_capacity":
        larger = rows[rows.index(own) :]
        policies = {(row["review_threshold"], row["block_threshold"]) for row in larger}
        if own["is_feasible"] and len(larger) > len(policies) == 1:
            reading += ". More capacity would go unused: no policy that it allows is cheaper"
    return View(f"{reading}.", [table], note)


@each_model(f"""
    select
        model, split, day, day_number, arrived, backlog, review_capacity,
        count(*) over days as n_days, sum(cast(overflowed > 0 as int)) over days as n_days_over,
        max(arrived) over days as most_arrived, max(backlog) over days as most_waiting
    from classifier__queue where $quoted and day <> '{ALL}'
    window days as (partition by model, split)
    qualify day_number > (max(day_number) over days) - {_MOST_DAYS}
    order by day_number
""")
def queue(models: Models, model: Model, days: list[Row]) -> View | None:
    whole, capacities = days[0], set(values(days, "review_capacity"))
    if not whole["most_arrived"]:
        return None
    x_axis, x = charts.calendar("", values(days, "day"))
    drawn = [Series("Arrived", x, values(days, "arrived"), charts.PALE_BLUE, "bars")]
    reading = (
        f"Over {counted(whole['n_days'], 'day')} of {split_name(whole['split'])}, the busiest "
        f"brings {counted(whole['most_arrived'], 'review')}."
    )
    if whole["n_days_over"]:
        reading += f" The capacity is exceeded on {counted(whole['n_days_over'], 'day')}."
    if whole["most_waiting"]:
        reading += f" At most {count(whole['most_waiting'])} wait overnight."
        drawn.append(Series("Left waiting", x, values(days, "backlog"), charts.ORANGE))
    if len(capacities) == 1 and whole["review_capacity"]:
        drawn.append(charts.rule("y", whole["review_capacity"], "Capacity", charts.RED))
    note = f"The last {len(days)} days are drawn." if whole["n_days"] > len(days) else ""
    return View(reading, [Chart(drawn, x_axis, Axis("Items a day", count, reaches=0))], note)
