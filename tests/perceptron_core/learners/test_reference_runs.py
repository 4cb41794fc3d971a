"""Runs whose outcomes were worked out from the definitions, from the file to a verified trace."""

import pytest

from perceptron_core.learners.options import Learning
from perceptron_core.readers import Reading, load
from perceptron_core.run import learn
from perceptron_core.trace.io import read_events, write_trace
from perceptron_core.trace.record import Trace
from perceptron_core.verify import verify

QUADRATIC = "polynomial(degree=2, offset=1)"


@pytest.fixture
def run(tmp_path):
    def from_files(*paths, test=(), **options):
        dataset, _ = load(paths, Reading(test=test, holdout=0, scale="none"), 0)
        path = tmp_path / "run.jsonl"
        write_trace(learn(dataset, Learning(**{"order": "file"} | options)), path)
        report = verify(path)
        assert report.ok, report.summary
        return Trace(read_events(path)).end

    return from_files


@pytest.mark.parametrize(("ties", "mistakes"), [("negative", 20), ("mistake", 21)])
def test_xor(run, tmp_path, ties, mistakes):
    (tmp_path / "xor.csv").write_text("x,y,label\n0,0,-\n0,1,+\n1,0,+\n1,1,-\n")
    end = run(tmp_path / "xor.csv", kernel=QUADRATIC, epochs=100, ties=ties)
    assert (end.converged, end.mistakes, end.marked) == (True, mistakes, 4)


def test_promoters(run, shared_data):
    end = run(shared_data / "promoters.data", kernel="normalized(subsequence(length=3, decay=0.5))")
    assert (end.mistakes, end.marked) == (39, 8)


def test_heart(run, shared_data):
    end = run(shared_data / "heart_scale.libsvm", kernel=QUADRATIC, epochs=5)
    assert (end.mistakes, end.marked) == (303, 111)


def test_questions_in_file_order(run, shared_data):
    test = (shared_data / "trec_num_test.svmtk",)
    end = run(
        shared_data / "trec_num_train.svmtk",
        test=test,
        epochs=3,
        kernel="normalized(tree(decay=0.4))",
    )
    assert (end.mistakes, end.marked, end.test_correct) == (40, 38, 119)


@pytest.mark.slow
@pytest.mark.parametrize("learner", ["perceptron", "voted", "averaged", "svm"])
def test_questions_shuffled(run, shared_data, learner):
    test = (shared_data / "trec_num_test.svmtk",)
    end = run(shared_data / "trec_num_train.svmtk", test=test, order="shuffle", learner=learner)
    assert end.test_correct >= 465
