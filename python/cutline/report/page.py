"""Sections as one HTML file that loads nothing and runs only its own script."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cutline.report.drawing import Drawing
from cutline.report.outputs import grouped
from cutline.report.parts import Section
from cutline.report.terms import terms_in
from cutline.report.wording import listed, period, told_apart

_ASSETS = Path(__file__).parent / "assets"
_TEMPLATES = Environment(
    loader=FileSystemLoader(_ASSETS),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {f.__name__: f for f in (Drawing, grouped, period, terms_in, told_apart)}
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


def render(sections: Sequence[Section]) -> bytes:
    script = (_ASSETS / "page.js").read_text("utf-8")
    page = _TEMPLATES.get_template("page.html.jinja").render(
        sections=sections,
        title=listed(list(dict.fromkeys(section.outputs.title for section in sections))),
        dates=period(date for section in sections for date in section.dates),
        version=sections[0].outputs.version,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode()
