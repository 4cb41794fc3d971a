"""Files as people save them give the same dataset as clean ones."""

import csv
import io
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_core.readers.files.source import Source, tidy

TABLE = """\
length,town,mass,class
1.5,Sète,1200,spam
2.25,Nîmes,980,ham
-0.125,Sète,15000,spam
4,Nîmes,75,spam
3.5,Sète,2500,ham
0.75,Nîmes,12,ham
"""
TEXTS = """\
spam\t“Free” crème for you
ham\t"Wait, she said
spam\tWin a prize
ham\tSee you at the café"
spam\t"Cheap" pills
ham\tOn my way
"""
TREES = (
    "spam\t(S (N crème) (V melts))\nham\t(NP (D a) (N café))\nspam\t(S (V go))\nspam\t(S (V be))\n"
)

ANY_FILE = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "blank rows": lambda text: "\n" + text.replace("\n", "\n \n"),
    "stray spaces": lambda text: text.replace("\n", "  \n ").replace("\t", " \t "),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "Spam beside spam": lambda text: text.replace("spam", "Spam", 1),
    "a comment": lambda text: "# collected in May\n" + text,
    "a title": lambda text: "My examples\n\n" + text,
}
TABLES = {
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', text),
    "thousands": lambda text: text.replace("15000", '"15,000"'),
    "spaces by commas": lambda text: text.replace(",", " , "),
    "all quoted": lambda text: re.sub(r"[^,\n]+", r' "\g<0>" ', text),
    "a padded title": lambda text: "Survey of 2020,,,\n,,,\n" + text,
    "a title with a comma": lambda text: "Survey, May 2020\n" + text,
    "Excel's hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "a footer": lambda text: text + "Total,,19767,\nSource: our own\n",
    "units": lambda text: text.replace("class\n", "class\ncm,,g,\n"),
    "units and dashes": lambda text: text.replace("class\n", "class\ncm,-,g,-\n"),
    "the header twice": lambda text: text + text.splitlines()[0],
    "trailing commas": lambda text: text.replace("\n", ",\n"),
    "trailing commas but for the header": lambda text: re.sub(r"(?<=am)\n", ",\n", text),
    "some trailing commas": lambda text: text.replace("spam\n", "spam,,\n"),
    "single quotes": lambda text: re.sub(r"[^,\n]+", r"'\g<0>'", text),
    "padded single quotes": lambda text: re.sub(r"[^,\n]+", r" '\g<0>' ", text),
    "Orange's header under a title": lambda text: (
        "Survey,,,\n" + text.replace("class\n", "class\nc,d,c,d\n,,,class\n")
    ),
    "a true minus": lambda text: text.replace("-", "−"),
    "a town in capitals": lambda text: text.replace("Sète", "SÈTE", 1),
}


@pytest.mark.parametrize("clean", [TABLE, TEXTS, TREES], ids=["table", "texts", "trees"])
@pytest.mark.parametrize("change", ANY_FILE)
def test_any_file(read, clean, change):
    assert read(ANY_FILE[change](clean), holdout=0.3)[0] == read(clean, holdout=0.3)[0]


@pytest.mark.parametrize("change", TABLES)
def test_tables(read, change):
    assert read(TABLES[change](TABLE), "a.csv")[0] == read(TABLE, "a.csv")[0]


def test_the_clean_table_is_read_rightly(read):
    dataset, _ = read(TABLE)
    assert dataset.features == ("length", "town = Nîmes", "town = Sète", "mass")
    assert dataset.train[2].item.values == (-0.125, 0, 1, 15000)


@pytest.mark.parametrize("delimiter", "\t,")
def test_a_quotation_mark_swallows_no_rows(read, delimiter):
    content = TEXTS.replace(",", "").replace("\t", delimiter)
    texts = [line.partition(delimiter)[2] for line in content.splitlines()]
    assert [example.written for example in read(content)[0].train] == texts


def test_a_quoted_text_may_span_lines(read):
    dataset, understood = read('label,text\na,"one ""two"" ,\nthree, four"\nb,five six\n', "a.csv")
    assert dataset.train[0].written == 'one "two" , three, four'
    assert [line for _, line in understood.places] == [2, 4]


@pytest.mark.parametrize("delimiter", ",\t;")
def test_a_quoted_line_that_looks_like_a_row_stays_in_its_cell(read, delimiter):
    rows = [["label", "text"], *([y, f"text {y} {n}"] for n in range(4) for y in ("ham", "spam"))]
    rows.insert(4, ["spam", f"first line\nham{delimiter} eggs and more"])
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    texts = [example.written for example in read(saved.getvalue(), "a.csv")[0].train]
    assert texts == [" ".join(text.split()) for _, text in rows[1:]]


