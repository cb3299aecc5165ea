"""One self-contained page drawn from the output tables, and its findings as plain lines."""

from pathlib import Path

from cutline.engine import Engine
from cutline.inputs import INPUTS
from cutline.report import classifier, occupancy, verification
from cutline.report.outputs import Outputs
from cutline.report.page import render
from cutline.report.parts import Section

_NOTES_PRINTED = 4
_SECTIONS = {
    "classifier": classifier.section,
    "verification": verification.section,
    "occupancy": occupancy.section,
}


def write_report(engine: Engine, path: Path) -> list[str]:
    """Write the page, and return each area's decision and notes, a line each."""
    outputs = Outputs(engine)
    areas = {INPUTS[source["input"]].area for source in outputs.sources}
    sections = [section(outputs) for area, section in _SECTIONS.items() if area in areas]
    path.write_bytes(render(sections, outputs))
    return [line for section in sections for line in _findings(section)]


def _findings(section: Section) -> list[str]:
    decision = section.decision
    opening = f"{decision.headline} [{decision.status}]"
    lines = [opening, *decision.evidence, decision.exact, *section.notes[:_NOTES_PRINTED]]
    if section.notes[_NOTES_PRINTED:]:
        lines.append(f"The report has all {len(section.notes)} notes.")
    return [f"{section.name}: {_printable(line)}" for line in lines if line]


def _printable(line: str) -> str:
    """A name in the user's file must not move the cursor or start a line of its own."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
