import pickle

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron_core.estimator import KernelPerceptron
from perceptron_core.kernels import parse_kernel
from perceptron_core.trees import Tree

ORDERED = ["abx", "xab", "aby", "yab", "bax", "xba", "bay", "yba"]
CLASSES = ["ab"] * 4 + ["ba"] * 4


@pytest.mark.parametrize("learner", ["perceptron", "voted", "averaged"])
def test_it_is_the_learner_of_the_trace(learned, cloud, learner):
    rows, labels = cloud(20)
    trace = learned(rows, labels, test=5, learner=learner, seed=3, kernel="rbf(gamma=1)")
    model = KernelPerceptron("rbf(gamma=1)", learner=learner, seed=3).fit(rows[:15], labels[:15])
    expected = [score.score for score in trace.scores.values()]
    assert model.decision_function(rows) == pytest.approx(expected)
    assert model.decision_function(csr_array(rows)) == pytest.approx(expected)
    assert model.support_.tolist() == list(trace.weights)


def test_three_classes_in_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), KernelPerceptron(learner="averaged"))
    assert cross_val_score(pipeline, *load_iris(return_X_y=True), cv=3).mean() > 0.9


def test_a_grid_search_finds_the_kernel_that_sees_order():
    grid = {"kernel": ["ngram(length=1)", parse_kernel("ngram(length=2, min_length=2)")]}
    search = GridSearchCV(KernelPerceptron(ties="mistake"), grid, cv=4).fit(ORDERED, CLASSES)
    assert search.best_index_ == 1
    assert pickle.loads(pickle.dumps(search)).predict(["zab", "zba"]).tolist() == ["ab", "ba"]


def test_after_a_vectorizer():
    pairs = CountVectorizer(analyzer="char", ngram_range=(2, 2))
    pipeline = make_pipeline(pairs, KernelPerceptron("linear()")).fit(ORDERED, CLASSES)
    assert pipeline.score(ORDERED, CLASSES) == 1


def as_bracketed(text):
    return f"(S {' '.join(f'({letter} w)' for letter in text)})"


@pytest.mark.parametrize(
    ("examples", "kernel"),
    [
        (np.array(ORDERED), None),
        (np.array(ORDERED)[:, None], None),
        ([list(text) for text in ORDERED], None),
        (np.array([list(text) for text in ORDERED]), None),
        ([Tree.parse(as_bracketed(text)) for text in ORDERED], None),
        ([as_bracketed(text) for text in ORDERED], "tree(decay=0.4)"),
    ],
)
def test_each_kind_of_example(examples, kernel):
    model = KernelPerceptron(kernel, epochs=200).fit(examples, CLASSES)
    assert model.predict(examples).tolist() == CLASSES


@pytest.mark.parametrize("dtype", [str, object])
def test_one_column_of_strings_holds_texts(dtype):
    column = np.array(ORDERED, dtype)[:, None]
    model = KernelPerceptron("ngram(length=2)").fit(column, CLASSES)
    assert model.predict(np.array([["zab"], ["zba"]], dtype)).tolist() == ["ab", "ba"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learns_own_checks():
    results = check_estimator(KernelPerceptron(epochs=3))
    assert sum(result["status"] == "passed" for result in results) > 40
