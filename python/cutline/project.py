"""Where the dbt project is, and what it is made of."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]

# An editable install has no Python files beside the copy that the wheel carries.
PROJECT_DIR = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _CHECKOUT

AREAS = ("classifier", "verification", "occupancy")
# From best to worst.
STATUSES = ("holds", "unconfirmed", "no_decision", "broken")
WAREHOUSE_FILE = "cutline.duckdb"
REPORT_FILE = "report.html"
SETTINGS_FILE = "cutline.yml"
