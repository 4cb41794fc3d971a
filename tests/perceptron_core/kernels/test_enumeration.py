"""Each recurrence against a plain listing of the features that it stands for."""

import math
import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from sklearn.metrics import pairwise

from perceptron_core import Tree, parse_kernel


def subsequences(text, sizes, decay, gaps=True):
    features = Counter()
    for size in sizes:
        for spots in combinations(range(len(text)), size):
            span = spots[-1] - spots[0] + 1
            if gaps or span == size:
                features[tuple(text[at] for at in spots)] += decay**span
    return features


def fragments(tree, decay):
    def rooted(node):
        if not tree.children[node]:
            return []
        options = [[(None, 0), *rooted(child)] for child in tree.children[node]]
        rule = tuple(tree.labels[each] for each in (node, *tree.children[node]))
        return [
            ((rule, *(shape for shape, _ in choice)), 1 + sum(rules for _, rules in choice))
            for choice in product(*options)
        ]

    features = Counter()
    for node in range(len(tree.labels)):
        for shape, rules in rooted(node):
            features[shape] += decay ** ((rules - 1) / 2)
    return features


def subgraphs(sentence, decay):
    """A sentence is (word, dependents). Like dependents are told apart by their order."""
    features = Counter()

    def rooted(word, dependents):
        seen, options = Counter(), []
        for dependent in dependents:
            seen[dependent[0]] += 1
            below = [({(seen[dependent[0]], g)}, 1 + edges) for g, edges in rooted(*dependent)]
            options.append([(set(), 0), *below])
        graphs = [
            ((word, frozenset().union(*(g for g, _ in choice))), sum(e for _, e in choice))
            for choice in product(*options)
        ]
        features.update({graph: decay ** (edges / 2) for graph, edges in graphs if edges})
        return graphs

    rooted(*sentence)
    return features


def tag_runs(tokens, decay):
    features = Counter()
    for start, stop in combinations(range(len(tokens) + 1), 2):
        for run in product(*((token, token[-1]) for token in tokens[start:stop])):
            features[run] += decay ** ((len(run) - 1) / 2)
    return features


def window_products(text, shifts):
    """Window 3, inner 2: every ordered pair of a window's (position, letter) features."""
    features = Counter()
    for centre in range(-4, len(text) + 1):
        inside = [
            ((q, text[q + shift]), (1 if q == centre else 0.5) ** 0.5)
            for q in range(centre - 1, centre + 2)
            for shift in shifts
            if 0 <= q + shift < len(text)
        ]
        for (first, x), (second, y) in product(inside, repeat=2):
            features[centre, first, second] += x * y
    return features


def check(spec, examples, features, power=1):
    expected = [[sum(x[f] * z[f] for f in x) ** power for z in features] for x in features]
    assert np.count_nonzero(expected) > len(examples)
    np.testing.assert_allclose(parse_kernel(spec).gram(examples), expected, rtol=1e-11)


def texts(alphabet, count=20):
    rng = random.Random(1)
    return [rng.choices(alphabet, k=rng.randint(0, 9)) for _ in range(count)]


@pytest.mark.parametrize("alphabet", ["ab", "acgt", "abcdefghijkléè\0💃"])
@pytest.mark.parametrize(("low", "high"), [(1, 1), (1, 3), (2, 4), (2, 12)])
def test_strings(alphabet, low, high):
    examples, sizes = texts(alphabet, 35), range(low, high + 1)
    lengths = f"length={high}, min_length={low}"
    check(
        f"subsequence({lengths}, decay=0.6)",
        examples,
        [subsequences(t, sizes, 0.6) for t in examples],
    )
    check(f"ngram({lengths})", examples, [subsequences(t, sizes, 1, False) for t in examples])


def test_subsequence_parts_and_columns_are_the_features():
    kernel = parse_kernel("subsequence(length=3, decay=0.6)")
    for a, b in combinations(texts("abcd", 10), 2):
        told = kernel.explain(a, b)
        x, z = (subsequences(text, (1, 2, 3), 0.6) for text in (a, b))
        assert len(told.parts) == min(24, len(x.keys() & z.keys()))
        for part in told.parts:
            assert part.weight == pytest.approx(x[part.label] * z[part.label])
            spots = combinations(range(len(a)), part.size)
            spans = [s[-1] - s[0] for s in spots if tuple(a[at] for at in s) == part.label]
            assert part.in_a[-1] - part.in_a[0] == min(spans)
        for column in told.table:
            assert (column.a, column.b) == pytest.approx((x[column.label], z[column.label]))


