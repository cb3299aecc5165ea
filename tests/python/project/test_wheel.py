import os
import subprocess
import sys
import zipfile

from cutline.project import PROJECT_DIR


def test_the_wheel_runs_outside_the_checkout_and_caches_its_kernels_elsewhere(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*build, PROJECT_DIR], check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    # Permissions do not stop root, but a file in the cache folder's place does.
    for package in list((tmp_path / "site").rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "XDG_CACHE_HOME": str(tmp_path)}

    def python(*arguments):
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=env, text=True
        )

    assert str(tmp_path) in python("-c", "import cutline.project as p; print(p.PROJECT_DIR)")
    python("-m", "cutline", "init", "demo")
    findings = python("-m", "cutline", "run", "demo", "--out", "out")
    assert all(area in findings for area in ("Classifier", "Verification", "Occupancy"))
    assert (tmp_path / "out/report.html").exists()

    env["NUMBA_DEBUG_CACHE"] = "1"
    again = python("-m", "cutline", "run", "demo", "--out", "again")
    assert "data loaded from" in again
    assert "data saved to" not in again
