"""Which models the page shows, in what order, and on which split."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cutline.report.outputs import ALL, Outputs, first, grouped, where
from cutline.report.parts import Row, View
from cutline.report.wording import count, counted
from cutline.settings.classifier import Costs

MOST_DETAILED = 18
EDGES = {">=": "from", ">": "above", "<=": "up to", "<": "below"}
_SHOWN_FIRST = ("test", "validation", ALL, "train")


@dataclass
class Model:
    name: str
    # The split furthest from any choice, and its metrics by name.
    split: str
    metrics: dict[str, Row]
    # The chosen policy where it was chosen, and the split that its figures are quoted from.
    choice: Row | None
    quoted: str | None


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
        self.verdict = outputs.rows("select * from classifier__verdict")[0]
        self.standings = outputs.rows("select * from classifier__models order by place")
        # The tables hold minus the score where lower scores are positive.
        self.sign = -1 if outputs.settings["score_direction"] == "lower" else 1
        self.has_default_costs = Costs(**outputs.settings["costs"]) == Costs()
        # Without event_at a split counts as one day, and a load "a day" would mislead.
        has_days = first(self.standings, is_dated=True) or outputs.settings["review_capacity"]
        self.period = "a day" if has_days else "in all"
        self.load_name, self.cost_name = f"Reviews {self.period}", f"Cost {self.period}"
        chosen = outputs.rows(
            "select * from classifier__policies where is_chosen and split <> 'test'"
        )
        metrics = grouped(self.metrics, "model")
        self.all = [
            _model(row, metrics[row["model"]], first(chosen, model=row["model"]))
            for row in self.standings
            if row["model"] in metrics
        ]
        others = tuple(f"Model {model.name}: " for model in self.all[1:])
        self.notes = sorted(
            outputs.notes("classifier"), key=lambda note: note["message"].startswith(others)
        )
        self.detailed = self.all[:MOST_DETAILED]
        self.are_detailed = outputs.among("model", [model.name for model in self.detailed])
        self.are_shown = self._on({model.name: model.split for model in self.detailed})
        self.are_quoted = self._on({model.name: model.quoted for model in self.detailed})
        actions = f"select * from classifier__actions where {self.are_quoted} and segment = '{ALL}'"
        self.actions = grouped(outputs.rows(actions), "model")
        self.rivals = outputs.rows(
            f"""
            select * from classifier__comparisons
            where {self.are_quoted} and metric in ('cost', 'recall') order by baseline
            """
        )

    def _on(self, splits: Mapping[str, str | None]) -> str:
        pairs = [
            f"(model = {self.outputs.literal(name)} and split = '{split}')"
            for name, split in splits.items()
            if split
        ]
        return f"({' or '.join(pairs) or 'false'})"

    def among(self, model: str, kind: str) -> str:
        """The denominator of a policy's counts (positives, negatives or events) and the period."""
        standing = where(self.standings, model=model)[0]
        outcome = where(self.outcomes, model=model, split=standing["split"])[0]
        events = [outcome[action] for action in ("passed", "reviewed", "blocked")]
        sizes = events if kind == "events" else [row[kind] for row in self.actions[model]]
        total = "an unknown number of" if None in sizes else count(sum(sizes))
        days = f" in {counted(standing['n_days'], 'day')}" if standing["is_dated"] else ""
        return f"of {total} {kind}{days}"

    def views(self, sql: str, view: Viewer) -> dict[str, View]:
        return self.views_of(grouped(self.outputs.rows(sql), "model"), view)

    def views_of(self, rows: dict[str, list[Row]], view: Viewer) -> dict[str, View]:
        """A view for every detailed model or for none, so that all Model menus stay in step."""
        views = {m.name: view(m, rows[m.name]) for m in self.detailed if rows.get(m.name)}
        if not any(views.values()):
            return {}
        nothing = View("There is nothing to show for this model.")
        return {model.name: views.get(model.name) or nothing for model in self.detailed}


def _model(standing: Row, metrics: list[Row], choice: Row | None) -> Model:
    splits = sorted(grouped(metrics, "split"), key=_SHOWN_FIRST.index)
    labelled = [split for split in splits if where(metrics, split=split)[0]["n_events"]]
    shown = (labelled or splits)[0]
    by_name = {row["metric"]: row for row in where(metrics, split=shown)}
    return Model(standing["model"], shown, by_name, choice, standing["split"])


def split_name(split: str) -> str:
    return {ALL: "all rows", "backtest": "the backtest"}.get(split, split)


def on_split(split: str) -> str:
    """The end of a sentence that says where a figure is from, if there is a choice."""
    return "" if split == ALL else f" on {split_name(split)}"


def model_name(name: str) -> str:
    return "the score" if name == ALL else f"“{name}”"
