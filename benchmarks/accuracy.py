"""The test error of a lesson with default options, beside logistic regression's on the same split.

    python benchmarks/accuracy.py FOLDER ... [--cases CASE ...]

The folders hold the files that docs/learners.md lists. Logistic regression has scikit-learn's
defaults, and sees the same scaled columns, or the counts of 1 or 2 words, or of 1 to 4 characters.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from intellidance.lesson import gather
from intellidance.study import study
from perceptron_core.examples import Item, Vector
from perceptron_core.trace.record import Trace
from perceptron_core.trees import Tree

SEEDS = 0, 1, 2
# The data, the test files, and what must be said about the classes.
CASES: dict[str, tuple[list[str], list[str], dict[str, Any]]] = {
    "promoters": (["promoters.data"], [], {}),
    "peptides": (["amp_positive.fasta", "amp_negative.fasta"], [], {}),
    "reviews": (["yelp_labelled.txt"], [], {}),
    "trec": (["trec_num_train.svmtk"], ["trec_num_test.svmtk"], {}),
    "pud": (["pud_news.conllu", "pud_wiki.conllu"], [], {}),
    "iris": (["iris.csv"], [], {"positive": "Iris-versicolor"}),
    "penguins": (["penguins.csv"], [], {"label": "species", "positive": "Adelie"}),
    "sonar": (["sonar.csv"], [], {}),
    "heart": (["heart_scale.libsvm"], [], {}),
    "diminutives": (["timbl_dimin.train"], ["timbl_dimin.test"], {"positive": "T"}),
    "titanic": (["titanic.csv"], [], {"label": "Survived"}),
    "votes": (["vote.arff"], [], {}),
    "messages": (["sms_spam.csv"], [], {}),
    "biopsies": (["wisc_bc_data.csv"], [], {}),
    "diabetes": (["diabetes.arff"], [], {}),
    "ionosphere": (["ionosphere.arff"], [], {}),
    "credit": (["credit.g.arff"], [], {}),
}


def features(item: Item, longest: int) -> dict[str, float]:
    if isinstance(item, Vector):
        return {str(index): value for index, value in item.entries().items()}
    tokens = item.words if isinstance(item, Tree) else item
    spans = ((at, at + n) for n in range(1, longest + 1) for at in range(len(tokens) - n + 1))
    return dict(Counter(" ".join(tokens[start:end]) for start, end in spans))


def logistic_error(trace: Trace) -> float:
    longest, train = 4 if trace.start.tokens == "chars" else 2, trace.end.train
    rows = DictVectorizer().fit_transform(features(x.item, longest) for x in trace.examples)
    labels = [example.label for example in trace.examples]
    model = LogisticRegression(max_iter=1000).fit(rows[:train], labels[:train])
    return float(1 - model.score(rows[train:], labels[train:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--cases", nargs="+", default=list(CASES), choices=CASES)
    options = parser.parse_args()
    files = {file.name: file for folder in options.folders for file in folder.iterdir()}
    print("| Case | Ours | Logistic regression | Kernels chosen |\n|---|---|---|---|")
    means = []
    for case in options.cases:
        names, classes = CASES[case][:2], CASES[case][2]
        data, test = ([files[name] for name in each] for each in names)
        lessons = (gather(*data, test=test, seed=seed, **classes) for seed in SEEDS)
        traces = [study(lesson, say=lambda _: None) for lesson in lessons]
        errors = [(1 - t.end.test_correct / t.end.test, logistic_error(t)) for t in traces]
        means.append(np.mean(errors, axis=0))
        kernels = "; ".join(dict.fromkeys(trace.start.kernel for trace in traces))
        print("| {} | {:.1%} | {:.1%} | {} |".format(case, *means[-1], kernels), flush=True)
    print("| Mean | {:.1%} | {:.1%} | |".format(*np.mean(means, axis=0)))


if __name__ == "__main__":
    main()
