"""Published values, and what explanations of them show."""

import pytest

from perceptron_core import parse_kernel

VP = "(VP (V brought) (NP (D a) (N cat)))"
BALLET = "(jump (bend plie) (spring saute) (land fondu))"
MODERN = "(jump (bend crouch) (spring arch) (land fondu))"
PAIRS = "subsequence(length=2, min_length=2, decay=0.5)"


@pytest.mark.parametrize(
    ("spec", "a", "b", "value"),
    [
        ("subsequence(length=2, decay=1)", "abc", "aec", 3),
        ("subsequence(length=2, decay=1)", "abc", "abc", 6),
        ("ngram(length=2)", "abc", "aec", 2),
        (PAIRS, "car", "cat", 1 / 16),
        (PAIRS, "car", "car", 9 / 64),
        (f"normalized({PAIRS})", "car", "cat", 4 / 9),
        ("tree(decay=1)", VP, VP, 17),
        ("tree(decay=0.5)", VP, VP, 135 / 16),
        ("tree(decay=1)", BALLET, MODERN, 3),
        ("0.5 * tree(decay=1) + ngram(length=2)", VP, VP, 13.5),
    ],
)
def test_exact_values(spec, a, b, value):
    kernel = parse_kernel(spec)
    assert kernel(a, b) == kernel.gram([a, b])[0, 1] == value
    assert kernel.explain(a, b).remainder == 0


@pytest.mark.parametrize(
    ("length", "value"),
    list(enumerate([0.848679, 0.579814, 0.478455, 0.438871, 0.405745, 0.369156], 1)),
)
def test_the_sentences_of_lodhi_et_al(length, value):
    kernel = parse_kernel(f"normalized(subsequence(length={length}, min_length={length}))")
    told = kernel.explain("science is organized knowledge", "wisdom is organized life")
    assert told.value == pytest.approx(value, abs=1e-6)
    assert {part.size for part in told.parts} == {length}


def test_the_table_of_agarwal_and_trainor():
    told = parse_kernel("subsequence(length=2, decay=1)").explain("abc", "aec")
    assert " ".join("".join(column.label) for column in told.table) == "a b c e ab ac bc ae ec"
    assert [column.a for column in told.table] == [1, 1, 1, 0, 1, 1, 1, 0, 0]
    assert [column.b for column in told.table] == [1, 0, 1, 1, 0, 1, 0, 1, 1]
    assert [(part.in_a, part.parent) for part in told.parts] == [
        ((0,), None),
        ((2,), None),
        ((0, 2), 0),
    ]


def test_tree_parts_nest_as_the_tree_does():
    parts = parse_kernel("tree(decay=1)").explain(VP, VP).parts
    assert [(part.label[0], part.size, part.weight, part.parent) for part in parts] == [
        ("VP", 3, 10, None),
        ("V", 1, 1, 0),
        ("NP", 2, 4, 0),
        ("D", 1, 1, 2),
        ("N", 1, 1, 2),
    ]


def test_a_long_pair_shows_every_size_and_a_gap():
    a, b = (
        "the quick brown fox jumps over the lazy dog",
        "the quiet brown cat jumps on the lazy frog",
    )
    parts = parse_kernel("subsequence").explain(a, b).parts
    assert all(sum(part.size == size for part in parts) >= 4 for size in (1, 2, 3))
    assert all(parts[p.parent].label == p.label[:-1] for p in parts if p.size > 1)
    assert any(at[-1] - at[0] >= p.size for p in parts for at in (p.in_a, p.in_b))


def test_each_factor_answers_for_half_of_a_product():
    told = parse_kernel("3 * ngram(length=1) * subsequence(length=2, decay=1)").explain(
        "abc", "aec"
    )
    assert [sum(p.weight for p in told.parts if p.source == source) for source in (0, 1)] == [9, 9]


@pytest.mark.parametrize(
    ("spec", "examples", "count"),
    [
        ("subsequence(length=2)", ["abc", "aec"], 20),
        ("normalized(polynomial(degree=2))", [[1, 2, 3]], 10),
        ("polynomial(degree=2, offset=0)", [[1, 2, 3]], 6),
        ("2 * tree", [VP], 17),
        ("linear + linear * linear", ["abc"], 12),
        ("tagged", ["a/D cat/N"], 8),
        ("dependency", ["(root (nsubj (PRON I)) (VERB dance) (obj (NOUN jigs)))"], 3),
        ("locality", ["abc", "aec"], 4),
        ("rbf + linear", [[1]], None),
    ],
)
def test_feature_counts(spec, examples, count):
    assert parse_kernel(spec).count_features(examples).count == count


def test_a_notebook_shows_markup_as_text():
    page = parse_kernel("ngram").explain(["<b>", "x"], ["<b>", "y"])._repr_html_()
    assert "&lt;b&gt; x" in page
    assert "<b>" not in page


def test_parts_have_names():
    assert parse_kernel("tree").explain(VP, VP).parts[0].name == "VP → V NP"
    assert parse_kernel("ngram").explain("a ", "a ").parts[-1].name == "a ␣"
    terms = parse_kernel("polynomial").explain([0, 1], [1, 1]).parts
    assert [part.name for part in terms] == ["constant", "x2", "x2 · x2"]
