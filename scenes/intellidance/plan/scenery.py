"""Props through the film: when each comes and goes, and how it changes in between."""

from collections import defaultdict
from math import inf

from msgspec.structs import replace

from intellidance.plan.dial import Dial
from intellidance.plan.props import Prop, value_at

FADE = 0.25


class Placed:
    """A prop on screen. It fades in once what it replaces has had the time to fade out."""

    def __init__(self, prop: Prop, time: float) -> None:
        self.prop, self._since, self._until = prop, time, inf
        self._dials = {"opacity": Dial(0.0)}
        self._dials["opacity"].to(value_at(prop.opacity, 0), time + FADE, FADE)

    def to(self, field: str, value: float, time: float, seconds: float = 0.5) -> None:
        if field not in self._dials:
            self._dials[field] = Dial(getattr(self.prop, field))
        self._dials[field].to(value, time, seconds)

    def strike(self, time: float) -> None:
        if time + FADE < self._until:
            self._until = time + FADE
            self.to("opacity", 0, time, FADE)

    def between(self, start: float, end: float) -> Prop | None:
        if self._since >= end or self._until <= start:
            return None
        curves = {field: dial.between(start, end) for field, dial in self._dials.items()}
        return replace(self.prop, **curves) if curves["opacity"] else None


class Scenery:
    """Props in named groups, which are struck together."""

    def __init__(self) -> None:
        self._all: list[Placed] = []
        self._groups: dict[str, list[Placed]] = defaultdict(list)

    def put(self, group: str, prop: Prop, time: float) -> Placed:
        placed = Placed(prop, time)
        self._all.append(placed)
        self._groups[group].append(placed)
        return placed

    def groups(self) -> list[str]:
        return list(self._groups)

    def strike(self, group: str, time: float) -> None:
        for placed in self._groups.pop(group, []):
            placed.strike(time)

    def between(self, start: float, end: float) -> tuple[Prop, ...]:
        return tuple(prop for placed in self._all if (prop := placed.between(start, end)))
