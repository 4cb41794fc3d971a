"""The record of two examples alone."""

import math

import pytest

from perceptron_core import InputError, Tree, Vector, parse_kernel
from perceptron_core.stored import verified_pair
from perceptron_core.tokens import tokenize


def test_cat_and_cart():
    kernel = parse_kernel("2 * normalized(subsequence(length=3, decay=0.5))")
    pair = verified_pair(kernel, tuple("cat"), tuple("cart"))
    [share], table = pair.explain(0, 1).shares, pair.cells(0, 1)
    assert (pair.written(1).text, share.raw) == ("cart", 0.859375)
    assert (share.self_a, share.self_b) == (pair.explain(0, 0).raw, pair.explain(1, 1).raw)
    assert pair.value(0, 1) == pytest.approx(2 * share.raw / math.sqrt(share.self_a * share.self_b))
    assert (table.whole, table.shape, table.filled, table.rest) == (True, (3, 4), 3, 0)
    assert [amount.count for amount in table.pieces] == [7, 14]
    assert [(d.decay, d.raw) for d in pair.decays][1:] == [(0.5, 0.859375), (1, 7)]
    assert pair.explain(1, 0).shares[0].self_a == share.self_b


def test_a_large_table_is_a_window_on_what_is_shared():
    texts = (
        "One two three four five six seven eight nine ten Call now!",
        "a b call NOW c d e f g h i j k one",
    )
    a, b = (tokenize(text, "words") for text in texts)
    pair = verified_pair(parse_kernel("ngram(length=2)"), a, b, texts, "words")
    table = pair.cells(0, 1)
    assert [(cell.a, cell.b, cell.lengths) for cell in table.cells] == [
        (10, 2, (1,)),
        (11, 3, (1, 1)),
    ]
    assert (table.whole, table.rest, table.filled, table.shape) == (False, 1, 3, (13, 14))
    assert pair.written(0).text == texts[0] and pair.decays == []


def test_large_trees_keep_thirty_pairs_that_can_be_worked_by_hand():
    tree = Tree.parse(f"(S {'(NP (D a) (N cat)) ' * 8})")
    table = verified_pair(parse_kernel("tree(decay=1)"), tree, tree).cells(0, 1)
    pairs = [(cell.a, cell.b) for cell in table.cells]
    assert (len(pairs), table.filled, table.cells[-1].value) == (30, 1 + 3 * 64, 5**8)
    assert all(set(cell.children) <= set(pairs[:at]) for at, cell in enumerate(table.cells))
    assert table.pieces[0].count == 5**8 + 8 * 6


def test_a_decay_at_which_the_value_overflows_is_left_out():
    tree = Tree.parse(f"(S {' '.join(f'(A{n} x)' for n in range(1100))})")
    pair = verified_pair(parse_kernel("tree(decay=0.1)"), tree, tree)
    assert [each.decay for each in pair.decays] == [0.1, 0.25, 0.5]


def test_examples_of_two_kinds():
    with pytest.raises(InputError, match="a vector cannot be compared with a sequence"):
        verified_pair(parse_kernel("linear()"), Vector((1.0,)), ("a",))
