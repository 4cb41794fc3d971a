import shutil
import subprocess
from fractions import Fraction
from itertools import combinations
from math import prod

import pytest

from intellidance import typeset
from intellidance.export.worksheet import problems, write_worksheet

LESSONS = [
    ("dances", {}),
    ("letters", {}),
    ("letters", {"kernel": "ngram(length=3)", "ties": "mistake", "holdout": 0}),
    ("single", {}),
    ("xyz", {}),
    ("x", {"kernel": "polynomial(degree=9, offset=9)"}),
    ("xy", {"learner": "svm"}),
]


def number(text):
    return float(Fraction(text.replace("−", "-").replace(",", "")))


def text_of(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return subprocess.run(
        ["pdftotext", path, "-"], check=True, capture_output=True, text=True
    ).stdout


def test_the_tree_table_follows_the_printed_rule(staged_lesson):
    exercise = problems(*staged_lesson("dances"))["kernel"]
    a, b = exercise["pieces"]

    def count(n, m):
        below = [[i for i, x in enumerate(t) if x["parent"] == p] for t, p in ((a, n), (b, m))]
        if not below[0] or [a[i]["label"] for i in (n, *below[0])] != [
            b[j]["label"] for j in (m, *below[1])
        ]:
            return 0
        return prod(1 + count(i, j) for i, j in zip(*below, strict=True))

    rows, columns = ([i for i, node in enumerate(tree) if node["number"]] for tree in (a, b))
    grid = [[count(n, m) for m in columns] for n in rows]
    assert [list(map(number, row)) for row in exercise["grid"]] == grid
    assert number(exercise["value"]) == sum(map(sum, grid))
    assert a != b and max(map(max, grid)) > 1 and len(rows) * len(columns) <= 25


def test_the_sequence_table_follows_the_printed_rule(staged_lesson):
    exercise = problems(*staged_lesson("letters"))["kernel"]
    for row in exercise["rows"]:
        a, b = (
            sum(
                0.5 ** (j - i + 1)
                for i, j in combinations(range(len(piece)), 2)
                if [piece[i], piece[j]] == row["tokens"]
            )
            for piece in exercise["pieces"]
        )
        assert list(map(number, row["cells"])) == [a, b, a * b]
    assert len(exercise["rows"]) <= 12


@pytest.mark.parametrize(("kind", "options"), LESSONS[1:])
def test_the_kernels_table_adds_up(staged_lesson, kind, options):
    exercise = problems(*staged_lesson(kind, **options))["kernel"]
    assert sum(number(row["cells"][-1]) for row in exercise["rows"]) == number(exercise["value"])
    if exercise["form"] == "vector":
        dot = sum(number(a) * number(b) for a, b in zip(*exercise["pieces"], strict=True))
        assert (number(exercise["dot"]), number(exercise["value"])) == (dot, (dot + 1) ** 2)


@pytest.mark.parametrize(("kind", "options"), LESSONS)
def test_a_student_gets_the_answers_from_the_printed_table(staged_lesson, kind, options):
    sheet = problems(*staged_lesson(kind, **options))["perceptron"]
    marked = []
    for step in [*sheet["steps"], *filter(None, [sheet["test"]])]:
        row, label = sheet["table"][step["dancer"]], sheet["dancers"][step["dancer"]]["label"]
        score = round(sum(sign * number(row[dancer]) for dancer, sign in marked), 9)
        assert (number(step["score"]), step["guess"]) == (score, 1 if score > 0 else -1)
        if "mistake" in step:
            tie = score == 0 and sheet["ties"] == "mistake"
            assert step["mistake"] == (step["guess"] != label or tie)
            marked += [(step["dancer"], label)] * step["mistake"]
    assert sum(sheet["marks"]) == len(marked) > 0


@pytest.mark.parametrize(("kind", "options"), LESSONS)
def test_each_sheet_has_two_pages_and_only_the_key_has_answers(
    staged_lesson, tmp_path, kind, options
):
    write_worksheet(*staged_lesson(kind, **options), tmp_path)
    sheet, key = (text_of(tmp_path / name) for name in ("worksheet.pdf", "answers.pdf"))
    assert sheet.count("\f") == key.count("\f") == 2
    for answer in ("nobody is marked", "A kernel is a similarity"):
        assert answer in key and answer not in sheet


def test_users_text_is_never_typst_code(staged_lesson, tmp_path):
    write_worksheet(*staged_lesson("code", title="#panic() *a*", tokens="exact"), tmp_path)
    text = text_of(tmp_path / "answers.pdf")
    assert "#panic() *a*" in text and "#pagebreak()" in text and text.count("\f") == 2


def test_the_dancers_examples_are_printed(staged_lesson, tmp_path):
    timeline, trace = staged_lesson("letters")
    write_worksheet(timeline, trace, tmp_path)
    printed = text_of(tmp_path / "worksheet.pdf")
    assert sum("".join(example.tokens) in printed for example in trace.examples) >= 4


def test_arabic_runs_leftwards_and_fits_two_pages(staged_lesson, tmp_path):
    if typeset.missing("س"):
        pytest.skip("no font for Arabic is installed")
    assert problems(*staged_lesson("arabic"))["right_to_left"]
    write_worksheet(*staged_lesson("arabic"), tmp_path)
    assert text_of(tmp_path / "worksheet.pdf").count("\f") == 2
