"""What the macros know about a build: `cutline.build_context()` in macros/project/context.sql."""

from collections.abc import Collection
from typing import Any

from cutline.inputs import INPUTS
from cutline.project import AREAS
from cutline.settings import Settings


def build_context(settings: Settings, given_inputs: Collection[str]) -> dict[str, Any]:
    areas = [area for area in AREAS if any(INPUTS[name].area == area for name in given_inputs)]
    return {"settings": settings.for_dbt(), "areas": areas, "inputs": list(INPUTS), "landed": []}
