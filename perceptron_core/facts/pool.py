"""Choose the few examples that are all compared with each other, and a pair among them."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, islice, zip_longest

from perceptron_core.examples import Item, Vector, identity, size_of
from perceptron_core.facts.appeal import meaning, readability, suitability
from perceptron_core.facts.outcome import Outcome
from perceptron_core.trace.events import Guess

SIZE, FEWEST = 32, 8  # examples in the pool: usually, and at least
_TESTS = 0.25  # the share of the places that go to tests
_QUICK = 200  # tokens or nodes: up to here, comparing the whole pool takes no time
_PAIRS_SEEN = 60  # candidates for the pair that teaches the kernel
_JUDGED = 1000  # examples that are searched for unfit words; later ones hardly ever get a place


def size(items: Sequence[Item]) -> int:
    """The pool's size. It shrinks for long examples, as the work goes with (length × size)²."""
    typical = (sum(_length(item) ** 2 for item in items) / len(items)) ** 0.5
    return max(FEWEST, min(SIZE, int(SIZE * _QUICK / max(typical, 1))))


def _length(item: Item) -> int:
    """A feature costs far less to compare than a token."""
    return size_of(item) // 10 if isinstance(item, Vector) else size_of(item)


def best_pair(run: Outcome, guesses: Sequence[Guess]) -> tuple[int, int] | None:
    """A marked example and one that it decides, if such a pair shares something worth showing."""
    pairs = [(d.example, g.example) for g in guesses if g.picked for d in g.deciders[:1]]
    pairs += [(d.example, g.example) for g in guesses for d in g.deciders[:2]]
    pairs = [(a, b) for a, b in pairs if a != b and a not in run.excluded] or list(
        islice(combinations(run.shown(range(len(run.items))), 2), 6)
    )

    def worth(pair: tuple[int, int]) -> float:
        a, b = pair
        parts = run.explain(a, b).parts
        richness = min(len(parts), 6) * min(len({part.size for part in parts}), 3)
        differ = identity(run.items[a]) != identity(run.items[b])
        found = meaning(run, a, b) * readability(run, a) * readability(run, b) * richness
        return found * suitability(run, a, b) * (1.0 if differ else 0.01)

    return max(pairs[:_PAIRS_SEEN], key=worth, default=None)


def choose(run: Outcome, guesses: Sequence[Guess], given: Iterable[int], places: int) -> list[int]:
    """Those given, and then as many of each class as there is room for, the most needed first."""
    total, chosen = len(run.items), set(given)
    if total <= places:
        return run.shown(range(total))
    tests = min(total - run.train, max(round(places * _TESTS), places - run.train))
    needed = run.shown(dict.fromkeys(_by_need(run, [guess for guess in guesses if guess.picked])))
    unsuitable = {example for example in needed[:_JUDGED] if suitability(run, example) < 1}
    needed.sort(key=lambda example: example in unsuitable)
    for is_test, room in (False, places - tests), (True, tests):
        ranked = sorted(
            (x for x in needed if (x >= run.train) == is_test), key=lambda x: x not in chosen
        )
        chosen.update(_alternating(run, ranked)[:room])
    return sorted(chosen)


def _by_need(run: Outcome, picked: Sequence[Guess]) -> Iterable[int]:
    """Every example, with repeats, in the order of how much a film needs it."""
    readable = sorted(range(len(run.items)), key=lambda example: -readability(run, example))
    training = [example for example in readable if example < run.train]
    heaviest = _alternating(run, sorted(run.weights, key=lambda x: -abs(run.weights[x])))
    unmarked = _alternating(run, [example for example in training if example not in run.weights])
    on_margin = _alternating(
        run, [x for x in heaviest if abs(run.weights[x]) < (run.start.cost or 0)]
    )
    return chain(
        (guess.example for guess in picked if not guess.step and run.fails(guess.example)),
        (guess.example for guess in picked),
        *run.conflicts[:1],
        on_margin[:6],
        heaviest[:2],
        unmarked[:4],
        islice(filter(run.fails, training), 1),
        (decider.example for guess in picked for decider in guess.deciders[:1]),
        heaviest,
        readable,
    )


def _alternating(run: Outcome, examples: Sequence[int]) -> list[int]:
    """In their order within each class, the two classes taking turns."""
    sides = ([x for x in examples if run.labels[x] == label] for label in (1, -1))
    return [x for x in chain.from_iterable(zip_longest(*sides)) if x is not None]
