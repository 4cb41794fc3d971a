"""Rerank lists of real parses under each learner and several seeds, with `intellidance trace`.

    python benchmarks/reranking.py FOLDER [--seeds 5] [--learners voted ...]

FOLDER holds gum_nbest_train.tsv and gum_nbest_test.tsv, which docs/reranking.md describes. CPU time
is the median over the seeds, each in a fresh process, with start-up, reading and the check.
"""

import argparse
import json
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from processes import intellidance

LEARNERS = ["perceptron", "voted", "averaged"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--learners", nargs="+", default=LEARNERS, choices=LEARNERS)
    options = parser.parse_args()
    train, test = (options.folder.resolve() / f"gum_nbest_{x}.tsv" for x in ("train", "test"))
    command = ["trace", str(train), "--test", str(test), "--group", "sentence", "--label", "f1"]
    cases = {name: ["--learner", name, "--prior", "logprob"] for name in options.learners}
    cases["voted, no prior"] = ["--learner", "voted"]
    print("| Learner | First choice | Reranked, by seed | Mean | Best possible | CPU | Memory |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as scratch:
        for name, case in cases.items():
            seeded = ([*command, *case, "--seed", str(seed)] for seed in range(options.seeds))
            timings = [intellidance([*each, "--json"], Path(scratch)) for each in seeded]
            runs = [json.loads(timing.output) for timing in timings]
            chosen = [run["chosen_quality"] for run in runs]
            print(
                f"| {name} | {runs[0]['first_quality']:.3f} "
                f"| {', '.join(f'{each:.3f}' for each in chosen)} | {mean(chosen):.3f} "
                f"| {runs[0]['best_quality']:.3f} "
                f"| {median(timing.cpu_seconds for timing in timings):.1f} s "
                f"| {max(timing.megabytes for timing in timings):.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
