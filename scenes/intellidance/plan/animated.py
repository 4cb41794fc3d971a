"""A value that changes through the film, and its share of each beat."""

from itertools import pairwise

from intellidance.timeline.curves import Curve, value_at

_BEFORE_THE_FILM = -10.0


class Clock:
    """The time in the film at which the next order takes effect."""

    now = 0.0


class Animated:
    def __init__(self, value: float) -> None:
        self._keys = [(_BEFORE_THE_FILM, value)]

    @property
    def last(self) -> float:
        return self._keys[-1][1]

    def at(self, time: float) -> float:
        return value_at(tuple(self._keys), time)

    def to(self, value: float, start: float, seconds: float = 0.5) -> None:
        """Ease to a value from the film's time `start`, overruling what was planned after it."""
        if value == self.last and start >= self._keys[-1][0]:
            return
        before = self.at(start) if start < self._keys[-1][0] else self.last
        while self._keys[-1][0] >= start:
            self._keys.pop()
        self._keys += [(start, before), (start + seconds, value)]

    def between(self, start: float, end: float) -> Curve:
        """Only the changes that touch this span, timed from its start.

        Rounding keeps the curve equal wherever in the film its beat comes to lie.
        """
        keys = [
            (round(time - start, 3), round(value, 4))
            for first, second in pairwise(self._keys)
            if first[1] != second[1] and first[0] < end and second[0] > start
            for time, value in (first, second)
        ]
        return tuple(keys) or round(self.at((start + end) / 2), 4)
