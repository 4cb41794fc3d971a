import json
import math
import subprocess
import sys
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from intellidance import pipeline
from intellidance.lesson import gather
from intellidance.lesson.samples import sample_names
from perceptron_core.trace import events as ev
from perceptron_core.trace.io import read_events
from perceptron_core.trace.record import Trace


def test_trace_says_what_it_understood(cli):
    rows = (f"{n},{n * n % 7},{'NA' if n == 3 else n % 4},{'ab'[n % 2]}\n" for n in range(17))
    Path("t.csv").write_text("id,u,v,class\n" + "".join(rows))
    status, out, _ = cli("trace", "t.csv", "-o", "deep/run.jsonl")
    assert status == 0
    for fact in ["2 features", "used: u, v", "id (identifier)", "'b' (positive, round mark): 8"]:
        assert fact in out
    for fact in ["13 to train; 4 to test", "1 missing value in 1 row filled", "polynomial"]:
        assert fact in out
    assert cli("verify", "deep/run.jsonl").status == 0


def test_json_is_alone_on_standard_output(cli):
    Path("xor.txt").write_text("0,0,-\n0,1,+\n1,0,+\n1,1,-\n")
    options = ["--order", "file", "--scale", "none", "--holdout", "0", "--epochs", "99", "--json"]
    report = json.loads(cli("trace", "xor.txt", "--kernel", "polynomial()", *options).out)
    expected = {"converged": True, "train": 4, "test": 0, "mistakes": 20, "marked": 4}
    assert report.items() >= expected.items()
    assert json.loads(cli("verify", "run.jsonl", "--full", "--json").out)["ok"]


@pytest.mark.parametrize(
    ("a", "b", "kernel", "value"),
    [
        ("abc", "aec", "subsequence(length=2, decay=1)", 3),
        ("the cat sat", "the cat ran", "ngram(length=2)", 3),
        ("é", "e\u0301", "ngram()", 1),
        ("(V (b p) (s x) (l f))", "(V (b c) (s y) (l f))", "tree(decay=1)", 3),
        ("[1, 2]", "[3, -1]", "polynomial()", 4),
        ("Free prize now!", "free PRIZE now", "ngram(length=2)", 5),
    ],
)
def test_compare(cli, a, b, kernel, value):
    assert json.loads(cli("compare", a, b, "--kernel", kernel, "--json").out)["value"] == value
    first, *parts = cli("compare", a, b, "--kernel", kernel).out.splitlines()
    assert first.endswith(f"= {value}")
    assert sum(float(part.split()[0]) for part in parts) == pytest.approx(value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rendr words.tsv", "render"),
        ("trace", "name data files"),
        ("trace dancs", "did you mean 'dances'"),
        ("trace absent.csv", "absent.csv: there is no such file"),
        ("trace words.tsv xor", "stands alone"),
        ("trace words.tsv --epoch 3", "--epochs"),
        ("trace words.tsv --holdout 1", "holdout"),
        ("trace words.tsv --kernel tree()", "needs trees"),
        ("trace words.tsv --cast nobody", "no example is called 'nobody'"),
        ("trace words.tsv --pair 1,2", "words.tsv, line 2"),
        ("trace words.tsv --pair 1,abc", "twice"),
        ("trace words.tsv -o words.tsv", "never overwritten"),
        ("trace xor -o words.tsv", "never overwritten"),
        ("render xor --acts crowd,lerning", "did you mean 'learning'"),
        ("verify words.tsv", "not a trace"),
        ("compare (S(N (S)", "never closed"),
    ],
)
def test_bad_usage_is_one_message_and_changes_nothing(cli, words, arguments, message):
    before = words.read_bytes()
    status, _, err = cli(*arguments.split())
    assert (status, err.count("\n")) == (2, 1)
    assert message in err
    assert (list(words.parent.iterdir()), words.read_bytes()) == ([words], before)


def test_a_failed_run_keeps_the_earlier_trace(cli, words):
    cli("trace", words)
    before = Path("run.jsonl").read_bytes()
    assert cli("trace", words, "--kernel", "tree()").status == 2
    assert Path("run.jsonl").read_bytes() == before


def test_compare_lists_the_cells_of_each_table(cli):
    def cells(a, b, kernel):
        return json.loads(cli("compare", a, b, "--kernel", kernel, "--json").out)["cells"]

    assert cells("cat", "cart", "normalized(subsequence(length=3, decay=0.5))") == [
        {"a": 0, "b": 0, "value": 0.25},
        {"a": 1, "b": 1, "value": 0.3125},
        {"a": 2, "b": 3, "value": 0.296875},
    ]
    summed = cells("ab", "cab", "linear() + ngram(min_length=2)")
    assert summed == [{"a": 1, "b": 2, "value": 1, "source": 1}]
    assert cells("[1, 2]", "[2, 1]", "rbf()") == []
    assert cells("a" * 3000, "b" * 3000, "ngram()") is None


