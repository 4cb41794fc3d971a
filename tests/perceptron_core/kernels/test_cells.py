"""A pair's table."""

import random

import pytest

from perceptron_core import InputError, Tree, parse_kernel


def table(spec, a, b):
    return {(cell.a, cell.b): cell.value for cell in parse_kernel(spec).cells(a, b)}


def test_reference_tables():
    dance = {(1, 2): 1, (2, 3): 2, (3, 0): 1, (3, 4): 4, (4, 5): 9}
    assert table("subsequence(length=5, decay=1)", "dance", "chance") == dance
    cat = {(0, 0): 0.25, (1, 1): 0.3125, (2, 3): 0.296875}
    assert table("normalized(subsequence(length=3, decay=0.5))", "cat", "cart") == cat
    assert table("ngram(length=2)", "abc", "abc") == {(0, 0): 1, (1, 1): 2, (2, 2): 2}
    trees = (f"(VP (V brought) (NP (D a) (N {noun})))" for noun in ("cat", "dog"))
    assert table("tree(decay=1)", *trees) == {(1, 1): 1, (4, 4): 1, (3, 3): 2, (0, 0): 6}
    assert table("tagged(decay=0.5)", "a/D cat/N", "the/D cat/N") == {(1, 1): 2, (0, 0): 2}
    assert table("rbf()", [1, 2], [2, 1]) == {}


@pytest.mark.parametrize("seed", range(6))
def test_each_length_of_a_cell_follows_from_the_cells_before_it(seed):
    chance = random.Random(seed)
    a, b = (chance.choices("abc", k=9) for _ in range(2))
    cells = parse_kernel("subsequence(length=4, min_length=2, decay=0.7)").cells(a, b)
    assert [(c.a, c.b) for c in cells] == [
        (i, j) for i in range(9) for j in range(9) if a[i] == b[j]
    ]
    for cell in cells:
        expected = [0.49, 0, 0, 0]
        for other in (c for c in cells if c.a < cell.a and c.b < cell.b):
            for size, weight in enumerate(other.lengths[:3], 1):
                expected[size] += 0.7 ** (cell.a - other.a + cell.b - other.b) * weight
        assert list(cell.lengths) == pytest.approx([each for each in expected if each])
        assert cell.value == pytest.approx(sum(expected[1:]))


@pytest.mark.parametrize(("name", "bare"), [("tree", 0), ("dependency", 1)])
def test_a_node_pair_is_the_product_of_its_children(name, bare):
    a = Tree.parse("(r (s (D a) (m (J big))) (V ran) (o (N home)) (o (N fast) (m (J so))))")
    b = Tree.parse("(r (s (D a) (m (J old))) (V ran) (o (N home) (m (J so))) (o (N fast)))")
    known = {}
    for cell in parse_kernel(f"{name}(decay=0.3)").cells(a, b):
        product = 1
        for child in cell.children:
            product *= 1 + 0.3 * (bare + known.get(child, 0))
        assert cell.value == pytest.approx(product - bare)
        known[cell.a, cell.b] = cell.value
    assert known[0, 0] > 1


def test_tables_that_cannot_be_given():
    with pytest.raises(InputError, match="too large to list"):
        parse_kernel("ngram()").cells("a" * 3000, "b" * 3000)
    with pytest.raises(InputError, match="overflows"):
        parse_kernel("normalized(locality(window=1, outer=100))").cells("a" * 2000, "a" * 2000)
    with pytest.raises(InputError, match="from 0 to 1"):
        parse_kernel("ngram() + linear()").cells("a", "a", 2)
