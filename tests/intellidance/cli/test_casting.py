"""`acts`, `cast`, `pair`, `steps` and `exclude`, as a lecturer gives them."""

import re
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest

from intellidance.lesson import gather
from intellidance.plan.layout import faults
from intellidance.planning import plan
from intellidance.study import study
from intellidance.timeline.events import Plotted, Scoring, Term, Total
from perceptron_core.errors import InputError
from tests.support import data
from tests.support.films import contrast, lecture

KERNEL = "normalized(ngram(length=2))"
pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


def studied(*inputs, to=None, **options):
    lesson = gather(*inputs, **options)
    return lesson, study(lesson, to, say=lambda _: None)


def notes(count=60):
    """Each has a word of its own, such as `only7x`; a third of the spam has `zebra`."""
    kinds = ("spam", "win cash now"), ("ham", "see you soon")
    rows = (
        f"{kinds[n % 2][0]}\t{'Zebra' if n % 6 == 0 else kinds[n % 2][1]} only{n}x the day{n % 5}\n"
        for n in range(count)
    )
    Path("notes.tsv").write_text("".join(rows))
    return "notes.tsv"


def turns(timeline, trace):
    events = (event for event in timeline.events() if isinstance(event, Scoring))
    return [(trace.examples[event.example].name, event.step) for event in events if event.step]


@pytest.mark.parametrize("by_flag", [True, False])
def test_acts_play_in_the_order_given(cli, by_flag):
    Path("lesson.toml").write_text('data = ["strings"]\nminutes = 1\nacts = ["finale", "Crowd"]')
    out = cli("script", "lesson.toml", *["--acts", "memory,cost,crowd"] * by_flag).out
    acts = list(dict.fromkeys(re.findall(r"## Beat \d+: (\w+)", out)))
    assert acts == (["memory", "cost", "crowd"] if by_flag else ["finale", "crowd"])


@pytest.mark.parametrize("on_the_floor", [False, True])
def test_every_step_asked_for_is_shown_even_in_one_minute(on_the_floor):
    Path("points.csv").write_text(data.plane(160, data.rings))
    source, kernel = ("points.csv", "rbf(gamma=1)") if on_the_floor else (notes(160), KERNEL)
    asked = [f"example {n}" for n in (5, 60, 61, 62, 140)]
    lesson, trace = studied(source, kernel=kernel, minutes=1, steps=asked)
    timeline = plan(lesson, trace)
    shown = turns(timeline, trace)
    assert {name for name, step in shown if step <= trace.end.train} >= set(asked)
    assert shown == sorted(set(shown), key=lambda turn: turn[1]) and shown[0][1] == min(trace.marks)


def test_those_who_are_named_survive_a_subset_and_the_holdout():
    named = {"cast": ["only301x"], "pair": [17, "example 222"], "steps": [100, 101, 102, 103, 104]}
    lesson, trace = studied(notes(400), kernel=KERNEL, subset=40, holdout=0.5, **named)
    timeline, names = plan(lesson, trace), [example.name for example in trace.examples]
    assert len(names) == 40 and names.index("example 302") in timeline.cast
    assert [names[example] for example in timeline.pair] == ["example 17", "example 222"]
    assert {name for name, _ in turns(timeline, trace)} >= {f"example {n}" for n in named["steps"]}


def test_one_of_the_cast_whom_the_acts_leave_out_is_named(cli):
    arguments = "script", "strings", "--minutes", "1", "--cast", "example 9,test example 2"
    err = cli(*arguments, "--acts", "testing").err
    assert "these acts do not show example 9;" in err and "test example 2: " in err
    assert "do not show" not in cli(*arguments).err


def test_naming_those_already_drawn_changes_no_draw():
    _, usual = studied(notes(400), kernel=KERNEL, subset=40)
    names = [example.name for example in usual.examples]
    _, trace = studied("notes.tsv", kernel=KERNEL, subset=40, cast=names[-2:], steps=names[9])
    assert trace.examples == usual.examples


@pytest.mark.slow
@pytest.mark.parametrize(("stored", "count"), [(False, 20), (False, 120), (True, 120)])
def test_the_excluded_are_nowhere_in_the_film_and_the_sums_add_up(stored, count):
    lesson, usual = studied(notes(count), to="run.jsonl", kernel=KERNEL)
    stars = [usual.examples[example].name for example in plan(lesson, usual).pair]
    source, options = ("run.jsonl", {}) if stored else ("notes.tsv", {"kernel": KERNEL})
    lesson, trace = studied(source, exclude=["ZEBRA", *stars], minutes=11, **options)
    film = lecture(lesson, trace)
    assert trace.end == usual.end and len(trace.excluded) >= count / 6
    secrets = {token for x in trace.excluded for token in trace.item(x) if token[0] in "oz"}
    everything = msgspec.json.encode(film.timeline).decode().lower()
    assert "zebra" in secrets and [word for word in secrets if word in everything] == []
    events = list(film.timeline.events())
    dots = [example for event in events if isinstance(event, Plotted) for example in event.examples]
    assert dots and trace.excluded.isdisjoint([*dots, *film.wearers.values()])
    assert "learned.withheld" in film.keys and faults(film.timeline) == []
    terms = []
    for event in events:
        if isinstance(event, Term | Total):
            terms.append(Decimal(event.text.replace("−", "-")))
        if isinstance(event, Total):
            assert sum(terms[:-1]) == terms[-1]
            terms.clear()