@pytest.mark.parametrize(
    ("saved", "text"),
    [(r'"a \"b\", c"', 'a "b", c'), (r"'it\'s, so'", "it's, so"), ("'it''s, so'", "it's, so")],
)
def test_other_ways_to_quote(read, saved, text):
    content = f"text,n,label\n{saved},1,a\nfour five,2,b\n"
    assert read(content, "a.csv")[0].train[0].written == text


@pytest.mark.parametrize("mark", "'\"")
def test_a_quotation_mark_as_a_symbol_joins_no_rows(read, mark):
    content = f"a\t{mark}\tyes\nb\tx\tno\nb\t{mark}\tno\na\tx\tyes\n"
    assert [e.written[1] for e in read(content)[0].train] == [mark, "x", mark, "x"]


def test_an_ambiguous_number_is_asked_about(read, refusal):
    content = "mass\tclass\n1,250\ta\n980\tb\n"
    error = refusal(content)
    assert (error.line, "--decimal" in error.cause) == (2, True)
    assert read(content, decimal="point")[0].train[0].item.values == (1250,)
    assert read(content, decimal="comma")[0].train[0].item.values == (1.25,)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "отличный фильм"),
        ("cp1253", "υπέροχη ταινία"),
        ("cp1256", "الفيلم كان جميل"),
        ("cp1254", "yemek çok kötüydü, sıcak değildi"),
        ("cp1255", "השירות היה מצוין"),
        ("cp1252", "la città è più bella però già così"),
        (
            "cp1252",
            "Curaçao Réunion Côte São Tomé Príncipe Åland Türkiye Zürich España Genève Tromsø "
            "Malmö café °C £5 µm Bogotá it’s “so” – ±2 m²",
        ),
        (
            "cp1250",
            "był świetny, miła Łódź każdemu aktorów się że już może więc dzień żółć Kraków "
            "Gdańsk Wrocław Poznań są też cześć",
        ),
        ("euc_kr", "정말 좋은 영화"),
        ("utf-16-le", "très bon"),
        ("utf-32", "très bon"),
        ("shift_jis", "とても よい"),
        ("shift_jis", "この映画は 最高"),
        ("gbk", "这部电影 非常精彩"),
    ],
)
def test_other_encodings_are_told_from_the_content(read, encoding, text):
    saved = f"text\tlabel\n{text}\tyes\nso dull\tno\nvery good\tyes\n".encode(encoding)
    assert read(saved, tokens="exact")[0].train[0].written == text


@pytest.mark.parametrize("name", ["crème", "Sète", "España", "größe", "°C", "£", "µm", "Tromsø"])
def test_one_western_accent_among_many_numbers_stays_right(read, name):
    rows = "".join(f"{n * 1.37:.2f},{n % 7},{n % 2}\n" for n in range(400))
    assert read(f"{name},b,class\n{rows}".encode("cp1252"))[0].features == (name, "b")


@settings(deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12))
def test_utf_8_is_never_taken_for_anything_else(text):
    source = Source(Path("a.txt"), data=f"a\t{text}\n".encode())
    assert source.text == tidy(f"a\t{text}\n")


def test_a_few_central_european_words_are_shown_for_checking(read):
    saved = "yes\tbył świetny, miła muzyka\nno\tso dull\n".encode("cp1250")
    assert "if wrong, give --encoding" in read(saved)[1].notes[0]
    assert read(saved, encoding="cp1250")[0].train[0].written == "był świetny, miła muzyka"


def test_windows_1252_is_shown_by_a_word(read, refusal):
    saved = "yes\tcréée à Besançon\nno\tgrößer ¿qué? £5\nno\tAÇÃO päivää\n".encode("cp1252")
    assert "'créée'" in read(saved)[1].notes[0]
    assert "not text in utf-8" in str(refusal(saved, encoding="utf-8"))
    assert "no encoding 'hex'" in str(refusal(saved, encoding="hex"))


@pytest.mark.parametrize("indent", ["", ",,"])
def test_titles_and_group_headings_stand_above_the_header(read, indent):
    rows = ["Who,,Answers,", "Autumn term,,,", "Age,Height,Hours,Passed"]
    rows += (f"{20 + n % 3},1.{n},{n}.5,{'ny'[n % 2]}" for n in range(8))
    dataset, understood = read("".join(f"{indent}{row}\n" for row in rows), "data.csv")
    assert (dataset.features, understood.label) == (("Age", "Height", "Hours"), "Passed")


def test_one_stray_byte_does_not_garble_a_utf_8_file(refusal):
    sound = "yes\tgood\n" + ("no\t" + "café " * 5000 + "\n") * 5
    assert refusal(sound.encode() + b"no\t\xa35\n").line == 7