def test_an_older_trace_is_checked_and_written_in_todays_format(cli):
    old = Path(__file__).parents[2] / "perceptron_core" / "format1" / "trees-voted.jsonl"
    assert cli("verify", old).status == cli("trace", old, "-o", "new.jsonl").status == 0
    assert '"format":2' in Path("new.jsonl").read_text()
    assert cli("verify", "new.jsonl").status == 0
    Path("bad.jsonl").write_text(old.read_text().replace('"wrong":', '"wrong":1'))
    status, _, err = cli("render", "bad.jsonl", "--voice", "none")
    assert (status, "fails its check at line" in err) == (1, True)


def test_a_stored_trace(cli, words):
    cli("trace", words, "--seed", "5")
    honest = Path("run.jsonl").read_text()
    assert cli("trace", "run.jsonl", "-o", "copy.jsonl").status == 0
    assert Path("copy.jsonl").read_text() == honest
    assert "--seed cannot apply" in cli("render", "run.jsonl", "--seed", "0").err
    Path("saved.jsonl").write_text(honest, "utf-8-sig")
    assert cli("trace", "saved.jsonl", "-o", "copy.jsonl").out.startswith("Trace")
    Path("run.jsonl").write_text(honest.replace('"score":0.0', '"score":-0.5', 1))
    assert cli("verify", "run.jsonl").status == 1
    assert cli("render", "run.jsonl", "-o", "film", "--voice", "none").status == 1
    assert not list(Path().glob("film/*"))
    Path("run.jsonl").write_text(honest.replace('"format":2', '"format":99'))
    status, _, err = cli("render", "run.jsonl")
    assert (status, "format 99" in err) == (2, True)


def test_users_text_reaches_the_terminal_as_text(cli):
    Path("t.csv").write_text("[bold]x,class\n1,\x1b[2Ja\n2,b\n".replace("x", "x\x1b[31m", 1))
    out = cli("trace", "t.csv").out
    assert "[bold]x" in out
    assert "\x1b" not in out


def test_an_interrupt_is_quiet(cli, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "render", interrupted)
    assert cli("demo") == (130, "", "")


def test_demo_is_the_dances_with_the_film_options(cli, monkeypatch):
    calls = []
    monkeypatch.setattr(pipeline, "render", lambda *arguments: calls.append(arguments))
    cli("demo", "--minutes", "2", "--acts", "crowd,finale")
    [(lesson, out)] = calls
    assert (lesson.data[0].name, out) == ("dances.txt", Path("out/demo"))
    assert (lesson.minutes, lesson.acts) == (2, ("crowd", "finale"))


def test_small_commands_load_no_heavy_library(tmp_path):
    script = (
        "import sys; from intellidance.cli import main; "
        "assert main(['compare', 'abc', 'aec']) == 0; "
        "assert 'perceptron_core.readers.loading' not in sys.modules; "
        "assert main(['trace', 'strings']) == 0; "
        "assert not {'manim', 'numba', 'sklearn', 'av', 'typst', 'uharfbuzz'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.parametrize("name", [name for name in sample_names() if not gather(name).group])
def test_each_sample_tells_the_story(cli, name):
    assert cli("trace", name).status == 0
    trace = Trace(read_events("run.jsonl"))
    assert [mistake.step for mistake in trace.all(ev.Mistake)][:2] == [1, 2]
    assert trace.end.converged
    assert trace.end.marked <= trace.end.train / 2
    assert trace.end.test_correct == trace.end.test >= 4
    assert (trace.flat.wrong >= 2) == (name != "line")


@pytest.mark.parametrize("name", ["moons", "rings", "line"])
def test_on_a_plane_the_first_mistakes_stand_apart_and_each_moves_the_boundary(cli, name):
    cli("trace", name)
    trace = Trace(read_events("run.jsonl"))
    marks, (left, right, bottom, top) = list(trace.marks.values())[:5], trace.floor.bounds
    assert [mark.label for mark in marks] == [1, -1, 1, -1, 1]
    spots = [trace.spots[mark.example] for mark in marks]
    places = [(spot.x / (right - left), spot.y / (top - bottom)) for spot in spots]
    assert min(math.dist(*two) for two in combinations(places, 2)) > 0.15
    sides = [surface.scores > 0 for surface in trace.surfaces[:5]]
    assert min((before != after).mean() for before, after in pairwise(sides)) > 0.05
    if name == "line":
        assert trace.end.mistakes < trace.novikoff.bound < 100
        arrows = [surface.weights for surface in trace.surfaces]
        assert all(left < x < right and bottom < y < top for x, y in arrows)
