"""A duet, with the kernel's value on a thread between the dancers."""

from typing import Any

from manim import DOWN, LEFT, ORIGIN, UP, AnimationGroup, Create, CubicBezier, FadeIn, VGroup

from intellidance.explain.exhibits import Exhibit
from intellidance.mobjects import duet
from intellidance.mobjects.dancer import Dancer
from intellidance.mobjects.perform import PAUSE, Follow, dance
from intellidance.motion.cues import Cue, Dance
from intellidance.motion.perform import phrase_seconds, step_times
from intellidance.stage.labels import label
from perceptron_core.kernels import Kernel

MOST_STEPS = 10
_SPACE = 0.5  # ems between words


class Compare(AnimationGroup):
    """Both dance, each over its tokens with the shared ones in gold, and a thread shows the value.

    `kernel` is a kernel or its spec; by default, the film's for this kind of example. A long
    example is danced from its heaviest shared part. Afterwards `notes` holds what was added to
    the scene, and `explanation` the value and its parts.
    """

    def __init__(
        self, a: Dancer, b: Dancer, kernel: Kernel | str | None = None, **kwargs: Any
    ) -> None:
        pair = duet.explain(a, b, kernel)
        self.explanation = pair.explanation
        room = 0.9 * abs(float(a.get_x() - b.get_x())) or a.standing_height()
        sides = [
            (dancer, exhibit, exhibit.excerpt(MOST_STEPS, shared[:1]), shared)
            for dancer, exhibit, shared in zip(
                (a, b), pair.exhibits, map(pair.shared_places, (0, 1)), strict=True
            )
        ]
        phrases = [exhibit.steps(dancer.vocabulary, places) for dancer, exhibit, places, _ in sides]
        seconds = max(2.0, *map(phrase_seconds, phrases))
        dancing = [
            _Reading(side[0], dance(phrase, seconds), _ribbon(*side, room))
            for side, phrase in zip(sides, phrases, strict=True)
        ]
        thread, value = _thread(a, b, pair.value)
        ribbons = VGroup(*(reading.ribbon for reading in dancing))
        self.notes = VGroup(thread, value, ribbons)
        total = dancing[0].seconds
        super().__init__(
            Create(thread, run_time=total, rate_func=duet.during(0.3, 1.5, total)),
            FadeIn(value, run_time=total, rate_func=duet.during(total - 1.2, total - 0.6, total)),
            FadeIn(ribbons, run_time=total, rate_func=duet.during(0, PAUSE, total)),
            *dancing,
            **kwargs,
        )


class _Reading(Follow):
    """Dancing, with the word for the present step at full strength."""

    def __init__(self, dancer: Dancer, cue: Cue, ribbon: VGroup) -> None:
        super().__init__(dancer, cue)
        self.ribbon = ribbon
        self._times = step_times(cue) if isinstance(cue, Dance) else []

    def interpolate_mobject(self, alpha: float) -> None:
        super().interpolate_mobject(alpha)
        time = alpha * self.seconds - PAUSE
        now = next((step for step, start, end in self._times if start <= time < end), None)
        if now is not None:
            for step, word in enumerate(self.ribbon[0]):
                word.set_fill(opacity=1 if step == now else 0.55)


def _ribbon(
    dancer: Dancer, exhibit: Exhibit, places: list[int], shared: list[int], room: float
) -> VGroup:
    """The words, and an ellipsis on each side that is cut."""
    size, inks = 0.13 * dancer.standing_height(), dancer.inks
    words = (duet.shortened(exhibit.name_of([place]), 7) for place in places)
    shown = [
        label(word, size, inks["shared" if place in shared else "muted"], True)
        for place, word in zip(places, words, strict=True)
    ]
    before = [label("…", size, inks["muted"])] * (places[:1] != exhibit.places[:1])
    after = [label("…", size, inks["muted"])] * (places[-1:] != exhibit.places[-1:])
    x = 0.0
    for word in (*before, *shown, *after):
        x += word.set_x(x + word.width / 2).width + _SPACE * size
    ribbon = VGroup(VGroup(*shown), *before, *after)
    ribbon.shift((x - _SPACE * size) / 2 * LEFT).scale(room / max(x, room), about_point=ORIGIN)
    return ribbon.shift(dancer.placing().axes[2] + 1.5 * size * DOWN)


def _thread(a: Dancer, b: Dancer, value: str) -> tuple[CubicBezier, VGroup]:
    """It starts above the reach of raised arms."""
    size, ink = max(a.standing_height(), b.standing_height()), a.inks["shared"]
    start, end = (d.placing().axes[2] + 1.3 * d.standing_height() * UP for d in (a, b))
    pull, lift = (end - start) / 5, 0.2 * size * UP
    thread = CubicBezier(start, start + pull + lift, end - pull + lift, end, color=ink)
    text = label(f"K = {value}", 0.14 * size, ink, bold=True)
    return thread, VGroup(text.next_to(thread.point_from_proportion(0.5), DOWN, buff=0.07 * size))
