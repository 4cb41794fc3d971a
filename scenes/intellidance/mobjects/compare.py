"""A duet, with the kernel's value on a thread between the dancers."""

from typing import Any

from manim import DOWN, LEFT, ORIGIN, UP, AnimationGroup, Create, CubicBezier, FadeIn, VGroup

from intellidance.mobjects import duet
from intellidance.mobjects.dancer import Dancer
from intellidance.mobjects.perform import REST, Follow, dance
from intellidance.motion.cues import Cue, Dance
from intellidance.motion.perform import phrase_seconds, step_times
from intellidance.plan.numbers import number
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
        self.explanation = duet.explain(a, b, kernel)
        room = 0.9 * abs(float(a.get_x() - b.get_x())) or duet.height(a)
        shared = duet.shared(self.explanation, a.example, b.example)
        shown = [_excerpt(d, lit) for d, lit in zip((a, b), shared, strict=True)]
        phrases = [d.steps[span] for d, span in zip((a, b), shown, strict=True)]
        seconds = max(2.0, *map(phrase_seconds, phrases))
        dancing = [
            _Reading(d, dance(phrase, seconds), _ribbon(d, span, set(lit), room))
            for d, phrase, span, lit in zip((a, b), phrases, shown, shared, strict=True)
        ]
        thread, value = _thread(a, b, self.explanation.value)
        ribbons = VGroup(*(reading.ribbon for reading in dancing))
        self.notes = VGroup(thread, value, ribbons)
        total = dancing[0].seconds
        super().__init__(
            Create(thread, run_time=total, rate_func=duet.during(0.3, 1.5, total)),
            FadeIn(value, run_time=total, rate_func=duet.during(total - 1.2, total - 0.6, total)),
            FadeIn(ribbons, run_time=total, rate_func=duet.during(0, REST, total)),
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
        time = alpha * self.seconds - REST
        now = next((step for step, start, end in self._times if start <= time < end), None)
        if now is not None:
            for step, word in enumerate(self.ribbon[0]):
                word.set_fill(opacity=1 if step == now else 0.55)


def _excerpt(dancer: Dancer, shared: list[int]) -> slice:
    positions = list(duet.words(dancer.example))
    first = sum(at < shared[0] for at in positions) if shared else 0
    first = max(0, min(first, len(positions) - MOST_STEPS))
    return slice(first, first + MOST_STEPS)


def _ribbon(dancer: Dancer, span: slice, shared: set[int], room: float) -> VGroup:
    """The words, and an ellipsis on each side that is cut."""
    size, inks, words = 0.13 * duet.height(dancer), dancer.inks, duet.words(dancer.example)
    shown = [
        label(duet.shortened(word, 7), size, inks["shared" if at in shared else "muted"], True)
        for at, word in list(words.items())[span]
    ]
    before = [label("…", size, inks["muted"])] * (span.start > 0)
    after = [label("…", size, inks["muted"])] * (span.stop < len(words))
    x = 0.0
    for word in (*before, *shown, *after):
        x += word.set_x(x + word.width / 2).width + _SPACE * size
    ribbon = VGroup(VGroup(*shown), *before, *after)
    ribbon.shift((x - _SPACE * size) / 2 * LEFT).scale(room / max(x, room), about_point=ORIGIN)
    return ribbon.shift(dancer.placing().axes[2] + 1.5 * size * DOWN)


def _thread(a: Dancer, b: Dancer, value: float) -> tuple[CubicBezier, VGroup]:
    """It starts above the reach of raised arms."""
    size, ink = max(duet.height(a), duet.height(b)), a.inks["shared"]
    start, end = (d.placing().axes[2] + 1.3 * duet.height(d) * UP for d in (a, b))
    pull, lift = (end - start) / 5, 0.2 * size * UP
    thread = CubicBezier(start, start + pull + lift, end - pull + lift, end, color=ink)
    text = label(f"K = {number(value)}", 0.14 * size, ink, bold=True)
    return thread, VGroup(text.next_to(thread.point_from_proportion(0.5), DOWN, buff=0.07 * size))
