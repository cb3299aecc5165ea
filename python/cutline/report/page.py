"""Sections as one HTML file that loads nothing and runs only its own two scripts."""

import base64
import hashlib
import json
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cutline.report.outputs import Outputs, grouped
from cutline.report.parts import Section

_ASSETS = Path(__file__).parent / "assets"
_PLOTLY_SLOT = b"<script data-plotly></script>"


def render(sections: Sequence[Section], outputs: Outputs) -> bytes:
    plotly = _plotly_script()
    script = (_ASSETS / "page.js").read_text("utf-8")
    environment = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "ensure_ascii": False,
        "allow_nan": False,
    }
    page = environment.get_template("page.html.jinja").render(
        sections=sections,
        version=outputs.version,
        level=outputs.level,
        sources=grouped(outputs.sources, "input"),
        settings=_shown_settings(outputs.settings),
        script=script,
        script_hashes=[_digest(plotly), _digest(script.encode())],
    )
    # Megabytes of script would take longer to pass through the template than all the rest.
    return page.encode().replace(_PLOTLY_SLOT, b"<script>" + plotly + b"</script>")


def _plotly_script() -> bytes:
    """The bundle that the plotly package ships, found without the cost of importing it."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("The report needs the plotly package.")
    return (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_bytes()


def _digest(script: bytes) -> str:
    return base64.b64encode(hashlib.sha256(script).digest()).decode()


def _shown_settings(settings: dict[str, Any]) -> dict[str, str]:
    return {
        name: json.dumps(value, ensure_ascii=False)
        for name, value in settings.items()
        if value not in (None, [], {})
    }
