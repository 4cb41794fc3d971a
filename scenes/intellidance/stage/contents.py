"""What some frames of a picture show, as plain values: equal values give equal frames.

Two pictures that differ may still agree for a while, as when a beat is made longer. A clip's key
is a hash of these values, so that only the clips that look different are drawn again.
"""

from msgspec.structs import astuple, replace

from intellidance.stage.drawing.outlines import TRAIL
from intellidance.timeline.beats import Figure, Picture
from intellidance.timeline.blocking import placed_with_trail
from intellidance.timeline.curves import (
    Curve,
    curves_of,
    held_until,
    rounded_at,
    value_at,
    without_curves,
)
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import Node


class Contents:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._figures = [_Figure(figure, picture.frames) for figure in picture.figures]

    def of(self, frames: range) -> list[object]:
        picture, times = self._picture, [frame / FPS for frame in frames]
        camera = [[value_at(curve, time) for time in times] for curve in astuple(picture.camera)]
        looks = {name: [value_at(c, time) for time in times] for name, c in picture.light.looks}
        figures = (figure.during(frames, times) for figure in self._figures)
        nodes = (_node_during(node, times) for node in (*picture.world, *picture.screen))
        lit = [look for look in looks.items() if any(look[1])]
        return [len(frames), camera, lit, *filter(None, figures), *filter(None, nodes)]


class _Figure:
    """Its poses stand in for its cues, since a cue also says what happens before and after."""

    def __init__(self, figure: Figure, frames: int) -> None:
        self._figure, (now, earlier) = figure, placed_with_trail(figure, range(frames), TRAIL)
        is_solid = [value_at(figure.solid, frame / FPS) > 0 for frame in range(frames)]
        self._seen = now.present & is_solid
        self._rows = self._seen, now.ground, now.poses, earlier

    def during(self, frames: range, times: list[float]) -> object:
        if not self._seen[frames].any():
            return None
        figure = self._figure
        looks = replace(without_curves(figure), cues=(), lead=0.0, wakes=None)
        curves = [_sampled(curve, times) for curve in curves_of(figure)]
        return looks, curves, [rows[frames].tobytes() for rows in self._rows]


def _node_during(node: Node, times: list[float]) -> object:
    if not _sampled(node.opacity, times):
        return None
    return without_curves(node), [_sampled(curve, times) for curve in curves_of(node)]


def _sampled(curve: Curve, times: list[float]) -> float | list[float]:
    """One number if it does not change."""
    if not isinstance(curve, tuple) or held_until([curve], times[0]) > times[-1]:
        return float(rounded_at(curve, times[0]))
    return [rounded_at(curve, time) for time in times]
