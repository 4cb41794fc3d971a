"""Two dancers, and what a kernel makes of their examples."""

from collections.abc import Callable

from manim import smooth

from intellidance import typeset
from intellidance.explain.exhibits import Exhibit, Names
from intellidance.explain.pair import Pair
from intellidance.mobjects.dancer import Dancer
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.choice.choosing import fixed_kernel
from perceptron_core.examples import kind_of
from perceptron_core.kernels import Kernel


def explain(a: Dancer, b: Dancer, kernel: Kernel | str | None) -> Pair:
    """Their pair. If need be, they get one vocabulary, so that just equal tokens look alike."""
    kernel = fixed_kernel(kernel, kind_of(a.example))
    why = kernel.explain(a.example, b.example)
    tokens = [token for dancer in (a, b) for token in Exhibit(dancer.example).tokens.values()]
    names = Names(characters=all(len(token) == 1 for token in tokens))
    exhibits = Exhibit(a.example, names), Exhibit(b.example, names)
    danced = {
        (exhibit.name_of([place]), step)
        for dancer, exhibit in zip((a, b), exhibits, strict=True)
        for place, step in zip(exhibit.places, dancer.steps, strict=True)
    }
    if not len(danced) == len(dict(danced)) == len({step for _, step in danced}):
        a.vocabulary = b.vocabulary = Vocabulary([a.example, b.example], {})
    return Pair(*exhibits, why, kernel.formula.bases)


def shortened(text: str, ems: float) -> str:
    typeset.require_fonts([text])
    return typeset.fit(text, 1, ems)


def during(start: float, end: float, seconds: float) -> Callable[[float], float]:
    """A rate function for something that happens in a part of an animation's `seconds`."""
    return lambda alpha: smooth(min(max((alpha * seconds - start) / (end - start), 0), 1))
