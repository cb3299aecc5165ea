"""A written report, as tests read it without a browser."""

import json
import re
import shutil
from dataclasses import dataclass
from html import unescape
from pathlib import Path

import duckdb
import numpy as np

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine
from cutline.project import REPORT_FILE
from cutline.report import write_report


@dataclass
class Page:
    path: Path
    findings: list[str]

    @classmethod
    def beside(cls, warehouse):
        return cls(warehouse.path.with_name(REPORT_FILE), warehouse.findings)

    @classmethod
    def after(cls, sql, warehouse, folder):
        """The report on a copy of the warehouse that the SQL has changed."""
        copy = shutil.copy(warehouse.path, folder)
        with duckdb.connect(copy, config=DUCKDB_CONFIG) as connection:
            connection.execute(sql)
            findings = write_report(DuckDBEngine(connection), folder / REPORT_FILE)
        return cls(folder / REPORT_FILE, findings)

    @property
    def body(self):
        """The markup and chart data, without the style sheet and the programs."""
        page = self.path.read_text("utf-8")
        return page[page.index("<body>") : page.index("</footer>")]

    def said(self, area):
        return " ".join(line for line in self.findings if line.startswith(f"{area}: "))

    def panel(self, title):
        [panel] = [part for part in self.body.split("<article") if f"<h3>{title}</h3>" in part]
        return panel[: panel.index("</article>")]

    def text(self, title=None):
        markup = self.panel(title) if title else self.body
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup.replace("</dfn>", ""))).split())

    def heat_maps(self):
        """Each map's `columns`, `rows` and `percents`, and its kind of day."""
        maps = re.findall(r"full, (\w+)s</small>.*?data-grid='(.*?)'", self.body, re.DOTALL)
        return [{"day": day, **json.loads(grid)} for day, grid in maps]

    def lines(self, title):
        """The points of each line, as shares of the plot from its bottom left."""
        paths = re.findall(r'<path class="line" stroke="#\w+" d="(.*?)"', self.panel(title))
        points = [re.findall(r"[ML](\S+) ([\d.-]+)", path) for path in paths]
        return [np.array(each, float) / [1000, -1000] + [0, 1] for each in points]
