"""One body's orders through the film, and its figure in each beat."""

from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from intellidance.motion.cues import MACHINE, Cue, Dance, Gesture, GestureName, Spot, Step, Travel
from intellidance.motion.perform import step_times
from intellidance.motion.skeleton import COUNT
from intellidance.plan.dial import Dial
from intellidance.plan.timeline import Figure

_WALK, _RUN, _STROLL = 0.8, 1.65, 1.1  # body heights a second; and how far one would walk
_GESTURE = 3.0  # seconds after which any gesture has become waiting
_FORESIGHT = 5.0  # seconds of a coming gesture that can show in the way into it
_STRIDE = 3  # the steps in a movement
_LASTING: tuple[GestureName, ...] = ("wait", "clump", "consider")
_DIALS = {
    "light": 1,
    "pool": 0,
    "gold": 0,
    "pinned": 0,
    "count": 0,
    "solid": 1,
    "slide": 0,
    "echoes": 0,
}


def on_the_count(time: float) -> float:
    return ceil(time / COUNT - 1e-6) * COUNT


def travel(start: Spot, end: Spot, manner: int) -> Travel:
    """Straight there, with a little time in hand for going round others."""
    length = dist(start, end)
    seconds = on_the_count(0.35 + length / (_WALK if length < _STROLL else _RUN))
    return Travel(seconds, (start, end), manner)


class Performer:
    """Times are the film's. An order lasts until the next one; None ends an appearance."""

    def __init__(self, costume: int | None, mark: int = 0, phrase: tuple[Step, ...] = ()) -> None:
        self.costume, self.mark, self.phrase = costume, mark, phrase
        self.manner = MACHINE if costume is None else costume
        self.spot: Spot | None = None  # where the last order leaves them; None is off stage
        self.free = 0.0  # when they can take another order
        self.dials = {name: Dial(value) for name, value in _DIALS.items()}
        self._orders: list[tuple[float, Cue | None]] = []

    def order(self, cue: Cue | None, time: float) -> float:
        """Start a cue as soon as may be. Returns when its least `seconds` are over."""
        start = max(on_the_count(time), self.free)
        if self._orders and self._orders[-1][0] == start and self._orders[-1][1] is not None:
            self._orders.pop()
        self._orders.append((start, cue))
        self.spot = None if cue is None else cue.path[-1] if isinstance(cue, Travel) else cue.at
        self.free = start + (cue.seconds if cue else 0)
        return self.free

    def gesture(
        self, name: GestureName, time: float, seconds: float = 0, toward: Spot | None = None
    ) -> float:
        assert self.spot is not None
        return self.order(Gesture(seconds, self.spot, name, toward, self.manner), time)

    def dance(
        self, time: float, steps: tuple[Step, ...] | None = None, tempo: float = 1.0
    ) -> float:
        """Returns when the dance starts. An example with nothing in it stands still."""
        assert self.spot is not None
        if steps := self.phrase if steps is None else steps:
            return self.order(Dance(0, self.spot, steps, tempo), time)
        return self.gesture("wait", time)

    def onward(self) -> tuple[Step, ...]:
        """The phrase from a later place each time, so that short turns show all of it."""
        turns = sum(isinstance(cue, Dance) for _, cue in self._orders)
        first = _STRIDE * turns % max(len(self.phrase), 1)
        return self.phrase[first:] + self.phrase[:first]

    def reroute(self, start: float, path: tuple[Spot, ...]) -> None:
        for index, (time, cue) in enumerate(self._orders):
            if time == start and isinstance(cue, Travel):
                self._orders[index] = time, replace(cue, path=path)

    def last_steps(self) -> list[tuple[int, float, float]]:
        """The latest dance that has been given its end: each step's index, start and end."""
        for (until, _), (start, cue) in pairwise(reversed(self._orders)):
            if isinstance(cue, Dance):
                steps = step_times(replace(cue, seconds=until - start))
                return [(index, start + a, start + b) for index, a, b in steps]
        return []

    def draw_breath(self, time: float) -> None:
        """Start waiting afresh, so that a long wait does not tie many beats together."""
        if self._orders and time >= self.free and isinstance(cue := self._orders[-1][1], Gesture):
            if cue.name in _LASTING:
                self.order(replace(cue, seconds=0), time)
            elif time >= self._orders[-1][0] + _GESTURE:
                self.gesture("wait", time, toward=cue.toward)

    def figures(self, start: float, end: float, film_end: float) -> list[Figure]:
        """For each appearance in this span, the cues that it touches and one on either side."""
        appearances: list[list[tuple[float, Cue]]] = [[]]
        for since, cue in self.cues(film_end):
            if cue is None:
                appearances.append([])
            else:
                appearances[-1].append((since, cue))
        figures = []
        for cues in appearances:
            inside = [i for i, (t, cue) in enumerate(cues) if t < end and t + cue.seconds > start]
            if inside:
                near = cues[max(inside[0] - 1, 0) : inside[-1] + 2]
                # How long they will go on waiting must not change this beat's clip.
                since, last = near[-1]
                if isinstance(last, Gesture) and since >= end:
                    near[-1] = since, replace(last, seconds=min(last.seconds, _FORESIGHT))
                figure = Figure(
                    costume=self.costume,
                    cues=tuple(cue for _, cue in near),
                    lead=start - near[0][0],
                    mark=self.mark,
                )
                curves = {name: dial.between(start, end) for name, dial in self.dials.items()}
                figures.append(replace(figure, **curves))
        return figures

    def cues(self, end: float) -> list[tuple[float, Cue | None]]:
        """Each order with its start and its full length, in a film that ends then."""
        ends = [start for start, _ in self._orders[1:]] + [max(end, self.free)]
        return [
            (start, cue and replace(cue, seconds=until - start))
            for (start, cue), until in zip(self._orders, ends, strict=False)
            if cue is None or until > start
        ]
