"""Which models the page shows, in what order, and on which split."""

from collections.abc import Callable
from dataclasses import dataclass

from cutline.report.outputs import ALL, Outputs, first, grouped, where
from cutline.report.parts import Row, View

MOST_DETAILED = 18
EDGES = {">=": "from", ">": "above"}
_SHOWN_FIRST = ("test", "validation", ALL, "train")


@dataclass
class Model:
    name: str
    # The split furthest from any choice, and its metrics by name.
    split: str
    metrics: dict[str, Row]
    # The chosen policy where it was chosen, and on test.
    choice: Row | None
    tested: Row | None
    # Test has no part in the order, or the first model's test figures would be flattered.
    rank: tuple[float, float]


Viewer = Callable[[Model, list[Row]], View | None]


class Models:
    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs
        self.metrics = outputs.rows(f"select * from classifier__metrics where segment = '{ALL}'")
        self.outcomes = outputs.rows(
            f"select * from classifier__policy_segments where segment = '{ALL}'"
        )
        self.audit = outputs.rows(
            """
            select * from classifier__audit
            order by status <> 'warn', status <> 'ok', check_name
            """
        )
        # Without event_at a split counts as one day, and a load "a day" would mislead.
        self.has_days = bool(
            outputs.rows(f"select day from classifier__queue where day <> '{ALL}' limit 1")
            or outputs.settings["review_capacity"]
        )
        daily = ("reviews_per_day", "Reviews a day", "cost_per_day", "Cost a day")
        in_all = ("reviewed", "Reviews", "cost", "Cost")
        self.load, self.load_name, self.cost, self.cost_name = daily if self.has_days else in_all
        chosen = outputs.rows("select * from classifier__policies where is_chosen")
        models = [
            self._model(name, rows, where(chosen, model=name))
            for name, rows in grouped(self.metrics, "model").items()
        ]
        self.all = sorted(models, key=lambda model: (model.rank, model.name))
        others = tuple(f"Model {model.name}: " for model in self.all[1:])
        self.notes = sorted(
            outputs.notes("classifier"), key=lambda note: note["message"].startswith(others)
        )
        self.detailed = self.all[:MOST_DETAILED]
        self.are_detailed = outputs.among("model", [model.name for model in self.detailed])
        pairs = [
            f"(model = {outputs.literal(model.name)} and split = {outputs.literal(model.split)})"
            for model in self.detailed
        ]
        self.are_shown = f"({' or '.join(pairs) or 'false'})"

    def _model(self, name: str, metrics: list[Row], chosen: list[Row]) -> Model:
        splits = sorted(grouped(metrics, "split"), key=_SHOWN_FIRST.index)
        labelled = [split for split in splits if where(metrics, split=split)[0]["n_events"]]
        shown = (labelled or splits)[0]
        choice = next((row for row in chosen if row["split"] != "test"), None)
        outcome = choice and first(self.outcomes, model=name, split=choice["split"])
        cost = float("inf")
        if choice and outcome and choice["cost"] is not None:
            cost = choice["cost"] / (outcome["passed"] + outcome["reviewed"] + outcome["blocked"])
        untested = next((split for split in splits if split != "test"), None)
        precision = first(metrics, split=untested, metric="average_precision")
        return Model(
            name,
            shown,
            {row["metric"]: row for row in where(metrics, split=shown)},
            choice,
            first(chosen, split="test"),
            (cost, -(precision["estimate"] or 0) if precision else 0),
        )

    def views(self, sql: str, view: Viewer) -> dict[str, View]:
        return self.views_of(grouped(self.outputs.rows(sql), "model"), view)

    def views_of(self, rows: dict[str, list[Row]], view: Viewer) -> dict[str, View]:
        """A view for every detailed model or for none, so that all Model menus stay in step."""
        views = {m.name: view(m, rows[m.name]) for m in self.detailed if rows.get(m.name)}
        if not any(views.values()):
            return {}
        nothing = View("There is nothing to show for this model.")
        return {model.name: views.get(model.name) or nothing for model in self.detailed}


def split_name(split: str) -> str:
    return "all rows" if split == ALL else split


def on_split(split: str) -> str:
    """The end of a sentence that says where a figure is from, if there is a choice."""
    return "" if split == ALL else f" on {split}"


def model_name(name: str) -> str:
    return "the score" if name == ALL else f"“{name}”"
