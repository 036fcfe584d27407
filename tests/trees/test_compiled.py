import os
import shutil
import subprocess
import sys
from pathlib import Path

import explorer


def run(code, folder=".", **environment):
    command, variables = [sys.executable, "-c", code], os.environ | environment
    return subprocess.check_output(command, cwd=folder, env=variables, text=True).strip()


def test_an_edit_to_the_cost_reaches_kernels_cached_in_other_files(tmp_path):
    copy = shutil.copytree(Path(explorer.__file__).parent, tmp_path / "explorer")
    code = "from explorer.trees.compiled.sweep import sweep_rows as f; print(f.__qualname__)"
    before = run(code, tmp_path)
    with (copy / "trees/export.py").open("a") as file:
        file.write("# no kernel here\n")
    assert run(code, tmp_path) == before
    for name in ("impurity", "compiled/simd"):
        with (copy / f"trees/{name}.py").open("a") as file:
            file.write("# edited\n")
        older, before = before, run(code, tmp_path)
        assert before != older


def test_the_kernels_give_the_same_trees_as_plain_python():
    code = """
import explorer as e
data, few = e.load_dataset("penguins").at_most(150), {"n_estimators": 2, "random_state": 0}
for model in (
    e.CartClassifier(),
    e.ForestClassifier(**few),
    e.AdaBoostClassifier(**few),
    e.BoostingClassifier(max_bins=16, subsample=0.5, **few),
):
    print(e.export_text(model.fit(data.X, data.y)), model.predict(data.X))
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == run(code)


def test_after_the_warm_up_no_kernel_is_left_to_compile():
    assert run("from tests.cold_kernels import main; main()") == "[]"


def test_importing_the_package_loads_no_heavy_library():
    heavy = "{'streamlit', 'plotly', 'numba', 'sklearn'}"
    assert run(f"import sys, explorer; print({heavy} & set(sys.modules))") == "set()"
