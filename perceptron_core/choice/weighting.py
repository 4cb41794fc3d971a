"""What a reranker settles before it learns: its kernel, and how much the prior counts."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from statistics import median

from perceptron_core.examples import Dataset
from perceptron_core.groups import Groups
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.learners import reranker
from perceptron_core.learners.options import Learning, is_auto
from perceptron_core.learners.perceptron import passes
from perceptron_core.learners.scores import DualForm
from perceptron_core.trace.reranking import Pick, Weighting, WeightTrial

_POWERS = -3, -2, -1, 0  # of ten, times the weight at which the prior and the kernel count alike
_MOST_TRIED = 5000  # candidates in a trial
_MEASURED = 25  # groups that set the scale


def kernel_for(dataset: Dataset, learning: Learning) -> Kernel:
    """Rivals have the same words or nearly, so a kernel must see how the words are put together."""
    if not is_auto(learning.kernel):
        return parse_kernel(str(learning.kernel))
    if dataset.kind != "sequence":
        return parse_kernel("normalized(tree(decay=0.4))" if dataset.kind == "tree" else "linear()")
    texts = (item for item in dataset.items if isinstance(item, tuple))
    if all(all(token.rpartition("/")) for tokens in texts for token in tokens):
        return parse_kernel("normalized(tagged(decay=0.5))")
    return parse_kernel(f"normalized(ngram(length={3 if dataset.tokens == 'chars' else 2}))")


def weigh_prior(
    groups: Groups, kernel: Kernel, zeroes: Callable[[], DualForm], learning: Learning
) -> Weighting:
    """Progressive validation: each group is picked from before it is learned from.

    The judge is the averaged perceptron whatever the lesson's learner, as it is the steadiest.
    """
    order = [groups.members[number] for number in next(passes(len(groups.train), learning))]
    count = max(1, bisect_right(list(accumulate(map(len, order))), _MOST_TRIED))
    trials = tuple(
        WeightTrial(beta, _trial(groups, zeroes, beta, count, replace(learning, epochs=1)))
        for beta in _weights(groups, kernel, order)
    )
    best = max(trials, key=lambda trial: (trial.quality, trial.weight))
    return Weighting(best.weight, trials, count)


def _weights(groups: Groups, kernel: Kernel, order: Sequence[range]) -> list[float]:
    """The weights to try.

    Their scale is the usual distance between a group's first two candidates under the kernel,
    over that between their priors.
    """
    items, priors = groups.items, groups.priors
    pairs = ((g[0], x) for g in order for x in islice(filter(_below(priors, g[0]), g), 1))
    powers = []
    for a, b in islice(pairs, _MEASURED):
        (aa, ab), (_, bb) = kernel.gram([items[a], items[b]]).tolist()
        if 0 < (distance := aa + bb - 2 * ab) < math.inf:
            powers.append(math.log10(distance) - 2 * math.log10(priors[a] - priors[b]))
    middle = min(max(round(median(powers or [0])), -100), 100)
    return [0.0, *(float(f"1e{middle + power}") for power in _POWERS)]


def _below(priors: Sequence[float], first: int) -> Callable[[int], bool]:
    return lambda example: priors[example] < priors[first]


def _trial(
    groups: Groups, zeroes: Callable[[], DualForm], beta: float, count: int, learning: Learning
) -> float:
    """The mean quality of the averaged perceptron's picks in the first `count` groups."""
    # `late` has each mark times its step, so t w - late is the sum of the hypotheses up to step t.
    w, late = (reranker.Ranker(zeroes(), groups.priors, beta) for _ in range(2))
    qualities = []
    for event in reranker.train(groups, w, learning):
        if not isinstance(event, Pick):
            late.add(event.example, event.label * event.step)
            continue
        group = groups.members[event.group]
        [place] = reranker.firsts(event.step * w.terms(group) - late.terms(group))
        qualities.append(groups.qualities[group[place]])
        if event.step == count:
            break
    return math.fsum(qualities) / count
