"""The occupancy verdict in a few sentences."""

from cutline.report.occupancy.evaluation import BASELINES, FEWEST_ROWS, Evaluation
from cutline.report.outputs import ALL, first, messages, where
from cutline.report.parts import Decision, Row, Stat, Tone
from cutline.report.wording import count, counted, decimal, estimated, listed, plain, span

_REASONS = ("no_evidence", "one_date", "no_point_labels")


def decide(evaluation: Evaluation) -> Decision:
    overall = evaluation.overall
    if overall is None:
        reasons = messages(note for note in evaluation.notes if note["topic"] in _REASONS)
        small = f"Under {FEWEST_ROWS} labels could be judged, so the figures are withheld."
        return Decision(
            "Not evaluated", "caution", "No forecast can be judged yet.", reasons or [small]
        )
    best = evaluation.ranked()[0]
    comparisons = [
        found for name in BASELINES if (found := evaluation.comparison(best["model"], name))
    ]
    evidence = [
        f"Forecasting each date from earlier ones, the lowest Brier score is that of "
        f"{best['model']}: {estimated(best, level=evaluation.outputs.level)}, against "
        + listed(
            [f"{decimal(row['baseline_estimate'])} for {row['baseline']}" for row in comparisons]
        )
        + "."
    ]
    evidence += messages(where(evaluation.notes, topic="gate")) or [
        f"The gate is {overall['gate']}: {counted(overall['n_events'], 'label')} on "
        f"{counted(overall['n_dates'], 'date')}, {count(overall['n_positives'])} of them full, "
        "are enough to compare models."
    ]
    verdict = _verdict(best["model"], comparisons, overall["names_winner"])
    return Decision(*verdict, evidence, _stats(evaluation, overall, best, comparisons))


def _verdict(model: str, comparisons: list[Row], names_winner: bool) -> tuple[str, Tone, str]:
    if not names_winner:
        return "Too little data", "caution", "There is too little evidence to name a best forecast."
    if model == "base_rate":
        return "No model helps", "stop", "No model forecasts a full bus better than the base rate."
    beaten = listed([row["baseline"] for row in comparisons if row["verdict"] == model])
    level = listed([row["baseline"] for row in comparisons if row["verdict"] != model])
    if not level:
        return (
            "Beats the baselines",
            "good",
            f"Use the {model} model. It has the lowest forecast error, and clearly beats {beaten}.",
        )
    beats = f" and beats {beaten}," if beaten else ""
    return (
        "No clear winner",
        "caution",
        f"The {model} model has the lowest forecast error,{beats} but is not clearly better "
        f"than {level}.",
    )


def _stats(evaluation: Evaluation, overall: Row, best: Row, comparisons: list[Row]) -> list[Stat]:
    def stat(name: str, row: Row, column: str) -> Stat:
        return Stat(name, decimal(row[column]), span(row["ci_lower"], row["ci_upper"], decimal))

    gate = Stat("Gate", plain(overall["gate"]))
    if not overall["names_winner"]:
        sizes = {"Dates judged": "n_dates", "Labels": "n_events", "Full": "n_positives"}
        return [gate, *(Stat(name, count(overall[column])) for name, column in sizes.items())]
    stats = [stat(f"Brier, {best['model']}", best, "estimate")]
    stats += [stat(f"Against {row['baseline']}", row, "difference") for row in comparisons]
    auc = first(evaluation.metrics, cohort=ALL, model=best["model"], metric="roc_auc")
    if auc and auc["estimate"] is not None:
        stats.append(stat("ROC AUC", auc, "estimate"))
    return [*stats, gate]
