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
        "Ada saw [NP the man ] [PP with glasses ] .",
        "Ada saw [NP the man with glasses ] .",
    ]
    breaths = [list(map(len, own.breaths)) for own in phrased(exhibits(HIGH, LOW))]
    assert breaths == [[2, 2, 2, 1], [2, 4, 1]]


def test_other_disputes_can_be_passed_over():
    retagged = LOW.replace("(N Ada)", "(V Ada)")
    assert "[V Ada ]" in texts(HIGH, retagged)[1]
    assert texts(HIGH, retagged, about={"NP"}) == texts(HIGH, LOW)


def test_no_line_starts_with_a_closing_bracket_or_a_stop():
    text = phrased(exhibits(HIGH, LOW))[0].exhibit.text
    for width in range(220, 800, 20):
        assert not {text[start] for start, _ in typeset.wrap(text, 34, width)} & {"]", "."}


def test_an_attachment_is_told_by_its_phrase_and_its_two_hosts():
    found = difference(*exhibits(HIGH, LOW))
    assert (found.kind, found.phrase) == ("attachment", "with glasses")
    assert found.sides == ("saw the man", "the man")
