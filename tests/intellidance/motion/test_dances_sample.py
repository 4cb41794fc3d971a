"""The demo's data are chosen so that the true run tells the stage piece's story."""

from importlib.resources import files

import pytest

from intellidance.motion.steps import repertoire
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.events import End, Flat, Mistake
from perceptron_core.trees import Tree


def read(name):
    lines = (files("intellidance_assets") / "samples" / name).read_text("utf-8").splitlines()
    pairs = [line.split("\t") for line in lines]
    return tuple(Labelled(Tree.parse(t), 1 if form == "Ballet" else -1, "") for form, t in pairs)


@pytest.fixture(scope="module")
def dances():
    return Dataset(
        "dances", "tree", "Ballet", "Modern", *map(read, ["dances.txt", "dances_test.txt"])
    )


def test_the_run_tells_the_story(dances):
    events = list(learn(dances, Learning(order="file")))
    mistakes = [event for event in events if isinstance(event, Mistake)]
    assert [mistake.step for mistake in mistakes[:2]] == [1, 2]
    assert [(mistake.step - 1) // 12 for mistake in mistakes] == [0, 0, 0, 0, 0, 1]
    assert next(event for event in events if isinstance(event, Flat)).wrong >= 2
    end = events[-1]
    assert isinstance(end, End)
    assert (end.converged, end.marked, end.test_correct) == (True, 6, 4)


def test_the_dancers_show_the_whole_repertoire_and_no_step_gives_the_class_away(dances):
    items = [example.item for example in dances.train]
    vocabulary = Vocabulary(items, {})
    phrases = [{step.name for step in vocabulary.phrase(item)} for item in items]
    assert set(map(repertoire.plain, set().union(*phrases))) == set(repertoire.forms())
    for name in set().union(*phrases):
        has = [
            (name in phrase) == (e.label > 0)
            for phrase, e in zip(phrases, dances.train, strict=True)
        ]
        assert 2 <= sum(has) <= 10
