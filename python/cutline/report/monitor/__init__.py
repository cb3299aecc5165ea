"""An area's section in the report of a check: whether its frozen policy still holds."""

from pathlib import Path

from cutline.report import charts
from cutline.report.outputs import ALL, Outputs, grouped
from cutline.report.parts import (
    Axis,
    Cell,
    Chart,
    Decision,
    Panel,
    Row,
    Section,
    Series,
    Stat,
    Table,
    Tone,
    View,
)
from cutline.report.wording import Format, count, counted, decimal, percent, plain, span

_QUESTION = "Does the frozen policy still hold?"
_STATUSES: dict[str, tuple[str, Tone, str]] = {
    "holds": ("Holds", "good", "The policy still holds."),
    "unconfirmed": ("Unconfirmed", "caution", "No alarm, but the policy is not confirmed."),
    "no_decision": ("No decision", "caution", "The policy could not be judged."),
    "broken": ("Alarm", "stop", "The policy no longer holds."),
}


def has_check(area: str, outputs: Outputs) -> bool:
    listed = f"select name from cutline__relations where name = '{area}__monitor_status'"
    return bool(outputs.rows(listed))


def is_of_a_check(page: Path) -> bool:
    return _QUESTION.encode() in page.read_bytes()


def section(area: str, outputs: Outputs) -> Section:
    [status] = outputs.rows(f"select * from {area}__monitor_status")
    figures = outputs.rows(f"select * from {area}__monitor order by measure, period")
    changes = outputs.rows(
        f"select message from {area}__monitor_changes"
        f" order by is_alarm desc, segment = '{ALL}' desc, since, measure, segment"
    )
    notes = outputs.rows(
        f"select message from {area}__monitor_notes order by severity desc, message"
    )
    said = dict.fromkeys(row["message"] for row in [*changes, *notes])
    messages = [message for message in said if message != status["reason"]]
    # What raised an alarm comes first, then what has a limit.
    series = sorted(
        grouped(figures, "measure").values(),
        key=lambda rows: (not any(row["is_alarm"] for row in rows), rows[0]["limit_value"] is None),
    )
    panels = [_latest([rows[-1] for rows in series], area)] if series else []
    if status["n_periods"] > 1:
        weeks = {plain(rows[0]["measure"]): _weeks(rows, area) for rows in series}
        panels.insert(0, Panel("Week by week", weeks, "Measure", is_wide=True))
    return Section(area.capitalize(), _QUESTION, _decision(status), messages, panels)


def _decision(status: Row) -> Decision:
    word, tone, headline = _STATUSES[status["status"]]
    if status["since"] not in (None, ALL):
        headline = f"The policy has not held since the week of {status['since']}."
    evidence = [status["reason"]]
    if status["moved"]:
        evidence.append(f"What moved: {status['moved']}.")
    stats = []
    if status["last_period"] not in (None, ALL):
        stats = [
            Stat("Checked", counted(status["n_periods"], "week"), f"from {status['first_period']}")
        ]
        stats += [Stat("First alarm", status["first_alarm"])] if status["is_alarm"] else []
    return Decision(Cell(word, tone=tone), headline, evidence, stats)


def _format(row: Row) -> Format:
    is_large = max(row["estimate"], row["expected"] or 0) >= 10
    return {"share": percent, "exact": count}.get(row["kind"], count if is_large else decimal)


def _table(rows: list[Row], area: str, folded_under: str = "") -> Table:
    def estimate(row: Row) -> Cell:
        show = _format(row)
        return Cell(show(row["estimate"]), span(row["ci_lower"], row["ci_upper"], show))

    def blank_or(row: Row, column: str) -> str:
        return "" if row[column] is None else _format(row)(row[column])

    return Table(
        rows,
        {"Measure": lambda row: plain(row["measure"]), "Week": lambda row: row["period"]},
        {
            "Seen": estimate,
            "Expected": lambda row: blank_or(row, "expected"),
            "Limit": lambda row: blank_or(row, "limit_value"),
        },
        {"Alarm": lambda row: Cell("Alarm", tone="stop") if row["is_alarm"] else ""},
        folded_under=folded_under,
        source=f"{area}__monitor",
    )


def _latest(rows: list[Row], area: str) -> Panel:
    reading = "Each measure where it was last known, beside what the study expected."
    return Panel("Latest figures", View(reading, [_table(rows, area)]), is_wide=True)


def _weeks(rows: list[Row], area: str) -> View:
    alarms = [row for row in rows if row["is_alarm"]]

    x_axis, x = charts.calendar("Week", charts.values(rows, "period"), step=7)
    limit, name = rows[0]["limit_value"], plain(rows[0]["measure"])
    alarming = [row["estimate"] if row["is_alarm"] else None for row in rows]
    lines = [
        Series("Interval", x, charts.values(rows, "ci_upper"), charts.PALE_GREY),
        Series("Interval", x, charts.values(rows, "ci_lower"), charts.PALE_GREY),
        Series("Expected", x, charts.values(rows, "expected"), charts.GREEN),
        Series("Seen", x, charts.values(rows, "estimate"), charts.BLUE, radii=[3.5]),
        Series("Alarm", x, alarming, charts.RED, "dots", radii=[5.5]),
        *([] if limit is None else [charts.rule("y", limit, "Limit", charts.RED)]),
    ]
    y_axis = charts.rate_axis(name) if rows[0]["kind"] == "share" else Axis(name, reaches=0)
    reading = f"An alarm stood in {len(alarms)} of {counted(len(rows), 'week')}."
    note = "An interval is of its week alone. An alarm also weighs the weeks before."
    chart = Chart([line for line in lines if any(y is not None for y in line.y)], x_axis, y_axis)
    return View(reading, [chart, _table(rows[::-1], area, "Every week")], note)
