"""Write the reference pages from the models' YAML and the settings' definitions.

A table that all areas have, and a column that several of an area's tables have, is described once.
"""

import re
from collections import Counter, defaultdict
from functools import cache

import yaml

from cutline.project import AREAS, PROJECT_DIR
from cutline.settings import Settings, validated
from cutline.simulate.demo import one_line_yaml

SETTINGS_INTRODUCTION = """\
# Settings

Put settings in `cutline.yml` beside your inputs; `--set NAME=YAML` and `dbt build --vars` override
it. An unknown name or a value out of range stops the build. Values are read as typed, so `no` is a
word and `007` is text, but dbt's `--vars` needs them quoted. Defaults and ranges follow names.
"""
COMMON_INTRODUCTION = """\
# Tables of every area

In all tables, rates are fractions and an undefined value is NULL. A key that the input lacks, or
that is totalled over, holds `(all)`.
"""
GROUP_TITLES = {"Common": "All areas", "Audio": "Audio features and DTW"}
BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def pages():
    tables = {area: tables_of(area) for area in AREAS}
    common = {
        name: table
        for name, table in tables[AREAS[0]].items()
        if all(tables[area].get(name) == table for area in AREAS)
    }
    texts = {"settings": settings_page(), "common": common_page(common)}
    for area in AREAS:
        own = {name: table for name, table in tables[area].items() if name not in common}
        texts[area] = area_page(area, own)
    return {PROJECT_DIR / f"docs/reference/{name}.md": text for name, text in texts.items()}


def settings_page():
    defaults = validated({}).for_dbt()
    parts = [SETTINGS_INTRODUCTION]
    for group in reversed(Settings.__bases__):
        title = group.__name__.removesuffix("Settings")
        lines = [
            f"- `{name}`{default_and_range(defaults[name], field)}: {field.description}\n"
            for name, field in group.model_fields.items()
        ]
        parts += [f"## {GROUP_TITLES.get(title, title)}\n", "".join(lines)]
    return "\n".join(parts)


def default_and_range(default, field):
    bounds = ", ".join(
        f"{sign} {getattr(rule, name):,}"
        for name, sign in BOUNDS.items()
        for rule in field.metadata
        if getattr(rule, name, None) is not None
    )
    shown = "" if default is None else f"`{one_line_yaml(default)}`"
    text = "; ".join(filter(None, [shown, bounds]))
    return text and f" ({text})"


def tables_of(area):
    """Each output table's description and its columns' meanings, by its name within the area."""
    models = [
        model
        for path in (PROJECT_DIR / "models" / area).rglob("*.yml")
        for model in yaml.safe_load(path.read_text("utf-8")).get("models", [])
        if model["name"].startswith(f"{area}__")
    ]
    return {
        model["name"].removeprefix(f"{area}__"): (
            rendered(model["description"]),
            {column["name"]: rendered(column["description"]) for column in model["columns"]},
        )
        for model in sorted(models, key=lambda model: model["name"])
    }


def common_page(tables):
    sections = [section(f"`<area>__{name}`", *table, {}) for name, table in tables.items()]
    return "\n".join([COMMON_INTRODUCTION, *sections])


def area_page(area, tables):
    shared = shared_columns(tables)
    return "\n".join(
        [
            f"# {area.capitalize()} tables\n",
            f"See also [the method](../method/{area}.md) and [every area's tables](common.md).\n",
            "## Shared columns\n",
            "".join(sorted(definitions(shared))),
            *(section(f"{area}__{name}", *table, shared) for name, table in tables.items()),
        ]
    )


def shared_columns(tables):
    """The meanings that several tables use. A name that has two keeps the commoner."""
    uses = Counter(column for _, columns in tables.values() for column in columns.items())
    n_tables = Counter(text for _, columns in tables.values() for text in set(columns.values()))
    commonest = dict(column for column, _ in reversed(uses.most_common()))
    # Names stay in their tables' order, which a meaning such as "its start and end" follows.
    return {name: text for name, text in uses if n_tables[text] > 1 and commonest[name] == text}


def section(title, description, columns, shared):
    own = {name: meaning for name, meaning in columns.items() if shared.get(name) != meaning}
    parts = [f"## {title}\n", f"{description}\n"]
    if named := [name for name in columns if name not in own]:
        parts.append(f"Shared: {listed(named)}.\n")
    return "\n".join([*parts, "".join(definitions(own))] if own else parts)


def definitions(columns):
    names_of = defaultdict(list)
    for name, meaning in columns.items():
        names_of[meaning].append(name)
    return [f"- {listed(names)}: {meaning}\n" for meaning, names in names_of.items()]


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def rendered(description):
    text = re.sub(r"{{\s*doc\(.(\w+).\)\s*}}", lambda call: doc_blocks()[call[1]], description)
    return " ".join(text.split())


@cache
def doc_blocks():
    text = "".join(path.read_text("utf-8") for path in (PROJECT_DIR / "models").rglob("*.md"))
    return dict(re.findall(r"{% docs (\w+) %}(.*?){% enddocs", text, re.DOTALL))


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
