"""Dancing, and being marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from manim import Animation, linear, smooth

from intellidance.mobjects.dancer import Dancer, Example, Placing, item_of
from intellidance.mobjects.marks import Mark
from intellidance.motion.cues import Cue, Dance, Gesture, Step
from intellidance.motion.perform import perform, phrase_seconds
from intellidance.motion.skeleton import BAR, Poses
from intellidance.stage.drawing.outlines import Outlines
from intellidance.stage.drawing.solids import ramp
from perceptron_core.errors import InputError

PAUSE = 0.4  # seconds of standing before a cue and after it
_POSES_A_SECOND = 120
_BATCH = 240  # poses worked out at once


class Follow(Animation):
    """A dancer follows one cue, from whatever pose and place it has when the animation begins."""

    def __init__(self, dancer: Dancer, cue: Cue, **kwargs: Any) -> None:
        self.seconds = cue.seconds + 2 * PAUSE
        defaults: dict[str, Any] = {"run_time": self.seconds, "rate_func": linear}
        super().__init__(dancer, **defaults | kwargs)
        self.dancer, self.cue = dancer, cue
        self._signature = repr(cue)  # Manim's cache cannot see inside a cue, and would mix them up

    def begin(self) -> None:
        self._placing = self.dancer.placing()
        self._offset = self.dancer.pose - perform([self.cue], np.array([-PAUSE]))
        self._batch: tuple[int, Poses, Outlines] | None = None
        super().begin()

    def interpolate_mobject(self, alpha: float) -> None:
        time = self.rate_func(alpha) * self.seconds
        batch, frame = divmod(round(time * _POSES_A_SECOND), _BATCH)
        if self._batch is None or self._batch[0] != batch:
            times = (batch * _BATCH + np.arange(_BATCH)) / _POSES_A_SECOND
            poses = perform([self.cue], times - PAUSE)
            poses = (
                poses + self._offset * ramp(times, PAUSE, 0)[:, None, None]
            )  # from its last pose
            self._batch = batch, poses, Outlines(poses, np.ones(_BATCH))
        _, poses, outlines = self._batch
        self.dancer.take(poses[frame], outlines, frame, self.placing_at(time))

    def placing_at(self, time: float) -> Placing:
        return self._placing

    def finish(self) -> None:
        super().finish()
        self._batch = None


def dance(steps: Sequence[Step], seconds: float | None = None, tempo: float = 1.0) -> Cue:
    """Once through, or round and round for `seconds`. With no steps, the dancer waits."""
    if not tempo > 0 or (seconds is not None and not seconds > 0):
        raise InputError("tempo and seconds must be more than 0")
    if not steps:
        return Gesture(seconds or BAR, (0, 0))
    return Dance(seconds or phrase_seconds(steps) / tempo, (0, 0), tuple(steps), tempo)


class Perform(Follow):
    """The dancer dances its example on the spot, and stands again.

    Parameters
    ----------
    example
        Something else to dance, in the dancer's vocabulary.
    seconds
        Go round and round for so long. By default, once through.
    tempo
        Below 1 is slow motion.
    """

    def __init__(
        self,
        dancer: Dancer,
        example: Example | None = None,
        *,
        seconds: float | None = None,
        tempo: float = 1.0,
        **kwargs: Any,
    ) -> None:
        steps = dancer.steps if example is None else dancer.vocabulary.phrase(item_of(example))
        super().__init__(dancer, dance(steps, seconds, tempo), **kwargs)


class PinMark(Follow):
    """The dancer receives a round mark for the label 1, or a diamond for -1, and keeps it."""

    def __init__(self, dancer: Dancer, label: int, **kwargs: Any) -> None:
        super().__init__(dancer, Gesture(BAR, (0, 0), "marked"), **kwargs)
        self.label = Mark(label).label

    def begin(self) -> None:
        first = self.dancer.pin(self.label).marks == 1
        self._from, self._size = (1e-3 if first else 1.0), 1.0
        super().begin()

    def interpolate_mobject(self, alpha: float) -> None:
        super().interpolate_mobject(alpha)
        grown = smooth(min(2.5 * self.rate_func(alpha), 1))
        size = self._from + (1 - self._from) * grown + 3.2 * grown * (1 - grown)
        self.dancer.badge.scale(size / self._size, about_point=self.dancer.heart())
        self._size = size
