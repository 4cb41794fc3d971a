"""The heaviest features are coordinates of the model's weight vector."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from perceptron_core import Tree

LEARNERS = ["perceptron", "voted", "averaged", "svm"]


def listed(trace, source=0):
    return trace.heaviest[source].positive + trace.heaviest[source].negative


def test_gapped_strings_against_a_listing(learned):
    chance = random.Random(0)
    texts = [chance.choices("abcd", k=chance.randint(2, 7)) for _ in range(25)]
    labels = [chance.choice([1, -1]) for _ in texts]
    kernel = "3 * normalized(subsequence(length=3, min_length=2, decay=0.7))"
    trace = learned([" ".join(text) for text in texts], labels, kernel=kernel, test=5)
    features = [Counter() for _ in texts]
    for text, found in zip(texts, features, strict=True):
        for spots in (spots for size in (2, 3) for spots in combinations(range(len(text)), size)):
            found[tuple(text[at] for at in spots)] += 0.7 ** (spots[-1] - spots[0] + 1)
    w = Counter()
    for x, weight in trace.weights.items():
        scale = labels[x] * weight * 3**0.5 / np.linalg.norm(list(features[x].values()))
        w.update({label: scale * value for label, value in features[x].items()})
    runs = {
        tuple(texts[x][at:][:n])
        for x in trace.weights
        for n in (2, 3)
        for at in range(len(texts[x]) - n + 1)
    }
    ranked, [found] = sorted(runs, key=w.get), trace.heaviest
    assert (found.form, found.sizes, found.searched) == ("tokens", (2, 3), len(runs))
    assert [feature.label for feature in listed(trace)] == ranked[::-1][:8] + ranked[:8]
    for feature in listed(trace):
        having = Counter(labels[x] for x in range(20) if feature.label in features[x])
        assert feature.weight == pytest.approx(w[feature.label])
        assert (feature.positives, feature.negatives) == (having[1], having[-1])
    carried = sum(feature.weight**2 for feature in listed(trace))
    assert found.share == pytest.approx(carried / sum(value**2 for value in w.values()))


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_polynomials_terms_give_back_its_scores(learned, cloud, learner):
    rows, labels = cloud(30, noise=1, width=2)
    trace = learned(rows, labels, kernel="polynomial(degree=2, offset=1)", learner=learner)
    [found], scores = trace.heaviest, trace.scores.values()
    rebuilt = found.constant + trace.guesses[-1].bias
    for feature in listed(trace):
        root = 1 if feature.term in ((0, 0), (1, 1)) else 2**0.5
        rebuilt += feature.weight * root * rows[:, feature.term].prod(axis=1)
    assert found.searched == 5 and found.averaged == (learner == "voted")
    assert rebuilt == pytest.approx([s.averaged if found.averaged else s.score for s in scores])


@pytest.mark.parametrize(
    ("kernel", "examples", "best"),
    [
        (
            "tree(decay=0.5)",
            ["(S (A x) (B y))", "(S (A x) (B z))"],
            {"tree": "(B y)", "label": ("y",)},
        ),
        ("tagged(decay=0.5)", ["a/D b/N", "a/D c/N"], {"label": ("b/N",)}),
        ("dependency()", ["(r (V a) (o (N b)))", "(r (V a) (o (J b)))"], {"label": ("V", "N")}),
        ("locality(window=1)", ["a c g", "a c t"], {"label": ("g",), "place": 2}),
        ("ngram(length=2)", ["a b", "a c"], {"label": ("b",)}),
    ],
)
def test_where_everything_is_listed_it_carries_all_the_weight(learned, kernel, examples, best):
    trace = learned(examples, [1, -1], kernel=kernel, order="file")
    top = trace.heaviest[0].positive[0]
    assert {name: getattr(top, name) for name in best} == best
    assert (top.positives, top.negatives) == (1, 0)
    assert trace.heaviest[0].share == pytest.approx(1)


def test_a_fragment_reads_as_a_tree(learned):
    trees = ["(S (A x) (B y))", "(S (A x) (B z))"]
    fragments = {f.tree: f for f in listed(learned(trees, [1, -1], kernel="tree(decay=0.25)"))}
    assert Tree.parse("(S A (B y))").words == ("A", "y")
    assert (fragments["(S A (B y))"].size, fragments["(S A (B y))"].weight) == (2, 0.5)


def test_only_kernels_that_no_other_multiplies_have_them(learned, cloud):
    trace = learned(*cloud(12), kernel="linear() * rbf() + 0.5 * normalized(rbf() + linear())")
    assert [(each.source, each.sizes) for each in trace.heaviest] == [(2, (1, 3)), (3, (1, 1))]


def test_wide_rows_are_searched_at_fewer_sizes(learned, cloud):
    data = cloud(6, width=200)
    assert learned(*data, kernel="polynomial(degree=3)").heaviest[0].sizes == (1, 2)
    assert not learned(*data, kernel="polynomial(degree=3, offset=0)").heaviest


@pytest.mark.parametrize("kernel", ["polynomial(degree=3)", "rbf(gamma=0.2)"])
def test_single_features_are_listed_however_heavy_the_products(learned, cloud, kernel):
    rows, _ = cloud(80, width=8)
    trace = learned(rows, np.sign(rows[:, 0] * rows[:, 1] * rows[:, 2]), kernel=kernel)
    (found,) = trace.heaviest
    damping = np.exp(-0.2 * (rows**2).sum(axis=1)) if "rbf" in kernel else np.ones(80)
    plain = sum(
        trace.examples[x].label * w * damping[x] * rows[x] for x, w in trace.weights.items()
    )
    for sign, listed in (1, found.positive), (-1, found.negative):
        heaviest = [(at,) for at in np.argsort(-sign * plain)[:3] if sign * plain[at] > 0]
        assert [feature.term for feature in listed if feature.size == 1][:3] == heaviest
    assert len(found.positive + found.negative) > 16
