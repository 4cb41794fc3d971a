"""Overflow, underflow, depth, emptiness and the other places where kernels go wrong."""

import decimal
import math
import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from perceptron_core import InputError, Subsequence, Vector, parse_kernel
from perceptron_core.kernels.items import Codebook
from perceptron_core.kernels.sequence.subsequence_recurrence import LaneIndex, log_value

pytestmark = pytest.mark.filterwarnings("error")


def comb(depth, foot="x"):
    """A dependency tree too, whose values double at every level."""
    return "(S (W w) " * depth + f"(S (W {foot}))" + ")" * depth


def ratio(value, own_a, own_b):
    return math.sqrt(Fraction(value) ** 2 / own_a / own_b)


def assert_everywhere(spec, a, b, expected):
    kernel = parse_kernel(spec)
    told = kernel.explain(a, b)
    gram, row = kernel.gram([a, b]), kernel.against([a, b]).row(a)
    assert [told.value, gram[0, 1], row[1]] == pytest.approx([expected] * 3, rel=1e-9, abs=0)
    assert [kernel(a, a), gram[1, 1], row[0]] == pytest.approx([1] * 3, rel=1e-9)
    assert sum(part.weight for part in told.parts) + told.remainder == pytest.approx(expected)


def test_long_runs_of_one_letter():
    def value(n, m):
        return sum(math.comb(n, size) * math.comb(m, size) for size in range(1, 151))

    expected = ratio(value(300, 290), value(300, 300), value(290, 290))
    assert_everywhere(
        "normalized(subsequence(length=150, decay=1))", "a" * 300, "a" * 290, expected
    )


def test_subsequences_too_light_for_a_float():
    # Gaps weigh next to nothing, which leaves the runs: a has three, b two, and they share one.
    spec = "normalized(subsequence(length=20, min_length=20, decay=1e-12))"
    assert_everywhere(spec, "abcdefghijklmnopqrstuv", "cdefghijklmnopqrstuvw", 6**-0.5)


def test_subsequences_beyond_a_float_are_weighed_by_their_gaps():
    a, b, decay = "abcab" * 3, "bacb" * 3, Fraction(1, 10**25)

    def features(text):
        found = {}
        for spots in combinations(range(len(text)), 7):
            label = tuple(text[at] for at in spots)
            found[label] = found.get(label, 0) + decay ** (spots[-1] - spots[0] + 1)
        return found

    x, z = features(a), features(b)
    dots = [sum(p[u] * q.get(u, 0) for u in p) for p, q in ((x, z), (x, x), (z, z))]
    spec = "normalized(subsequence(length=7, min_length=7, decay=1e-25))"
    assert_everywhere(spec, a, b, ratio(*dots))


def test_a_deep_tree_whose_value_overflows():
    def value(n, m, same_foot):
        # C between levels i and j, counted from the feet, depends only on the lower of the two.
        total = n * m + same_foot
        level, uneven = 1 + same_foot, 0
        total += level
        for lower in range(1, min(n, m) + 1):
            level, uneven = 2 * (1 + level), 2 * (1 + uneven)
            total += level + uneven * (n + m - 2 * lower)
        return total

    expected = ratio(value(1100, 1098, False), value(1100, 1100, True), value(1098, 1098, True))
    assert_everywhere("normalized(tree(decay=1))", comb(1100), comb(1098, "y"), expected)


def test_a_wide_sentence_whose_value_overflows():
    a, b = (f"(root (V v) {' '.join(f'(d (N n{i}))' for i in range(n))})" for n in (1100, 1098))
    assert_everywhere("normalized(dependency(decay=1, match=words))", a, b, 0.5)


def test_a_long_tagging_whose_value_overflows():
    a, b = ([f"w/T{i}" for i in range(n)] for n in (1100, 1098))
    assert_everywhere("normalized(tagged(decay=1))", a, b, 0.5)


