"""The floor coloured by the score, and the boundary, at each moment that the trace keeps."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from intellidance.motion.cues import Spot
from intellidance.plan.components.base import Component
from intellidance.plan.components.floor.chart import Chart
from intellidance.plan.components.labels import Formula
from intellidance.plan.scenery import Prop
from intellidance.timeline.screen import CLASS_INKS, Node, Pin
from intellidance.timeline.world import Contour, Field, Grid, Lines

_VERSIONS = 12
_BODY = 0.3, 0.8, 1.3  # from above, a dancer hides the floor so far behind their spot


class Boundary(Component):
    """It starts before the first mistake, when every score is 0."""

    def __init__(self, chart: Chart) -> None:
        self._extent, trace = chart.extent, chart.run.trace
        assert trace.surface
        self._mistakes = [0, *(surface.mistakes or 0 for surface in trace.surfaces)]
        scores = [0 * trace.surface.scores, *(s.scores for s in (*trace.surfaces, trace.surface))]
        self._scales = [float(np.quantile(np.abs(each), 0.9)) or 1.0 for each in scores]
        self._grids = tuple(Grid.of(s / by) for s, by in zip(scores, self._scales, strict=True))
        self._moment, self._earlier, self._moving = 0, list[Prop](), list[Prop]()

    def nodes(self) -> Iterator[Node]:
        yield Field(self._extent, self._grids, self._moment)
        yield Contour(self._extent, self._grids, self._moment)

    def show(self) -> None:
        self._moving = self.put(self.nodes())

    def after(self, mistakes: int, seconds: float = 1.5, trail: bool = False) -> None:
        """With a `trail`, the line before stays behind, dashed."""
        self.strike(self._earlier)
        if trail:
            before = Contour(self._extent, (self._grids[self._moment],), width=2.5, style="dashed")
            self._earlier = self.put([before], 0)
        self._go(bisect_right(self._mistakes, mistakes) - 1, seconds)

    def versions(self) -> None:
        """Faintly, the boundaries that it has had."""
        some = self._grids[1 : -1 : max(len(self._grids) // _VERSIONS, 1)]
        for order, grid in enumerate(some):
            faint = Contour(self._extent, (grid,), width=2, style="plain", opacity=0.5)
            self._earlier += self.put([faint], 0.2 * order)

    def settle(self, seconds: float = 2) -> None:
        """To the final model."""
        while self._earlier:
            self._earlier.pop().strike(seconds)
        if self._moving:
            self._go(len(self._grids) - 1, seconds)
        self._moment = len(self._grids) - 1

    def margins(self, delay: float = 0) -> None:
        for label, ink in CLASS_INKS.items():
            level = label / self._scales[-1]
            self.put(
                [Contour(self._extent, self._grids[-1:], 0, level, 4, "dashed", ink=ink)], delay
            )

    def _go(self, moment: int, seconds: float) -> None:
        self._moment = moment
        for prop in self._moving:
            prop.change(seconds, moment=moment)


class Weights(Component):
    """Under the linear kernel: the arrow w, to which each mistake adds its example tip to tail."""

    def __init__(self, chart: Chart) -> None:
        self._chart, trace = chart, chart.run.trace
        self._after = {s.mistakes: s.weights for s in trace.surfaces if s.weights} | {0: (0.0, 0.0)}
        self.fits = chart.holds(self._spot((0, 0))) and len(self._after) > 1

    def at(self, mistakes: int, taken: Sequence[Spot]) -> None:
        """Names keep clear of dancers on the spots that are `taken`."""
        self._bodies = [complex(x, z - up) for x, z in taken for up in _BODY]
        self.hide()
        self.parts = []
        if any(weights := self._after.get(mistakes, (0, 0))):
            self._arrow((0, 0), weights, "text", "w")

    def add(self, mistakes: int, label: int) -> None:
        """The step that the mistake of this number makes."""
        if {mistakes - 1, mistakes} <= self._after.keys():
            name = "+ x" if label > 0 else "- x"
            self._arrow(self._after[mistakes - 1], self._after[mistakes], CLASS_INKS[label], name)

    def _arrow(
        self, start: tuple[float, float], end: tuple[float, float], ink: str, name: str
    ) -> None:
        tail, tip = complex(*self._spot(start)), complex(*self._spot(end))
        way = (tip - tail) / (abs(tip - tail) or 1)
        barbs = [tip - 0.24 * way * turn for turn in (1 + 0.45j, 0, 1 - 0.45j)]
        paths = (
            tuple((round(p.real, 3), 0, round(p.imag, 3)) for p in path)
            for path in ((tail, tip), barbs)
        )
        (arrow,) = self.put([Lines(tuple(paths), 7, drawn=0, ink=ink, layer="front")], 0)
        arrow.change(0.8, drawn=1)
        places = [
            tail + share * (tip - tail) + 0.36 * way * side
            for share in (0.5, 0.8, 0.25, 1.1)
            for side in (1j, -1j)
        ]
        at = max(places, key=lambda p: min([0.62, *(abs(p - body) for body in self._bodies)]))
        self._bodies.append(at)
        self.adopt(Formula(name, "text", "headline"), Pin(round(at.real, 3), 0, round(at.imag, 3)))

    def _spot(self, weights: tuple[float, float]) -> Spot:
        trace = self._chart.run.trace
        return self._chart.at(trace.own_units(0, weights[0]), trace.own_units(1, weights[1]))
