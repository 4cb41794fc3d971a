"""The floor with its axes and its examples, which can rise to their scores."""

from collections.abc import Iterator, Sequence

from intellidance.explain.numbers import plainly
from intellidance.plan.components.base import Component
from intellidance.plan.components.floor.chart import CEILING, Chart
from intellidance.plan.components.labels import Label, Tick
from intellidance.plan.scenery import Prop
from intellidance.timeline.events import Plotted
from intellidance.timeline.screen import CLASS_INKS, Node, Pin
from intellidance.timeline.world import Contour, Lines, Point3, Ring, Scatter, Terrain

RISING = 4.0  # seconds
_PIXELS = 150  # to a body height at the back of the floor, at least


class Axes(Component):
    """The two features' names, and ticks in their own units."""

    def __init__(self, chart: Chart, names: Sequence[str]) -> None:
        self._chart, self._across = chart, Label(f"{names[0]} →", "kicker", "text", width=900)
        self._along = Label(
            f"↑\N{NO-BREAK SPACE}{names[1]}", "kicker", "text", width=260, lines=3, align="right"
        )

    def show(self) -> None:
        chart, (left, right, front, back) = self._chart, self._chart.extent
        x0, y0 = chart.bounds[::2]
        for value in chart.ticks(0):
            pin = Pin(chart.at(value, y0)[0], 0, front)
            self.adopt(Tick(plainly(value, 6)), pin, down=-0.1)
        for value in chart.ticks(1):
            pin = Pin(left - 0.12, 0, chart.at(x0, value)[1])
            self.adopt(Tick(plainly(value, 6)), pin, across=1, down=0.7)
        self.adopt(self._across, Pin((left + right) / 2, 0, front), down=-1)
        self.adopt(self._along, Pin(left - 0.25, 0, back), across=1, down=1.35)

    @property
    def reach(self) -> list[Point3]:
        """The room that the floor takes with its labels, and with a dancer at the back."""
        left, right, front, back = self._chart.extent
        named = left - 0.25 - self._along.width / _PIXELS
        return [(left - 0.3, 0, front + 0.5), (right, 0, front), (named, 0.95, back)]


class Plane(Component):
    """The examples as small shapes. Test examples are left off until the model is final."""

    def __init__(self, chart: Chart) -> None:
        self._chart, self._level = chart, list[Prop]()
        self._rising: list[Prop] = []
        self.examples = [example for example in chart.sample if example in chart.spots]

    def nodes(self) -> Iterator[Node]:
        if not self._chart.heights:  # or else the floor's colours show its depth
            chart, (left, right, front, back) = self._chart, self._chart.extent
            xs = (chart.at(value, 0)[0] for value in chart.ticks(0))
            zs = (chart.at(0, value)[1] for value in chart.ticks(1))
            along = [((x, 0, front), (x, 0, back)) for x in xs]
            across = [((left, 0, z), (right, 0, z)) for z in zs]
            yield Lines((*along, *across), 1.5, ink="faint", opacity=0.5)

    def show(self) -> None:
        super().show()
        self.site.event(Plotted, tuple(self.examples))
        corners = self._chart.corners
        edge = Lines(((*corners, corners[0]),), 2, ink="faint")
        self._level = self.put([Lines((tuple(corners),), 0, 0.16, ink="tile", layer="under")])
        outline = self.put([edge])
        self._level += outline if self._chart.heights else []  # a floor that rises needs none
        for label in (1, -1):
            own = (e for e in self.examples if self._chart.points[e].label == label)
            points = tuple(p for p in map(self._chart.point, own) if abs(p[1]) <= CEILING)
            beyond = (e for e in self.examples if abs(self._chart.point(e)[1]) > CEILING)
            flat = tuple(
                self._chart.point(e) for e in beyond if self._chart.points[e].label == label
            )
            self._rising += self.put(
                [Scatter(label, points, grounded=bool(self._chart.heights))] if points else []
            )
            self._level += self.put([Scatter(label, flat)] if flat else [])

    def draw_line(self) -> None:
        if ends := self._chart.straight_line:
            self._level += self.put([Lines((ends,), 5, drawn=0, style="glowing")], 0)
            self._level[-1].change(1.2, drawn=1)

    def ripple(self, example: int) -> None:
        (x, _, z), ink = self._chart.point(example), CLASS_INKS[self._chart.points[example].label]
        for wave in range(3):
            (ring,) = self.put([Ring((x, 0, z), 0.1, 5 - wave, ink=ink)], 0.3 * wave)
            ring.change(2.4, 0.3 * wave, radius=1.3 - 0.3 * wave)
            ring.strike(1.3, 1.3 + 0.3 * wave)

    def circle(self, examples: Sequence[int]) -> None:
        points = (
            self._chart.point(example) for example in examples if example in self._chart.spots
        )
        self.put(Ring((x, 0, z), 0.15, 2.5) for x, _, z in points)

    def rise(self) -> None:
        """With exactly two features the floor itself rises too, since all of it has a score."""
        self.strike(self._level)
        if heights := self._chart.heights:
            self._rising += self.put([Terrain(self._chart.extent, heights, CEILING)], 0)
        for prop in self._rising:
            prop.change(RISING, 0.5, rise=1)

    def flood(self, name: str) -> None:
        """The flat plane at score 0; where the floor has risen, with its waterline."""
        left, right, front, back = self._chart.extent
        left, right, front, back = left - 0.4, right + 0.4, front + 0.3, back - 0.3
        rim = (left, 0, front), (left, 0, back), (right, 0, back), (right, 0, front)
        (sheet,) = self.put([Lines((rim,), 3, drawn=0, style="glowing")], 0)
        (edge,) = self.put(
            [Lines(((rim[3], rim[0]),), 3, drawn=0, style="glowing", layer="front")], 0
        )
        sheet.change(1.5, drawn=1, fill=0.19)
        edge.change(0.6, 1.3, drawn=1)
        if heights := self._chart.heights:
            self.put([Contour(self._chart.extent, (heights,), width=5)], 1)
        self.adopt(Label(name, "strong"), Pin(right, 0, front), across=1, down=-0.15)

    @property
    def risen(self) -> list[Point3]:
        """The room that it takes once it has risen."""
        left, right, front, back = self._chart.extent
        points = [self._chart.point(example) for example in self.examples]
        points += [(x, 0, z) for x in (left - 0.5, right + 0.5) for z in (front + 0.3, back - 0.3)]
        points.append((right + 0.5, -0.15, front + 0.6))  # for the name of the plane
        if heights := self._chart.heights:
            ends = heights.values[[0, 0, -1, -1], [0, -1, -1, 0]].clip(-CEILING, CEILING).tolist()
            points += [(x, y, z) for (x, _, z), y in zip(self._chart.corners, ends, strict=True)]
        return [point for point in points if abs(point[1]) <= CEILING]
