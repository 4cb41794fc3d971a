"""The floor, its surfaces, and Novikoff's bound."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from perceptron_core import KernelPerceptron, Learning, learn
from perceptron_core.examples import Dataset, Labelled, Vector
from perceptron_core.readers import Reading, load
from perceptron_core.trace.record import Trace
from perceptron_core.verify import verify


def grid(trace):
    left, right, bottom, top = trace.floor.bounds
    x, y = np.meshgrid(np.linspace(left, right, 49), np.linspace(bottom, top, 37))
    return np.column_stack([x.ravel(), y.ravel()])


def test_the_sample_is_bounded_and_holds_everyone_staged(learned, cloud):
    rows, labels = cloud(700)
    trace = learned(rows, labels, test=100, epochs=1)
    assert len(trace.spots) == 400 and set(trace.staged) < set(trace.floor.examples)
    across, up = (measure.key for measure in trace.flat.measures)
    for example, x, y, label, score, _ in trace.spots:
        assert (x, y, label) == (rows[example, across], rows[example, up], labels[example])
        assert score == trace.scores[example].score
    assert trace.surface is None and trace.novikoff is None


@pytest.mark.parametrize("learner", ["perceptron", "voted", "averaged", "svm"])
def test_surfaces_are_the_scores_of_the_grids_points(learned, cloud, learner):
    rows, labels = cloud(90, noise=1.5, width=2)
    trace = learned(rows, labels, kernel="rbf(gamma=0.7)", learner=learner)
    model = SVC(gamma=0.7, C=10, tol=1e-6)
    if learner != "svm":
        model = KernelPerceptron("rbf(gamma=0.7)", learner=learner)
    expected = model.fit(rows, labels).decision_function(grid(trace))
    assert trace.surface.scores.ravel() == pytest.approx(expected, abs=1e-4)

    marked = [mark.example for mark in trace.marks.values()]
    values = rbf_kernel(grid(trace), rows, gamma=0.7)[:, marked] * labels[marked]
    moments = [surface.mistakes for surface in trace.surfaces]
    for surface in trace.surfaces:
        expected = values[:, : surface.mistakes].sum(axis=1)
        assert surface.scores.ravel() == pytest.approx(expected, rel=1e-6, abs=1e-12)
    if learner != "svm":
        assert len(moments) == 60 < len(marked) == moments[-1]
        assert moments[:20] == list(range(1, 21))
        assert set(list(trace.marks)[:6]) <= {guess.step for guess in trace.steps}
        for guess in trace.steps:
            assert {trace.mistakes_before(guess.step + after) for after in (0, 1)} <= {0, *moments}


def test_every_step_asked_for_has_its_surfaces_however_many(cloud):
    rows, labels = cloud(300, noise=5, width=2)
    pairs = zip(rows.tolist(), labels.tolist(), strict=True)
    train = tuple(Labelled(Vector(tuple(row)), label, "x") for row, label in pairs)
    dataset = Dataset("rows", "vector", "+", "-", train, ())
    learning = Learning(kernel="linear()", epochs=1)
    trace = Trace(events := list(learn(dataset, learning, steps=range(50))))
    assert len(trace.surfaces) > 60
    assert verify(events).ok


def test_the_floor_is_in_the_tables_own_units(tmp_path, cloud):
    rows, labels = cloud(40, noise=0, width=2)
    rows = (rows * [400, 3] + [4000, 40]).round(1)
    lines = (
        f"{mass},{bill},{'ab'[label > 0]}\n"
        for (mass, bill), label in zip(rows.tolist(), labels.tolist(), strict=True)
    )
    (tmp_path / "birds.csv").write_text("mass,bill,label\n" + "".join(lines))
    dataset, _ = load([tmp_path / "birds.csv"], Reading(holdout=0))
    trace = Trace(events := list(learn(dataset, Learning(kernel="linear()"))))
    assert verify(events).ok
    assert np.array(trace.floor.points) == pytest.approx(rows)
    scaled = (grid(trace) - rows.mean(axis=0)) / rows.std(axis=0)
    for surface in trace.surfaces[0], trace.surface:
        assert surface.scores.ravel() == pytest.approx(scaled @ surface.weights, abs=1e-5)
    a, b, c = trace.floor.line
    assert (
        sum((a * s.x + b * s.y + c > 0) != (s.label > 0) for s in trace.spots) == trace.flat.wrong
    )


@pytest.mark.parametrize("seed", range(5))
def test_novikoffs_bound_has_the_widest_margin(learned, cloud, seed):
    rows, labels = cloud(15, seed=seed, noise=0, width=2)
    trace = learned(rows, labels, epochs=50)
    angles = np.linspace(0, 2 * np.pi, 100_000)
    widest = ((rows * labels[:, None]) @ [np.cos(angles), np.sin(angles)]).min(axis=0).max()
    assert trace.novikoff.margin == pytest.approx(widest, abs=2e-4)
    assert trace.novikoff.radius == pytest.approx(np.linalg.norm(rows, axis=1).max())
    assert 0 < trace.end.mistakes <= trace.novikoff.bound


def test_there_is_no_bound_unless_a_line_through_the_origin_parts_the_classes(learned):
    assert learned([(1, 1), (2, 2)], [1, -1]).novikoff is None
    assert learned([(1, 1), (0, 0)], [1, -1]).novikoff is None
    assert learned([(1, 0), (-2, 0)], [1, -1]).novikoff.bound == pytest.approx(4)
