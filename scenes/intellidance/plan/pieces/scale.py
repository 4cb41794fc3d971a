"""The scale on which signed values add up to a score."""

from collections.abc import Iterable

from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.props import CLASS_INKS, Badge, Stroke, Text
from intellidance.plan.show import Show

_MIDDLE, _Y, _REACH = 1510, 86, 255


class Scale:
    def __init__(self, show: Show, scores: Iterable[float]) -> None:
        """It has room for all the scores of an act, so that they can be compared."""
        self._reach = 1.15 * max(map(abs, scores)) or 1.0
        self._show, self._reading, self._bars = show, 0.0, {}
        ends = (_MIDDLE - _REACH, _Y), (_MIDDLE + _REACH, _Y)
        show.put("scale", Stroke(ends, 3, ink="muted"))
        for label, ink in CLASS_INKS.items():
            bar = Stroke(((_MIDDLE, _Y), ends[label > 0]), 16, drawn=0, ink=ink)
            self._bars[label] = show.put("scale", bar)
            show.put("scale", Badge(label, (_MIDDLE + label * (_REACH + 36), _Y), 18))
            place, name = (_MIDDLE + label * (_REACH + 58), _Y + 52), show.story.classes[label]
            text = Text(name, place, 30, "right" if label > 0 else "left", ink=ink)
            show.put("scale", fitted(text, _REACH + 30))
        show.put("scale", Stroke(((_MIDDLE, _Y - 20), (_MIDDLE, _Y + 20)), 3))
        show.put("scale", Text("0", (_MIDDLE, _Y + 52), 30, ink="muted"))

    def read(self, score: float, at: float, seconds: float = 0.4) -> None:
        """Move to a score or as far as the scale goes, by way of 0 if the sign changes."""
        share = max(-1.0, min(score / self._reach, 1.0))
        if share == self._reading:
            return
        crosses = share * self._reading < 0
        for label, bar in self._bars.items():
            grows = label * share > 0
            delay, time = (grows * seconds / 2, seconds / 2) if crosses else (0, seconds)
            self._show.change(bar, "drawn", max(label * share, 0), at + delay, time)
        self._reading = share
