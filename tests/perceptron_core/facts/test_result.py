"""The final model beside simpler ones."""

from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import confusion_matrix

from perceptron_core.trace.events import Predict, linear_passes


def test_the_confusion_counts_and_the_majority(learned, cloud):
    rows, labels = cloud(120, noise=2)
    labels[:15], labels[80:100] = 1, -1  # training's commoner class is not the tests'
    trace = learned(rows, labels, test=40)
    guesses = [score.guess for score in trace.scores.values()]
    for counts, part in (trace.result.train, slice(80)), (trace.result.test, slice(80, None)):
        (tp, fn), (fp, tn) = confusion_matrix(labels[part], guesses[part], labels=[1, -1])
        assert (counts.true_positive, counts.false_negative) == (tp, fn)
        assert (counts.false_positive, counts.true_negative) == (fp, tn)
    assert (trace.result.majority, trace.result.majority_correct) == (1, sum(labels[80:] == 1))
    assert trace.result.majority_correct < 20


def test_what_averaging_would_give_is_what_it_gives(learned, cloud):
    data = cloud(100, noise=2)
    plain, averaged = (learned(*data, test=30, learner=name) for name in ("perceptron", "averaged"))
    assert plain.result.averaged == (averaged.end.train_correct, averaged.end.test_correct)
    assert averaged.result.averaged is None
    assert learned(*cloud(20, noise=0), epochs=500).result.averaged is None


@pytest.mark.parametrize("seed", range(3))
def test_the_linear_model_is_scikit_learns_averaged_perceptron(learned, cloud, seed):
    rows, labels = cloud(400, seed=seed, noise=1.5)
    rows += 2  # so that it needs its bias
    linear = learned(rows, labels, test=100, seed=seed, epochs=1).result.linear
    assert (linear.features, linear.count, linear.converged) == ("columns", 3, False)
    assert linear.epochs == linear_passes(300)
    # The same passes, as one long one.
    same = learned(rows[:300], labels[:300], seed=seed, epochs=linear.epochs)
    order = [said.example for said in same.all(Predict)]
    peer = SGDClassifier("perceptron", penalty=None, learning_rate="constant", eta0=1, average=True)
    peer.set_params(shuffle=False).partial_fit(rows[order], labels[order], classes=[-1, 1])
    right = peer.predict(rows) == labels
    assert (linear.train_correct, linear.test_correct) == (right[:300].sum(), right[300:].sum())


def test_a_bag_of_words_converges_only_where_order_does_not_matter(learned):
    texts = [f"{first} {second}" for first, second in product("abc", repeat=2) if first != second]
    by_order = [1 if text[0] < text[2] else -1 for text in texts]
    by_word = np.where(["a" in text for text in texts], 1, -1)
    assert not learned(texts, by_order).result.linear.converged
    linear = learned(texts, by_word).result.linear
    assert (linear.features, linear.count, linear.converged) == ("words", 3, True)
