import json
import random

import pytest

from perceptron_core.examples import Dataset, Labelled, Vector
from perceptron_core.kernels import parse_kernel
from perceptron_core.learners.options import Learning
from perceptron_core.pair import record_pair
from perceptron_core.reranking import rerank
from perceptron_core.run import learn
from perceptron_core.trace.io import write_trace
from perceptron_core.trees import Tree
from tests.support.rivals import groups_of, random_lists


def _parse_tree(chance, depth=3):
    if depth == 0 or (depth < 3 and chance.random() < 0.3):
        return f"({chance.choice('DN')} {chance.choice('abN')})"
    children = " ".join(_parse_tree(chance, depth - 1) for _ in range(chance.randint(1, 2)))
    return f"({chance.choice('SN')} {children})"


def _dependency_tree(chance, depth=2):
    children = [_dependency_tree(chance, depth - 1) for _ in range(depth and chance.randint(1, 3))]
    children.insert(
        chance.randint(0, len(children)), f"({chance.choice('NV')} {chance.choice('abc')})"
    )
    return f"({chance.choice(['obj', 'mod'])} {' '.join(children)})"


def _sparse(chance):
    indices = sorted(chance.sample(range(7), chance.randint(0, 4)))
    return Vector(tuple(chance.choice([-0.3, 0.1, 0.2, 2.0]) for _ in indices), tuple(indices))


ITEMS = {
    "dna": lambda chance: tuple(chance.choices("acgt", k=chance.randint(0, 14))),
    "words": lambda chance: tuple(
        f"é{int(chance.paretovariate(0.4))}" for _ in range(chance.randint(1, 12))
    ),
    "tagged": lambda chance: tuple(
        chance.choices(["a/D", "b/D", "a/N", "1/2/N", "c/V"], k=chance.randint(1, 7))
    ),
    "trees": lambda chance: Tree.parse(_parse_tree(chance)),
    "dependencies": lambda chance: Tree.parse(_dependency_tree(chance)),
    "dense": lambda chance: Vector(tuple(round(chance.gauss(0, 1), 1) for _ in range(3))),
    "sparse": _sparse,
    "plane": lambda chance: Vector((round(chance.gauss(0, 1), 1), round(chance.gauss(1, 2), 1))),
}


class TraceFile:
    def __init__(self, path):
        self.path = path
        self.lines = path.read_text().splitlines()
        self.events = [json.loads(line) for line in self.lines]

    def numbers(self, event):
        """The indices of the lines that hold one kind of event."""
        return [i for i, found in enumerate(self.events) if found["event"] == event]

    def spliced(self, start, stop, *events):
        """A copy of the file, with these events in place of some lines."""
        lines = [*self.lines[:start], *map(json.dumps, events), *self.lines[stop:]]
        copy = self.path.with_name("changed.jsonl")
        copy.write_text("".join(f"{line}\n" for line in lines))
        return copy

    def changed(self, index, **fields):
        return self.spliced(index, index + 1, self.events[index] | fields)


@pytest.fixture
def paired(tmp_path):
    """The record of two items, or of two random ones of a named sort."""

    def run(items, kernel, seed=0):
        chance = random.Random(seed)
        if isinstance(items, str):
            items = [ITEMS[items](chance) for _ in range(2)]
        write_trace(record_pair(parse_kernel(kernel), *items), tmp_path / "pair.jsonl")
        return TraceFile(tmp_path / "pair.jsonl")

    return run


@pytest.fixture
def traced(tmp_path):
    """Learn from some items, or from random ones of a named sort, under random labels."""

    def run(items, kernel=None, *, train=6, test=2, seed=0, steps=(), exclude=(), **options):
        chance = random.Random(seed)
        if isinstance(items, str):
            items = [ITEMS[items](chance) for _ in range(train + test)]
        labels = [1, -1, *chance.choices([1, -1], k=len(items) - 2)]
        examples = [Labelled(item, label, "x") for item, label in zip(items, labels, strict=True)]
        kind = {tuple: "sequence", Tree: "tree", Vector: "vector"}[type(items[0])]
        dataset = Dataset("t", kind, "+", "-", tuple(examples[:train]), tuple(examples[train:]))
        learning = Learning(kernel=kernel, seed=seed, **{"epochs": 3} | options)
        write_trace(
            learn(dataset, learning, steps=steps, exclude=exclude), tmp_path / "trace.jsonl"
        )
        return TraceFile(tmp_path / "trace.jsonl")

    return run


@pytest.fixture
def reranked(tmp_path):
    """Rerank random groups of items of a named sort."""

    def run(sort, kernel=None, *, train=5, test=2, most=4, seed=0, prior="prior", **options):
        lists = random_lists(random.Random(seed), ITEMS[sort], train + test, most)
        learning = Learning(kernel=kernel, seed=seed, **{"epochs": 3} | options)
        write_trace(rerank(groups_of(lists, test, prior), learning), tmp_path / "reranked.jsonl")
        return TraceFile(tmp_path / "reranked.jsonl")

    return run


KERNELS = [
    ("dense", "linear()"),
    ("sparse", "linear()"),
    ("words", "linear()"),
    ("dense", "normalized(polynomial(degree=3, offset=0.5))"),
    ("sparse", "polynomial(degree=2, offset=0)"),
    ("trees", "polynomial(degree=2, offset=1)"),
    ("dense", "rbf(gamma=0.3)"),
    ("sparse", "rbf(gamma=0.3)"),
    ("dna", "rbf(gamma=0.1)"),
    ("dna", "ngram(length=3, min_length=2)"),
    ("trees", "normalized(ngram(length=2))"),
    ("dna", "normalized(subsequence(length=3, decay=0.5))"),
    ("words", "subsequence(length=4, min_length=2, decay=0.7)"),
    ("trees", "normalized(tree(decay=0.4))"),
    ("trees", "2.5 * tree(decay=1)"),
    ("dependencies", "dependency(decay=0.6)"),
    ("dependencies", "normalized(dependency(decay=0.3, match='words'))"),
    ("tagged", "tagged(decay=0.6)"),
    ("trees", "normalized(tagged(decay=0.3))"),
    ("dna", "locality(window=3, inner=2, outer=2)"),
    ("dna", "normalized(codon(window=5, inner=2, outer=1))"),
    ("sparse", "normalized(polynomial(degree=1)) + 2 * identity()"),
    ("dna", "identity() + ngram(length=2)"),
    ("trees", "0.5 * tree(decay=0.4) + normalized(subsequence(length=2))"),
    ("dense", "normalized(2 * linear() * (rbf(gamma=0.2) + normalized(polynomial())))"),
]


def pytest_generate_tests(metafunc):
    if "kernel" in metafunc.fixturenames:
        metafunc.parametrize(("sort", "kernel"), KERNELS)
