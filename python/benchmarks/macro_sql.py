"""The SQL of a template that calls the project's macros, as dbt compiles it in this process."""

from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from cutline.engine import DuckDBEngine
from cutline.settings import validated
from cutline.warehouse.compiler import run_dbt
from cutline.warehouse.plan import inlined
from cutline.warehouse.records import setting_constants

_ENGINE = DuckDBEngine(duckdb.connect())


def render(template: str, settings: dict[str, Any] | None = None, target: str = "duckdb") -> str:
    """Settings that are not given take their defaults."""
    values = setting_constants("classifier", validated(settings or {}))
    return inlined(_compiled(template, target), lambda name: _ENGINE.constant(values[name]))


@cache
def _compiled(template: str, target: str) -> str:
    from dbt.clients.jinja import get_rendered

    return str(get_rendered(template, _context(target)))


@cache
def _context(target: str) -> dict[str, Any]:
    from dbt.adapters.factory import get_adapter_by_type
    from dbt.context.providers import generate_runtime_model_context

    with TemporaryDirectory() as folder, chdir(folder):
        manifest = run_dbt(["parse"], target, Path(folder))
    node = manifest.nodes["model.cutline.stg_classifier__predictions"]
    return generate_runtime_model_context(node, get_adapter_by_type(target).config, manifest)
