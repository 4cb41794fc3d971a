"""The two classes at the ends of a scale, with a needle for the score."""

from collections.abc import Iterator, Mapping

from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label
from intellidance.timeline.screen import CLASS_INKS, Node, Stroke

_WIDTH, _AXIS = 560, 66


class Gauge(Component):
    def __init__(self, classes: Mapping[int, str], scale: bool = True) -> None:
        """Without its `scale` it is only a legend."""
        self._scale = scale
        names = (
            Label(classes[side], "kicker", width=0.47 * _WIDTH, label=side) for side in (-1, 1)
        )
        self.parts, self.width, self.height = list(names), _WIDTH, _AXIS + 16

    def corners(self) -> list[tuple[float, float]]:
        return [(0, 0), (self.width - self.parts[1].width, 0)]

    def nodes(self) -> Iterator[Node]:
        x, y = self.box.centre[0], self.box.top + _AXIS
        if not self._scale:
            return
        yield Stroke(((self.box.left, y), (self.box.right, y)), 3, ink="faint")
        yield Stroke(((x, y - 13), (x, y + 13)), 3, ink="muted")

    def read(self, share: float) -> None:
        """From -1 to 1."""
        x, y = self.box.centre[0], self.box.top + _AXIS
        end = x + (self.width / 2 - 8) * max(-1, min(share, 1))
        ink = CLASS_INKS[1 if share > 0 else -1] if share else "text"
        for bar in self.put([Stroke(((x, y), (end + 0.01, y)), 14, drawn=0, ink=ink)], 0):
            bar.change(0.6, drawn=1)
