import pytest

from intellidance import typeset
from intellidance.explain.exhibits import Exhibit
from intellidance.explain.phrasing import difference, phrased
from perceptron_core.trees import Tree

HIGH = "(S (N Ada) (VP (V saw) (NP (D the) (N man)) (PP (P with) (N glasses))) (. .))"
LOW = "(S (N Ada) (VP (V saw) (NP (NP (D the) (N man)) (PP (P with) (N glasses)))) (. .))"


def exhibits(*trees):
    return [Exhibit(Tree.parse(tree)) for tree in trees]


def texts(*trees, about=()):
    return [" ".join(own.exhibit.text.split()) for own in phrased(exhibits(*trees), about)]


def test_only_the_phrases_in_dispute_are_bracketed_and_set_the_pauses():
    assert texts(HIGH, LOW) == [
        "Ada saw the man // with glasses .",
        "Ada saw [NP the man with glasses ] .",
    ]
    breaths = [list(map(len, own.breaths)) for own in phrased(exhibits(HIGH, LOW))]
    assert breaths == [[2, 2, 2, 1], [2, 4, 1]]


def test_a_phrase_that_both_trees_hold_is_never_bracketed():
    bare = "(S (N Ada) (VP (R never) (V sleeps)))"
    wrapped = bare.replace("(R never)", "(ADVP (R never))")
    assert texts(bare, wrapped) == ["Ada never sleeps", "Ada [ADVP never ] sleeps"]


def test_a_word_that_an_extra_lacks_is_lit_where_it_stands():
    rivals = [Exhibit(tuple(text.split())) for text in ("has the map", "have the map", "has map")]
    assert [own.lit for own in phrased(rivals, extras=rivals[2:])] == [[0, 1], [0], [0]]


def test_two_trees_with_the_same_brackets_are_told_apart_by_a_break():
    high, low = (tree.replace("(N Ada)", "(V Ada)") for tree in (HIGH, LOW))
    assert texts(HIGH, low, high)[1:] == [
        "[V Ada ] saw [NP the man with glasses ] .",
        "[V Ada ] saw the man // with glasses .",
    ]


def test_other_disputes_can_be_passed_over():
    retagged = LOW.replace("(N Ada)", "(V Ada)")
    assert "[V Ada ]" in texts(HIGH, retagged)[1]
    assert texts(HIGH, retagged, about={"NP"}) == texts(HIGH, LOW)


@pytest.mark.parametrize("side", [0, 1])
def test_brackets_breaks_and_stops_stay_on_the_line_of_their_word(side):
    text = phrased(exhibits(HIGH, LOW))[side].exhibit.text
    for width in range(220, 800, 20):
        lines = [text[start:stop] for start, stop in typeset.wrap(text, 34, width)]
        assert not {line[0] for line in lines} & {"]", ".", "/"}
        assert not any(line.endswith("[NP") for line in lines)


def test_an_attachment_is_told_by_its_phrase_and_its_two_hosts():
    found = difference(*exhibits(HIGH, LOW))
    assert (found.kind, found.phrase) == ("attachment", "with glasses")
    assert found.sides == ("saw the man", "the man")
