"""Small generated data sets that between them reach every outcome the script branches on."""

import random
from functools import cache

import pytest

from perceptron_core.examples import Dataset, Labelled, Vector
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.record import Trace
from perceptron_core.trees import Tree


def dataset(kind, train, test=(), **more):
    def examples(rows):
        return tuple(Labelled(item, label, f"row {n}") for n, (item, label) in enumerate(rows))

    return Dataset("generated", kind, "Spam", "Ham", examples(train), examples(test), **more)


def strings(train, test=""):
    def rows(text):
        return [(tuple(word[1:]), 1 if word[0] == "+" else -1) for word in text.split()]

    return dataset("sequence", rows(train), rows(test), tokens="chars")


def points(count, noise, seed=0, size=1.0):
    rng = random.Random(seed)
    rows = []
    for _ in range(count):
        values = [round(rng.gauss(0, 1), 2) for _ in range(4)]
        label = 1 if values[0] + values[1] + rng.gauss(0, noise) > 0 else -1
        rows.append((Vector(tuple(size * value for value in values)), label))
    return dataset("vector", rows[: -count // 4], rows[-count // 4 :])


def trees(count, seed=0):
    rng = random.Random(seed)

    def row():
        noun, verb = rng.choice(["cat", "dog", "fish"]), rng.choice(["saw", "ate", "hid"])
        tail = rng.choice(["", "(NP (D a) (N bone))", "(PP (P in) (NP (N town)))"])
        tree = Tree.parse(f"(S (NP (D the) (N {noun})) (VP (V {verb}) {tail}))")
        return tree, 1 if (noun == "cat") != (verb == "ate") else -1

    return dataset("tree", [row() for _ in range(count)], [row() for _ in range(4)])


RUNS = {
    "no mistakes": (strings("-abc -abd -bcd", "+xyz"), {"order": "file"}),
    "two labels": (strings("+abc -abc +abd -xyz +bcd -yzx", "+abe"), {"order": "file"}),
    "ties": (strings("-aa +bb -cc +dd", "+ee -ff"), {"order": "file", "ties": "mistake"}),
    "empty item": (strings("+ -ab +cd -abb", "+cdd"), {"kernel": "ngram(length=2)"}),
    "two examples": (strings("+abc -aec"), {"kernel": "subsequence(length=2, decay=1)"}),
    "noisy": (points(80, 1.0), {}),
    "flat": (points(24, 0.0), {"kernel": "linear()", "epochs": 40}),
    "huge": (points(24, 0.3, size=1000), {"kernel": "polynomial(degree=3)"}),
    "voted": (points(40, 0.5), {"learner": "voted", "kernel": "rbf(gamma=0.5)"}),
    "averaged": (points(40, 0.5), {"learner": "averaged", "kernel": "linear()"}),
    "svm": (points(40, 0.5), {"learner": "svm", "kernel": "linear()"}),
    "trees": (trees(30), {}),
    "tagged": (trees(12), {"kernel": "normalized(tagged())"}),
    "combined": (trees(12), {"kernel": "0.5 * tree(decay=0.4) + ngram(length=2)"}),
    "bag of words": (trees(12), {"kernel": "polynomial(degree=2)"}),
    "locality": (strings("+acgtac -ttgtaa +acgtcc -tagtga", "+acgtaa"), {"kernel": "codon()"}),
}


@cache
def traced(name):
    data, options = RUNS[name]
    return Trace(learn(data, Learning(**options)))


@pytest.fixture(scope="session")
def run():
    return traced


@pytest.fixture(params=RUNS)
def trace(request):
    return traced(request.param)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    from intellidance.lesson import gather
    from intellidance.study import study

    return study(gather("dances"), tmp_path_factory.mktemp("demo") / "trace.jsonl")
