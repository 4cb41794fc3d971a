"""A kernel value taken apart: each shared piece leaves both dancers and loops in unison."""

from itertools import chain
from typing import Any

import numpy as np
from manim import DOWN, RIGHT, UP, AnimationGroup, FadeIn, VGroup, config, smooth

from intellidance.mobjects import duet
from intellidance.mobjects.dancer import Dancer, Placing
from intellidance.mobjects.perform import Follow, dance
from intellidance.motion.cues import Cue
from intellidance.motion.perform import phrase_seconds
from intellidance.plan.numbers import Sum, add_up, written
from intellidance.stage.labels import label
from perceptron_core.explanation import Part
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.parts import by_turns

_HEIGHT, _PITCH, _TEXT = 1.4, 3.2, 0.32  # of a small dancer, from pair to pair, and of an em
_FLIGHT, _STAGGER = 1.5, 0.5  # seconds
_MOST_STEPS = 6


class Fragment(AnimationGroup):
    """Small copies of both dancers do each shared piece, over its name and weight, and the sum.

    It shows at most `parts` pieces, the heaviest of each size in turn. `notes` holds all that it
    adds, along the top of the frame: move or scale that before playing, and fade it out after.
    """

    def __init__(
        self,
        a: Dancer,
        b: Dancer,
        kernel: Kernel | str | None = None,
        *,
        parts: int = 4,
        **kwargs: Any,
    ) -> None:
        self.explanation = duet.explain(a, b, kernel)
        chosen = sorted(_telling(self.explanation.parts)[:parts], key=lambda p: (p.size, p.in_a))
        complete = len(chosen) == len(self.explanation.parts) and not self.explanation.remainder
        weights = [part.weight for part in chosen]
        self.sum = add_up(weights, [1] * len(chosen), self.explanation.value, complete)
        pairs = [(_copy(a, n - 0.17), _copy(b, n + 0.17)) for n in range(len(chosen))]
        captions = _captions(chosen, self.sum, complete, a)
        self.notes = VGroup(*chain(*pairs), captions)
        self.notes.scale(min(1, 0.9 * config.frame_width / self.notes.width)).set_x(0)
        self.notes.to_edge(UP, buff=0.6)
        pieces = [
            (n, source, copy, duet.piece(part, source, places)[:_MOST_STEPS])
            for n, (part, pair) in enumerate(zip(chosen, pairs, strict=True))
            for source, copy, places in zip((a, b), pair, (part.in_a, part.in_b), strict=True)
        ]
        landed = _FLIGHT + _STAGGER * len(chosen)
        seconds = landed + max([3.0, *(phrase_seconds(steps) for *_, steps in pieces)])
        waiting = [Follow(dancer, dance((), seconds)) for dancer in (a, b)]
        total = waiting[0].seconds
        super().__init__(
            *waiting,
            *(_Leave(s, copy, dance(steps, seconds), n * _STAGGER) for n, s, copy, steps in pieces),
            FadeIn(captions, run_time=total, rate_func=duet.during(landed - 0.6, landed, total)),
            **kwargs,
        )


class _Leave(Follow):
    """A copy that comes out of its source, already dancing, and shrinks into its own place."""

    def __init__(self, source: Dancer, copy: Dancer, cue: Cue, delay: float) -> None:
        super().__init__(copy, cue, introducer=True)
        self._source, self._delay = source, delay

    def placing_at(self, time: float) -> Placing:
        share = smooth(np.clip((time - self._delay) / _FLIGHT, 0, 1))
        start, end = self._source.placing().axes, self._placing
        fade = np.array([0, 0, 0, min(8 * share, 1) - 1])
        return Placing(start + share * (end.axes - start), end.gain, end.bias + fade)


def _telling(parts: tuple[Part, ...]) -> list[Part]:
    """With decay, the heaviest overall would all be single tokens."""
    heaviest = sorted(parts, key=lambda part: -abs(part.weight))
    return by_turns(heaviest, lambda part: part.size)


def _copy(source: Dancer, place: float) -> Dancer:
    copy = Dancer(costume=source.costume, height=_HEIGHT, theme=source.theme)
    return copy.shift(place * _PITCH * RIGHT - copy.placing().axes[2])


def _captions(parts: list[Part], shown: Sum, complete: bool, dancer: Dancer) -> VGroup:
    inks, captions = dancer.inks, VGroup()
    for n, (part, weight) in enumerate(zip(parts, shown.values, strict=True)):
        name = label(duet.shortened(part.name, 0.85 * _PITCH / _TEXT), _TEXT, inks["text"], True)
        value = label(written(weight), _TEXT, inks["shared"])
        for line, text in enumerate((name, value), 1):
            captions.add(text.shift(n * _PITCH * RIGHT + 1.3 * line * _TEXT * DOWN))
    terms = list(map(written, shown.values))
    if shown.rest:
        terms.append(f"{written(shown.rest)} ({'rounding' if complete else 'other parts'})")
    equation = " + ".join(terms).replace("+ −", "− ") or "nothing shared"
    total = label(f"{equation} = {written(shown.total)}", _TEXT, inks["shared"], bold=True)
    return captions.add(total.shift((len(parts) - 1) / 2 * _PITCH * RIGHT + 4.3 * _TEXT * DOWN))