def test_an_excluded_decider_joins_the_others_and_the_film_says_so():
    _, usual = studied("dances")
    guess = max(usual.tests, key=lambda each: len(each.deciders))
    name, lead = (usual.examples[x].name for x in (guess.example, guess.deciders[0].example))
    lesson, trace = studied("dances", cast=[name], exclude=[lead], acts=["testing"], minutes=2)
    beat = next(b for b in plan(lesson, trace).beats if any(type(e) is Total for e in b.events))
    *named, rest = (event for event in beat.events if isinstance(event, Term))
    assert {term.example for term in named} <= {d.example for d in guess.deciders[1:]}
    assert rest.caption == f"{trace.end.marked - len(named)} others"
    assert "film.withheld.1" in [spoken.line.key for spoken in beat.speech]


def test_a_trace_remembers_its_steps_and_its_excluded():
    _, made = studied(notes(), to="run.jsonl", kernel=KERNEL, steps=[8], exclude=["zebra"])
    lesson, trace = studied("run.jsonl", minutes=1, exclude=["only1x"])
    assert trace.excluded > made.excluded
    assert "example 8" in dict(turns(plan(lesson, trace), trace))


def test_a_contrast_shows_none_of_the_excluded():
    sides = "kernel", KERNEL, "ngram(length=3, min_length=3)"
    text = Path(notes()).read_text()
    usual = contrast(text, {}, *sides)
    names = [usual.traces[0].examples[example].name for example in usual.wearers.values()]
    film = contrast(text, {"exclude": names}, *sides)
    assert film.timeline.cast and set(film.wearers.values()).isdisjoint(usual.wearers.values())


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("cat", [1, 2, 6]),
        ("cat*", [1, 2, 3, 6]),
        ("the  CAT's", [2]),
        ("example 1", [1, 6]),  # with its copy
        ("line 4", [4]),
        ("猫", [5]),
    ],
)
@pytest.mark.parametrize("stored", [False, True])
def test_how_exclude_finds_examples(name, lines, stored):
    texts = ["a cat sat", "The cat’s hat", "cattle low", "a bobcat ran", "黒猫です", "A cat sat"]
    rows = (f"{'ab'[n % 2]}\t{text}\n" for n, text in enumerate([*texts, "we two", "you two"]))
    Path("pets.tsv").write_text("".join(rows), "utf-8")
    options = {"holdout": 0, "tokens": "words"}
    if not stored:
        _, trace = studied("pets.tsv", exclude=[name], **options)
    else:
        studied("pets.tsv", to="run.jsonl", **options)
        _, trace = studied("run.jsonl", exclude=[name.replace("line", "example")])
    assert sorted(example + 1 for example in trace.excluded) == lines


def test_a_tree_is_named_by_its_words_or_its_brackets_and_a_strand_by_a_motif():
    _, usual = studied("trees")
    words = " ".join(usual.item(3).words)
    assert studied("trees", pair=[words, usual.examples[5].tree])[1].pair == (3, 5)
    _, trace = studied("dna", exclude=["GGCC"])
    assert trace.excluded == {x.id for x in trace.examples if "GGCC" in "".join(x.tokens).upper()}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--cast 1 --exclude zebra", "cast asks for example 1, which exclude keeps off the stage"),
        ("--steps 2 --exclude only1x", "steps asks for example 2, which exclude"),
        ("--exclude zerba", "--exclude has no effect here: no example has 'zerba'"),
        ("--exclude 999", "notes.tsv, line 999: no example"),
        ("--exclude the", "leaves no training example"),
        ("--cast zebra", "10 examples have 'zebra' in them"),
        ("--steps 2 --learner svm", "--steps has no effect"),
        ("--steps 2 --acts crowd", "--steps has no effect"),
        ("--steps test:2 --test held.tsv", "no turn"),
    ],
)
def test_what_cannot_be_is_refused(cli, flags, message):
    Path("held.tsv").write_text("spam\twin a prize\nham\tsee a film\n")
    status, out, err = cli("script", notes(), *flags.split())
    assert (status, out, message in err) == (2, "", True), err


def test_a_lessons_own_keys_are_noted_or_given_their_line(cli):
    lesson = f'data = ["{notes()}"]\nlearner = "svm"\nsteps = [2]\nexclude = ["zerba", "zebra"]\n'
    Path("lesson.toml").write_text(lesson)
    out = cli("trace", "lesson.toml").out
    assert "Excluded 10 examples" in out and "nothing is excluded for 'zerba'" in out
    Path("lesson.toml").write_text(lesson + 'cast = ["nobody"]')
    assert "lesson.toml, line 5: no example is called 'nobody'" in cli("trace", "lesson.toml").err


def test_a_stored_trace_can_show_only_the_turns_that_it_kept():
    _, trace = studied(notes(200), to="run.jsonl", kernel=KERNEL)
    kept = {guess.example for guess in trace.steps}
    absent = next(example.name for example in trace.examples if example.id not in kept)
    with pytest.raises(InputError, match="keeps no learning turn"):
        studied("run.jsonl", steps=[absent])
    last = trace.examples[trace.steps[-1].example].name
    lesson, trace = studied("run.jsonl", steps=[last], minutes=1)
    assert last in dict(turns(plan(lesson, trace), trace))


def test_an_unfit_word_is_avoided_and_is_named_where_it_is_asked_for(cli):
    path = Path(notes(24))
    path.write_text(path.read_text().replace("only2x", "porn").replace("only3x", "orgasm"))
    arguments = "script", path, "--kernel", KERNEL, "--acts", "crowd,learning,cost,testing"
    assert not re.search("porn|orgasm", "".join(cli(*arguments)[1:]))
    assert "the film shows 'orgasm'; --exclude" in cli(*arguments, "--cast", "4").err
