"""Sections as one HTML file that loads nothing and runs only its own script."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cutline.report.drawing import Drawing
from cutline.report.outputs import Outputs, grouped
from cutline.report.parts import Section
from cutline.report.terms import terms_in
from cutline.report.wording import listed, period, told_apart

_ASSETS = Path(__file__).parent / "assets"


def render(sections: Sequence[Section], outputs: Mapping[str, Outputs]) -> bytes:
    """`outputs` are those of the sections, in their order."""
    script = (_ASSETS / "page.js").read_text("utf-8")
    areas = list(outputs.values())
    page = _environment().get_template("page.html.jinja")
    return page.render(
        areas=list(zip(sections, areas, strict=True)),
        title=listed(list(dict.fromkeys(area.title for area in areas))),
        dates=period(date for section in sections for date in section.dates),
        version=areas[0].version,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    ).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        Drawing=Drawing, grouped=grouped, period=period, terms_in=terms_in, told_apart=told_apart
    )
    environment.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "ensure_ascii": False,
        "allow_nan": False,
    }
    return environment
