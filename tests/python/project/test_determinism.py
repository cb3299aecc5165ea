"""Row order, thread count, time zone and locale change no table."""

import os
import random
import shutil

import pandas as pd
from mail import cutline
from warehouse import Warehouse


def in_order(warehouse, table):
    frame = warehouse.table(f"from {table}").to_pandas()
    # Rounding keeps noise in the last digits from changing the order.
    order = frame.map(lambda cell: round(cell, 7) if isinstance(cell, float) else cell)
    return frame.loc[order.sort_values(list(frame)).index].reset_index(drop=True)


def test_a_shuffled_demo_on_one_thread_gives_the_same_tables(demo, demo_inputs, tmp_path):
    shuffled = shutil.copytree(demo_inputs, tmp_path / "shuffled")
    for path in shuffled.glob("*.csv"):
        header, *rows = path.read_text("utf-8").splitlines()
        random.Random(0).shuffle(rows)
        path.write_text("\n".join([header, *rows]), "utf-8")
    elsewhere = {**os.environ, "TZ": "Pacific/Chatham", "LC_ALL": "C", "PYTHONUTF8": "0"}
    ran = cutline("run", shuffled, "--out", tmp_path / "out", "--set", "threads=1", env=elsewhere)
    assert ran.returncode == 0, ran.stderr
    other = Warehouse(tmp_path / "out/cutline.duckdb")
    assert other.outputs() == demo.outputs()
    for table in demo.outputs():
        pd.testing.assert_frame_equal(
            in_order(other, table), in_order(demo, table), rtol=1e-9, atol=1e-9, obj=table
        )
