import numpy as np
import pytest

from cutline.simulate.verification import simulate


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("form", ["audio", "features", "pair_scores", "trials"])
def test_the_seed_decides_every_byte(tmp_path, form):
    sizes = {"dev_accounts": 3, "test_accounts": 1, "references": 8, "mimics": 8, "non_speech": 20}
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        simulate(tmp_path / name, seed, form=form, **sizes)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_the_demo_recovers_its_truth(demo, tmp_path):
    truth = simulate(tmp_path, form="trials")
    fars = demo.rows(
        "select account_id, avg(far) as far from verification__account_outcomes group by 1"
    )
    levels = [truth.account_levels[row["account_id"]] for row in fars]
    assert np.corrcoef(levels, [row["far"] for row in fars])[0, 1] > 0.5
    decisions = demo.rows("from verification__decisions")
    right = [row["is_accepted"] == truth.new_clip_is_mimic[row["clip_id"]] for row in decisions]
    assert np.mean(right) >= 0.75
