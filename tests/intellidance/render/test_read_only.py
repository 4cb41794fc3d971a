import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import intellidance


@pytest.mark.slow
def test_a_film_is_drawn_where_neither_the_install_nor_the_home_can_be_written(tmp_path):
    """Files stand where folders would be made, which stops even root."""
    ignored = shutil.ignore_patterns("__pycache__")
    install = tmp_path / "install"
    shutil.copytree(Path(intellidance.__file__).parent, install / "intellidance", ignore=ignored)
    for blocked in tmp_path / "home", install / "intellidance/render/raster/__pycache__":
        blocked.touch()
    environment = {name: os.environ[name] for name in os.environ if not name.startswith("NUMBA")}
    environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
    environment["PYTHONPATH"] = os.pathsep.join([str(install), *sys.path])
    flags = "xor --minutes 1 --acts crowd --quality draft --voice none --music none --jobs 1"
    command = [sys.executable, "-m", "intellidance", "render", *flags.split(), "--cache-dir", "c"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out" / "lecture.mp4").stat().st_size
    assert not list(tmp_path.rglob("*.nbi"))
