import re
from dataclasses import fields
from pathlib import Path

import pytest

from intellidance.cli import COMMANDS
from intellidance.lesson import Lesson, gather
from intellidance.lesson.casting import chosen
from intellidance.lesson.values import KEPT_BY_GATHER
from intellidance.planning import plan
from intellidance.study import study


def test_init_writes_a_lesson_that_runs_and_repeats(cli):
    assert cli("init", "mine").status == 0
    lesson = gather("mine/lesson.toml", minutes=1)
    first, second = (study(lesson, name) for name in ("a.jsonl", "b.jsonl"))
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()
    assert plan(lesson, first) == plan(lesson, second)
    assert "(Lecture)" in Path("mine/scene.py").read_text()


def test_the_commented_keys_of_a_new_lesson_work(cli):
    cli("init")
    lesson = Path("lesson.toml")
    lesson.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", lesson.read_text()))
    assert gather(lesson).quality == "draft"
    assert cli("trace", lesson).status == 0


def test_init_suggests_the_command_that_it_was_run_with(cli, monkeypatch):
    monkeypatch.setenv("INTELLIDANCE_COMMAND", "./run")
    assert "Next: ./run render mine/lesson.toml" in cli("init", "mine").out


def test_init_never_overwrites(cli):
    Path("scene.py").write_text("mine")
    assert cli("init", ".").status == 2
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("scene.py", "mine")]


def test_a_flag_overrides_its_key_even_with_the_default(cli, words):
    Path("lesson.toml").write_text('data = "words.tsv"\nseed = 7\nepochs = 3\n')
    cli("trace", "lesson.toml", "--seed", "0", "-o", "a.jsonl")
    cli("trace", words, "--epochs", "3", "-o", "b.jsonl")
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()
    assert "'Modern' (positive" in cli("trace", "dances", "--positive", "modern").out


def test_paths_start_from_the_lesson(words):
    folder = words.parent
    (folder / "lesson.toml").write_text(
        'data = ["words.tsv"]\ntest = "words.tsv"\nmusic = "a.wav"\ncache-dir = "c"\npositive = 1\n'
        '[recordings]\nlearning.begin = "me.wav"\n[movements]\na = "take.bvh#1.5-3"\nb = "plié"\n'
    )
    lesson = gather(folder / "lesson.toml")
    assert lesson.data == lesson.test == (words,)
    assert (lesson.music, lesson.cache_dir) == (str(folder / "a.wav"), folder / "c")
    assert lesson.recordings == {"learning.begin": str(folder / "me.wav")}
    assert lesson.movements == {"a": str(folder / "take.bvh#1.5-3"), "b": "plié"}
    assert lesson.positive == "1"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("epocs = 3", "did you mean 'epochs'"),
        ('learner = "svn"', "did you mean 'svm'"),
        ('epochs = "many"', "a whole number"),
        ("epochs = 0", "at least 1"),
        ("minutes = 99", "minutes"),
        ('kernel = "subsequnce()"', "subsequence"),
        ('test = "absent.tsv"', "absent.tsv"),
        ("pair = [1]", "two examples"),
        ("title = unquoted", "not valid TOML"),
        ('lines = { "learning.begn" = "Next" }', "learning.begin"),
        ("[clases]", "did you mean 'classes'"),
    ],
)
def test_a_mistake_in_a_lesson_gets_its_line(cli, words, line, message):
    Path("lesson.toml").write_text(f'data = ["words.tsv"]\n\n{line}\n')
    status, _, err = cli("trace", "lesson.toml")
    assert (status, "lesson.toml, line 3: " in err, message in err) == (2, True, True)


def test_a_lesson_cannot_be_its_own_data_nor_rename_an_absent_class(cli, words):
    Path("lesson.toml").write_text('data = ["lesson.toml"]')
    assert "names itself" in cli("trace", "lesson.toml").err
    Path("lesson.toml").write_text('data = ["words.tsv"]\nclasses.yess = "Yes"')
    assert "did you mean 'yes'" in cli("trace", "lesson.toml").err


def test_coded_classes_are_named_by_the_flag_that_the_terminal_suggests(cli):
    rows = (f"+\tgood {n} day\n-\tbad {n} night\n" for n in range(20))
    Path("coded.tsv").write_text("".join(rows))
    bare = cli("script", "coded.tsv", "--acts", "crowd")
    assert "--classes +=NAME,-=NAME" in bare.err
    assert "crowd.codes" in bare.out and "crowd.size_coded" in bare.out
    named = cli("script", "coded.tsv", "--acts", "crowd", "--classes", "-=blame, +=praise")
    assert "praise or blame?" in named.out.lower()
    assert "crowd.codes" not in named.out and "--classes" not in named.err
    assert "LABEL=NAME" in cli("script", "coded.tsv", "--classes", "praise").err


def test_the_cast_and_the_pair_join_the_pool(tmp_path):
    data = tmp_path / "many.tsv"
    data.write_text("Title\n\n" + "".join(f"{'ab'[n % 2]}\tw{n}\n" for n in range(200)))
    lesson = gather(data, cast=[153, "example 120"], pair=["w77", "many.tsv line 190"])
    trace = study(lesson, tmp_path / "run.jsonl")
    cast, pair = chosen(lesson, trace)
    texts = ["".join(trace.examples[example].tokens[1:-1]) for example in (*cast, *pair)]
    assert texts == ["w150", "w119", "w77", "w187"]
    absent = next(example for example in trace.examples if example.id not in trace.pool)
    with pytest.raises(ValueError, match="keeps no comparisons"):
        study(gather(tmp_path / "run.jsonl", cast=[absent.name]), tmp_path / "run.jsonl")


def test_an_identifier_names_an_example_and_enters_no_trace(tmp_path):
    data = tmp_path / "notes.csv"
    rows = (f"Patient{n}Q,seen on day {n},{'ab'[n % 2]}\n" for n in range(80))
    data.write_text("name,text,label\n" + "".join(rows))
    lesson = gather(data, pair=["Patient7Q", "Seen on day 12"])
    trace = study(lesson, tmp_path / "run.jsonl")
    names = [trace.examples[example].name for example in chosen(lesson, trace)[1]]
    assert names == ["example 8", "example 13"]
    assert "Patient" not in (tmp_path / "run.jsonl").read_text()
    with pytest.raises(ValueError, match="did you mean 'Patient7Q'"):
        study(gather(data, cast=["Patient7q"]), tmp_path / "run.jsonl")


def test_every_key_and_command_is_documented():
    page = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
    keys = {field.name for field in fields(Lesson)} - set(KEPT_BY_GATHER)
    assert {key for key in keys if f"`{key}`" not in page} == set()
    assert {name for name in COMMANDS if f"`intellidance {name}" not in page} == set()
