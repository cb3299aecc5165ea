"""Write the reference pages from the models' YAML and the settings' definitions."""

import re

import yaml

from cutline.project import AREAS, PROJECT_DIR
from cutline.settings import Settings, validated
from cutline.simulate.demo import one_line_yaml

SETTINGS_INTRODUCTION = """\
# Settings

Put settings in `cutline.yml` beside your inputs. `cutline run --set NAME=YAML` and
`dbt build --vars` override the file. An unknown name or a value out of range stops the build.
The table `cutline__settings` records the values that a warehouse was built with.

Values in `cutline.yml` and `--set` are read as typed, so `no` is a word and `007` is text.
dbt reads `--vars` by YAML's own rules: quote such values there.
"""
GROUP_TITLES = {"Common": "All areas", "Audio": "Audio features and DTW"}
BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def pages():
    folder = PROJECT_DIR / "docs/reference"
    return {folder / "settings.md": settings_page()} | {
        folder / f"{area}.md": tables_page(area) for area in AREAS
    }


def settings_page():
    defaults = validated({}).for_dbt()
    lines = [SETTINGS_INTRODUCTION]
    for group in reversed(Settings.__bases__):
        title = group.__name__.removesuffix("Settings")
        lines += [f"## {GROUP_TITLES.get(title, title)}\n"]
        lines += ["| Setting | Default | Range | Meaning |", "|---|---|---|---|"]
        for name, field in group.model_fields.items():
            default = "" if defaults[name] is None else f"`{one_line_yaml(defaults[name])}`"
            lines.append(f"| `{name}` | {default} | {bounds(field)} | {cell(field.description)} |")
        lines.append("")
    return "\n".join(lines)


def bounds(field):
    return ", ".join(
        f"{sign} {getattr(rule, name):,}"
        for name, sign in BOUNDS.items()
        for rule in field.metadata
        if getattr(rule, name, None) is not None
    )


def tables_page(area):
    models = [
        model
        for path in (PROJECT_DIR / "models" / area).rglob("*.yml")
        for model in yaml.safe_load(path.read_text("utf-8")).get("models", [])
        if model["name"].startswith(f"{area}__")
    ]
    lines = [
        f"# {area.capitalize()} tables\n",
        "Rates are fractions, and an undefined value is NULL.",
        "A key that the input lacks, or that is totalled over, holds `(all)`.\n",
    ]
    for model in sorted(models, key=lambda model: model["name"]):
        lines += [f"## {model['name']}\n", cell(model["description"]) + "\n"]
        lines += ["| Column | Meaning |", "|---|---|"]
        lines += [f"| `{c['name']}` | {cell(c['description'])} |" for c in model["columns"]]
        lines.append("")
    return "\n".join(lines)


def cell(description):
    text = re.sub(r"{{\s*doc\(.(\w+).\)\s*}}", lambda call: doc_block(call[1]), description)
    return " ".join(text.split()).replace("|", r"\|")


def doc_block(name):
    blocks = "".join(path.read_text("utf-8") for path in (PROJECT_DIR / "models").rglob("*.md"))
    return re.search(rf"{{% docs {name} %}}(.*?){{% enddocs", blocks, re.DOTALL)[1]


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
