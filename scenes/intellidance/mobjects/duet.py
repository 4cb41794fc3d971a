"""Two dancers, and what a kernel makes of their examples."""

from collections.abc import Callable

import numpy as np
from manim import smooth

from intellidance import typeset
from intellidance.mobjects.dancer import Dancer
from intellidance.motion.cues import Step
from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan.excerpts import tokens_of
from intellidance.plan.numbers import number
from perceptron_core.examples import Item, Vector, kind_of
from perceptron_core.explanation import Explanation, Part
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.learners.options import DEFAULT_KERNELS
from perceptron_core.trees import Tree


def explain(a: Dancer, b: Dancer, kernel: Kernel | str | None) -> Explanation:
    """Also makes sure that the two dance equal tokens alike and unequal ones differently."""
    kernel = kernel or DEFAULT_KERNELS[kind_of(a.example)]
    kernel = parse_kernel(kernel) if isinstance(kernel, str) else kernel
    explanation = kernel.explain(a.example, b.example)
    danced = {pair for d in (a, b) for pair in zip(words(d.example).values(), d.steps, strict=True)}
    if not len(danced) == len(dict(danced)) == len({step for _, step in danced}):
        a.vocabulary = b.vocabulary = Vocabulary([a.example, b.example], {})
    return explanation


def words(item: Item) -> dict[int, str]:
    """What each step stands for, by the position that parts give it."""
    if isinstance(item, Vector):
        return {i: f"x{i + 1}={number(value)}" for i, value in item.entries().items() if value}
    return tokens_of(item)


def covered(part: Part, item: Item, positions: tuple[int, ...]) -> list[int]:
    """The positions of the steps in a part: for a tree's node, the words below it."""
    if not isinstance(item, Tree) or part.form != "nodes":
        return list(positions)
    below = {positions[0]}
    for node in range(positions[0] + 1, len(item.parents)):
        if item.parents[node] not in below:
            break
        below.add(node)
    return sorted(below.intersection(item.leaves))


def shared(explanation: Explanation, a: Item, b: Item) -> tuple[list[int], list[int]]:
    """In each example, the positions of the steps that are shared, the heaviest part's first."""
    lit: tuple[list[int], list[int]] = [], []
    tokens = tokens_of(a), tokens_of(b)
    for part in sorted(explanation.parts, key=lambda part: -abs(part.weight)):
        places = covered(part, a, part.in_a), covered(part, b, part.in_b)
        for own, other in ((0, 1), (1, 0)):
            # Two nodes can match over different words. A vector has no tokens to differ in.
            theirs = {tokens[other].get(at) for at in places[other]}
            lit[own].extend(at for at in places[own] if tokens[own].get(at) in theirs)
    return lit


def piece(part: Part, dancer: Dancer, positions: tuple[int, ...]) -> list[Step]:
    """How this dancer does a shared part."""
    item, vocabulary = dancer.example, dancer.vocabulary
    if isinstance(item, Vector):
        return [vocabulary.term(positions, item)]
    if part.form == "tokens":
        return list(map(vocabulary.token, part.label))
    tokens = tokens_of(item)
    return [vocabulary.token(tokens[at]) for at in covered(part, item, positions)]


def shortened(text: str, ems: float) -> str:
    typeset.require_fonts([text])
    return typeset.fit(text, 1, ems)


def height(dancer: Dancer) -> float:
    return float(np.linalg.norm(dancer.placing().axes[1]))


def during(start: float, end: float, seconds: float) -> Callable[[float], float]:
    """A rate function for something that happens in a part of an animation's `seconds`."""
    return lambda alpha: smooth(min(max((alpha * seconds - start) / (end - start), 0), 1))
