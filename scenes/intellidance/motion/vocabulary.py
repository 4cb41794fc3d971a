"""From data to steps. Equal tokens get the same step, unequal ones steps that look different."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import prod

import msgspec

from intellidance.motion import repertoire
from intellidance.motion.bindings import bind
from intellidance.motion.cues import Step
from intellidance.motion.variations import VARIATIONS
from perceptron_core.examples import Item, Vector
from perceptron_core.trees import Tree

# For tokens, the least alike first. Each starts and ends on its feet, so that none needs a link.
_STEPS = (
    "arabesque", "pirouette", "contraction", "développé", "lunge", "cambré", "plié", "lateral",
    "swing", "relevé", "battement", "hinge", "spiral", "attitude", "flat-back", "retiré",
    "topple", "penché", "crouch", "side-tilt", "chaînés", "release", "glissade", "knee-lift",
    "tendu", "whirl", "suspension", "piqué", "thrust", "triplet", "couronne", "allongé",
    "roll-up", "fermé", "sous-sus",
)  # fmt: skip
# Those that look the same in a mirror, or nearly.
_SYMMETRIC = ("plié", "relevé", "pirouette", "chaînés", "sous-sus", "couronne", "fermé")
# For features: one-sided, so that a sign shows, and still themselves when done small.
_GESTURES = (
    "développé", "cambré", "arabesque", "contraction", "lateral", "battement", "flat-back",
    "attitude", "release", "side-tilt", "penché", "knee-lift", "swing", "thrust",
)  # fmt: skip


class Vocabulary:
    """Built from the examples on stage, never from their labels.

    `bindings` give tokens movements of the user's own; see `bindings.bind`.
    """

    def __init__(self, items: Sequence[Item], bindings: Mapping[str, str]) -> None:
        tokens = Counter(token for item in items for token in _tokens(item))
        self._steps = {token: step for token in tokens if (step := repertoire.find(token))}
        self._steps |= {token: bind(target) for token, target in bindings.items()}
        taken: set[Step] = set()
        # "Plié" and "plie" both name the plié, yet the kernel tells them apart.
        for token in sorted(self._steps, key=lambda t: (t not in bindings, -tokens[t], t)):
            while self._steps[token] in taken and token not in bindings:
                step = self._steps[token]
                self._steps[token] = Step(step.name, variation=step.variation + 1)
            taken.add(self._steps[token])
        unused = (step for step in _all_steps() if step not in taken)
        for token in sorted(tokens.keys() - self._steps.keys(), key=lambda t: (-tokens[t], t)):
            self._steps[token] = next(unused)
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
        variation, place = divmod(self._ranks.get(index, len(self._ranks) + index), len(_GESTURES))
        size = value / (max(self._scales.get(index, 0.0), abs(value)) or 1.0)
        return Step(_GESTURES[place], variation=variation, size=round(size, 3))

    def term(self, indices: Sequence[int], vector: Vector) -> Step:
        """A product of features: the first one's legs with the others' arms, at their joint size."""
        if not indices:
            return Step("plié")  # the constant term
        entries = vector.entries()
        size = prod(self.feature(index, entries.get(index, 0.0)).size for index in indices)
        first, *others = (self.feature(index, 1e300) for index in indices)
        # A feature times itself adds its mirror image.
        joined = (msgspec.structs.replace(step, mirrored=step == first) for step in others)
        return msgspec.structs.replace(first, size=round(size, 3), together=tuple(joined))

    def phrase(self, item: Item) -> tuple[Step, ...]:
        """One step for each token, each leaf, or each feature that is not zero."""
        if isinstance(item, Vector):
            return tuple(self.feature(index, value) for index, value in _features(item))
        return tuple(map(self.token, _tokens(item)))


def _all_steps() -> Iterator[Step]:
    """The plain steps, then each with other arms, and every other round to the other side."""
    yield from map(Step, _STEPS)
    sided = [name for name in _STEPS if name not in _SYMMETRIC]
    for turn in count():
        for mirrored, names in ((True, sided), (False, _STEPS)):
            for place, name in enumerate(names):
                # Neighbours in rank differ in their arms as well as in their legs.
                number = turn // 10 * 10 + (turn + 3 * place + 5 * mirrored) % 10
                yield Step(name, mirrored, variation=number + 1)


def _tokens(item: Item) -> tuple[str, ...]:
    if isinstance(item, Vector):
        return ()
    return item.words if isinstance(item, Tree) else item


def _features(item: Item) -> list[tuple[int, float]]:
    entries = item.entries() if isinstance(item, Vector) else {}
    return [(index, value) for index, value in entries.items() if value]
