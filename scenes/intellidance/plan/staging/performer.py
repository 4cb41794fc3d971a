"""One body's orders through the film, and its figure in each beat."""

from collections.abc import Callable, Sequence
from math import ceil, dist
from typing import NamedTuple

from msgspec.structs import replace

from intellidance.motion.cues import (
    MACHINE,
    Cue,
    Dance,
    Gesture,
    GestureName,
    Spot,
    Step,
    Style,
    Travel,
)
from intellidance.motion.perform import phrase_seconds, step_peaks, step_times, travel_seconds
from intellidance.motion.skeleton import COUNT
from intellidance.plan.animated import Animated, Clock
from intellidance.plan.staging.reach import sustained
from intellidance.timeline.beats import Figure

DIM = 0.42
_ADAGIO = 0.5  # its tempo
_GESTURE = 3.0  # seconds after which any gesture has become waiting
_FORESIGHT = 5.0  # seconds of a coming gesture that can show in the way into it
_ECHO = 0.2  # how solid it is
_UPSTAGE = 0.9
_EMERGING = 0.7  # seconds out of the haze, or into it
_LASTING: tuple[GestureName, ...] = ("wait", "clump", "consider")
_SPEAKING: tuple[tuple[GestureName, float], ...] = (("speak", 4.5), ("remark", 2.2))
_ANIMATED = {
    "light": 1,
    "pool": 0,
    "gold": 0,
    "pinned": 0,
    "count": 0,
    "solid": 0,
    "tint": 0,
    "height": 0,
    "lift": 0,
}


class Timed(NamedTuple):
    """When one step of a dance is done, on the film's clock."""

    start: float
    peak: float
    end: float


def on_the_count(time: float) -> float:
    return ceil(time / COUNT - 1e-6) * COUNT