def test_tree():
    rng = random.Random(2)

    def grow(depth):
        if not depth or rng.random() < 0.2:
            return rng.choice("xA")  # a word may be spelt like a node
        return f"({rng.choice('AB')} {' '.join(grow(depth - 1) for _ in range(rng.randint(1, 2)))})"

    trees = [Tree.parse(f"(A {grow(3)})") for _ in range(40)]
    features = [fragments(tree, 0.3) for tree in trees]
    check("tree(decay=0.3)", trees, features)
    counted = parse_kernel("tree").count_features(trees).count
    assert max(map(len, features)) / 2 < counted <= len(set().union(*features))


def test_dependency():
    rng = random.Random(3)

    def grow(depth):
        return rng.choice("xy"), [grow(depth - 1) for _ in range(rng.randint(0, 3) * bool(depth))]

    def bracket(word, dependents):
        return f"(dep (T {word}) {' '.join(bracket(*each) for each in dependents)})"

    sentences = [grow(2) for _ in range(25)]
    trees = [bracket(*each) for each in sentences]
    check("dependency(decay=0.3, match=words)", trees, [subgraphs(each, 0.3) for each in sentences])


def test_tagged():
    examples = texts(["a/N", "b/N", "a/V", "1/2/V"])
    check("tagged(decay=0.3)", examples, [tag_runs(each, 0.3) for each in examples])


@pytest.mark.parametrize(("name", "shifts"), [("locality", [0]), ("codon", [0, 3])])
def test_windows(name, shifts):
    examples = texts("acg")
    features = [window_products(text, shifts) for text in examples]
    check(f"{name}(window=3, inner=2, outer=3)", examples, features, power=3)
    told = parse_kernel(f"{name}(window=3, inner=2, outer=3)").explain("acgac", "aagac")
    assert told.remainder == 0


def test_bag_of_words():
    examples = texts(["the", "cat", "sat", "down"])
    check("linear()", examples, [Counter(each) for each in examples])


def test_vectors_agree_with_scikit_learn():
    x = np.random.default_rng(0).normal(size=(12, 5))
    for spec, expected in {
        "linear()": pairwise.linear_kernel(x),
        "polynomial(degree=3, offset=2)": pairwise.polynomial_kernel(x, degree=3, gamma=1, coef0=2),
        "rbf(gamma=0.3)": pairwise.rbf_kernel(x, gamma=0.3),
    }.items():
        np.testing.assert_allclose(parse_kernel(spec).gram(x), expected, rtol=1e-11)


def test_polynomial_terms_are_the_multinomial_expansion():
    a, b = [1.5, -2, 0.5], [2, 1, 3]
    expected = Counter()
    for factors in product([None, 0, 1, 2], repeat=3):
        term = tuple(sorted(at for at in factors if at is not None))
        expected[term] += math.prod(0.5 if at is None else a[at] * b[at] for at in factors)
    told = parse_kernel("polynomial(degree=3, offset=0.5)").explain(a, b)
    assert {part.in_a: part.weight for part in told.parts} == pytest.approx(expected)
    assert told.remainder == 0
    assert [c.a * c.b for c in told.table] == pytest.approx([expected[c.term] for c in told.table])


@pytest.mark.parametrize("name", ["subsequence", "ngram"])
def test_the_heaviest_strings_overall_and_of_each_size_are_kept(name):
    rng, gaps = random.Random(4), name == "subsequence"
    kernel = parse_kernel(f"{name}(length=4{', decay=0.9' * gaps})")
    for _ in range(5):
        a, b = (rng.choices("abc", k=16 if gaps else 60) for _ in range(2))
        x, z = (subsequences(text, range(1, 5), 0.9) if gaps else runs(text) for text in (a, b))
        truth = sorted(((x[label] * z[label], len(label)) for label in x), reverse=True)
        kept = sorted(((p.weight, p.size) for p in kernel.explain(a, b).parts), reverse=True)
        for sizes, count in (range(5), 8), ([1], 3), ([2], 2), ([3], 2), ([4], 2):
            ours, best = (
                [w for w, size in each if size in sizes][:count] for each in (kept, truth)
            )
            assert ours == pytest.approx(best)


def runs(text):
    return Counter(tuple(text[at : at + n]) for n in range(1, 5) for at in range(len(text) - n + 1))


def test_large_trees_keep_words_before_punctuation_beside_their_heavy_pairs():
    clause = "(C (P ,) (NP (D the) (N {})) (P .))"
    a, b = (
        f"(S {' '.join(clause.format(f'{side}{n}') for n in range(30))} (N cat))" for side in "xy"
    )
    parts = parse_kernel("tree()").explain(a, b).parts
    assert {("N", "cat"), ("NP", "D", "N"), ("C", "P", "NP", "P")} < {part.label for part in parts}
    assert parts[0].in_a == (0,) and len(parts) == 24
