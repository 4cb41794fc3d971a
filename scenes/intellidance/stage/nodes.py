"""A node as layers, which are reworked only when it looks different."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from msgspec.structs import replace

from intellidance.stage import scores, world
from intellidance.stage.moment import Coats, Moment
from intellidance.stage.painting import Layer, Sheet
from intellidance.stage.screen import screen_coats
from intellidance.timeline.curves import Curve, value_at
from intellidance.timeline.screen import Flat, Node
from intellidance.timeline.world import Contour, Field, Lines, Ring, Scatter, Terrain, Thread

_WORLD: dict[type, Callable[[Any, Moment], Coats]] = {
    Lines: world.lines_coats,
    Ring: world.ring_coats,
    Thread: world.thread_coats,
    Scatter: world.scatter_coats,
    Field: scores.field_coats,
    Contour: scores.contour_coats,
    Terrain: scores.terrain_coats,
}


class NodeView:
    def __init__(self, node: Node, theme_name: str) -> None:
        self._node, self._theme_name = node, theme_name
        curves = ((name, getattr(node, name)) for name in _curves(type(node)))
        self._changing = {name: curve for name, curve in curves if isinstance(curve, tuple)}
        self._sheets: dict[int, Sheet] = defaultdict(Sheet)
        self._state: object = None
        self._layers: list[Layer] = []

    def layers(self, time: float, moment: Moment) -> list[Layer]:
        values = {name: round(value_at(curve, time), 4) for name, curve in self._changing.items()}
        if not values.get("opacity", self._node.opacity):
            return []
        surroundings = self._surroundings(moment)
        if (values, surroundings) != self._state:
            self._state, node = (values, surroundings), replace(self._node, **values)
            coats = _WORLD.get(type(node), screen_coats)(node, moment)
            look = _Look((self._theme_name, node, surroundings))
            self._layers = [
                Layer(self._sheets[index].show(some), (look, order), order)
                for index, (order, some) in enumerate(coats.items())
                if some
            ]
        return self._layers

    def _surroundings(self, moment: Moment) -> object:
        """What else its look depends on."""
        node = self._node
        if isinstance(node, Thread):
            return tuple(map(moment.stances.get, node.ends))
        if not isinstance(node, Flat):
            return moment.view
        held = node.pin and node.pin.figure is not None and moment.stances.get(node.pin.figure)
        return node.pin and (moment.view, held and held.ground)


class _Look:
    """A key that is hashed once, since a node may hold hundreds of points."""

    def __init__(self, parts: tuple[object, ...]) -> None:
        self._parts, self._hash = parts, hash(parts)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Look) and self._parts == other._parts


@cache
def _curves(kind: type) -> list[str]:
    return [name for name, hint in get_type_hints(kind).items() if hint == Curve]
