"""A kernel value taken apart: each shared piece leaves both dancers and loops in unison."""

from itertools import chain
from typing import Any

import numpy as np
from manim import DOWN, RIGHT, UP, AnimationGroup, FadeIn, VGroup, config, smooth

from intellidance.explain.pair import Ledger
from intellidance.mobjects import duet
from intellidance.mobjects.dancer import Dancer, Placing
from intellidance.mobjects.perform import Follow, dance
from intellidance.motion.cues import Cue
from intellidance.motion.perform import phrase_seconds
from intellidance.stage.labels import label
from perceptron_core.kernels import Kernel

_HEIGHT, _PITCH, _TEXT = 1.4, 3.2, 0.32  # of a small dancer, from pair to pair, and of an em
_FLIGHT, _STAGGER = 1.5, 0.5  # seconds
_MOST_STEPS = 6


class Fragment(AnimationGroup):
    """Small copies of both dancers do each shared piece, over its name and weight, and the sum.

    It shows at most `parts` pieces, the most telling. `notes` holds all that it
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
        pair = duet.explain(a, b, kernel)
        self.explanation, chosen = pair.explanation, pair.telling(parts)
        self.ledger = pair.ledger(chosen)
        pairs = [(_copy(a, n - 0.17), _copy(b, n + 0.17)) for n in range(len(chosen))]
        captions = _captions(self.ledger, a)
        self.notes = VGroup(*chain(*pairs), captions)
        self.notes.scale(min(1, 0.9 * config.frame_width / self.notes.width)).set_x(0)
        self.notes.to_edge(UP, buff=0.6)
        pieces = []
        for n, piece in enumerate(chosen):
            for side, source in enumerate((a, b)):
                steps = piece.steps(side, pair.exhibits[side], source.vocabulary)
                pieces.append((n, source, pairs[n][side], steps[:_MOST_STEPS]))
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


def _copy(source: Dancer, place: float) -> Dancer:
    copy = Dancer(costume=source.costume, height=_HEIGHT, theme=source.theme)
    return copy.shift(place * _PITCH * RIGHT - copy.placing().axes[2])


def _captions(ledger: Ledger, dancer: Dancer) -> VGroup:
    inks, captions, terms = dancer.inks, VGroup(), []
    named = [
        (entry.piece.name, entry.amount.lstrip("+")) for entry in ledger.entries if entry.piece
    ]
    for n, (name, weight) in enumerate(named):
        texts = (
            label(duet.shortened(name, 0.85 * _PITCH / _TEXT), _TEXT, inks["text"], True),
            label(weight, _TEXT, inks["shared"]),
        )
        for line, text in enumerate(texts, 1):
            captions.add(text.shift(n * _PITCH * RIGHT + 1.3 * line * _TEXT * DOWN))
    rest = "rounding" if ledger.rounding else "other parts"
    for entry in ledger.entries:
        terms.append(entry.amount.lstrip("+") + ("" if entry.piece else f" ({rest})"))
    equation = " + ".join(terms).replace("+ −", "− ") or "nothing shared"
    total = label(f"{equation} = {ledger.total}", _TEXT, inks["shared"], bold=True)
    return captions.add(total.shift((len(named) - 1) / 2 * _PITCH * RIGHT + 4.3 * _TEXT * DOWN))
