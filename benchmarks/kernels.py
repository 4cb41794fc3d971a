"""Time Gram matrices against peers: one thread, float64, after compilation, by the public API.

    pip install strkernels        # GPL, so for this comparison only
    python benchmarks/kernels.py [TREES]

TREES is a file with one bracketed tree on each line, such as the TREC questions in SVM-light-TK's
format. Times are the least CPU time of several runs, and each result must equal its peer's.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import math
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from numpy.typing import NDArray
from strkernels import SubsequenceStringKernel

from perceptron_core import Subsequence, Tree, TreeKernel

SENTENCES, TEXTS, TREES, DECAY = 150, 200, 1500, 0.4

Gram = NDArray[np.float64]
Work = Callable[[], Gram]


def timed(work: Work, runs: int) -> tuple[Gram, float]:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def report(
    case: str, kernel: object, ours: Work, name: str, peer: Work, peer_runs: int = 2
) -> None:
    ours()
    (mine, quick), (theirs, slow) = timed(ours, 15), timed(peer, peer_runs)
    np.testing.assert_allclose(mine, theirs, rtol=1e-9)
    cells = (
        case,
        f"`{kernel}`",
        f"{quick * 1000:.0f} ms",
        name,
        f"{slow:.2f} s",
        f"{slow / quick:.0f}×",
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def ragged(source: str) -> list[str]:
    """Excerpts of 20 to 180 characters."""
    rng = random.Random(0)
    starts = rng.sample(range(len(source) - 180), TEXTS)
    return [source[start : start + rng.randint(20, 180)] for start in starts]


def sentences(source: str) -> list[str]:
    """Of 20 to 120 characters."""
    found = dict.fromkeys(re.findall(r"(?<=\. )[A-Z][a-z ,]{18,118}\.", source))
    return random.Random(0).sample(list(found), SENTENCES)


def strings(name: str, texts: list[str], length: int) -> None:
    peer = SubsequenceStringKernel(normalizer=None, maxlen=length, ssk_lambda=0.5)
    array = np.array(texts)
    kernel = Subsequence(length=length, decay=0.5)
    ours, theirs = partial(kernel.gram, texts), partial(peer, array, array)
    report(
        name, f"subsequence(length={length})", ours, f"`strkernels` {version('strkernels')}", theirs
    )


def plain_recursion(trees: list[Tree]) -> Gram:
    """The textbook recursion, on node pairs with equal productions only, for half the matrix."""

    def common(s: Tree, t: Tree, n: int, m: int) -> float:
        if not s.children[n] or s.productions[n] != t.productions[m]:
            return 0.0
        children = zip(s.children[n], t.children[m], strict=True)
        return math.prod(1 + DECAY * common(s, t, x, y) for x, y in children)

    nodes = [defaultdict[tuple[str, ...], list[int]](list) for _ in trees]
    for tree, by_production in zip(trees, nodes, strict=True):
        for node, production in enumerate(tree.productions):
            if production:
                by_production[production].append(node)
    gram = np.zeros((len(trees), len(trees)))
    for i, s in enumerate(trees):
        for j, t in enumerate(trees[: i + 1]):
            gram[i, j] = gram[j, i] = sum(
                common(s, t, n, m)
                for production in nodes[i].keys() & nodes[j].keys()
                for n in nodes[i][production]
                for m in nodes[j][production]
            )
    return gram


def main() -> None:
    english = " ".join(" ".join(topics.values()).encode("ascii", "ignore").decode().split())
    dna = "".join(random.Random(0).choices("acgt", k=100_000))
    print("| Input | Kernel | Time | Peer | Its time | Ratio |")
    print("|---" * 6 + "|")
    strings(f"{SENTENCES} English sentences", sentences(english), 4)
    for name, source in ("English texts", english), ("DNA strings", dna):
        for length in 3, 5:
            strings(f"{TEXTS} {name}", ragged(source), length)
    for path in sys.argv[1:]:
        lines = Path(path).read_text(encoding="utf-8").splitlines()[:TREES]
        trees = [Tree.parse(line[line.index("(") : line.rindex(")") + 1]) for line in lines]
        kernel = TreeKernel(decay=DECAY)
        ours, theirs = partial(kernel.gram, trees), partial(plain_recursion, trees)
        report(f"{len(trees):,} parse trees", kernel, ours, "plain Python", theirs, peer_runs=1)


if __name__ == "__main__":
    main()
