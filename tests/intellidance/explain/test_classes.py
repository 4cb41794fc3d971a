import pytest

from intellidance.explain.classes import class_names


@pytest.mark.parametrize(
    ("labels", "column", "names"),
    [
        (("1", "0"), "Survived", ("survived", "not survived")),
        (("no", "yes"), "is_spam", ("not spam", "spam")),
        (("1", "-1"), None, ("positive", "negative")),
        (("yes", "no"), "label", ("positive", "negative")),
        (("1", "0"), "class-att", ("positive", "negative")),
        (("1", "0"), "Target_Variable", ("positive", "negative")),
        (("1", "0"), "oui / non", ("positive", "negative")),
        (("1", "0"), "Admitted (1=yes/0=no)", ("admitted", "not admitted")),
        (("M", "R"), None, ("class M", "class R")),
        (("2", "3"), "grade", ("grade 2", "grade 3")),
        (("tested_positive", "well"), "class", ("tested positive", "well")),
        (("Ballet", "Modern"), "style", ("Ballet", "Modern")),
    ],
)
def test_a_bare_label_takes_its_meaning_from_the_column(labels, column, names):
    assert class_names(*labels, column, {}) == dict(zip((1, -1), names, strict=True))


def test_long_names_are_cut_where_they_still_differ():
    names = class_names("a", "b", None, {"A": "Long " * 9 + "one", "B": "Long " * 9 + "other"})
    assert names[1].endswith("one") and names[-1].endswith("other")
    assert max(map(len, names.values())) <= 20
