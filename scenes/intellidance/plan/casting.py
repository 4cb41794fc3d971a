"""Who appears, which steps are most telling, and which pairs are worth taking apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, combinations, zip_longest
from typing import TypeVar

from intellidance.plan.story import Story
from perceptron_core.errors import InputError
from perceptron_core.trace.events import Predict

DANCERS, TESTERS = 12, 8
CURTAIN_CALL = 4  # test dancers who appear with the result, whether or not they had a turn

Pair = tuple[int, int]
T = TypeVar("T")


@dataclass(frozen=True)
class Casting:
    train: list[int]  # in the order of their first turns
    test: list[int]  # the rest come most telling first
    steps: list[Predict]
    pairs: list[Pair]
    pair_asked_for: bool = False


def cast_for(story: Story, wanted: tuple[int, ...], pair: Pair | None) -> Casting:
    wanted = tuple(dict.fromkeys((*(pair or ()), *wanted)))
    if absent := [story.trace.examples[e].name for e in wanted if e not in story.items]:
        raise InputError(f"the trace keeps no comparisons for {absent[0]}; learn again from data")
    wanted_train = [e for e in wanted if not story.is_test(e)]
    wanted_test = [e for e in wanted if story.is_test(e)]
    if len(wanted_train) > DANCERS or len(wanted_test) > TESTERS:
        raise InputError(f"a cast holds at most {DANCERS} training and {TESTERS} test examples")
    train = _in_order(story, _first(DANCERS, wanted_train, _telling_dancers(story)))
    pairs = _first(len(train) ** 2, [pair] if pair else [], _telling_pairs(story, train))
    test = _first(TESTERS, wanted_test, _telling_tests(story))
    return Casting(
        train, test, _telling_steps(story, train, pairs[0], wanted_train), pairs, bool(pair)
    )


def _first(count: int, *choices: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(chain(*choices)))[:count]


def _alternate(*queues: list[int]) -> list[int]:
    return [e for turn in zip_longest(*queues) for e in turn if e is not None]


def _in_order(story: Story, examples: Iterable[int]) -> list[int]:
    return sorted(examples, key=lambda e: story.visits[e][0].step if story.steps else e)


def _telling_dancers(story: Story) -> list[int]:
    pool = _in_order(story, (e for e in story.items if not story.is_test(e)))
    early = [e for e in pool if story.steps and story.is_mistake(story.visits[e][0])]
    right = [e for e in pool if story.steps and e not in early]
    late = [e for e in right if story.marks(e)]
    heavy = sorted(filter(story.marks, pool), key=lambda e: -story.trace.weights.get(e, 0))
    never = [e for e in pool if not story.marks(e)]
    by_class = [
        [e for e in some if story.label(e) == y] for some in (heavy, never) for y in (1, -1)
    ]
    opening = pool[:3] + early[:3] + right[:2] + late[:1] if story.steps else []
    return opening + _alternate(*by_class)


def _telling_tests(story: Story) -> list[int]:
    """Both classes in turn; failures come at about their true rate, and one by the fourth test."""
    seen = {item for e, item in story.items.items() if not story.is_test(e)}
    pool = sorted(filter(story.is_test, story.items), key=lambda e: story.items[e] in seen)
    failed = [e for e in pool if story.trace.scores[e].guess != story.label(e)]
    passed = [e for e in pool if e not in failed]
    order = _alternate(*([e for e in passed if story.label(e) == y] for y in (1, -1)))
    spacing = story.end.test / max(story.end.test - story.end.test_correct, 1)
    for index, example in enumerate(failed):
        order.insert(int(min(spacing, 3.5) - 0.5 + index * spacing), example)
    return order


def _appeal(story: Story, a: int, b: int) -> float:
    """High for examples of two classes that share much, in pieces of several sizes, and met."""
    parts = story.trace.explain(a, b).parts
    sizes = {part.size for part in parts if part.weight > 0}
    wholes = [parts[part.parent] for part in parts if part.parent is not None]
    nested = any(whole.form != "nodes" or 3 <= len(whole.label) <= 5 for whole in wholes)
    met_at_once = bool(story.steps) and story.marks(a, story.visits[b][0].step) > 0
    size = max(story.trace.value(a, a), story.trace.value(b, b)) or 1
    return (
        10 * bool(sizes)
        + 3 * met_at_once
        + min(len(sizes), 3)
        + 4 * nested
        + 1.5 * (story.label(a) != story.label(b))
        + 25 * min(story.trace.value(a, b) / size, 0.18)
        - 8 * (story.items[a] == story.items[b])
    )


def _telling_pairs(story: Story, train: list[int]) -> list[Pair]:
    appeal = {
        (a, b): _appeal(story, a, b) - 0.15 * train.index(b) for a, b in combinations(train, 2)
    }
    return sorted(appeal, key=lambda pair: -appeal[pair])


def _telling_steps(story: Story, train: list[int], pair: Pair, wanted: list[int]) -> list[Predict]:
    steps = sorted((step for e in train for step in story.visits[e]), key=lambda s: s.step)
    first_pass = [step for step in steps if step.epoch == 1]
    mistakes = [step for step in first_pass if story.is_mistake(step)]
    right = [step for step in first_pass if not story.is_mistake(step)]
    informed = [step for step in right if story.marked(step.step)]
    later = [step for step in steps if step.epoch > 1 and story.is_mistake(step)]
    chosen = [step for step in first_pass if step.example in (*pair, *wanted)]
    opening = mistakes[:2] + steps[:1] + informed[:1]
    return _first(
        len(steps),
        opening,
        chosen,
        later[:1],
        mistakes[:4],
        right[:2],
        mistakes,
        right,
        later[:6],
        steps,
    )
