"""From data to steps. Equal tokens get the same step, unequal ones steps that look different."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import copysign, prod, sqrt

from msgspec.structs import replace

from intellidance.motion.bindings import bind
from intellidance.motion.cues import Step
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.variations import SHAPES, VARIATIONS
from perceptron_core.examples import Item, Vector
from perceptron_core.meaning import is_meaningful
from perceptron_core.trees import Tree

# For tokens, the least alike first. Jumps come later, since duets dance close to their cards.
_STEPS = (
    "arabesque", "lunge", "développé", "cambré", "pirouette", "contraction", "lateral", "plié",
    "battement", "swing", "sauté", "grand-jeté", "relevé", "hinge", "spiral", "attitude",
    "flat-back", "star", "retiré", "topple", "penché", "crouch", "side-tilt", "chaînés",
    "release", "glissade", "knee-lift", "pas-de-chat", "tendu", "whirl", "suspension", "piqué",
    "thrust", "stag", "triplet", "couronne", "allongé", "roll-up", "arch", "fermé", "sous-sus",
)  # fmt: skip
# Those that a mirror hardly changes.
_SYMMETRIC = ("sauté", "plié", "relevé", "pirouette", "chaînés", "sous-sus", "couronne", "fermé")
# For features: one-sided, so that a sign shows, and still themselves when done small.
# Upright ones come first, since every row of a table dances the first few.
_GESTURES = (
    "développé", "cambré", "arabesque", "lateral", "battement", "attitude", "side-tilt",
    "release", "penché", "contraction", "thrust", "knee-lift", "swing", "flat-back",
)  # fmt: skip


class Vocabulary:
    """Built from the examples on stage, never from their labels.

    `bindings` give tokens movements of the user's own; see `bindings.bind`.
    """

    def __init__(self, items: Sequence[Item], bindings: Mapping[str, str]) -> None:
        self._steps = _assign(Counter(t for item in items for t in _tokens(item)), bindings)
        self._scales: dict[int, float] = {}
        uses: Counter[int] = Counter()
        for item in items:
            for index, value in _features(item):
                self._scales[index] = max(self._scales.get(index, 0.0), abs(value))
                uses[index] += 1
        self._ranks = {i: rank for rank, i in enumerate(sorted(uses, key=lambda i: (-uses[i], i)))}

    def token(self, text: str) -> Step:
        """A token that is not on stage gets one of the rarest steps, by its spelling."""
        if step := self._steps.get(text) or repertoire.find(text):
            return step
        number, place = divmod(zlib.crc32(text.encode(errors="replace")), len(_STEPS))
        return Step(_STEPS[place], variation=VARIATIONS - number % (VARIATIONS // 3))

    def feature(self, index: int, value: float) -> Step:
        """Sized against the feature's largest value on stage; a negative one is mirrored."""
        size = value / (max(self._scales.get(index, 0.0), abs(value)) or 1.0)
        size = copysign(sqrt(abs(size)), size)  # so that a middling value is still a dance
        return replace(self._gesture(index), size=round(size, 3))

    def term(self, indices: Sequence[int], vector: Vector) -> Step:
        """A product of features: the first one's legs and the others' arms, at their joint size."""
        if not indices:
            return Step("plié")  # the constant term
        entries = vector.entries()
        size = prod(self.feature(index, entries.get(index, 0.0)).size for index in indices)
        first, *others = map(self._gesture, indices)
        # A feature times itself would add the same arms, so it takes a variation's instead.
        together = tuple(
            replace(step, variation=step.variation + 3 * power + 1) if step == first else step
            for power, step in enumerate(others, 1)
        )
        return replace(first, size=round(size, 3), together=together)

    def phrase(self, item: Item) -> tuple[Step, ...]:
        """One step for each token, each leaf, or each feature that is not zero."""
        if isinstance(item, Vector):
            return tuple(self.feature(index, value) for index, value in _features(item))
        return tuple(map(self.token, _tokens(item)))

    def _gesture(self, index: int) -> Step:
        variation, place = divmod(self._ranks.get(index, len(self._ranks) + index), len(_GESTURES))
        return Step(_GESTURES[place], variation=variation)


def _assign(tokens: Counter[str], bindings: Mapping[str, str]) -> dict[str, Step]:
    """Bound tokens first, then those that name a sub-movement, then words, commonest first."""
    steps = {token: bind(target) for token, target in bindings.items()}
    taken = set(steps.values())
    ranked = sorted(tokens.keys() - steps.keys(), key=lambda t: (_slightness(t), -tokens[t], t))
    for token in ranked:
        if step := repertoire.find(token):
            while step in taken:  # "Plié" and "plie" name one step, yet the kernel tells them apart
                step = replace(step, variation=step.variation + 1)
            steps[token] = step
            taken.add(step)
    unused = (step for step in _all_steps() if step not in taken)
    return steps | {token: next(unused) for token in ranked if token not in steps}


def _slightness(token: str) -> int:
    """The best steps go to letters and to words that mean something, the last to punctuation."""
    return 2 if not token.isalnum() else int(len(token) > 1 and not is_meaningful(token))


def _all_steps() -> Iterator[Step]:
    """The plain steps, then each with other arms, to one side and the other in turn."""
    yield from map(Step, _STEPS)
    sided = [name for name in _STEPS if name not in _SYMMETRIC]
    for turn in count():
        for mirrored, names in ((True, sided), (False, _STEPS)):
            for place, name in enumerate(names):
                # Neighbours in rank differ in their arms as well as in their legs.
                number = turn - turn % SHAPES + (turn + 3 * place + 5 * mirrored) % SHAPES
                yield Step(name, mirrored, variation=number + 1)


def _tokens(item: Item) -> tuple[str, ...]:
    if isinstance(item, Vector):
        return ()
    return item.words if isinstance(item, Tree) else item


def _features(item: Item) -> list[tuple[int, float]]:
    entries = item.entries() if isinstance(item, Vector) else {}
    return [(index, value) for index, value in entries.items() if value]
