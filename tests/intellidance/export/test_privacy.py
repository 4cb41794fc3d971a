"""The output folder is made to be shared: it holds no more of the data than its film shows."""

import re
import shutil
import subprocess
import zipfile

import pytest

from intellidance.pipeline import render
from intellidance.timeline.screen import Text

NAMES, SECRETS = r"(?i)patient\d+q", r"(?i)secret\d+x"
FILM = {"quality": "draft", "voice": "none", "music": "none", "jobs": 1, "minutes": 1}


def contents(path):
    if path.suffix == ".pdf":
        if not shutil.which("pdftotext"):
            pytest.skip("pdftotext is not installed")
        return subprocess.check_output(["pdftotext", path, "-"], text=True)
    if path.suffix in (".xlsx", ".pptx"):
        with zipfile.ZipFile(path) as archive:
            return b" ".join(map(archive.read, archive.namelist())).decode("latin-1")
    return path.read_bytes().decode("latin-1")


def found(pattern, texts):
    return {word.lower() for text in texts for word in re.findall(pattern, text)}


@pytest.mark.slow
def test_no_file_holds_the_ignored_or_excluded_and_only_handouts_the_unshown(tmp_path):
    states = "ill", "fine", "sore", "well", "zebra", "good"
    rows = (
        f"Patient{n:03}Q,note SECRET{n:03}X says {states[n % 6]} today,{('no', 'yes')[n % 2]}"
        for n in range(80)
    )
    (tmp_path / "private.csv").write_text("\n".join(["name,text,label", *rows]))
    kit = ["slides", "worksheet", "spreadsheet"]
    result = render(tmp_path / "private.csv", tmp_path / "out", export=kit, exclude="zebra", **FILM)
    nodes = (node for beat in result.timeline.beats for node in beat.picture.screen)
    on_screen = found(SECRETS, (node.text for node in nodes if isinstance(node, Text)))
    files = {path: contents(path) for path in (tmp_path / "out").rglob("*") if path.is_file()}
    handouts = [text for path, text in files.items() if path.suffix in (".pdf", ".xlsx")]
    others = [text for text in files.values() if text not in handouts]

    assert len(handouts) == 3 and not found(NAMES, files.values())
    assert found(SECRETS, others) == on_screen != set()
    assert 0 < len(found(SECRETS, handouts) - on_screen) <= 7
    excluded = {f"secret{n:03}x" for n in range(80) if states[n % 6] == "zebra"}
    assert not found(SECRETS, files.values()) & excluded and not found("zebra", files.values())
