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


class Models:
    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs
        self.notes = outputs.notes("classifier")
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
        self.load_name = "Reviews a day" if self.has_days else "Reviews"
        chosen = outputs.rows("select * from classifier__policies where is_chosen")
        models = [
            self._model(name, rows, where(chosen, model=name))
            for name, rows in grouped(self.metrics, "model").items()
        ]
        self.all = sorted(models, key=lambda model: (model.rank, model.name))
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

    def views(self, sql: str, view: Callable[[Model, list[Row]], View | None]) -> dict[str, View]:
        """A view for each detailed model that the query has rows for."""
        rows = grouped(self.outputs.rows(sql), "model")
        views = {m.name: view(m, rows[m.name]) for m in self.detailed if m.name in rows}
        return {name: view for name, view in views.items() if view}


def split_name(split: str) -> str:
    return "all rows" if split == ALL else split


def on_split(split: str) -> str:
    """The end of a sentence that says where a figure is from, if there is a choice."""
    return "" if split == ALL else f" on {split}"


def model_name(name: str) -> str:
    return "the score" if name == ALL else f"“{name}”"
