"""Choose, export and check, as the commands do."""

import pyarrow as pa
from warehouse import Warehouse, write_inputs

from cutline.project import WAREHOUSE_FILE
from cutline.warehouse.build import run_build
from cutline.warehouse.exporting import export_warehouse


class Deployed:
    """A study's warehouse and its export, in a folder that also takes the checks."""

    def __init__(self, folder, inputs, **settings):
        self.folder, self.policy, self._n_checks = folder, folder / "policy", 0
        run_build(self._written("study", inputs), folder / "out", settings, report=False)
        self.study = Warehouse(folder / "out" / WAREHOUSE_FILE)
        export_warehouse(self.study.path, self.policy, allow_broken=True)

    def check(self, inputs, **overrides):
        self._n_checks += 1
        out = self.folder / f"check{self._n_checks}"
        later = self._written(f"later{self._n_checks}", inputs)
        outcome = run_build(later, out, overrides, policy=self.policy)
        return Warehouse(out / WAREHOUSE_FILE, outcome.findings)

    def _written(self, name, inputs):
        inputs = {"predictions": inputs} if isinstance(inputs, pa.Table) else inputs
        return write_inputs(self.folder / name, inputs) if isinstance(inputs, dict) else inputs


def status(checked, area="classifier"):
    [row] = checked.rows(f"from {area}__monitor_status")
    return row


def series(checked, measure, column="estimate", area="classifier"):
    query = f"select {column} from {area}__monitor where measure = '{measure}' order by period"
    return checked.table(query)[0].to_pylist()


def topics(checked, area="classifier"):
    return {row["topic"] for row in checked.rows(f"from {area}__monitor_notes")}


def table_of(frame):
    return pa.Table.from_pandas(frame, preserve_index=False)
