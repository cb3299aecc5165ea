"""Which models the page shows, in what order, and on which split."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from string import Template

from cutline.engine import Engine
from cutline.report.outputs import ALL, Outputs, Row, first, grouped, values, where
from cutline.report.parts import Column, View, Views
from cutline.report.wording import count, counted, listed, shown
from cutline.settings.classifier import Costs

MOST_DETAILED = 18
RIVALS = {"(nothing)": "doing nothing", "(production)": "production", "(baseline)": "the baseline"}
_SHOWN_FIRST = ("test", "validation", ALL, "train")
_SPLITS = {ALL: "all rows", "backtest": "the backtest", "new": "the new rows"}


@dataclass
class Model:
    name: str
    # The split furthest from any choice, and its metrics by name.
    split: str
    metrics: dict[str, Row]
    # Its row of classifier__models, and its chosen policy where that was chosen.
    standing: Row
    choice: Row | None

    def out_of(self, sizes: list[float | None], noun: str) -> str:
        """The denominator of a count, and its period."""
        total = "an unknown number of" if None in sizes else count(sum(filter(None, sizes)))
        days = f" in {counted(self.standing['n_days'], 'day')}" if self.standing["is_dated"] else ""
        return f"{total} {noun}{days}"


class Models(Outputs):
    def __init__(self, engine: Engine, area: str) -> None:
        super().__init__(engine, area)
        self.rows = cache(self.rows)
        [self.verdict] = self.table("verdict")
        self.metrics = self.table(f"metrics where segment = '{ALL}'")
        self.audit = self.table("audit order by status <> 'warn', status <> 'ok', check_name")
        # The tables hold minus the score where lower scores are positive.
        self.sign = -1 if self.settings["score_direction"] == "lower" else 1
        self.has_default_costs = Costs(**self.settings["costs"]) == Costs()
        standings = self.table("models order by place")
        # Without event_at a split counts as one day, and a load "a day" would mislead.
        has_days = first(standings, is_dated=True) or self.settings["review_capacity"]
        self.period = "a day" if has_days else "in all"
        self.load: dict[str, Column] = {f"Reviews {self.period}": shown("reviews_per_day")}
        self.cost: dict[str, Column] = {f"Cost {self.period}": shown("cost_per_day")}
        chosen = self.table("policies where is_chosen and split <> 'test'")
        metrics = grouped(self.metrics, "model")
        self.all = [
            _model(row, metrics[row["model"]], first(chosen, model=row["model"]))
            for row in standings
            if row["model"] in metrics
        ]
        self.detailed = self.all[:MOST_DETAILED]

    def select(self, sql: str) -> list[Row]:
        """$detailed keeps the detailed models; $shown, their `split`; $quoted, their verdict's."""
        conditions = {
            "detailed": self.among("model", [model.name for model in self.detailed]),
            "shown": self._on({model.name: model.split for model in self.detailed}),
            "quoted": self._on({model.name: model.standing["split"] for model in self.detailed}),
        }
        return self.rows(Template(sql).substitute(conditions))

    def _on(self, splits: Mapping[str, str | None]) -> str:
        pairs = [f"(model = {self.literal(m)} and split = '{s}')" for m, s in splits.items() if s]
        return f"({' or '.join(pairs) or 'false'})"


Viewer = Callable[[Models, Model, list[Row]], View | None]


def each_model(sql: str) -> Callable[[Viewer], Callable[[Models], Views]]:
    """Turns the view of one model's rows of a query into the views of all."""
    return lambda view: lambda models: model_views(models, models.select(sql), view)


def model_views(models: Models, rows: list[Row], view: Viewer) -> Views:
    """A view for every detailed model or for none, so that all Model menus stay in step."""
    own = grouped(rows, "model")
    views = {m.name: view(models, m, own[m.name]) for m in models.detailed if m.name in own}
    nothing = View("There is nothing to show for this model.")
    return {m.name: views.get(m.name) or nothing for m in models.detailed if any(views.values())}


def _model(standing: Row, metrics: list[Row], choice: Row | None) -> Model:
    labelled = [row for row in metrics if row["n_events"]]
    split = min(values(labelled or metrics, "split"), key=_SHOWN_FIRST.index)
    by_name = {row["metric"]: row for row in where(metrics, split=split)}
    return Model(standing["model"], split, by_name, standing, choice)


def split_name(split: str) -> str:
    return _SPLITS.get(split, f"the {split} split")


def model_name(name: str) -> str:
    return "the score" if name == ALL else f"“{name}”"


def side(row: Row, better: str = "cheaper", worse: str = "dearer") -> str:
    """How the model of a comparison fares."""
    sides = {row["model"]: f"clearly {better}", None: "not clearly different"}
    return sides.get(row["winner"], f"clearly {worse}")


def against(rows: list[Row], *words: str) -> str:
    """Comparisons as the end of a sentence: clearly cheaper than “a”, and so on."""
    return ", and ".join(
        f"{said} {'than' if own[0]['winner'] else 'from'} "
        + listed([model_name(row["baseline"]) for row in own], 3)
        for said, own in grouped(rows, lambda row: side(row, *words)).items()
    )
