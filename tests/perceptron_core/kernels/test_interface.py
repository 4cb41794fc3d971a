"""Specs, inputs, scikit-learn and a user's own kernel."""

import pickle
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from perceptron_core import (
    RBF,
    InputError,
    Kernel,
    Linear,
    NGram,
    Normalized,
    Piece,
    Subsequence,
    Tree,
    TreeKernel,
    parse_kernel,
)


@dataclass(frozen=True)
class Opening(Kernel):
    name = "opening"
    weight: float = 1.0

    def value(self, a, b):
        return self.weight * (a[0] == b[0])

    def parts(self, a, b, limit):
        return [Piece("tokens", a[:1], (0,), (0,), size=1, weight=self.value(a, b))]


def test_specs_and_operators_build_the_same_kernel():
    built = np.float64(0.25) * (TreeKernel() * 2) * (Linear() + NGram(length=np.int64(3)))
    spec = "0.5 * tree(decay=0.4) * (linear() + ngram(length=3, min_length=1))"
    assert built == parse_kernel(spec) == parse_kernel(" tree*(linear +\nngram(length=3.0))*.5")
    assert str(built) == spec


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "A spec looks like"),
        ("tree(decay=0.4", "never closed"),
        ("normalised(tree())", "did you mean 'normalized'?"),
        ("normalized()", "takes one kernel"),
        ("subsequence(lenght=3)", "did you mean 'length'?"),
        ("subsequence(3)", "takes length=, min_length=, decay="),
        ("subsequence(length=2.5)", "length must be a whole number"),
        ("subsequence(length=True)", "length must be a whole number"),
        ("ngram(length=2, min_length=3)", "from 1 to 2, not 3"),
        ("tree(decay=0)", "above 0 and at most 1, not 0"),
        ("tree(decay=1.5)", "at most 1"),
        ("tree(decay=high)", "not 'high'"),
        ("tree(decay=1, decay=0.5)", "twice"),
        ("rbf(gamma=1e999)", "not inf"),
        ("polynomial(offset=-1)", "0 or more"),
        ("locality(window=4)", "odd"),
        ("dependency(match=lemmas)", "words or tags"),
        ("-2 * linear()", "above 0, not -2"),
        ("1e300 * 1e300 * linear()", "above 0, not inf"),
        ("linear() - rbf()", "combine only as"),
        ("linear() + 1", "a number where a kernel should be"),
        ("print('x').y()", "cannot hold"),
        ("tree(decay=len('x'))", "not a plain number"),
        ("linear\0", "cannot read"),
        ("linear+" * 200, "at most 1000 characters"),
    ],
    ids=lambda text: text[:30].replace("\0", ""),
)
def test_a_bad_spec_says_why(spec, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_kernel(spec)


@pytest.mark.parametrize(
    ("spec", "a", "b", "message"),
    [
        ("tree", "abc", "abd", "needs trees"),
        ("normalized(subsequence)", [1, 2], [3, 4], "the data are vectors"),
        ("dependency", "(NP (D a) (N cat))", "(NP (D a))", "CoNLL-U"),
        ("tagged", "a cat", "a dog", "cat/NOUN"),
        ("linear", [1, 2], [1, 2, 3], "differ in length"),
        ("linear", [1, 2], "ab", "cannot be compared"),
        ("rbf", [1, np.nan], [1, 2], "NaN"),
        ("ngram", None, "a", "an example is"),
    ],
)
def test_data_that_do_not_fit_are_refused(spec, a, b, message):
    kernel = parse_kernel(spec)
    for ask in kernel, kernel.explain, lambda *pair: kernel.gram(pair):
        with pytest.raises(InputError, match=message):
            ask(a, b)


def test_every_form_of_an_example():
    tree = "(S (N ab) (V c))"
    assert NGram()(["ab", "c"], Tree.parse(tree)) == 3
    assert NGram()("abc", np.array(["a", "b", "c"])) == 5
    assert TreeKernel()(tree, Tree.parse(tree)) == TreeKernel()(tree, tree)
    table = np.array([[1, 0, 2], [0, 0, 3]])
    assert Linear().gram(csr_array(table), table).tolist() == [[5, 6], [6, 9]]


def test_svc_takes_a_kernel_for_tables():
    x = np.random.default_rng(0).normal(size=(40, 3))
    y = x[:, 0] * x[:, 1] > 0
    ours = pickle.loads(pickle.dumps(clone(SVC(kernel=RBF(gamma=0.5))).fit(x, y)))
    theirs = SVC(gamma=0.5).fit(x, y)
    np.testing.assert_allclose(ours.decision_function(x), theirs.decision_function(x), atol=1e-6)


def test_a_grid_search_over_string_kernels():
    texts = [f"{'x' * n}{pair}" for n in range(6) for pair in ("ab", "ba")]
    grams = [Normalized(Subsequence(length=n, min_length=n)).gram for n in (1, 2)]
    search = GridSearchCV(SVC(C=100), {"kernel": grams}, cv=2).fit(texts, [0, 1] * 6)
    assert search.best_params_["kernel"] == grams[1]
    assert pickle.loads(pickle.dumps(search)).predict(["xxab", "xba"]).tolist() == [0, 1]


def test_a_users_kernel_joins_in():
    kernel = parse_kernel("normalized(opening(weight=3) + ngram(length=1))")
    assert kernel == Normalized(Opening(3) + NGram(length=1))
    assert kernel.gram(["ab", "ac"])[0, 1] == kernel.against(["ab"]).row("ac")[0] == 0.8
    assert [(p.source, p.weight) for p in kernel.explain("ab", "ac").parts] == [(0, 0.6), (1, 0.2)]
    assert kernel.count_features(["ab"]) is None


def test_a_users_kernel_is_held_to_the_rules():
    with pytest.raises(InputError, match="not a finite number"):
        Opening(np.nan).gram(["a"])
    with pytest.raises(InputError, match="no kernel"):
        Normalized(Opening(-1)).gram(["a"])
    with pytest.raises(InputError, match="built-in"):
        type("Impostor", (Kernel,), {"name": "tree"})
    with pytest.raises(InputError, match="name of its own"):
        type("Variant", (TreeKernel,), {})


def test_another_package_can_offer_a_kernel(tmp_path, monkeypatch):
    (tmp_path / "flat_kernel.py").write_text(
        "from perceptron_core import Kernel\n"
        "class Flat(Kernel):\n    name = 'flat'\n    def value(self, a, b): return 2\n"
    )
    (info := tmp_path / "flat_kernel-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: flat-kernel\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[intellidance.kernels]\nflat = flat_kernel:Flat\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert parse_kernel("3 * flat()")("a", "b") == 6


def test_small_inputs_load_nothing_heavy():
    script = (
        "import sys, perceptron_core as core\n"
        "assert 'numpy' not in sys.modules\n"
        "core.parse_kernel('normalized(subsequence)').explain('dancing machine', 'marked dancer')\n"
        "core.parse_kernel('tree').gram(['(NP (D a) (N cat))'] * 9)\n"
        "assert not {'numba', 'scipy', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@dataclass(frozen=True)
class Counted(Kernel):
    name = "counted"
    calls = []

    def value(self, a, b):
        self.calls.append((a, b))
        assert len(self.calls) < 2000
        return 1 + (a == b)


@pytest.mark.parametrize("layer", ["normalized({})", "normalized(2 * {})"])
def test_nested_normalising_does_not_multiply_the_work(layer):
    Counted.calls.clear()
    kernel = parse_kernel(reduce(lambda spec, _: layer.format(spec), range(20), "counted()"))
    assert kernel.explain("a", "b").value == pytest.approx(0.5)
    assert kernel.against(["a", "b"]).row("a") == pytest.approx([1, 0.5])
