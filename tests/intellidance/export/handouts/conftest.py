import json
import random
import shutil
import subprocess
from functools import cache

import pytest

from intellidance.lesson import gather
from intellidance.planning import plan
from intellidance.study import study

CODE = ("=1+1", "#panic()", "$x$", "@a", '"]*', "<b>")
LONG_WORDS = [f"{start}WOMANHOOD" for start in ("UN", "MM", "WW", "DEMOCRATIC", "HOME")]
ARABIC = ("الفيلم", "كان", "جدا", "القصة", "هذا", "رائع", "ممل")


def _rows(kind):
    chance = random.Random(1)
    for index in range(14):
        label = ("=2+2", "#pagebreak()")[index % 2] if kind == "code" else "ab"[index % 2]
        match kind:
            case "letters":
                yield {"label": label, "text": "".join(chance.choices("acgt", k=9))}
            case "single":
                yield {"label": label, "text": "abcdefghijklmn"[index]}
            case "arabic":
                yield {
                    "label": ("نعم", "لا")[index % 2],
                    "text": " ".join(chance.sample(ARABIC, 5)),
                }
            case "code":
                yield {"label": label, "text": " ".join(chance.choices(CODE, k=5))}
            case "prose":
                yield {
                    "label": label,
                    "text": f"It's No. {index}: Go {chance.choice('ABC')}->B, now!",
                }
            case "essays":
                yield {"label": label, "text": " ".join(chance.choices(LONG_WORDS, k=300))}
            case "wide":
                names = (f"Weight of the sample in grams on day number {n}" for n in range(30))
                yield {"label": label} | {name: chance.gauss(index % 2, 1) for name in names}
            case _:
                yield {"label": label} | {name: chance.gauss(index % 2, 1) for name in kind}


@pytest.fixture(scope="session")
def staged_lesson(tmp_path_factory):
    """The timeline and trace of the demo, or of made-up rows: "xyz" has those three columns."""

    @cache
    def make(kind, **options):
        folder = tmp_path_factory.mktemp("lesson")
        source = kind if kind == "dances" else folder / "data.jsonl"
        if kind != "dances":
            source.write_text("\n".join(map(json.dumps, _rows(kind))))
        lesson = gather(source, minutes=1, **options)
        trace = study(lesson, folder / "trace.jsonl", lambda _: None)
        return plan(lesson, trace), trace

    return make


@pytest.fixture
def libreoffice(tmp_path):
    """Convert files with LibreOffice, in a profile of its own."""
    if not (program := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")

    def convert(paths, suffix):
        profile, out = (tmp_path / "profile").as_uri(), tmp_path / "converted"
        command = [program, f"-env:UserInstallation={profile}", "--headless", "--convert-to"]
        subprocess.run([*command, suffix, "--outdir", out, *paths], check=True, capture_output=True)
        return [out / f"{path.stem}.{suffix}" for path in paths]

    return convert
