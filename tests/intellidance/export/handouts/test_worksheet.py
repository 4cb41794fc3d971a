import shutil
import subprocess
from itertools import combinations
from math import prod
from operator import mul

import pytest

from intellidance import typeset
from intellidance.explain.numbers import parsed
from intellidance.explain.run import Run
from intellidance.export.exercises import small_kernel
from intellidance.export.spreadsheet import write_spreadsheet
from intellidance.export.staged import staged
from intellidance.export.worksheet import problems, write_worksheet
from tests.support.calculator import calculated
from tests.support.films import film
from tests.support.runs import LECTURES

LESSONS = [
    ("dances", {}),
    ("letters", {}),
    ("letters", {"kernel": "ngram(length=3)", "ties": "mistake", "holdout": 0}),
    ("single", {}),
    ("xyz", {}),
    ("x", {"kernel": "polynomial(degree=9, offset=9)"}),
    ("xy", {"learner": "svm"}),
    ("wide", {}),
    ("essays", {"title": "A long title " * 9}),
    ("dances", {"kernel": "ngram(length=2)"}),
]


def number(text):
    return float(parsed(text))


def text_of(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return subprocess.run(
        ["pdftotext", path, "-"], check=True, capture_output=True, text=True
    ).stdout


def exercise_of(timeline, trace):
    run = Run(trace)
    train, test = staged(timeline, run)
    return small_kernel(run, train + test, timeline.cast, timeline.pair or ())


def grid_of(sheet):
    grid = [list(map(number, row)) for row in sheet["grid"]]
    assert number(sheet["value"]) == sum(map(sum, grid))
    return grid


def test_the_tree_table_follows_the_printed_rule(staged_lesson):
    sheet = problems(*staged_lesson("dances"))["kernel"]
    a, b = (cutting.piece.tree for cutting in exercise_of(*staged_lesson("dances")).cuttings)

    def count(n, m):
        below = a.children[n], b.children[m]
        rules = [a.labels[i] for i in (n, *below[0])], [b.labels[j] for j in (m, *below[1])]
        return (
            prod(1 + count(i, j) for i, j in zip(*below, strict=True))
            if below[0] and rules[0] == rules[1]
            else 0
        )

    rows, columns = ([n for n, below in enumerate(tree.children) if below] for tree in (a, b))
    grid = [[count(n, m) for m in columns] for n in rows]
    assert grid_of(sheet) == grid
    assert a != b and max(map(max, grid)) > 1 and len(rows) * len(columns) <= 25
    for edge, card in zip(sheet["edges"], sheet["cards"], strict=True):
        assert set(edge) < {label[0] for label in card["labels"]}


@pytest.mark.parametrize("kernel", ["subsequence(length=3)", "ngram(length=3)"])
def test_each_cell_counts_the_shared_pieces_that_end_there(staged_lesson, kernel):
    sheet = problems(*staged_lesson("letters", kernel=kernel))["kernel"]
    a, b = sheet["edges"]
    assert ["".join(edge) for edge in (a, b)] == [card["parts"][1] for card in sheet["cards"]]

    def ending(tokens, end):
        earlier = (some for size in range(end + 1) for some in combinations(range(end), size))
        kept = (s for s in earlier if "subs" in kernel or s == tuple(range(end - len(s), end)))
        return [[tokens[at] for at in (*some, end)] for some in kept]

    grid = [
        [sum(x == z for x in ending(a, i) for z in ending(b, j)) for j in range(len(b))]
        for i in range(len(a))
    ]
    assert grid_of(sheet) == grid and max(map(max, grid)) > 1
    row, column, working = sheet["built"]
    assert calculated(working) == grid[row][column]
    if decay := sheet["decay"]:
        assert number(decay["weight"]) == pytest.approx(0.5 ** (decay["a"] + decay["b"]), rel=0.01)
    assert bool(decay) == ("subs" in kernel)


@pytest.mark.parametrize("kind", ["x", "xy", "xyz"])
def test_the_long_way_and_the_short_agree_with_the_printed_values(staged_lesson, kind):
    sheet = problems(*staged_lesson(kind))["kernel"]
    a, b = ([number(value) for value in row] for row in sheet["values"])
    for term, product in sheet["terms"]:
        twice = len(set(term)) == len(term) > 0
        assert number(product) == (1 + twice) * prod(a[i] * b[i] for i in term)
    value = (sum(map(mul, a, b)) + 1) ** 2
    assert sum(number(product) for _, product in sheet["terms"]) == number(sheet["value"]) == value
    assert calculated(sheet["short"].split(" = ")[0]) == value


@pytest.mark.parametrize(("kind", "options"), LESSONS)
def test_normalising_works_on_a_calculator(staged_lesson, kind, options):
    sheet = problems(*staged_lesson(kind, **options))["kernel"]
    exact = number(sheet["value"]) / prod(map(number, sheet["selves"])) ** 0.5
    assert number(sheet["normalized"]) == pytest.approx(exact, abs=0.0051)


@pytest.mark.parametrize(("kind", "options"), LESSONS)
def test_a_student_gets_the_answers_from_the_printed_table(staged_lesson, kind, options):
    sheet = problems(*staged_lesson(kind, **options))["perceptron"]
    marked = []
    for step in [*sheet["steps"], *filter(None, [sheet["test"]])]:
        row, label = sheet["table"][step["dancer"]], sheet["dancers"][step["dancer"]]["label"]
        score = sum(sign * parsed(row[dancer]) for dancer, sign in marked)
        assert (parsed(step["score"]), step["guess"]) == (score, 1 if score > 0 else -1)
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


@pytest.mark.slow
@pytest.mark.parametrize("name", LECTURES)
def test_every_kind_of_run_has_its_handouts(tmp_path, name):
    timeline, (trace,), _ = film(name)
    write_worksheet(timeline, trace, tmp_path)
    write_spreadsheet(timeline, trace, tmp_path / "perceptron.xlsx")
    assert [text_of(path).count("\f") for path in tmp_path.glob("*.pdf")] == [2, 2]


def test_huge_kernel_values_lose_a_power_of_ten_and_the_sheet_says_so(staged_lesson, tmp_path):
    timeline, trace = staged_lesson("x", kernel="polynomial(degree=9, offset=9)")
    sheet = problems(timeline, trace)["perceptron"]
    selves = [trace.value(example, example) for example in trace.pool]
    first = number(sheet["table"][0][0]) * 10 ** sheet["exponent"]
    assert sheet["exponent"] > 7 and any(first == pytest.approx(x, rel=0.05) for x in selves)
    write_worksheet(timeline, trace, tmp_path)
    assert "divided by 10" in " ".join(text_of(tmp_path / "worksheet.pdf").split())


def test_users_text_is_never_typst_code(staged_lesson, tmp_path):
    write_worksheet(*staged_lesson("code", title="#panic() *a*", tokens="exact"), tmp_path)
    text = text_of(tmp_path / "answers.pdf")
    assert "#panic() *a*" in text and "#pagebreak()" in text and text.count("\f") == 2


def test_texts_are_printed_as_written_and_rows_in_their_own_units(staged_lesson, tmp_path):
    for kind in "prose", "xy":
        timeline, trace = staged_lesson(kind)
        write_worksheet(timeline, trace, tmp_path)
        printed = "".join(text_of(tmp_path / "worksheet.pdf").split())
        written = (trace.written(example) for example in trace.pool)
        found = [
            all("".join(part.split()) in printed for part in w.cells or [w.text]) for w in written
        ]
        assert sum(found) >= 5


def test_shown_examples_come_first_and_the_pool_makes_up_the_numbers(staged_lesson):
    timeline, trace = staged_lesson("xyz")
    run = Run(trace)
    train, test = staged(timeline, run)
    shown = [example for example in timeline.cast if not run.is_test(example)]
    assert 0 < len(shown) < len(train) and train[: len(shown)] == shown
    assert sorted(map(run.label, train)) == [-1] * 3 + [1] * 3 and len(test) == 1


def test_arabic_runs_leftwards_and_fits_two_pages(staged_lesson, tmp_path):
    if typeset.missing("س"):
        pytest.skip("no font for Arabic is installed")
    assert all(card["leftwards"] for card in problems(*staged_lesson("arabic"))["kernel"]["cards"])
    write_worksheet(*staged_lesson("arabic"), tmp_path)
    assert text_of(tmp_path / "worksheet.pdf").count("\f") == 2
