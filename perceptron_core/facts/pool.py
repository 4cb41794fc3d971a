"""Choose the few examples whose comparisons are kept: those that tell the story of the run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from perceptron_core.examples import Item, Labelled, Vector
from perceptron_core.trace.events import Mark
from perceptron_core.trees import Tree

SIZE = 32
TESTS = 8
OPENING = 8
_SHORT = 24  # tokens, nodes or features: up to here an example is as easy to draw as a shorter one


@dataclass(frozen=True)
class Outcome:
    """What became of the examples. The training examples come first."""

    examples: Sequence[Labelled]
    first_pass: Sequence[int]  # all the training examples
    marks: Sequence[Mark]
    weights: dict[int, float]  # of the supports, without sign
    scores: Sequence[float]
    conflict: Sequence[int]  # one item under both labels, if there is one
    cost: float | None  # SVM only

    def size(self, example: int) -> int:
        return max(_SHORT, _size(self.examples[example].item))

    def fails(self, example: int) -> bool:
        return (self.scores[example] > 0) != (self.examples[example].label > 0)

    def both_classes(self, examples: Iterable[int], key: Callable[[int], object]) -> list[int]:
        """The examples by `key` and then by size, the two classes taking turns."""
        ranked = sorted(examples, key=lambda x: (key(x), self.size(x)))
        sides = ([x for x in ranked if self.examples[x].label == label] for label in (1, -1))
        return [x for x in chain.from_iterable(zip_longest(*sides)) if x is not None]


def choose(run: Outcome, cast: Iterable[int] = ()) -> list[int]:
    train, total = len(run.first_pass), len(run.examples)
    tests = _tests(run, range(train, total), max(TESTS, SIZE - train))
    wishes = _perceptron_wishes(run) if run.cost is None else _svm_wishes(run, run.cost)
    chosen: dict[int, None] = {}
    for candidates, count in wishes:
        chosen |= dict.fromkeys(candidates[:count])
    # Any places left go to the supports: the more of them, the more of each sum is on stage.
    spare = chain(run.both_classes(run.weights, lambda x: -run.weights[x]), run.first_pass)
    ranked = list(chosen | dict.fromkeys(spare))
    return sorted({*ranked[: SIZE - len(tests)], *tests, *cast})


def _perceptron_wishes(run: Outcome) -> list[tuple[Sequence[int], int]]:
    """Lists of candidates and how many to take of each, the most needed first."""
    train = len(run.first_pass)
    marked = list(dict.fromkeys(mark.example for mark in run.marks))
    counts = {mark.example: mark.count for mark in run.marks}
    early = {mark.example for mark in run.marks if mark.step <= train}
    right = [x for x in run.first_pass if x not in early]
    opening = {*run.first_pass[:OPENING], *marked[:4], *right[:2]}
    later = [x for x in marked if x not in opening]
    heaviest = run.both_classes(run.weights, lambda x: -run.weights[x])
    unmarked = run.both_classes((x for x in run.first_pass if x not in counts), run.fails)
    return [
        (sorted(opening), len(opening)),
        (run.conflict, 2),
        (sorted(counts, key=lambda x: (-counts[x], run.size(x))), 1),
        (heaviest, 2),
        (unmarked, 2),
        (sorted((x for x in later if x not in early), key=run.size), 2),
        ([x for x in later if x in early], 2),
        ([mark.example for mark in reversed(run.marks)], 1),
        (_failures(run), 1),
        (unmarked, 4),
    ]


def _svm_wishes(run: Outcome, cost: float) -> list[tuple[Sequence[int], int]]:
    on_margin = (x for x, weight in run.weights.items() if weight < cost)
    inside = (x for x, weight in run.weights.items() if weight >= cost)
    others = (x for x in run.first_pass if x not in run.weights)
    return [
        (run.conflict, 2),
        (run.both_classes(on_margin, lambda x: -run.weights[x]), 8),
        (run.both_classes(others, run.size), 8),
        (run.both_classes(inside, run.fails), 4),
        (_failures(run), 1),
    ]


def _failures(run: Outcome) -> list[int]:
    return sorted(filter(run.fails, run.first_pass), key=run.size)


def _tests(run: Outcome, tests: Sequence[int], places: int) -> list[int]:
    """Failures in about their true proportion, and at least one of each outcome that occurs."""
    if len(tests) <= places:
        return list(tests)
    failed = run.both_classes(filter(run.fails, tests), run.size)
    passed = run.both_classes((x for x in tests if not run.fails(x)), run.size)
    failures = round(places * len(failed) / len(tests))
    failures = min(max(failures, bool(failed)), places - bool(passed))
    return failed[:failures] + passed[: places - failures]


def _size(item: Item) -> int:
    if isinstance(item, Tree):
        return len(item.labels)
    return len(item.values if isinstance(item, Vector) else item)
