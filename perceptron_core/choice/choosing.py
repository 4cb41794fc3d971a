"""From a lesson's `kernel` to the kernel that learns, and the event that says how."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress

from perceptron_core.choice import trials
from perceptron_core.choice.candidates import candidates
from perceptron_core.choice.effort import Effort
from perceptron_core.choice.rule import decide
from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Kind, Labelled, identity, is_plane
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.learners.options import Learning, is_auto
from perceptron_core.trace import events as ev

_USUAL = {
    "tree": "normalized(tree(decay=0.4))",
    "sequence": "normalized(subsequence(length=3, decay=0.5))",
    "vector": "normalized(polynomial(degree=2, offset=1))",
}
_BUDGET = 1.5  # seconds of `Effort`, for all the trials
_USEFUL_TRIAL = 300  # examples; a kernel that needs half the budget for this many is not tried
_FEWEST_MISTAKES = 0.1  # for each example, when estimating the least that a run could cost


def fixed_kernel(kernel: Kernel | str | None, kind: Kind) -> Kernel:
    """The kernel that is asked for, or else the usual one for examples of this kind."""
    if isinstance(kernel, Kernel):
        return kernel
    return parse_kernel(_USUAL[kind] if is_auto(kernel) else str(kernel))


def choose(dataset: Dataset, learning: Learning) -> tuple[Kernel, ev.Choice]:
    usual, count = fixed_kernel(learning.kernel, dataset.kind), len(dataset.train)
    if not is_auto(learning.kernel):
        return usual, ev.Choice("given")
    drawn = trials.drawn(dataset.train, learning.seed)[: ev.MOST_TRIED]
    sample = [example.item for example in drawn]
    efforts = {kernel: Effort(kernel, sample) for kernel in candidates(dataset, sample)}
    if _is_too_small(dataset.train):
        if Effort(usual, sample).of_run(count, count) > ev.QUICK:
            usual = min(efforts, key=lambda kernel: efforts[kernel].of_run(count, count))
        return usual, ev.Choice("too-small")

    efforts = _worth_trying(efforts, count)
    sizes = range(ev.FEWEST_TRIED, len(drawn) + 1)
    fitting = bisect_right(
        sizes, _BUDGET, key=lambda n: sum(e.of_trial(n) for e in efforts.values())
    )
    examples, tried = drawn[: sizes[max(0, fitting - 1)]], {}
    for kernel, effort in efforts.items():
        with suppress(InputError):  # its values overflow
            right, mistakes, converged = trials.cross_validate(kernel, examples, learning.seed)
            expected = count * mistakes / (len(examples) * (ev.FOLDS - 1))
            seconds = float(f"{effort.of_run(count, expected):.2g}")
            tried[kernel] = ev.Trial(
                str(kernel), kernel.formula, right, mistakes, converged, seconds
            )
    chosen, reason = decide([*tried.values()], len(examples), plane=is_plane(dataset))
    return [*tried][chosen], ev.Choice(reason, tuple(tried.values()), chosen, len(examples))


def _is_too_small(train: Sequence[Labelled]) -> bool:
    classes = Counter(example.label for example in train)
    different: set[Hashable] = set()
    for example in train:
        different.add(identity(example.item))
        if len(different) == ev.FEWEST_TRIED:
            return min(classes[1], classes[-1]) < ev.FEWEST_OF_A_CLASS
    return True


def _worth_trying(efforts: dict[Kernel, Effort], count: int) -> dict[Kernel, Effort]:
    """Drop the kernels whose run, or whose trial, would be too slow even at best."""
    trial = {kernel: each.of_trial(min(count, _USEFUL_TRIAL)) for kernel, each in efforts.items()}
    run = {kernel: each.of_run(count, count * _FEWEST_MISTAKES) for kernel, each in efforts.items()}
    for costs, allowed in (run, ev.AFFORDABLE), (trial, _BUDGET / 2):
        most = max(allowed, 2 * min(costs[kernel] for kernel in efforts))
        efforts = {kernel: each for kernel, each in efforts.items() if costs[kernel] <= most}
    return efforts
