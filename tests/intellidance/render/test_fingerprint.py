"""A clip's key covers all that drawing uses, and nothing that only the page or the sound uses."""

import os
import pickle
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp

import intellidance
import intellidance_assets
import perceptron_core
from intellidance.render.clip import cut
from intellidance.render.fingerprint import drawing_files, fingerprint
from intellidance.render.quality import QUALITIES

ROOTS = [Path(each.__path__[0]) for each in (intellidance, intellidance_assets, perceptron_core)]
# Drawing imports these, and no edit to them can change a pixel.
HARMLESS = {
    "intellidance",
    "intellidance.render.fingerprint",
    "intellidance.render.options",
    "intellidance.storage.store",
    "intellidance_assets",
    "perceptron_core.compiling",
    "perceptron_core.errors",
    # The fonts that it finds are hashed themselves.
    "find_system_fonts_filename",
    "msgspec",
}

DRAW = """
import pickle, sys
from intellidance.render.clip import make
clips, read = pickle.load(sys.stdin.buffer), set()
sys.addaudithook(lambda event, about: event == "open" and read.add(str(about[0])))
for clip in clips:
    make([clip])
print(*read, sep="\\n")
"""


def test_the_drawing_code_imports_what_the_key_covers_and_nothing_else():
    graph = grimp.build_graph(
        *(root.name for root in ROOTS), include_external_packages=True, cache_dir=None
    )
    names = (name.removesuffix(".py") for name in drawing_files() if name.endswith(".py"))
    covered = {name.replace("/", ".").removesuffix(".__init__") for name in names}
    used = graph.find_upstream_modules("intellidance.render.keys")
    unused = {name for name in covered - used if not graph.find_children(name)}
    assert unused == {"intellidance.render.keys"}
    libraries = {
        module
        for module, distributions in packages_distributions().items()
        if distributions[0].lower().replace("_", "-") in fingerprint()
    }
    imported = {each for name in covered for each in graph.find_modules_directly_imported_by(name)}
    assert imported - covered - libraries - HARMLESS - sys.stdlib_module_names == set()


def test_drawing_reads_no_file_of_ours_that_the_key_leaves_out(timeline):
    """In a new process, since this one has read and kept much already."""
    quality = QUALITIES["draft"]._replace(width=64, height=36)
    clips = [clip._replace(start=clip.stop - 1) for clip in cut(timeline, "light", quality)[::3]]
    printed = subprocess.check_output([sys.executable, "-c", DRAW], input=pickle.dumps(clips))
    read = {
        path
        for path in map(Path, os.fsdecode(printed).splitlines())
        if any(map(path.is_relative_to, ROOTS))
        and path.suffix != ".py"
        and "__pycache__" not in path.parts
    }
    assert ROOTS[1] / "themes.toml" in read
    assert read <= set(drawing_files().values())


def test_only_an_edit_to_what_draws_changes_the_key(tmp_path, monkeypatch):
    for package, root in zip((intellidance, intellidance_assets), ROOTS, strict=False):
        ignored = shutil.ignore_patterns("__pycache__")
        copy = shutil.copytree(root, tmp_path / root.name, ignore=ignored)
        monkeypatch.setattr(package, "__path__", [str(copy)])
    moved = tmp_path / "intellidance/render/fingerprint.py"
    monkeypatch.setitem(drawing_files.__globals__, "__file__", str(moved))

    def changes_the_key(pattern):
        before = fingerprint.__wrapped__()
        with min(tmp_path.glob(pattern)).open("a") as file:
            file.write("\n")
        return fingerprint.__wrapped__() != before

    assert fingerprint.__wrapped__() == fingerprint()
    for pattern in "page/*.css", "narration/*.toml", "export/*.py", "audio/*.py", "cli/*.py":
        assert not changes_the_key(f"*/{pattern}"), pattern
    for pattern in "themes.toml", "movements/ballet/*.toml", "stage/b*.py", "render/raster/*.py":
        assert changes_the_key(f"*/{pattern}"), pattern
