"""`python -m cutline.warehouse.compiler TARGET SCOPE...` writes each scope's plan to SCOPE.json."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cutline.garbage import collect_rarely
from cutline.project import AREAS, PROJECT_DIR
from cutline.warehouse.plan import REFUSAL, TEST, WARNING, Node, cache_folder, keep, monitor_of


def run_dbt(command: list[str], target: str, folder: Path) -> Any:
    """Run a command that needs no database, in `folder`, on the last parse where it still holds."""
    from dbt.cli.main import dbtRunner

    cached, parse = cache_folder() / f"{target}.msgpack", folder / "partial_parse.msgpack"
    with suppress(OSError):
        shutil.copyfile(cached, parse)
    outcome = dbtRunner().invoke(
        [
            *command,
            *("--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR)),
            *("--target", target, "--target-path", str(folder), "--log-path", str(folder)),
            *("--log-level", "none", "--log-level-file", "none"),
            *("--no-write-json", "--no-populate-cache"),
            # The monitors' models exist only with this variable, and a change would parse anew.
            *("--vars", "{frozen_policy: any}"),
        ]
    )
    if outcome.exception is not None:
        raise SystemExit(str(outcome.exception))
    keep(cached, parse.read_bytes())
    return outcome.result


def main(target: str, *scopes: str) -> None:
    collect_rarely()
    command = ["compile", "--no-introspect", "--threads", "1", "--select", *scopes]
    unasked = {monitor_of(area) for area in AREAS} - {*scopes}
    results = run_dbt(
        [*command, "--exclude", "test_type:unit", *unasked], target, Path.cwd()
    ).results
    nodes = {result.node.unique_id: result.node for result in results}
    ephemeral = {key: node for key, node in nodes.items() if node.is_ephemeral}

    def parents(node: Any) -> Iterator[str]:
        for key in node.depends_on_nodes:
            yield from parents(ephemeral[key]) if key in ephemeral else [key.split(".")[2]]

    plan = [
        Node(
            name=node.name,
            kind=_kind(node),
            scope=node.fqn[1],
            schema=node.schema,
            alias=node.alias,
            sql=node.original_file_path if node.resource_type == "seed" else node.compiled_code,
            parents=sorted(set(parents(node))),
            meta=node.config.meta,
        )
        for _, node in sorted(nodes.items())
        if not node.is_ephemeral
    ]
    parts = {
        node.name: monitor_of(node.fqn[1]) if node.fqn[2] == "monitor" else node.fqn[1]
        for node in nodes.values()
    }
    for scope in scopes:
        text = json.dumps([asdict(node) for node in plan if parts[node.name] == scope])
        Path(f"{scope}.json").write_text(text, "utf-8")


def _kind(node: Any) -> str:
    if node.resource_type != "test":
        return str(node.config.materialized)
    if REFUSAL in node.tags:
        return REFUSAL
    return WARNING if node.config.severity.lower() == "warn" else TEST


if __name__ == "__main__":
    main(*sys.argv[1:])
