"""The learners against the primal algorithms, scikit-learn, and Novikoff's theorem."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from perceptron_core.errors import InputError
from perceptron_core.learners import scores, svm
from perceptron_core.learners.options import Learning
from perceptron_core.trace.events import Hypothesis, Margin, Predict, Primal


def final_scores(trace):
    return [score.score for score in trace.scores.values()]


def primal_history(trace, rows, labels):
    """The weight vector after each step of the textbook algorithm, in the trace's order."""
    w, history = np.zeros(rows.shape[1]), []
    for said in trace.all(Predict):
        x, y = rows[said.example], labels[said.example]
        assert said.score == pytest.approx(w @ x)
        if (w @ x > 0) != (y > 0):
            w = w + y * x
        history.append(w)
    return np.array(history)


@pytest.mark.parametrize("seed", range(3))
def test_primal_equals_dual(learned, cloud, seed):
    rows, labels = cloud(20, seed)
    trace = learned(rows, labels, test=4, seed=seed)
    w = primal_history(trace, rows, labels)[-1]
    assert trace.all(Primal)[0].weights.values == pytest.approx(w)
    assert final_scores(trace) == pytest.approx(rows @ w)


def test_averaged_is_the_mean_of_the_weight_vectors(learned, cloud):
    rows, labels = cloud(20)
    trace = learned(rows, labels, test=4, learner="averaged")
    w = primal_history(trace, rows, labels).mean(axis=0)
    assert trace.all(Primal)[0].weights.values == pytest.approx(w)
    assert final_scores(trace) == pytest.approx(rows @ w)


def test_voted_gives_each_step_one_vote(learned, cloud):
    rows, labels = cloud(20)
    trace = learned(rows, labels, test=4, learner="voted")
    ayes = primal_history(trace, rows, labels) @ rows.T > 0
    assert [score.votes for score in trace.scores.values()] == list(
        zip(ayes.sum(axis=0), (~ayes).sum(axis=0), strict=True)
    )
    assert sum(hypothesis.lived for hypothesis in trace.all(Hypothesis)) == len(ayes)


@pytest.mark.parametrize("seed", range(3))
def test_equals_scikit_learn_under_its_tie_rule(learned, cloud, seed):
    rows, labels = cloud(24, seed)
    rows = rows.round()  # whole numbers, so that ties happen
    trace = learned(rows, labels, order="file", ties="mistake", epochs=5)
    theirs = Perceptron(fit_intercept=False, shuffle=False, max_iter=5, tol=None).fit(rows, labels)
    assert list(trace.all(Primal)[0].weights.values) == theirs.coef_[0].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_mistakes_stay_within_novikoffs_bound(learned, cloud, seed):
    rows, labels = cloud(40, seed, noise=0)
    margins = labels * rows.sum(axis=1) / np.sqrt(3)
    rows, labels, margins = (each[margins > 0.4] for each in (rows, labels, margins))
    end = learned(rows, labels, epochs=1000).end
    assert end.converged
    assert 0 < end.mistakes <= (np.linalg.norm(rows, axis=1).max() / margins.min()) ** 2


def test_rounding_does_not_decide_a_guess(learned):
    rows = [(0.1, 0, 0), (0, 0.2, 0), (0, 0, 0.3), (1, 1, 1)]
    trace = learned(rows, [1, 1, -1, 1], order="file", ties="mistake", epochs=1)
    assert trace.all(Predict)[3].score == 0


def test_a_small_score_is_not_a_tie(learned):
    trace = learned([(0,), (10,)], [1, 1], kernel="rbf(gamma=1)", order="file")
    assert trace.all(Predict)[1].score == pytest.approx(np.exp(-100), abs=0)


def test_svm_equals_scikit_learn(learned, cloud):
    rows, labels = cloud(30)
    trace = learned(rows, labels, test=5, learner="svm", kernel="rbf(gamma=0.5)", cost=2)
    theirs = SVC(gamma=0.5, C=2, tol=1e-6).fit(rows[:25], labels[:25])
    assert final_scores(trace) == pytest.approx(theirs.decision_function(rows), abs=1e-4)
    assert trace.all(Margin)[0].inside == (abs(theirs.dual_coef_) == 2).sum()


def test_svm_refuses_what_it_cannot_learn(learned, cloud):
    with pytest.raises(InputError, match="at most 8,000"):
        learned(*cloud(svm.MOST_EXAMPLES + 1), learner="svm")
    with pytest.raises(InputError, match="both classes"):
        learned([(1,), (2,)], [1, 1], learner="svm")
    with pytest.raises(InputError, match="normalized"):
        learned([(1e30,), (2e30,)], [1, -1], learner="svm")


def test_a_score_that_overflows_names_the_remedy(learned):
    with pytest.raises(InputError, match="normalized"):
        learned([(1e154,), (1e154,)], [1, -1])


def test_a_small_cache_changes_nothing(learned, cloud, monkeypatch):
    roomy = learned(*cloud(15))
    monkeypatch.setattr(scores, "CACHE_BYTES", 1)
    assert learned(*cloud(15)).all(Predict) == roomy.all(Predict)


@pytest.mark.parametrize(
    "options", [{"epochs": 0}, {"learner": "oracle"}, {"seed": -1}, {"cost": float("nan")}]
)
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Learning(**options)
