from perceptron_core.differences import differing_constituents, differing_places
from perceptron_core.examples import Vector
from perceptron_core.trees import Tree

HIGH = Tree.parse("(VP (V saw) (NP (D the) (N man)) (PP (P with) (N hats)))")
LOW = Tree.parse("(VP (V saw) (NP (NP (D the) (N man)) (PP (P with) (N hats))))")


def test_one_attachment_is_one_constituent():
    only_high, (only_low,) = differing_constituents(HIGH, LOW)
    assert not only_high and only_low[:3] == ("NP", 1, 5)
    assert LOW.productions[only_low.node] == ("NP", "NP", "PP")
    assert differing_constituents(LOW, LOW) == ([], [])


def test_a_repeated_label_over_one_span_counts_twice():
    once, twice = Tree.parse("(NP (N it))"), Tree.parse("(NP (NP (N it)))")
    assert differing_places(once, twice) == ([], [1])


def test_places_of_every_kind():
    assert differing_places(HIGH, Tree.parse(str(HIGH).replace("man", "dog"))) == ([7], [7])
    assert differing_places(tuple("abab"), tuple("bbab")) == ([0], [0])
    assert differing_places(tuple("cat"), tuple("cart")) == ([], [2])
    assert differing_places(tuple("xabcd"), tuple("abcdy")) == ([0], [4])
    assert differing_places(Vector((1.0, 0.0, 2.0)), Vector((1.0, 3.0), (0, 1))) == ([1, 2], [1, 2])
