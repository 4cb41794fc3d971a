"""Laws that hold for every kernel and for random combinations, on seeded random inputs."""

import copy
import math
import pickle
import random
from itertools import pairwise

import numpy as np
import pytest

from perceptron_core import Tree, Vector, parse_kernel

ON_VECTORS = [
    "linear()",
    "polynomial(degree=3, offset=0.5)",
    "polynomial(degree=2, offset=0)",
    "rbf(gamma=0.2)",
]
ON_SEQUENCES = [
    *ON_VECTORS,
    "ngram(length=3)",
    "ngram(length=3, min_length=2)",
    "subsequence(length=3, decay=0.7)",
    "subsequence(length=5, min_length=2, decay=0.3)",
    "tagged(decay=0.6)",
    "locality(window=3, inner=2, outer=2)",
    "codon(window=5, inner=3, outer=1)",
]
ON_TREES = [*ON_SEQUENCES, "tree(decay=0.3)", "dependency(decay=0.7)", "dependency(match=words)"]
KINDS = {"vector": ON_VECTORS, "sequence": ON_SEQUENCES, "tree": ON_TREES}


def sentence(rng, depth=2):
    dependents = [sentence(rng, depth - 1) for _ in range(rng.randint(0, 3) if depth else 0)]
    dependents.insert(rng.randint(0, len(dependents)), f"({rng.choice('NV')} {rng.choice('xyz')})")
    return f"({rng.choice('pq')} {' '.join(dependents)})"


def example(rng, kind):
    if kind == "tree":
        return Tree.parse(sentence(rng))
    if kind == "sequence":
        return [f"{rng.choice('aéè')}/{rng.choice('NV')}" for _ in range(rng.randint(0, 9))]
    indices = tuple(sorted(rng.sample(range(rng.choice([4, 40])), rng.randint(0, 4))))
    return Vector(tuple(rng.gauss(0, 1) for _ in indices), indices)


def combination(rng, bases, depth):
    if not depth:
        return rng.choice(bases)
    left, right = (combination(rng, bases, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [f"({left} + {right})", f"{left} * {right}", f"normalized({left})", f"0.3 * {left}"]
    )


CASES = [(kind, spec) for kind, bases in KINDS.items() for spec in bases] + [
    (kind, combination(random.Random(seed), bases, 3))
    for kind, bases in KINDS.items()
    for seed in range(12)
]


@pytest.fixture(params=CASES, ids=" ".join)
def case(request):
    kind, spec = request.param
    rng = random.Random(spec)
    return parse_kernel(spec), [example(rng, kind) for _ in range(8)]


def test_gram_matrices_are_symmetric_and_positive_semidefinite(case):
    kernel, examples = case
    gram = kernel.gram(examples)
    assert gram.any()
    assert (gram == gram.T).all()
    assert np.linalg.eigvalsh(gram).min() >= -1e-12 * gram.max()


def test_pairs_rows_and_matrices_agree(case):
    kernel, examples = case
    pairs = np.array([[kernel(a, b) for b in examples] for a in examples])
    corpus = kernel.against(examples[:5])
    np.testing.assert_allclose(kernel.gram(examples), pairs, rtol=1e-10)
    np.testing.assert_allclose(kernel.gram(examples[3:], examples[:4]), pairs[3:, :4], rtol=1e-10)
    np.testing.assert_allclose([corpus.row(each) for each in examples], pairs[:, :5], rtol=1e-10)


def test_parts_and_remainder_make_the_value(case):
    kernel, examples = case
    for a, b in zip(examples, [examples[0], *examples], strict=False):
        told = kernel.explain(a, b)
        weights = [part.weight for part in told.parts]
        assert told.value == kernel(a, b)
        assert math.fsum([*weights, told.remainder]) == pytest.approx(told.value, rel=1e-10)
        assert len(weights) <= 24
        assert len(told.table) <= 9
        assert weights or not told.value
        if not isinstance(a, Vector):
            assert told.remainder >= 0
        if told.raw is not None:
            assert told.raw / told.norm == pytest.approx(told.value)
            assert [part.raw / told.norm for part in told.parts] == pytest.approx(weights)


def test_parts_stand_where_they_say_and_nest(case):
    kernel, examples = case
    for a, b in pairwise(examples):
        parts = kernel.explain(a, b).parts
        for number, part in enumerate(parts):
            if part.parent is not None:
                assert part.parent < number
                assert parts[part.parent].source == part.source
            for item, places in (a, part.in_a), (b, part.in_b):
                if isinstance(item, Vector):
                    assert set(places) <= set(item.indices)
                elif kernel.bases[part.source].name not in ("tree", "dependency", "tagged"):
                    tokens = item.labels if isinstance(item, Tree) else item
                    assert tuple(tokens[at] for at in places) == part.label


def test_a_kernel_is_a_value(case):
    kernel, _ = case
    for twin in parse_kernel(str(kernel)), pickle.loads(pickle.dumps(kernel)), copy.copy(kernel):
        assert (twin, hash(twin), str(twin)) == (kernel, hash(kernel), str(kernel))
    assert kernel != 2 * kernel


def test_shares_make_the_value_and_cells_make_each_raw_value(case):
    kernel, examples = case
    for a, b in pairwise(examples):
        told = kernel.explain(a, b)
        assert math.fsum(share.value for share in told.shares) == pytest.approx(told.value)
        for role, base, share in zip(kernel.formula.bases, kernel.bases, told.shares, strict=True):
            assert (role.name, role.parameters, share.raw) == (base.name, vars(base), base(a, b))
            selves = (base(a, a), base(b, b)) if role.normalized else (None, None)
            assert (share.self_a, share.self_b) == selves
            if role.separate and share.raw:
                root = math.sqrt(math.prod(selves)) if role.normalized else 1
                assert share.value == pytest.approx(role.multiple * share.raw / root)
            for part in (part for part in told.parts if part.source == role.source):
                assert part.raw / share.norm == pytest.approx(part.weight)
            if base.name not in ("linear", "polynomial", "rbf"):
                cells = kernel.cells(a, b, role.source)
                assert math.fsum(cell.value for cell in cells) == pytest.approx(share.raw)
