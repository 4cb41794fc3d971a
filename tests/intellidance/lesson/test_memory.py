"""Data from a notebook. pandas and NLTK are tried too wherever they are installed."""

import re
from pathlib import Path

import numpy as np
import pyarrow
import pytest
from scipy.sparse import csr_matrix
from sklearn.datasets import load_iris

from intellidance import render_lesson
from intellidance.lesson import gather
from intellidance.lesson.casting import NamedExamples, chosen
from intellidance.study import study
from perceptron_core import parse_kernel
from perceptron_core.errors import InputError

TEXTS = [f"{who} {did} the Show!" for who in ("I", "we", "he", "she") for did in ("loved", "left")]
LABELS = ["praise", "complaint"] * 4
PAIRS = list(zip(TEXTS, LABELS, strict=True))
X = np.array([[1.5, 2], [0, 0.1], [3, 0], [0, 0], [2.5, 7], [0, 1], [4, 4], [0.25, 0]])


class Nested(list):
    """All that is asked of NLTK's tree."""

    def __init__(self, label, children):
        super().__init__(children)
        self.label = lambda: label


@pytest.fixture(params=["a likeness", "nltk"])
def tree(request):
    return pytest.importorskip("nltk").Tree if request.param == "nltk" else Nested


@pytest.fixture(params=["dict", "pyarrow", "pandas", "polars"])
def frame(request):
    if request.param in ("pandas", "polars"):
        return pytest.importorskip(request.param).DataFrame
    return pyarrow.table if request.param == "pyarrow" else dict


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(data, **options):
    dataset, _ = NamedExamples(gather(data, **options)).load()
    sides = dataset.train, dataset.test
    return [[(x.item, x.label, x.name, x.written) for x in side] for side in sides]


def saved(header, rows):
    Path("data.tsv").write_text("\n".join("\t".join(map(str, row)) for row in [header, *rows]))
    return "data.tsv"


@pytest.mark.parametrize(
    "form",
    [
        lambda: PAIRS,
        lambda: iter(PAIRS),
        lambda: [list(pair) for pair in PAIRS],
        lambda: (TEXTS, LABELS),
        lambda: [np.array(TEXTS), np.array(LABELS)[:, None]],
        lambda: ([text.split() for text in TEXTS], iter(LABELS)),
        lambda: [{"text": text, "label": label} for text, label in PAIRS],
    ],
)
def test_texts_are_read_as_their_file_is(form):
    assert read(form()) == read(saved(["text", "label"], PAIRS))


@pytest.mark.parametrize("form", [np.array, np.float32, np.ndarray.tolist])
def test_rows_are_read_as_their_file_is(form):
    rows = [(f"{a:g}", f"{b:g}", at % 2) for at, (a, b) in enumerate(X)]
    assert read((form(X), np.arange(8) % 2)) == read(saved(["x 1", "x 2", "label"], rows))


def test_a_frame_is_read_as_its_file_is(frame):
    sizes = [1.5, 2.0, None, 4.0, float("nan"), 0.5, 7.0, 3.0]
    columns = {"size": sizes, "town": [*"aabbab", None, "a"], "y": LABELS}
    rows = zip([1.5, 2, "", 4, "", 0.5, 7, 3], [*"aabbab", "", "a"], LABELS, strict=True)
    expected = read(saved(list(columns), rows))
    assert read(frame(columns)) == expected
    labels = columns.pop("y")
    assert read((frame(columns), labels)) == expected


def test_a_sparse_matrix_keeps_its_values_and_its_empty_row():
    train, _ = read((csr_matrix(X), LABELS), holdout=0, scale="none")
    assert [item.values for item, *_ in train] == list(map(tuple, X))


def test_a_data_set_of_scikit_learns_keeps_its_names():
    dataset, understood = NamedExamples(gather(load_iris(), positive="virginica")).load()
    assert (dataset.positive, understood.used[0]) == ("virginica", "sepal length (cm)")


def test_trees_keep_their_shape_whatever_their_words(tree):
    trees = [
        tree("Q" if n % 2 else "S", [tree("NP", [("New York", "N")]), tree("X", [f"{n}:)"])])
        for n in range(6)
    ]
    train, _ = read([(each, n < 3) for n, each in enumerate(trees)], holdout=0)
    assert str(train[0][0]) == "(S (NP (N New_York)) (X 0:-RRB-))"
    assert [label for _, label, *_ in train] == [1, 1, 1, -1, -1, -1]
    train, _ = read(trees, label="root", positive="Q", holdout=0)
    assert [label for _, label, *_ in train] == [-1, 1] * 3
    assert parse_kernel("tree(decay=1)")(trees[0], trees[1]) == 3


def test_examples_are_named_by_their_index_and_tests_may_be_in_memory_too():
    data = list(PAIRS)
    lesson = gather(data, test=(TEXTS[:3], LABELS[:3]), cast=[5, "test 2"], subset=4)
    data.clear()  # the lesson has its own copy
    trace = study(lesson)
    cast, _ = chosen(lesson, trace)
    assert [trace.examples[x].name for x in cast] == ["example 6", "test example 3"]
    assert (trace.end.train, trace.end.test, list(Path().iterdir())) == (4, 3, [])


def test_a_frames_own_index_names_its_rows():
    data = pytest.importorskip("pandas").DataFrame(PAIRS, index=[f"S{n}" for n in range(8)])
    lesson = gather(data.convert_dtypes(), cast=["S3"])
    trace = study(lesson)
    assert trace.examples[chosen(lesson, trace)[0][0]].name == "example 4"


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([None], {}, "a data frame, (X, y), or a list of (example, label); not None"),
        ([[]], {}, "no examples"),
        ([TEXTS], {}, "have no labels"),
        ([X, LABELS], {}, "as one: (X, y)"),
        ([(X, LABELS[:5])], {}, "X has 8 examples, but y has 5 labels"),
        ([(X, X)], {}, "line 1: a label is one word or number"),
        ([[*PAIRS, ("alone",)]], {}, "line 9: expected (example, label)"),
        ([[*PAIRS, (object(), "praise")]], {}, "line 9: a value is a text"),
        ([{"text": TEXTS, "label": LABELS[1:]}], {}, "differ in length"),
        ([PAIRS], {"label": "lable"}, "did you mean 'label'?"),
        ([PAIRS], {"encoding": "cp1250"}, "the data is in memory"),
        ([PAIRS], {"held": {}}, "no option 'held'"),
    ],
)
def test_bad_data_is_refused_and_leaves_nothing(arguments, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        render_lesson(*arguments, **options)
    assert list(Path().iterdir()) == []


@pytest.mark.slow
@pytest.mark.slow
def test_the_film_plays_in_a_notebook_and_replaces_one_with_a_trace():
    quick = {"minutes": 1, "acts": ["cost"], "quality": "draft", "voice": "none", "music": "none"}
    assert Path("out/trace.jsonl") in render_lesson(PAIRS, export=["trace"], **quick).files
    film = render_lesson(iter(PAIRS), **quick)
    assert film._repr_html_().startswith('<video src="data:video/mp4;base64,')
    assert "the Show!" in Path("out/index.html").read_text("utf-8")
    assert not Path("out/trace.jsonl").exists()
