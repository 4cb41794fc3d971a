"""How well an example, a pair or a guess would show on stage. Each measure runs from 0 to 1."""

import math
from functools import lru_cache
from itertools import compress

from perceptron_core.decorum import unfit_words
from perceptron_core.examples import Labelled, Vector, identity
from perceptron_core.explanation import Part
from perceptron_core.facts.outcome import Outcome
from perceptron_core.meaning import is_meaningful
from perceptron_core.trace.events import Guess
from perceptron_core.trees import Tree

# What a card holds with ease: two lines of text, a small tree, or a few sparse features.
_CARD_CHARACTERS, _CARD_WORDS, _CARD_FEATURES = 70, 10, 12
_ENOUGH = 0.6  # a pair scores fully if this share of its value comes from meaningful parts
_LEAST = 0.001  # so that pairs which share nothing of meaning still rank by their other merits
UNSUITABLE = 1e-4


def suitability(run: Outcome, *examples: int) -> float:
    """Nearly 0 if any of them is excluded or has a word unfit for a classroom, and else 1."""
    unsuitable = any(x in run.excluded or is_unfit(run.examples[x]) for x in examples)
    return UNSUITABLE if unsuitable else 1.0


def is_unfit(example: Labelled) -> bool:
    item, text = example.item, example.written
    if isinstance(item, Vector):
        return False
    words = item.words if isinstance(item, Tree) else item
    return _has_unfit_word(text if isinstance(text, str) else " ".join(words))


@lru_cache(maxsize=1024)  # one marked example decides many guesses
def _has_unfit_word(text: str) -> bool:
    return bool(unfit_words(text))


def readability(run: Outcome, example: int) -> float:
    """1 for what a card holds with ease, and falling fast beyond that."""
    item, text = run.items[example], run.examples[example].written
    if isinstance(item, Vector):
        load = len(item.indices or ()) / _CARD_FEATURES  # dense rows are all alike
    elif isinstance(item, Tree):
        load = len(item.leaves) / _CARD_WORDS
    else:
        gaps = len(item) * (run.start.tokens != "chars")
        load = (
            len(text) if isinstance(text, str) else sum(map(len, item)) + gaps
        ) / _CARD_CHARACTERS
    return 1 / max(1.0, load) ** 2


def clarity(run: Outcome, guess: Guess) -> float:
    """How well the first three deciders account for a guess, and how easily they are read."""
    pulls = [decider.pull for decider in guess.deciders]
    if not (top := sum(pulls[:3])):
        return 0.0
    first = guess.deciders[0]
    mass = sum(map(abs, pulls)) + guess.positive.total - guess.negative.total
    # The other marked examples should add little to these three, and take little away.
    merit = abs(top) / (abs(top) + abs(guess.score - guess.bias - top))
    merit *= math.cbrt(sum(map(abs, pulls[:3])) / mass)
    merit *= math.sqrt(min(1.0, 3 * abs(guess.score / first.pull)))  # not a near tie
    outvoted = guess.averaged and (guess.score > 0) != (run.scores[guess.example].score > 0)
    is_twin = identity(run.items[first.example]) == identity(run.items[guess.example])
    faults = (
        (not guess.decisive, 0.02),
        (outvoted, 0.02),
        (is_twin, 0.1),  # a copy of the example teaches nothing about likeness
        ((first.pull > 0) != (guess.score > 0), 0.1),
        (first.value < 0, 0.3),  # it pulls against its own mark, which is hard to follow at first
        (run.is_contradicted(first.example), 0.5),
    )
    merit *= math.prod(penalty for applies, penalty in faults if applies)
    merit *= suitability(run, guess.example, *(decider.example for decider in guess.deciders[:3]))
    others = math.prod(readability(run, decider.example) for decider in guess.deciders[1:3])
    return (
        merit
        * readability(run, guess.example)
        * readability(run, first.example)
        * math.cbrt(others)
    )


def meaning(run: Outcome, a: int, b: int) -> float:
    """How much of a pair's likeness comes from pieces that mean something to a person."""
    parts = run.explain(a, b).parts
    if not parts:
        return _LEAST
    meaningful = [_is_meaningful_part(run, part) for part in parts]
    for at in reversed(range(len(parts))):  # a node above a meaningful word is meaningful too
        if (
            meaningful[at]
            and parts[at].form == "nodes"
            and (parent := parts[at].parent) is not None
        ):
            meaningful[parent] = True
    weights = [abs(part.weight) for part in parts]
    share = min(1.0, sum(compress(weights, meaningful)) / sum(weights) / _ENOUGH)
    has_phrase = any(part.size > 1 for part in compress(parts, meaningful))
    return max(_LEAST, share * math.sqrt(share) * (1.0 if has_phrase else 0.7))


def _is_meaningful_part(run: Outcome, part: Part) -> bool:
    if part.form == "nodes":
        is_word = part.size == 1 or run.start.formula.bases[part.source].name != "tree"
        return is_word and any(map(is_meaningful, part.label[1:]))
    if run.start.tokens == "chars":
        return part.size > 1 and any(map(str.isalnum, part.label))
    if not part.label:
        return part.size > 0
    are_words = all(any(map(str.isalnum, token)) for token in part.label)
    return are_words and any(map(is_meaningful, part.label))
