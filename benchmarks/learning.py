"""Time `intellidance trace`, with its default check, and `verify --full` on public data.

    python benchmarks/learning.py FOLDER [CASE ...]

FOLDER holds the files that docs/learners.md lists. Each figure is from the quickest of `--runs`
fresh processes, start-up and reading included; `--full` runs once.
"""

import argparse
import json
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import intellidance

TREC = ["trec_num_train.svmtk", "--test", "trec_num_test.svmtk"]
TENFOLD = "trec_tenfold.svmtk"
REVIEWS, LONG = "yelp_labelled.txt", "long_reviews.tsv"
CASES = {
    "promoters": ["promoters.data"],
    "sonar": ["sonar.csv"],
    "peptides": ["amp_positive.fasta", "amp_negative.fasta"],
    "reviews": [REVIEWS],
    "long-texts": [LONG],
    "trec": TREC,
    "trec-voted": [*TREC, "--learner", "voted"],
    "trec-averaged": [*TREC, "--learner", "averaged"],
    "trec-svm": [*TREC, "--learner", "svm"],
    "trec-tenfold": [TENFOLD, *TREC[1:]],
}
PRETERMINAL = re.compile(r"\(([^\s()]+) ([^\s()]+)\)")


def tenfold(source: Path, target: Path) -> None:
    """Ten variants of each tree, a third of whose words are swapped for others with their tag.

    Exact copies would be too easy: they add examples but no mistakes.
    """
    text, chance = source.read_text(), random.Random(0)
    words: dict[str, list[str]] = {}
    for tag, word in PRETERMINAL.findall(text):
        words.setdefault(tag, []).append(word)

    def vary(found: re.Match[str]) -> str:
        swap = chance.random() < 1 / 3
        return f"({found[1]} {chance.choice(words[found[1]])})" if swap else found[0]

    target.write_text("".join(PRETERMINAL.sub(vary, text) for _ in range(10)))


def long_texts(source: Path, target: Path) -> None:
    """Forty texts of 2,000 words, strung together from sentences that lean to the text's class."""
    rows = [line.rsplit("\t", 1) for line in source.read_text().replace('"', "").splitlines()]
    chance, lines = random.Random(0), ["text\tlabel\n"]
    for label in "01" * 20:
        words: list[str] = []
        while len(words) < 2000:
            sentence, its_label = chance.choice(rows)
            if its_label == label or chance.random() < 0.6:
                words += sentence.split()
        lines.append(f"{' '.join(words[:2000])}\t{label}\n")
    target.write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--runs", type=int, default=2)
    options = parser.parse_intermixed_args()
    print("| Case | Training | Marked | Test right | Wall | CPU | Memory | Trace | `--full` CPU |")
    print("|---" * 9 + "|")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        for file in options.folder.resolve().iterdir():
            (scratch / file.name).symlink_to(file)
        for case in options.cases:
            if TENFOLD in CASES[case]:
                tenfold(scratch / TREC[0], scratch / TENFOLD)
            if LONG in CASES[case]:
                long_texts(scratch / REVIEWS, scratch / LONG)
            learning = ["trace", *CASES[case], "-o", "run.jsonl", "--json"]
            best = min(intellidance(learning, scratch) for _ in range(options.runs))
            full, run = (
                intellidance(["verify", "run.jsonl", "--full"], scratch),
                json.loads(best.output),
            )
            print(
                f"| {case} | {run['train']:,} | {run['marked']:,} "
                f"| {run['test_correct']} of {run['test']} | {best.seconds:.1f} s "
                f"| {best.cpu_seconds:.1f} s | {best.megabytes:.0f} MB "
                f"| {(scratch / 'run.jsonl').stat().st_size / 1e6:.1f} MB "
                f"| {full.cpu_seconds:.1f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
