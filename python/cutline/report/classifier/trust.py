"""Whether the scores are probabilities, the labels complete and the splits clean."""

from cutline.report import charts
from cutline.report.classifier.models import Model, Models, each_model, split_name
from cutline.report.outputs import ALL, Row, first, grouped, where
from cutline.report.parts import Cell, Table, View
from cutline.report.wording import METRIC_NAMES, counted, decimal, percent, plain, shown

# A smaller bin would come close to showing one event's score and label.
_FEWEST_IN_BIN = 5
_CALIBRATORS = {"none": "Raw score", "isotonic": "Isotonic", "platt": "Platt"}
_STATUSES = {
    "ok": Cell("OK", tone="good"),
    "warn": Cell("Warning", tone="caution"),
    "not_checked": Cell("Not checked", tone="plain"),
}


@each_model(f"""
    select * from classifier__calibration
    where $shown and n_events >= {_FEWEST_IN_BIN} and observed_rate is not null
    qualify row_number() over (partition by model, calibrator order by n_events desc, bin) <= 100
    order by bin
""")
def reliability(models: Models, model: Model, rows: list[Row]) -> View:
    bins = grouped(rows, "calibrator")
    series = {name: bins[key] for key, name in _CALIBRATORS.items() if key in bins}
    fits = models.select("select * from classifier__calibrators where $shown and brier is not null")
    own = [row for key in _CALIBRATORS for row in where(fits, model=model.name, calibrator=key)]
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
        {METRIC_NAMES[metric]: shown(metric, decimal) for metric in ("brier", "log_loss", "ece")},
        is_marked=lambda row: row["is_chosen"],
        folded_under="Compare the calibrators",
    )
    note = f"Larger dots hold more events. Bins of under {_FEWEST_IN_BIN} are left out."
    return View(reading, [charts.reliability(series, "events"), table], note)


@each_model("""
    select * from classifier__label_coverage where $detailed
    order by split <> 'train', split <> 'validation', action
""")
def label_coverage(models: Models, model: Model, rows: list[Row]) -> View:
    labels = {"Split": shown("split", lambda split: "all rows" if split == ALL else split)}
    if any(row["action"] != ALL for row in rows):
        labels["Action"] = shown("action", str)
    figures = {
        "Events": shown("n_events"),
        "Labelled": shown("labelled_share", percent),
        "Positive": shown("prevalence", percent),
        "Median delay, hours": shown("delay_p50_hours"),
        "p90 delay, hours": shown("delay_p90_hours"),
    }
    least = min(rows, key=lambda row: row["labelled_share"])
    place = "" if least["action"] == ALL else f" for the action {least['action']}"
    reading = (
        "Every event has a label."
        if least["labelled_share"] == 1
        else f"Labels are scarcest{place} on {split_name(least['split'])}: "
        f"{percent(least['labelled_share'])} of events have one."
    )
    return View(reading, [Table(rows, labels, figures)])


def audit(models: Models) -> View:
    def check(row: Row) -> Cell:
        return Cell(plain(row["check_name"]).replace("Auc", "AUC"), row["detail"])

    tally = {name: len(where(models.audit, status=name)) for name in _STATUSES}
    reading = (
        f"Of {counted(len(models.audit), 'check')} on the splits and labels: {tally['ok']} passed, "
        f"{tally['warn']} warned and {tally['not_checked']} could not be made."
    )
    table = Table(models.audit, {"Status": lambda row: _STATUSES[row["status"]]})
    table.remarks = {"Check": check}
    return View(reading, [table])
