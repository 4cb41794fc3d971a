"""A node as layers, which are reworked only when it looks different."""

from collections.abc import Hashable
from functools import cached_property
from weakref import WeakValueDictionary

from intellidance.stage import scores, world
from intellidance.stage.moment import Coats, Moment
from intellidance.stage.painting import Layer
from intellidance.stage.screen import screen_coats
from intellidance.timeline.curves import curves_of, held_until, without_curves
from intellidance.timeline.screen import Flat, ScreenNode
from intellidance.timeline.world import (
    Contour,
    Field,
    Lines,
    Ring,
    Scatter,
    Terrain,
    Thread,
    WorldNode,
)


class NodeView:
    def __init__(self, node: WorldNode | ScreenNode, theme_name: str) -> None:
        self._node, self._theme_name = node, theme_name
        self._curves = curves_of(node)
        self._changing = [curve for curve in self._curves if isinstance(curve, tuple)]
        self._is_fixed = isinstance(node, Flat) and not node.pin
        self._state: Hashable = None
        self._layers: list[Layer] = []
        self._since, self._until = 0.0, -1.0  # between these times the layers stay as they are

    def layers(self, moment: Moment) -> list[Layer]:
        if self._since <= moment.time <= self._until:
            return self._layers
        is_seen = moment.now(self._node.opacity) != 0
        state = is_seen and (*map(moment.now, self._curves), self._surroundings(moment))
        if state != self._state:
            self._state, coats = state, _coats(self._node, moment) if is_seen else {}
            self._layers = [
                Layer(some, _token(self._look, state, order), order)
                for order, some in coats.items()
                if some
            ]
        if self._is_fixed or not is_seen:
            curves = self._changing if is_seen else [self._node.opacity]
            self._since, self._until = moment.time, held_until(curves, moment.time)
        else:
            self._until = -1.0
        return self._layers

    @cached_property
    def _look(self) -> "_Token":
        """Without the curves, whose present values are in the state: like nodes get one key."""
        return _token(self._theme_name, without_curves(self._node))

    def _surroundings(self, moment: Moment) -> Hashable:
        """What else its look depends on."""
        node = self._node
        if isinstance(node, Thread):
            return tuple(map(moment.stances.get, node.ends))
        if not isinstance(node, Flat):
            return moment.view
        held = node.pin and node.pin.figure is not None and moment.stances.get(node.pin.figure)
        return node.pin and (moment.view, held and held.ground)


def _coats(node: WorldNode | ScreenNode, moment: Moment) -> Coats:
    match node:
        case Lines():
            return world.lines_coats(node, moment)
        case Ring():
            return world.ring_coats(node, moment)
        case Thread():
            return world.thread_coats(node, moment)
        case Scatter():
            return world.scatter_coats(node, moment)
        case Field():
            return scores.field_coats(node, moment)
        case Contour():
            return scores.contour_coats(node, moment)
        case Terrain():
            return scores.terrain_coats(node, moment)
        case _:
            return screen_coats(node, moment)


class _Token:
    """Stands for a key that is slow to hash, such as a node with hundreds of points."""


_tokens: WeakValueDictionary[Hashable, _Token] = WeakValueDictionary()


def _token(*key: Hashable) -> _Token:
    """Equal keys get the same one, for as long as it is in use."""
    return _tokens.setdefault(key, _Token())
