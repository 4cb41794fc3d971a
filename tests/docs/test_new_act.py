"""The act that the architecture page shows needs nothing but its file and its lines."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLAN = """
from intellidance.lesson import gather
from intellidance.plan.director import direct
from intellidance.plan.layout import faults
from intellidance.study import study

lesson = gather("strings", minutes=1, acts=["encore", "finale"])
timeline = direct(study(lesson, say=lambda _: None), lesson)
print(list(timeline.acts.values()), timeline.beats[0].speech[0].line.key, faults(timeline))
"""


def test_a_new_act_is_one_file_and_its_lines(tmp_path):
    for root in ("scenes", "assets"):
        shutil.copytree(ROOT / root, tmp_path / root)
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", page, re.M | re.S)
    assert len(files) == 2
    for name, text in files:
        (tmp_path / name).write_text(text, "utf-8")
    path = os.pathsep.join(map(str, (tmp_path / "scenes", tmp_path / "assets", ROOT)))
    environment = os.environ | {"PYTHONPATH": path}
    printed = subprocess.check_output([sys.executable, "-c", PLAN], env=environment, text=True)
    assert printed.strip() == "['Encore', 'Finale'] encore.thanks []"
