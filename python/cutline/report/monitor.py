"""An area's section in the report of a check: whether its frozen policy still holds."""

from pathlib import Path

from cutline.engine import Engine
from cutline.report import charts
from cutline.report.outputs import ALL, Outputs, Row, first, grouped, messages, values, where
from cutline.report.parts import Axis, Cell, Chart, Decision, Panel, Section, Series, Table, View
from cutline.report.wording import (
    Format,
    count,
    counted,
    decimal,
    figure,
    percent,
    period,
    plain,
    status,
)

_QUESTION = "Does the frozen policy still hold?"
_ALARM = Cell("Alarm", tone="stop")
_HEADLINES = {
    "holds": "The policy still holds.",
    "unconfirmed": "No alarm, but the policy is not confirmed.",
    "no_decision": "The policy could not be judged.",
    "broken": "The policy no longer holds.",
}


def is_of_a_check(page: Path) -> bool:
    return _QUESTION.encode() in page.read_bytes()


def section(engine: Engine, area: str) -> Section:
    outputs = Outputs(engine, area)
    [verdict] = outputs.table("monitor_status")
    whole_first = f"order by is_alarm desc, segment = '{ALL}' desc, since, measure, segment"
    notes = outputs.table(f"monitor_changes {whole_first}")
    notes += outputs.table("monitor_notes order by severity desc, message")
    # The verdict's measure comes first, then what else raised an alarm, then what has a limit.
    series = sorted(
        grouped(outputs.table("monitor order by measure, period"), "measure").values(),
        key=lambda rows: (not first(rows, is_alarm=True), rows[0]["limit_value"] is None),
    )
    series.sort(key=lambda rows: rows[0]["measure"] != verdict["measure"])
    weeks = {_name(rows[0]): _weeks(rows, area) for rows in series if verdict["n_periods"] > 1}
    reading = "Each measure in the week when it was last known, beside what the study expected."
    latest = View(reading, [_table([rows[-1] for rows in series], area)]) if series else None
    panels = [
        Panel("Week by week", weeks, "Measure", is_wide=True),
        Panel("Latest figures", latest),
    ]
    unsaid = messages(notes, without=[verdict["reason"]])
    dates = verdict["first_period"], verdict["last_period"]
    weekly = f"check of the week{'s' * (dates[0] != dates[1])} of "
    return Section(outputs, _QUESTION, _decision(verdict), unsaid, panels, dates, weekly)


def _decision(verdict: Row) -> Decision:
    headline, stats = _HEADLINES[verdict["status"]], {}
    if verdict["since"] not in (None, ALL):
        headline = f"The policy has not held since the week of {verdict['since']}."
    if verdict["last_period"] not in (None, ALL):
        stats["Checked"] = Cell(counted(verdict["n_periods"], "week"))
        stats |= {"First alarm": Cell(verdict["first_alarm"])} if verdict["is_alarm"] else {}
    moved = [f"What moved: {verdict['moved']}."] if verdict["moved"] else []
    badge = _ALARM if verdict["is_alarm"] else status(verdict)
    return Decision(badge, headline, [verdict["reason"], *moved], stats)


def _name(row: Row) -> str:
    return plain(row["measure"].replace("_per_day", "_a_day").replace("_wait_days", "_wait,_days"))


def _format(row: Row) -> Format:
    is_large = max(row["estimate"], row["expected"] or 0, row["limit_value"] or 0) >= 10
    return {"share": percent, "exact": count}.get(row["kind"], count if is_large else decimal)


def _table(rows: list[Row], area: str, folded_under: str = "") -> Table:
    def blank_or(row: Row, column: str) -> str:
        return "" if row[column] is None else _format(row)(row[column])

    return Table(
        rows,
        {
            "Measure": lambda row: Cell(_name(row), period([row["period"]])),
            "Alarm": lambda row: _ALARM if row["is_alarm"] else "No",
        },
        {
            "Seen": lambda row: figure(row, "estimate", _format(row)),
            "Expected": lambda row: blank_or(row, "expected"),
            "Limit": lambda row: blank_or(row, "limit_value"),
        },
        folded_under=folded_under,
        source=f"{area}__monitor",
    )


def _weeks(rows: list[Row], area: str) -> View:
    x_axis, x = charts.calendar("Week", values(rows, "period"), step=7)
    limit, name = rows[0]["limit_value"], _name(rows[0])
    alarming = [row["estimate"] if row["is_alarm"] else None for row in rows]
    lines = [
        Series("Interval", x, values(rows, "ci_upper"), charts.PALE_GREY),
        Series("Interval", x, values(rows, "ci_lower"), charts.PALE_GREY),
        Series("Expected", x, values(rows, "expected"), charts.GREEN),
        Series("Seen", x, values(rows, "estimate"), charts.BLUE, radii=[3.5]),
        Series("Alarm", x, alarming, charts.RED, "dots", radii=[5.5]),
        *([] if limit is None else [charts.rule("y", limit, "Limit", charts.RED)]),
    ]
    y_axis = charts.rate_axis(name) if rows[0]["kind"] == "share" else Axis(name, reaches=0)
    n_alarms = len(where(rows, is_alarm=True))
    reading = f"An alarm stood in {n_alarms or 'none'} of {counted(len(rows), 'week')}."
    note = (
        "An interval is two-sided, and of its week alone. A limit is judged by a one-sided one, "
        "which also weighs the weeks before."
    )
    chart = Chart([line for line in lines if any(y is not None for y in line.y)], x_axis, y_axis)
    return View(reading, [chart, _table(rows[::-1], area, "Every week")], note)
