"""One self-contained page drawn from the output tables, and its findings as plain lines."""

from pathlib import Path

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs import INPUTS
from cutline.report import classifier, monitor, occupancy, verification
from cutline.report.page import render
from cutline.report.parts import Section

_NOTES_PRINTED = 4
_STUDIES = {"classifier": classifier, "verification": verification, "occupancy": occupancy}


def write_report(engine: Engine, path: Path) -> list[str]:
    """Write the page, and return each area's decision and notes, a line each."""
    path.write_bytes((report := Report(engine)).page())
    return report.findings()


class Report:
    def __init__(self, engine: Engine) -> None:
        areas = {INPUTS[row["input"]].area for row in engine.rows("select * from cutline__inputs")}
        built = {row["name"] for row in engine.rows("select name from cutline__relations")}
        self._sections = [
            (monitor if f"{area}__monitor_status" in built else study).section(engine, area)
            for area, study in _STUDIES.items()
            if area in areas
        ]
        if not self._sections:
            raise InputError("No area has been built from any input: there is nothing to report.")

    def page(self) -> bytes:
        return render(self._sections)

    def findings(self) -> list[str]:
        return [line for section in self._sections for line in _findings(section)]


def _findings(section: Section) -> list[str]:
    decision = section.decision
    opening = f"{decision.headline} [{decision.status.text}]"
    lines = [opening, *decision.evidence, decision.exact, *section.notes[:_NOTES_PRINTED]]
    if section.notes[_NOTES_PRINTED:]:
        lines.append(f"The report has all {len(section.notes)} notes.")
    return [f"{section.outputs.area.capitalize()}: {_printable(line)}" for line in lines if line]


def _printable(line: str) -> str:
    """A name in the user's file must not move the cursor or start a line of its own."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
