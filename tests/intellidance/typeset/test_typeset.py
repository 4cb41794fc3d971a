import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intellidance import typeset
from intellidance.typeset.shaping import shape
from perceptron_core.errors import InputError


def needs(text):
    if typeset.missing(text):
        pytest.skip(f"no installed font has {text}")


def drawn_in_order(text, pieces):
    """Whether the text looks like these pieces, each set alone, from left to right."""
    starts = np.cumsum([0, *(typeset.width(piece, 40) for piece in pieces)])
    apart = [
        typeset.outline(p, 40) + np.array([x, 0]) for p, x in zip(pieces, starts, strict=False)
    ]
    whole, joined = typeset.outline(text, 40), np.concatenate(apart)
    return whole.shape == joined.shape and np.allclose(whole, joined, atol=3)


def test_text_stands_on_its_baseline_and_scales_with_its_size():
    points = typeset.outline("HIT", 100)
    assert points[:, 1].min() == 0
    assert points[:, 1].max() == pytest.approx(72.7, abs=0.5)
    assert 0 < points[:, 0].min() < points[:, 0].max() < typeset.width("HIT", 100)
    assert typeset.width("HIT", 100, bold=True) > typeset.width("HIT", 100)
    assert np.allclose(typeset.outline("HIT", 50) * 2, points)


def test_figures_and_signs_line_up_in_columns():
    assert typeset.width("+1.11", 40) == typeset.width("−0.48", 40)


@pytest.mark.parametrize("text", ["<b>x</b>", "#f($x_1$)", r"\frac{a}{b}", "[red]->3x4", "Ωж"])
def test_markup_is_drawn_character_by_character(text):
    alone = sum(len(typeset.outline(character, 40)) for character in text)
    assert len(typeset.outline(text, 40)) == alone
    assert typeset.fonts_used(text) == ()


@pytest.mark.parametrize(
    ("text", "shown"),
    [("cre\u0300me", "crème"), ("a\tb\n", r"a\tb\n"), ("\u202ex", "‹U+202E›x"), (" ", "␣")],
)
def test_what_would_be_invisible_is_shown(text, shown):
    assert np.array_equal(typeset.outline(text, 40), typeset.outline(shown, 40))


def test_right_to_left_runs_are_reversed_around_numbers_and_brackets():
    needs("אבג")
    assert drawn_in_order("aאב12גb", ["a", "ג", "12", "ב", "א", "b"])
    assert drawn_in_order("א(b)", ["(", "b", ")", "א"])
    assert drawn_in_order("a(א)ב", ["a", "(", "א", ")", "ב"])


def test_arabic_letters_join():
    needs("س")
    assert typeset.width("سسس", 40) < 2.7 * typeset.width("س", 40)


@pytest.mark.parametrize("character", "舞😀क")
def test_other_scripts_come_from_installed_fonts(character):
    needs(character)
    assert all(path.is_file() for path in typeset.fonts_used(character))
    assert 15 < typeset.width(character, 40) < 60


def test_a_character_without_a_font_is_named_and_never_drawn_as_a_block():
    assert typeset.missing("a\u0378b\u0378\n") == "\u0378"
    with pytest.raises(InputError, match=r"U\+0378.*install .*Noto"):
        typeset.require_fonts(["fine", "a\u0378"])
    assert np.array_equal(typeset.outline("\u0378", 40), typeset.outline("‹U+0378›", 40))


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters() | st.sampled_from("א(س) \u200d\u200f\u0301\ufe0f1"), min_size=1))
def test_any_text_leaves_ink_and_can_be_fitted(text):
    points = typeset.outline(text, 30)
    assert len(points) > 0 == len(points) % 4
    assert typeset.width(typeset.fit(text, 30, 200), 30) <= 200


def test_fitting_keeps_as_much_as_it_can_and_whole_letters():
    assert typeset.fit("short", 30, 200) == "short"
    cut = typeset.fit("e\u0301" * 500_000, 30, 200)
    assert cut.endswith("e\u0301…")
    assert typeset.width(cut, 30) <= 200 < typeset.width("é" + cut, 30)


def test_a_cut_falls_between_words_unless_a_word_is_long():
    text = "the most popular game of all time"
    assert typeset.fit(text, 30, 300) == "the most popular…"
    assert typeset.fit("translation_model_probability", 30, 300) == "translation_model…"
    assert typeset.fit_ends(text, 30, 300) == "the most…all time"
    assert typeset.fit("a " + "b" * 40, 30, 300).startswith("a bbbbbbbb")


def test_a_formula_shares_the_baseline_of_text_and_has_its_bars():
    points, width = typeset.formula("K", 100)
    assert points[:, 1].min() == pytest.approx(0, abs=0.5)
    assert 60 < points[:, 1].max() < 75
    assert points[:, 0].max() == pytest.approx(width, abs=10)
    fraction, _ = typeset.formula("display(K / K)", 100)
    assert len(fraction) > 2 * len(points)
    assert fraction[:, 1].min() < -50


@pytest.mark.parametrize("bold", [False, True])
def test_plain_text_is_measured_as_it_is_drawn(bold):
    for text in "AVA To, office -> 1x1 +11.1", " a ", "  ", "", "".join(map(chr, range(32, 127))):
        assert typeset.width(text, 1, bold) == shape(text, bold).width
