"""Dancers standing at their final scores, under a number line and either side of zero."""

from collections.abc import Sequence
from math import copysign

from intellidance.motion.cues import Spot
from intellidance.plan import boxes
from intellidance.plan.numbers import number
from intellidance.plan.pieces.lettering import class_label, fitted
from intellidance.plan.props import CLASS_INKS, HEIGHT, WIDTH, Badge, Patch, Stroke, Text
from intellidance.plan.show import Show
from intellidance.plan.view import View

VIEW = View(scale=255, floor=850, distance=10, eye=3.4, wall=540)
AXIS = 305
_MIDDLE, _REACH = WIDTH / 2, 690
_DEPTHS = (0.0, -2.0, 0.85, -1.0, -3.0)


class Lineup:
    def __init__(self, show: Show, examples: Sequence[int], least: float = 0.0) -> None:
        """The line reaches the largest score, or `least` if that is larger."""
        self._show = show
        self.scores = {e: show.story.trace.scores[e].score for e in examples}
        self._extent = max(least, *map(abs, self.scores.values())) or 1.0
        # Where many would stand on the line itself, the axis is stretched near 0; ticks show it.
        crowded = 2 * sum(abs(s) < self._extent / 4 for s in self.scores.values()) >= len(examples)
        self._power = 0.5 if crowded else 1.0
        self.spots: dict[int, Spot] = {}
        for example in sorted(examples, key=self.scores.__getitem__):
            # A score of 0 counts as negative, so those who have it stand just beside the line.
            score = self.scores[example]
            xs = [self.x(score)] if score else [_MIDDLE - 55, _MIDDLE - 135]
            choices = [VIEW.spot(x, z) for x in xs for z in _DEPTHS]
            self.spots[example] = min(choices, key=self._crowding)

    def x(self, score: float) -> float:
        return round(
            _MIDDLE + copysign(_REACH * abs(score / self._extent) ** self._power, score), 1
        )

    def _crowding(self, spot: Spot) -> float:
        """How much a dancer here would hide, or be hidden by, those already placed."""
        x = VIEW.above(spot)[0]
        return sum(
            max(0, 230 - abs(x - VIEW.above(other)[0])) ** 2 / (0.25 + abs(spot[1] - other[1]))
            for other in self.spots.values()
        )

    def aside(self) -> Spot:
        """The emptiest place at the back, clear of the line."""
        return min(
            (VIEW.spot(x, -3.8) for x in (1330, 590, 1480, 440, 1180, 740)), key=self._crowding
        )

    def gather(self, at: float = 0.0) -> float:
        """Everyone runs to their score and dances there. Returns the last arrival."""
        show, arrivals = self._show, []
        for example, spot in self.spots.items():
            who = show.dancers[example]
            show.turn(who, at, 1, light=1)
            arrivals.append(show.dance(who, show.go(who, spot, at), who.onward()))
        return max(arrivals)

    def divide(self, at: float) -> None:
        """A line of light at zero, and each side of the floor in its class's colour."""
        show = self._show
        for label, ink in CLASS_INKS.items():
            edge = _MIDDLE * (1 + label)
            half = (_MIDDLE, VIEW.wall), (edge, VIEW.wall), (edge, HEIGHT), (_MIDDLE, HEIGHT)
            show.put("line", Patch((half,), (0.15, 0.1, 0.02), ink=ink, layer="floor"), at)
        for width, opacity in ((34, 0.05), (16, 0.12), (5, 1.0)):
            ends = (_MIDDLE, VIEW.wall + 6), (_MIDDLE, 955)
            glow = Stroke(ends, width, drawn=0, ink="text", opacity=opacity, layer="floor")
            show.change(show.put("line", glow, at), "drawn", 1, at + 0.3, 1.2)

    def name_sides(self, at: float) -> None:
        for label in CLASS_INKS:
            words = self._show.script.text("film.above" if label > 0 else "film.below")
            text = fitted(Text(words, (_MIDDLE + 430 * label, 200), 36, bold=True), 720)
            class_label(self._show, "sides", label, text, at)

    def plot(self, at: float) -> None:
        """The number line, with each dancer's true class straight above them."""
        show = self._show
        ends = (_MIDDLE - _REACH - 50, AXIS), (_MIDDLE + _REACH + 50, AXIS)
        show.put("plot", Stroke(ends, 3, ink="faint"), at)
        ticks = [0.0]
        for score in sorted(self.scores.values(), key=abs, reverse=True):
            if all(abs(self.x(score) - self.x(tick)) > 175 for tick in ticks):
                ticks.append(score)
        for score in sorted(ticks):
            x = self.x(score)
            show.put("plot", Stroke(((x, AXIS - 14), (x, AXIS + 14)), 3, ink="muted"), at)
            show.put("plot", Text(number(score, True), (x, AXIS + 42), 28, ink="muted"), at)
        key = Text(show.script.text("film.filled"), (boxes.RIGHT, 100), 28, "right", ink="muted")
        show.put("plot", fitted(key, 640), at)
        placed: list[tuple[float, int]] = []
        for example, score in self.scores.items():
            x = self.x(score)
            level = min(range(3), key=lambda n: sum(abs(x - p) < 24 for p, m in placed if m == n))
            placed.append((x, level))
            label, marked = show.story.label(example), show.story.marks(example)
            show.put("plot", Badge(label, (x, AXIS - 25 * level), 11, hollow=not marked), at)
