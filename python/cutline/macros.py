"""Render the project's macros for DuckDB without starting dbt."""

import re
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import jinja2

from cutline.project import PROJECT_DIR

_ENVIRONMENT = jinja2.Environment(extensions=["jinja2.ext.do"], undefined=jinja2.StrictUndefined)


class _Return(Exception):
    """Carries the value of dbt's `return()` out of a macro."""


def render(template: str, settings: dict[str, Any] | None = None, **names: Any) -> str:
    """The SQL of `template`, which may call `cutline.<macro>()`; settings default as in a build."""
    return _ENVIRONMENT.from_string(template).render(cutline=_Macros(settings or {}), **names)


class _Macros:
    """The `cutline` namespace. Each file is compiled when one of its macros is first called."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._given = settings

    def setting(self, name: str) -> Any:
        from cutline.settings import validated

        return self._given[name] if name in self._given else validated({}).for_dbt()[name]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        context = {
            "cutline": self,
            "adapter": SimpleNamespace(dispatch=lambda name, _: getattr(self, f"default__{name}")),
            "return": _return,
        }
        macro = getattr(_compiled(_sources()[name]).make_module(context), name)

        def call(*args: Any, **kwargs: Any) -> Any:
            try:
                return macro(*args, **kwargs)
            except _Return as returned:
                return returned.args[0]

        return call


def _return(value: Any) -> None:
    raise _Return(value)


@cache
def _sources() -> dict[str, str]:
    return {
        found[1]: found[0]
        for path in (PROJECT_DIR / "macros").rglob("*.sql")
        for found in re.finditer(
            r"{%-?\s*macro (\w+).*?endmacro\s*-?%}", path.read_text("utf-8"), re.DOTALL
        )
    }


@cache
def _compiled(source: str) -> jinja2.Template:
    return _ENVIRONMENT.from_string(source)
