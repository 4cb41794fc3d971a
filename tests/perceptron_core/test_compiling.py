import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import perceptron_core
from perceptron_core.compiling import compiled

LOOP = """
import numpy as np
import perceptron_core.lanes_numba
from perceptron_core.compiling import compiled
from perceptron_core.lanes import load, lowest

least = compiled(lambda rows: lowest(load(rows, 0)))
print(least(np.arange(8, dtype=np.int32)[None]), len(least.stats.cache_hits))
"""


def test_a_function_with_nowhere_to_be_cached_is_still_compiled():
    # numba finds no folder for a function that has no file, as for one in a read-only install.
    scope = {}
    exec("def double(x): return 2 * x", scope)
    with pytest.raises(RuntimeError, match="cannot cache"):
        numba.njit(cache=True)(scope["double"])
    double = compiled(scope["double"])
    assert double(21) == 42
    assert double.signatures


@pytest.mark.slow
def test_cached_machine_code_is_used_until_the_lanes_are_edited(tmp_path):
    copy = tmp_path / "perceptron_core"
    shutil.copytree(Path(perceptron_core.__path__[0]), copy, ignore=shutil.ignore_patterns("*.nb?"))
    (tmp_path / "loop.py").write_text(LOOP)

    def result_and_hits():
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "loop.py"]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert [result_and_hits(), result_and_hits()] == [["0", "0"], ["0", "1"]]
    taught = copy / "lanes_numba.py"
    taught.write_text(taught.read_text().replace('lanes.lowest: "smin"', 'lanes.lowest: "add"'))
    assert result_and_hits() == ["28", "0"]