@pytest.mark.parametrize(
    ("spec", "a", "b", "expected"),
    [
        ("normalized(linear)", [3e200, 4e200], [1e-200, 0], 0.6),
        ("normalized(polynomial(degree=200, offset=0))", [300, 400], [100, 0], 0.6**200),
        ("normalized(linear * linear + linear)", [3e100, 4e100], [1e100, 0], 0.36),
        ("normalized(locality(window=1, outer=100))", "a" * 2000, "a" * 1998 + "bb", 0.999**100),
        ("rbf(gamma=0.5)", [1e9, 5], [1e9 + 1, 5], math.exp(-0.5)),
        ("rbf(gamma=0.5)", [1e200, 0], [1e200, 1], math.exp(-0.5)),
    ],
    ids=range(6),
)
def test_extreme_magnitudes(spec, a, b, expected):
    assert_everywhere(spec, a, b, expected)


def test_near_sparse_points_far_from_the_origin():
    points = [Vector((1e9, 1), (0, at)) for at in range(1, 30)]
    assert parse_kernel("rbf").gram(points)[0, 1:] == pytest.approx(math.exp(-2))


def test_an_overflow_names_its_remedy():
    kernel, big = parse_kernel("polynomial(degree=200)"), [300, 400]
    for ask in kernel, kernel.explain, lambda a, b: kernel.gram([a, b]):
        with pytest.raises(InputError, match=r"normalized\(polynomial\(degree=200"):
            ask(big, big)


def test_terms_that_cancel_give_exactly_zero():
    a, b, kernel = [0.1, 0.2, -0.3], [1, 1, 1], parse_kernel("linear")
    assert kernel(a, b) == kernel.gram([a, b])[0, 1] == kernel.against([b]).row(a)[0] == 0


@pytest.mark.parametrize("name", ["subsequence", "ngram", "linear", "locality", "codon"])
def test_empty_and_unusual_text(name):
    kernel = parse_kernel(f"normalized({name})")
    assert kernel.gram(["", "é", "è"]).tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert kernel.gram([""], [""]).tolist() == [[0]]
    assert kernel.explain("", "a").parts == kernel.explain("", "").parts == ()
    assert 0 < kernel("a\0b", "a\0c") < 1
    assert kernel.gram([]).shape == (0, 0)
    assert kernel.gram(["a"], []).shape == (1, 0)


def test_the_callers_decimal_settings_do_not_matter():
    with decimal.localcontext(prec=2):
        assert parse_kernel("normalized(ngram(length=1))")("abc", "abd") == 2 / 3


def test_threads_and_compilation_change_no_bit(monkeypatch):
    rng, kernel = random.Random(0), parse_kernel("subsequence(length=4, decay=0.7)")
    texts = ["".join(rng.choices("abcdefghijklmnopqrst", k=rng.randint(0, 80))) for _ in range(90)]
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    threaded = kernel.gram(texts)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert (kernel.gram(texts) == threaded).all()
    monkeypatch.setattr("perceptron_core.compiling.PATIENCE", math.inf)
    assert (kernel.gram(texts[:5]) == threaded[:5, :5]).all()


@pytest.mark.parametrize("decay", [1, 0.9, 0.3, 1e-20])
@pytest.mark.parametrize(("shortest", "longest"), [(1, 1), (2, 2), (1, 4), (3, 5), (6, 8)])
def test_long_texts_match_the_recurrence_in_logarithms(decay, shortest, longest):
    """They cross the stretches after which the quick recurrence applies its decay."""
    rng, kernel = random.Random(0), Subsequence(length=longest, min_length=shortest, decay=decay)
    texts = [tuple(rng.choices("abc", k=size)) for size in (300, 290, 270, 60, 9)]
    values = LaneIndex(kernel, texts, Codebook("abc")).square()
    expected = np.exp([[log_value(kernel, a, b) for b in texts[::2]] for a in texts[::2]])
    np.testing.assert_allclose(values[::2, ::2], expected, rtol=1e-9, atol=1e-300)
