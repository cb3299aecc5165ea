"""dbt's compiled models and tests. They depend on no run, so each version is compiled once."""

import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from platformdirs import user_cache_path

from cutline.errors import BuildError
from cutline.project import PROJECT_DIR

# A model's materialization, or one of the other kinds of node.
INPUT, CACHE, FUNCTION = "cutline_input", "cutline_cache", "cutline_function"
SEED, TEST, WARNING, REFUSAL = "seed", "test", "warning", "refusal"
CHECKS = (TEST, WARNING, REFUSAL)

# How `cutline.setting` compiles.
_SETTING = re.compile(r'[`"][^`"]+[`"]\.(\w+__setting__\w+)\(\)')


@dataclass(frozen=True)
class Node:
    """A model, seed or test. `scope` is its area, or `functions`; a seed's `sql` is its file."""

    name: str
    kind: str
    scope: str
    schema: str
    alias: str
    sql: str = ""
    parents: Sequence[str] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)


_plans: dict[tuple[str, str, str], list[Node]] = {}
_one_compiler = Lock()


def load_plan(scopes: Sequence[str], target: str = "duckdb", schema: str = "main") -> list[Node]:
    """The nodes of these scopes, for dbt's target of that name."""
    with _one_compiler:
        missing = [scope for scope in scopes if (scope, target, schema) not in _plans]
        files = {scope: _cache_file(scope, target, schema) for scope in missing}
        texts = {}
        for scope, path in files.items():
            with suppress(OSError):
                texts[scope] = path.read_text("utf-8")
        for scope, text in _compile([s for s in missing if s not in texts], target, schema).items():
            texts[scope] = text
            keep(files[scope], text.encode())
        for scope, text in texts.items():
            _plans[scope, target, schema] = [Node(**node) for node in json.loads(text)]
    return [node for scope in scopes for node in _plans[scope, target, schema]]


def monitor_of(area: str) -> str:
    """The scope of the models that judge the area's frozen policy, which its own scope lacks."""
    return f"{area}.monitor"


def with_parents(plan: Sequence[Node], names: Iterable[str]) -> list[Node]:
    """The named models or scopes, all that they rest on, and the tests that need no more."""
    by_name = {node.name: node for node in plan}
    wanted = {name.removeprefix("+") for name in names}
    waiting = [node.name for node in plan if wanted & {node.name, node.scope}]
    chosen = set()
    while waiting:
        if (name := waiting.pop()) not in chosen:
            chosen.add(name)
            waiting += by_name[name].parents
    return [
        node
        for node in plan
        if node.name in chosen or (node.kind in CHECKS and chosen.issuperset(node.parents))
    ]


def inlined(sql: str, value_of: Callable[[str], str]) -> str:
    """The SQL with each setting's value written in, for where no constant can be stored."""
    return _SETTING.sub(lambda call: value_of(call[1]), sql)


def cache_folder() -> Path:
    project = hashlib.sha256(bytes(PROJECT_DIR)).hexdigest()[:16]
    return user_cache_path("cutline") / project


def keep(path: Path, content: bytes) -> None:
    # Without a cache that can be written, a run is only slower.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(content)
        os.replace(unfinished, path)


def _cache_file(scope: str, target: str, schema: str) -> Path:
    area = scope.partition(".")[0]
    folders = ["macros", *(f"{top}/{area}" for top in ("models", "seeds", "tests/data"))]
    sources = [path for folder in folders for path in (PROJECT_DIR / folder).rglob("*.*")]
    sources += [PROJECT_DIR / "dbt_project.yml", Path(__file__).with_name("compiler.py")]
    digest = hashlib.sha256(schema.encode())
    for path in sorted(sources):
        digest.update(bytes(path) + path.read_bytes())
    return cache_folder() / f"{scope}-{target}-{digest.hexdigest()[:16]}.json"


def _compile(scopes: Sequence[str], target: str, schema: str) -> dict[str, str]:
    """dbt runs in a process of its own, because it keeps its state in globals."""
    if not scopes:
        return {}
    # Variables meant for the user's own dbt projects would change what is compiled here.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("DBT_")}
    environment["CUTLINE_SPARK_SCHEMA"] = schema
    # The child must find this copy of Cutline, from another folder.
    environment["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
    with TemporaryDirectory(prefix="cutline-") as folder:
        command = [sys.executable, "-m", "cutline.warehouse.compiler", target, *scopes]
        ran = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        if ran.returncode:
            raise BuildError(
                f"dbt could not compile Cutline: {ran.stderr.decode(errors='replace')}"
            )
        return {scope: Path(folder, f"{scope}.json").read_text("utf-8") for scope in scopes}
