"""Whether the scores are probabilities, the labels complete and the splits clean."""

from functools import partial

from cutline.report import charts
from cutline.report.classifier.models import Model, Models, split_name
from cutline.report.outputs import ALL, first, grouped, known, where
from cutline.report.parts import Cell, Panel, Row, Table, Tone, View
from cutline.report.wording import count, counted, decimal, percent, plain, shown

# A smaller bin would come close to showing one event's score and label.
_FEWEST_IN_BIN = 5
_MOST_BINS = 100
_CALIBRATORS = {"none": "Raw score", "isotonic": "Isotonic", "platt": "Platt"}
_STATUSES: dict[str, tuple[str, Tone]] = {
    "ok": ("OK", "good"),
    "warn": ("Warning", "caution"),
    "not_checked": ("Not checked", "plain"),
}


def reliability(models: Models) -> Panel:
    sql = f"""
        select * from classifier__calibration
        where {models.are_shown} and n_events >= {_FEWEST_IN_BIN} and observed_rate is not null
        qualify row_number() over (partition by model, calibrator order by n_events desc, bin)
            <= {_MOST_BINS}
        order by bin
    """
    calibrators = models.outputs.rows(
        f"select * from classifier__calibrators where {models.are_shown} and brier is not null"
    )
    return Panel("Reliability", models.views(sql, partial(_reliability, calibrators)), "Model")


def _reliability(calibrators: list[Row], model: Model, rows: list[Row]) -> View:
    bins = grouped(rows, "calibrator")
    series = {name: bins[key] for key, name in _CALIBRATORS.items() if key in bins}
    own = [
        row for key in _CALIBRATORS for row in where(calibrators, model=model.name, calibrator=key)
    ]
    raw, chosen = first(own, calibrator="none"), first(own, is_chosen=True)
    reading = "A true probability lies on the diagonal."
    if raw:
        reading += f" On {split_name(model.split)} the raw score's ECE is {decimal(raw['ece'])}."
    if chosen and chosen is raw:
        reading += " Validation chose to leave it uncalibrated."
    elif chosen:
        name = _CALIBRATORS[chosen["calibrator"]]
        reading += f" {name}, chosen on validation, gives {decimal(chosen['ece'])}."
    table = Table(
        own if len(own) > 1 else [],
        {"Calibrator": shown("calibrator", _CALIBRATORS.__getitem__)},
        {
            "Brier": shown("brier", decimal),
            "Log loss": shown("log_loss", decimal),
            "ECE": shown("ece", decimal),
        },
        is_marked=lambda row: row["is_chosen"],
        folded_under="Compare the calibrators",
    )
    note = f"Larger dots hold more events. Bins of under {_FEWEST_IN_BIN} are left out."
    return View(reading, [charts.reliability(series, "events"), table], note)


def label_coverage(models: Models) -> Panel:
    sql = f"""
        select * from classifier__label_coverage where {models.are_detailed}
        order by case split when 'train' then 0 when 'validation' then 1 else 2 end, action
    """
    return Panel("Label coverage", models.views(sql, _label_coverage), "Model")


def _label_coverage(model: Model, rows: list[Row]) -> View:
    labels = {"Split": shown("split", split_name)}
    if any(row["action"] != ALL for row in rows):
        labels["Action"] = shown("action")
    figures = {
        "Events": shown("n_events", count),
        "Labelled": shown("labelled_share", percent),
        "Positive": shown("prevalence", percent),
    }
    if known(rows, "delay_p50_hours"):
        figures["Median delay, hours"] = shown("delay_p50_hours", count)
        figures["p90 delay, hours"] = shown("delay_p90_hours", count)
    least = min(rows, key=lambda row: row["labelled_share"])
    place = "" if least["action"] == ALL else f" for the action {least['action']}"
    reading = (
        "Every event has a label."
        if least["labelled_share"] == 1
        else f"Labels are scarcest{place} on {split_name(least['split'])}: "
        f"{percent(least['labelled_share'])} of events have one."
    )
    return View(reading, [Table(rows, labels, figures)])


def audit(models: Models) -> Panel:
    def status(row: Row) -> Cell:
        text, tone = _STATUSES[row["status"]]
        return Cell(text, tone=tone)

    def check(row: Row) -> Cell:
        return Cell(plain(row["check_name"]).replace("Auc", "AUC"), row["detail"])

    tally = {name: len(where(models.audit, status=name)) for name in _STATUSES}
    reading = (
        f"Of {counted(len(models.audit), 'check')} on the splits and labels: {tally['ok']} passed, "
        f"{tally['warn']} warned and {tally['not_checked']} could not be made."
    )
    table = Table(models.audit, {}, remarks={"Status": status, "Check": check})
    return Panel("Audit", View(reading, [table]))
