"""Time `intellidance trace` on large made-up data, and compare its forecast with the time.

    python benchmarks/scale.py [CASE ...]

Each figure is from one fresh process, with start-up, reading and the check.
"""

import argparse
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import made_up
from processes import Timing, python

PEER = """
import csv
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

texts, labels = zip(*list(csv.reader(open("data.csv")))[1:])
train, test, known, wanted = train_test_split(texts, labels, random_state=0)
model = make_pipeline(CountVectorizer(ngram_range=(1, 2)), Perceptron()).fit(train, known)
print(f"{(model.predict(test) == wanted).sum():,} of {len(test):,} tests right")
"""
# The same start-up, reading, choice and training as the command's, but no facts and no check.
LEARNING = """
import sys
import intellidance.cli.trace
from perceptron_core.learners.options import Learning
from perceptron_core.readers import Reading, load
from perceptron_core.run import learn
from perceptron_core.trace.events import Score

events = learn(load(["data.csv"], Reading())[0], Learning(kernel=sys.argv[1]))
next(event for event in events if isinstance(event, Score))
"""
TRACE = ["-m", "intellidance", "trace", "data.csv"]
GAPPED = "normalized(subsequence(length=3, decay=0.5))"
TEXTS = partial(made_up.texts, shortest=100, longest=300)
TABLE = partial(made_up.table, columns=50)
LONG = partial(made_up.texts, shortest=2000, longest=2000)
# How the rows are made, how many, and Python's arguments.
CASES: dict[str, tuple[Callable[[Path, int], Path], int, list[str]]] = {
    "texts-50k": (TEXTS, 50_000, TRACE),
    "scikit-learn-50k": (TEXTS, 50_000, ["-c", PEER]),
    "texts-10k": (TEXTS, 10_000, TRACE),
    "texts-100k": (TEXTS, 100_000, TRACE),
    "table-10k": (TABLE, 10_000, TRACE),
    "table-100k": (TABLE, 100_000, TRACE),
    "long-40": (LONG, 40, TRACE),
    "long-40-learning": (LONG, 40, ["-c", LEARNING, "auto"]),
    "long-40-gapped": (LONG, 40, [*TRACE, "--kernel", GAPPED]),
    "long-40-gapped-learning": (LONG, 40, ["-c", LEARNING, GAPPED]),
    "texts-500-gapped": (TEXTS, 500, [*TRACE, "--kernel", GAPPED]),
    "table-10k-rbf": (TABLE, 10_000, [*TRACE, "--kernel", "rbf(gamma=0.01)"]),
}


def found(pattern: str, run: Timing) -> str:
    match = re.search(pattern, run.output)
    return match[1] if match else ""


def forecast(run: Timing) -> str:
    """What was announced, and how long the rest of the run then took."""
    for seconds, line in run.lines:
        if match := re.match(r"Time +about (\S+ \w+) to learn", line):
            return f"{match[1]}, for {run.seconds - seconds:.0f} s"
    return "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    print("| Case | Kernel | Test right | CPU | Memory | Wall | Forecast |")
    print("|---" * 7 + "|")
    for case in parser.parse_args().cases:
        make, count, arguments = CASES[case]
        with TemporaryDirectory() as name:
            with ProcessPoolExecutor(1) as maker:  # or this one's memory would count as the run's
                data = maker.submit(make, Path(name, "data.csv"), count).result()
            run = python(arguments, data.parent)
        cells = [case, found(r"Kernel +(.*);", run), found(r"(\S+ of \S+) tests right", run)]
        cells += [f"{run.cpu_seconds:.1f} s", f"{run.megabytes:,.0f} MB", f"{run.seconds:.1f} s"]
        print("|", " | ".join([*cells, forecast(run)]), "|", flush=True)


if __name__ == "__main__":
    main()
