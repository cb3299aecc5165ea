"""The simulated demo: inputs for all three areas, and a cutline.yml to start from."""

from importlib import import_module
from pathlib import Path
from typing import Any

import yaml

from cutline.project import AREAS, SETTINGS_FILE
from cutline.settings import Settings, validated
from cutline.simulate import classifier


def write_demo(directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    chosen: dict[str, Any] = {"title": "Demo on simulated data"}
    for area in AREAS:
        simulator = import_module(f"cutline.simulate.{area}")
        simulator.simulate(directory)
        chosen |= simulator.DEMO_SETTINGS
    # Four more weeks of the same mail, on which to check the policy.
    classifier.simulate(
        directory / "later", 1, n_events=28_000, n_days=28, first_day=42, has_splits=False
    )
    (directory / SETTINGS_FILE).write_text(_commented_settings(chosen), "utf-8")


def _commented_settings(chosen: dict[str, Any]) -> str:
    lines = ["# Cutline's settings. The values that are commented out are the defaults."]
    for name, default in validated({}).for_dbt().items():
        lines += ["", f"# {Settings.model_fields[name].description}"]
        switch = "" if name in chosen else "# "
        lines.append(f"{switch}{name}: {one_line_yaml(chosen.get(name, default))}")
    return "\n".join(lines) + "\n"


def one_line_yaml(value: Any) -> str:
    as_list = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=10_000)
    return as_list.strip()[1:-1]
