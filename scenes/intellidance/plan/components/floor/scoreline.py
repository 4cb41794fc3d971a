"""The floor as one axis of score, with a line of light at 0."""

from collections.abc import Iterator, Mapping, Sequence

from intellidance.explain.run import Run
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label
from intellidance.timeline.screen import CLASS_INKS, Node, Pin
from intellidance.timeline.world import Lines, Point3

_HALF, _FRONT, _BACK = 2.9, 0.5, -3.8


class ScoreLine(Component):
    def __init__(self, run: Run, examples: Sequence[int], names: Mapping[int, str]) -> None:
        self._run, self._names = run, names
        scores = sorted(abs(run.score(example)) for example in examples)
        self._scale = _HALF / max(scores[int(0.9 * (len(scores) - 1))], 1.2 * run.is_svm, 1e-300)
        self.reach: list[Point3] = [
            (x, y, _FRONT + 0.45) for x in (-_HALF - 0.4, _HALF + 0.4) for y in (0, 1)
        ]
        self.reach.append((0, 1.35, _BACK + 0.8))

    def across(self, example: int) -> float | None:
        """None for one who is off the scale. A score of 0 counts as negative."""
        x = self._scale * self._run.score(example)
        return None if abs(x) > _HALF else x or -0.15

    def nodes(self) -> Iterator[Node]:
        for side, ink in CLASS_INKS.items():
            edge = side * (_HALF + 0.45)
            half = (0, 0, _FRONT), (edge, 0, _FRONT), (edge, 0, _BACK), (0, 0, _BACK)
            yield Lines((half,), 0, 0.2, ink=ink)
        yield Lines((((0, 0, _FRONT), (0, 0, _BACK)),), 5, style="glowing")

    def show(self) -> None:
        super().show()
        for side, name in self._names.items():
            label = Label(name, "strong", label=side, width=700)
            self.adopt(label, Pin(side * _HALF / 1.7, 0, _FRONT), down=-0.25)

    def margins(self) -> None:
        for side, ink in CLASS_INKS.items():
            x = round(side * self._scale, 3)
            self.put([Lines((((x, 0, _FRONT), (x, 0, _BACK)),), 4, style="dashed", ink=ink)])
