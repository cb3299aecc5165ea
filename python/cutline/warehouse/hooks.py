"""What a bare `dbt` command asks of Python, through macros/project/host.sql."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs import INPUTS
from cutline.project import AREAS
from cutline.settings import Settings, load_settings
from cutline.settings.constants import constants
from cutline.warehouse.check import find_check, last_model, refuse_to_replace_a_study
from cutline.warehouse.plan import INPUT, SEED, TEST, Node
from cutline.warehouse.records import COMPLETE, PARTIAL, UNTESTED, Records, settings_text
from cutline.warehouse.steps import run_node
from cutline.warehouse.study import Study, find_study, land_input

_SOURCES = {"input_dir", "frozen_policy", *INPUTS}


@dataclass
class Project:
    """Cutline's variables, and the folder for the demo where Cutline is the root project."""

    variables: dict[str, Any]
    demo_dir: str | None = None

    @property
    def relations(self) -> dict[str, str]:
        return {name: f"given_{name}" for name in INPUTS if name in self.variables}

    @property
    def is_demo(self) -> bool:
        return bool(self.demo_dir) and not self.variables.keys() & _SOURCES

    @property
    def directory(self) -> Path | None:
        given = self.demo_dir if self.is_demo else self.variables.get("input_dir")
        return Path(given).expanduser().resolve() if given else None

    @property
    def overrides(self) -> dict[str, Any]:
        return {n: v for n, v in self.variables.items() if n not in _SOURCES}

    @property
    def policy(self) -> Path | None:
        given = self.variables.get("frozen_policy")
        return Path(given).expanduser().resolve() if given else None

    def settings(self) -> Settings:
        """With what a feed's files add to them. Bad files are refused when they land."""
        try:
            return self.study().settings
        except InputError:
            if self.policy:
                raise
            return load_settings(self.directory, self.overrides)

    def study(self) -> Study:
        if self.policy:
            given = json.dumps([self.overrides, self.relations], default=str)
            return _check_of(self.policy, self.directory, given)
        # Models stand in place of all the folder's files, which is then only where clips are.
        settings = load_settings(self.directory, self.overrides)
        if self.relations or not self.directory:
            return Study(self.relations, settings, self.directory or Path.cwd())
        return _study_of(
            self.directory, json.dumps(self.overrides, default=str), settings_text(settings)
        )


@lru_cache(maxsize=1)
def _study_of(directory: Path, overrides: str, _settings: str) -> Study:
    """Every model asks, and raw responses should be parsed once in a run."""
    return find_study(directory, json.loads(overrides))


@lru_cache(maxsize=1)
def _check_of(policy: Path, directory: Path | None, given: str) -> Study:
    return find_check(policy, directory, *json.loads(given))


def _setting(engine: DuckDBEngine, project: dict[str, Any], name: str) -> str:
    return engine.constant(constants(Project(**project).settings())[name])


def _start(
    engine: DuckDBEngine,
    project: dict[str, Any],
    schema: str,
    selected: list[Any],
    others: list[Any],
) -> None:
    """Store the settings, and take the verdict from each area that is about to change."""
    # An orchestrator runs dbt many times in one process, and the files change in between.
    _study_of.cache_clear()
    _check_of.cache_clear()
    given, nodes = Project(**project), [Node(**node) for node in selected]
    if given.policy:
        _refuse_more_than_a_check(engine, schema, nodes, given.study().areas)
    if given.is_demo and given.directory:
        from cutline.simulate.demo import write_demo

        shutil.rmtree(given.directory, ignore_errors=True)
        write_demo(given.directory)
    _study_of.cache_clear()
    settings, records = given.settings(), Records(engine, schema)
    engine.limit_resources(settings.threads, settings.memory_limit)
    records.claim(nodes)
    current = {node["alias"] for node in [*selected, *others]}
    for scope in {node.scope for node in nodes if node.kind != SEED}:
        own = [node for node in nodes if node.scope == scope]
        if scope in AREAS and not _repeats_the_last_build(records, own, settings):
            records.set_state(scope, PARTIAL)
            _drop_outdated(records, scope, current)
        records.store_settings(scope, settings)


def _refuse_more_than_a_check(
    engine: DuckDBEngine, schema: str, nodes: list[Node], areas: list[str]
) -> None:
    refuse_to_replace_a_study(engine, schema, "Give the check a target of its own.")
    for node in nodes:
        is_of_a_study = node.name.startswith(f"{node.scope}__") and "__monitor" not in node.name
        if is_of_a_study or (node.scope in AREAS and node.scope not in areas):
            selection = " ".join(f"+{last_model(area)}" for area in areas)
            raise InputError(f"Give frozen_policy in --vars, with: --select {selection}")


def _drop_outdated(records: Records, area: str, current: set[str]) -> None:
    """Drop the tables of an earlier version, which no model makes any more."""
    records.drop(lambda row: area in row["name"] and row["name"] not in current)


def _repeats_the_last_build(records: Records, nodes: list[Node], settings: Settings) -> bool:
    """From the same rows and settings, a model comes out as it was."""
    is_same = records.area(nodes[0].scope)["settings"] == settings_text(settings)
    return is_same and not any(node.kind == INPUT for node in nodes)


def _finish(
    engine: DuckDBEngine, project: dict[str, Any], schema: str, nodes: list[Any], is_empty: bool
) -> None:
    """A node has its `name`, `scope`, dbt's `kind`, and `has_passed`: None if not selected."""
    records = Records(engine, schema)
    for area in {node["scope"] for node in nodes if node["has_passed"] is not None} & {*AREAS}:
        own = [node for node in nodes if node["scope"] == area]
        if Project(**project).policy:
            # A check builds a part of the area, and its last model stands for all of that.
            own = [n for n in own if n["has_passed"] is not None or n["name"] == last_model(area)]
        models = {node["has_passed"] for node in own if node["kind"] == "model"}
        tests = {node["has_passed"] for node in own if node["kind"] == TEST}
        row = records.area(area)
        if models != {None} and (is_empty or False in models | tests):
            records.set_state(area, PARTIAL)
        elif models == {True}:
            state = COMPLETE if tests == {True} else UNTESTED
            records.set_state(area, state, settings_text(Project(**project).settings()))
        elif row["state"] == PARTIAL:
            if models != {None}:
                records.set_state(area, PARTIAL)
        elif tests == {True} or False in tests:
            records.set_state(area, COMPLETE if tests == {True} else UNTESTED, row["settings"])


def _build(
    engine: DuckDBEngine, project: dict[str, Any], schema: str, node: dict[str, Any], is_empty: bool
) -> list[str]:
    """Make one input, cache or function, and return the lines to print."""
    given, step = Project(**project), Node(**node)
    if step.kind != INPUT:
        run_node(engine, step)
        return []
    name, records = step.meta.get("input", ""), Records(engine, schema)
    if is_empty and name:
        land_input(records, step, Study({}, given.settings(), Path.cwd()))
        return []
    if name in given.relations:
        engine.execute(f"create temp view {given.relations[name]} as {step.sql}")
    landed = land_input(records, step, given.study())
    if name in given.relations:
        records.note_input(name, {given.variables[name]: None})
    return list(landed.warnings)


STEPS: dict[str, Callable[..., Any]] = {
    "setting": _setting,
    "start": _start,
    "finish": _finish,
    "build": _build,
}
