"""Where a guess is made: the marked in a row, the machine, and a newcomer in the light."""

from dataclasses import replace

from intellidance.motion.cues import Spot
from intellidance.plan.show import Show
from intellidance.plan.view import View

VIEW = View(scale=335, floor=858)
LIGHT, MACHINE = VIEW.spot(1450, 0.25), VIEW.spot(1190, -0.05)
SEATS = 6
_PANS = (0.95, 0.8, 0.45, 0.1)  # the camera follows the row as it grows to the left
_RESTING = 0.72  # the light on the row while it is not the focus


class Bench:
    def __init__(self, show: Show) -> None:
        self._show, self.row = show, show.row

    def x(self, spot: Spot) -> float:
        return self._show.view.above(spot)[0]

    def seat(self, example: int) -> Spot:
        """The latest to be marked stands nearest the machine; a long row stands in two ranks."""
        place = len(self.row) - 1 - self.row.index(example)
        spacing = min(280, 740 // max(len(self.row) - 1, 1))
        depth = -0.5 if len(self.row) < 4 else -2.3 if self.row.index(example) % 2 else -0.9
        return VIEW.spot((930 if len(self.row) < 4 else 985) - spacing * place, depth)

    def seat_x(self, example: int) -> float:
        return self.x(self.seat(example))

    def arrange(self) -> float:
        """The row, the machine and the camera take their places. Returns when all have."""
        show, size = self._show, len(self.row)
        show.frame(replace(VIEW, x=_PANS[size] if size < len(_PANS) else 0.0), 1.5)
        arrivals = [show.go(show.machine, MACHINE)]
        for example in self.row:
            show.turn(show.dancers[example], 0, 1, light=_RESTING)
            arrivals.append(show.go(show.dancers[example], self.seat(example)))
        return max(arrivals)

    def admit(self, example: int) -> None:
        """Give a marked dancer a seat, if there is one."""
        if example not in self.row and len(self.row) < SEATS:
            self.row.append(example)

    def fill(self) -> float:
        """Give the free seats to the marked who weigh most in the end, and clear the stage."""
        show, weights = self._show, self._show.story.trace.weights
        for example in sorted(show.casting.train, key=lambda e: -weights.get(e, 0)):
            if example in weights:
                self.admit(example)
        ready = self.arrange()
        show.keep_only([show.machine, *(show.dancers[example] for example in self.row)])
        return ready

    def dance(self, at: float = 0.0, without: int | None = None) -> None:
        for example in self.row:
            if example != without:
                who = self._show.dancers[example]
                self._show.turn(who, at, light=1)
                self._show.dance(who, at, who.onward())

    def rest(self, at: float, watching: int) -> None:
        show = self._show
        for example in self.row:
            if example != watching:
                show.gesture(show.dancers[example], "wait", at, toward=show.dancers[watching])
                show.turn(show.dancers[example], at, 1, light=_RESTING)
