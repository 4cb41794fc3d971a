"""Each example keeps what its owner wrote, beside what the kernel sees."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_core.examples import Attribute
from perceptron_core.tokens import END, START, spans, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Free PRIZE, now!", "free prize , now !"),
        ("Don’t 'quote' l'été", "don't ' quote ' l'été"),
        ("well-known grand-jeté - so--so", "well-known grand-jeté - so - - so"),
        ("$1,000.50 (3.5%)", "$ 1,000.50 ( 3.5 % )"),
        ("STRASSE Straße ΟΔΟΣ οδος", "strasse strasse οδοσ οδοσ"),
        ("नमस्ते, ok👩‍💻🇫🇷", "नमस्ते , ok 👩‍💻 🇫🇷"),
    ],
)
def test_words_have_their_case_folded_and_punctuation_apart(read, text, words):
    content = f"yes\t{text}\nno\tsomething else\n"
    example = read(content)[0].train[0]
    assert (example.item, example.written) == (tuple(words.split()), text)
    assert read(content, tokens="exact")[0].train[0].item == tuple(text.split())


@settings(deadline=None)
@given(st.text() | st.text("aZ1 -'’.,é\u0301\r\n"), st.sampled_from(["chars", "words", "exact"]))
def test_each_token_is_found_in_its_span(text, tokenizer):
    pieces = [text[start:end] for start, end in spans(text, tokenizer)]
    assert "".join(pieces) == (text if tokenizer == "chars" else "".join(text.split()))
    if tokenizer == "words":
        pieces = [piece.casefold().replace("’", "'") for piece in pieces]
    assert tuple(pieces) == tokenize(text, tokenizer)


def test_names_know_their_start_and_end(read):
    content = "f\tZoë\nm\tBruno\nf\tAmalia\nm\tOtto\n"
    dataset, _ = read(content)
    zoe = dataset.train[0]
    assert (zoe.item, zoe.written) == ((START, "Z", "o", "ë", END), "Zoë")
    assert dataset.spans(zoe) == [(0, 0), (0, 1), (1, 2), (2, 3), (3, 3)]
    assert read(content, tokens="chars")[0].train[0].item == ("Z", "o", "ë")


def test_long_strings_and_worked_examples_are_padded_only_on_request(read):
    for content in "+\tabc\n-\taec\n", "".join(f"{n % 2}\t{'ACGT' * n}\n" for n in range(5, 40)):
        assert START not in read(content)[0].train[0].item
        assert read(content, tokens="padded")[0].train[0].item[0] == START


def test_tagged_words_stay_whole(read):
    dataset, _ = read("a\tThe/DT cat/NN ./.\nb\tCats/NNS nap/VBP\n")
    assert dataset.train[0].item == ("The/DT", "cat/NN", "./.")


def test_a_row_keeps_its_used_cells_and_the_way_back_to_them(read):
    content = "name,mass,sex,survived\nAda,39.10,female,1\nBob,41,male,0\nCy,45.5,male,0\n"
    dataset, _ = read(content, scale="standard")
    mass, sex = dataset.columns
    assert (dataset.train[0].written, dataset.label_column) == (("39.10", "female"), "survived")
    assert sex == Attribute("sex", "category", (1, 2), categories=("female", "male"))
    values = [example.item.values[mass.features[0]] for example in dataset.train]
    assert [mass.mean + mass.scale * value for value in values] == pytest.approx([39.1, 41, 45.5])


def test_libsvm_keeps_its_values(read):
    narrow, _ = read("1 1:0.25 3:2\n-1 2:4\n", scale="standard")
    assert narrow.train[0].written == ("0.25", "0", "2")
    assert (narrow.columns[2], narrow.label_column) == (Attribute("x3", "number", (2,), 1, 1), None)
    wide, _ = read("1 5:2 90000:8\n-1 5:-4\n")
    assert (wide.train[0].written, wide.columns) == ("5:2 90000:8", ())


@pytest.mark.parametrize(
    "content",
    ["1,2,a\n3,4,b\n", "a (S x)\nb (S y)\n", "a one two\nb three four\n", {"a": "x\n", "b": "y\n"}],
)
def test_a_class_column_has_only_the_name_that_its_file_gives(read, content):
    assert read(content)[0].label_column is None