class Performer:
    """An order starts on the next count at which they are free, and lasts until the next order."""

    def __init__(
        self, id: int, costume: int | None, label: int, clock: Clock, wing: Callable[[Spot], Spot]
    ) -> None:
        self.id, self.costume, self.label = id, costume, label
        self.phrase: tuple[Step, ...] = ()
        self.spot: Spot | None = None  # where the last order leaves them; None is off stage
        self.free = 0.0  # when they can take another order
        self.fields = {name: Animated(value) for name, value in _ANIMATED.items()}
        self.wakes: float | None = None
        self._clock, self._wing = clock, wing
        self._manner = MACHINE if costume is None else costume
        self._orders: list[tuple[float, Cue | None]] = []

    def change(self, seconds: float = 0.5, delay: float = 0.0, **fields: float) -> None:
        """Ease a figure's light, pool, glow, mark or height to new values."""
        for name, value in fields.items():
            self.fields[name].to(value, self._clock.now + delay, seconds)

    def go(
        self, to: Spot, style: Style = "plain", delay: float = 0, start: Spot | None = None
    ) -> None:
        """If off stage, from `start` or else the nearer wing. They wait where they arrive."""
        if self.spot != to:
            entering = self.spot is None
            since = self._travel(self.spot or start or self._wing(to), to, style, delay)
            if entering:
                self.fields["solid"].to(1, since, _EMERGING)
                for name in ("height", "lift", "pool", "gold"):
                    self.fields[name].to(0, since, 0)
            self.gesture("wait")

    def leave(self, style: Style = "chasse") -> None:
        """By an upstage wing, behind those who are coming on."""
        if self.spot:
            self.change(pool=0, gold=0)
            x, z = self._wing(self.spot)
            self._travel(self.spot, (x, round(z - _UPSTAGE, 3)), style, 0)
            self.fields["solid"].to(0, self.free - _EMERGING - 0.2, _EMERGING)
            self.order(None)

    def vanish(self) -> None:
        """Into the haze, where they stand: for a copy, or for one who has no floor to leave by."""
        if self.spot:
            self.change(_EMERGING, solid=0, pool=0, gold=0)
            self.free = min(self.free, on_the_count(self._clock.now + _EMERGING))
            self.order(None, self._clock.now + _EMERGING)

    def gesture(
        self,
        name: GestureName,
        toward: "Performer | None" = None,
        seconds: float = 0,
        delay: float = 0,
    ) -> None:
        assert self.spot is not None
        gesture = Gesture(seconds, self.spot, name, toward.spot if toward else None, self._manner)
        self.order(gesture, self._clock.now + delay)

    def speak(self, until: float) -> None:
        """With the whole body, if it has nothing else to do. A later order takes over."""
        now = self._clock.now
        if not (self._orders and isinstance(cue := self._orders[-1][1], Gesture)):
            return
        if cue.name in _LASTING or now >= self._orders[-1][0] + _GESTURE:
            for name, seconds in _SPEAKING:
                if max(now, self.free) + seconds <= until:
                    self.order(replace(cue, seconds=0, name=name))
                    return

    def dance(self, steps: Sequence[Step] | None = None, tempo: float = 1.0) -> None:
        """Their own phrase unless given other steps, round and round until the next order."""
        assert self.spot is not None
        if steps := self.phrase if steps is None else tuple(steps):
            self.order(Dance(0, self.spot, steps, tempo))
        else:  # an example with nothing in it
            self.gesture("wait")

    def adagio(self, steps: Sequence[Step] = ()) -> None:
        """The same, slowly and without its jumps: for while the eye should be elsewhere."""
        self.dance(sustained(steps) or sustained(self.phrase), _ADAGIO)

    def dance_once(
        self, steps: Sequence[Step], to: Spot | None = None, tempo: float = 1, hesitancy: float = 0
    ) -> list[Timed]:
        """On the spot, or across the floor; then they wait."""
        assert self.spot is not None
        if not steps:
            return []
        seconds = on_the_count(phrase_seconds(steps, dist(self.spot, to or self.spot)) / tempo)
        dance = Dance(seconds, self.spot, tuple(steps), tempo, to=to, hesitancy=hesitancy)
        start = self.order(dance)
        self.gesture("wait")
        both = zip(step_times(dance), step_peaks(dance), strict=True)
        return [Timed(start + a, start + t, start + b) for (_, a, b), (_, t) in both][: len(steps)]

    def start_over(self) -> float:
        """Their own phrase from its beginning, round and round. Returns its first step's peak."""
        times = self.dance_once(self.phrase)
        self.dance()
        return times[0].peak if times else 0

    def wake(self, steps: Sequence[Step], at: int = 0) -> None:
        """Until now a copy has hung still at the height of one of these steps; now it dances on."""
        assert self.spot is not None
        dance = Dance(phrase_seconds(steps), self.spot, tuple(steps))
        peak = dict(step_peaks(dance)).get(at, 0.0)
        self.wakes = round(self.order(replace(dance, seconds=0), self._clock.now - peak) + peak, 3)

    def echo(self, dancer: "Performer", seconds: float) -> None:
        """A copy keeps the pose that a dancer is passing through, and fades."""
        now = self._clock.now
        start, cue = next(order for order in reversed(dancer._orders) if order[0] <= now)
        self.wakes = round(now + seconds, 3)
        self._orders = [
            (start + seconds, cue),
            (start + seconds + (cue.seconds if cue else 0), None),
        ]
        self.spot = None
        self.change(0, tint=0.9, solid=_ECHO)
        self.change(2 * _EMERGING, seconds - 2 * _EMERGING, solid=0)

    def order(self, cue: Cue | None, time: float | None = None) -> float:
        """Returns its start."""
        start = max(on_the_count(self._clock.now if time is None else time), self.free)
        while self._orders and self._orders[-1][0] >= start and self._orders[-1][1] is not None:
            self._orders.pop()
        self._orders.append((start, cue))
        self.spot = _last_spot(cue) if cue else None
        self.free = start + (cue.seconds if cue else 0)
        return start

    def reroute(self, start: float, path: tuple[Spot, ...]) -> None:
        for index, (time, cue) in enumerate(self._orders):
            if time == start and isinstance(cue, Travel):
                self._orders[index] = time, replace(cue, path=path)

    def draw_breath(self) -> None:
        """Start waiting afresh, so that a long wait does not tie many beats together."""
        now = self._clock.now
        since, cue = self._orders[-1] if self._orders and now >= self.free else (now, None)
        if isinstance(cue, Dance) and cue.tempo == _ADAGIO:
            self.order(replace(cue, steps=cue.steps[2:] + cue.steps[:2]))
        elif isinstance(cue, Gesture) and cue.name in _LASTING:
            self.order(replace(cue, seconds=0))
        elif isinstance(cue, Gesture) and now >= since + _GESTURE:
            self.order(replace(cue, seconds=0, name="wait"))

    def figures(self, start: float, end: float, film_end: float) -> list[Figure]:
        """For each appearance in this span, the cues that it touches and one on either side."""
        curves = {name: field.between(start, end) for name, field in self.fields.items()}
        hanging = self.wakes is not None and self.wakes > start
        since, until = (
            (self.wakes or 0, max(end, (self.wakes or 0) + 1e-3)) if hanging else (start, end)
        )
        figures = []
        for cues in self._appearances(film_end) if curves["solid"] else ():
            inside = [i for i, (t, c) in enumerate(cues) if t < until and t + c.seconds > since]
            if inside:
                near = cues[max(inside[0] - 1, 0) : inside[-1] + 2]
                # How long they will go on waiting must not change this beat's clip.
                time, last = near[-1]
                if isinstance(last, Gesture) and time >= end:
                    near[-1] = time, replace(last, seconds=min(last.seconds, _FORESIGHT))
                figure = Figure(
                    id=self.id,
                    costume=self.costume,
                    cues=tuple(cue for _, cue in near),
                    lead=start - near[0][0],
                    wakes=round(since - start, 3) if hanging else None,
                    label=self.label,
                )
                figures.append(replace(figure, **curves))
        return figures

    def cues(self, end: float) -> list[tuple[float, Cue | None]]:
        """Each order with its start and its full length, in a film that ends then."""
        ends = [start for start, _ in self._orders[1:]] + [max(end, self.free)]
        return [
            (start, cue and replace(cue, seconds=round(until - start, 6)))
            for (start, cue), until in zip(self._orders, ends, strict=False)
            if cue is None or until > start
        ]

    def _appearances(self, end: float) -> list[list[tuple[float, Cue]]]:
        appearances: list[list[tuple[float, Cue]]] = [[]]
        for since, cue in self.cues(end):
            if cue is None:
                appearances.append([])
            else:
                appearances[-1].append((since, cue))
        return appearances

    def _travel(self, start: Spot, end: Spot, style: Style, delay: float) -> float:
        seconds = travel_seconds(dist(start, end), style)
        return self.order(
            Travel(seconds, (start, end), self._manner, style), self._clock.now + delay
        )


def _last_spot(cue: Cue) -> Spot:
    if isinstance(cue, Travel):
        return cue.path[-1]
    return (isinstance(cue, Dance) and cue.to) or cue.at
