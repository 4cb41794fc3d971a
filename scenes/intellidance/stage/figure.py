"""A figure as mobjects: the body with its mark, its echoes, its shadow and its light."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from manim import VMobject
from msgspec.structs import replace

from intellidance.motion.skeleton import Joint
from intellidance.plan.blocking import Blocking, block
from intellidance.plan.props import CLASS_INKS, WIDTH, Badge, Text, value_at
from intellidance.plan.timeline import FPS, Figure, Shot
from intellidance.stage import paths
from intellidance.stage.body import Body, Outlines, Silhouette, outline
from intellidance.stage.layer import Layer
from intellidance.stage.lights import Shadow, Spotlight
from intellidance.stage.props import PropView
from intellidance.theme import load_theme

_ECHOES = ((0.24, 0.07), (0.12, 0.13))  # seconds ago, opacity
_RIM = 7  # pixels of gold round a shared piece


class Drawn(NamedTuple):
    depth: float
    floor: list[Layer]
    body: list[Layer]


def _outlines(blocking: Blocking) -> Outlines:
    height = blocking.size / paths.UNIT
    view = paths.to_manim(blocking.screen)
    view[..., 2] = blocking.poses[..., 2] * height[:, None]
    return outline(view, height)


class FigureView:
    """One figure through some frames of a beat, whose geometry is worked out all at once.

    Mobjects are slow to make, so each is made when it is first seen.
    """

    def __init__(self, figure: Figure, shot: Shot, frames: range, theme_name: str) -> None:
        self._figure, self._shot, self._frames = figure, shot, frames
        self._inks = load_theme(theme_name).inks
        self._blocking = blocking = block(figure, shot, np.array(frames) / FPS)
        self._outlines = _outlines(blocking)
        across, reach = blocking.screen[..., 0], 0.1 * blocking.size
        in_frame = (across.max(axis=1) > -reach) & (across.min(axis=1) < WIDTH + reach)
        self._seen = blocking.present & in_frame
        self._chest = blocking.screen[:, [Joint.BREAST, Joint.CHEST]].mean(axis=1).tolist()
        self._shadow = Shadow(self._inks["shadow"], blocking)
        self._badge, self._count = PropView(theme_name), PropView(theme_name)

    def draw(self, frame: int) -> Drawn | None:
        figure, index, time = self._figure, self._frames.index(frame), frame / FPS
        solid = value_at(figure.solid, time)
        if not (self._seen[index] and solid > 0):
            return None
        light, gold = value_at(figure.light, time), value_at(figure.gold, time)
        moving: list[VMobject] = []
        if trail := value_at(figure.echoes, time) * solid * light * (1 + gold):
            ink = self._inks["glow" if gold > 0.5 else "muted"]
            for echo, outlines, opacity in self._echoes:
                echo.show(outlines, index, ink, opacity * trail)
                moving.append(echo)
        if solid < 1:
            self._ghost.show(self._outlines, index, self._inks["haze"], solid)
            moving.append(self._ghost)
        else:
            if gold:
                self._rim.show(self._outlines, index, self._inks["glow"], 0)
                self._rim.stroke_width = paths.stroke_width(_RIM * gold)
                moving.append(self._rim)
            tint, amount = ("glow", 0.15 * gold) if gold else ("haze", 1 - light)
            self._body.show(self._outlines, index, tint=self._inks[tint], amount=amount)
            moving += [self._body, *self._mark(index, time, light)]
        x, z = self._blocking.spot[index].tolist()
        floor = [self._shadow.layer(index, solid)]
        if strength := round(value_at(figure.pool, time), 2):
            view = self._blocking.views[index]
            floor.insert(0, self._spotlight.layer(view.above((x, z)), view.size(z), strength))
        return Drawn(z, floor, [Layer(mobject, None) for mobject in moving])

    def _mark(self, index: int, time: float, light: float) -> list[VMobject]:
        figure, (x, y) = self._figure, self._chest[index]
        if not (figure.mark and (pinned := value_at(figure.pinned, time))):
            return []
        radius = round(pinned * (5 + 0.03 * float(self._blocking.size[index])), 1)
        badge = Badge(figure.mark, (0, 0), radius, opacity=min(1.0, 2.5 * light), dx=x, dy=y)
        layers = [self._badge.layer(badge, time)]
        if (count := int(value_at(figure.count, time))) > 1:
            text = Text(f"×{count}", (0, 0), 28, "left", True, True, ink=CLASS_INKS[figure.mark])
            text = replace(text, opacity=min(1.0, 5 * (light - 0.5)), dx=x + radius + 6, dy=y)
            layers.append(self._count.layer(text, time))
        return [layer.mobject for layer in layers if layer]

    @cached_property
    def _body(self) -> Body:
        return Body(self._figure.costume)

    @cached_property
    def _ghost(self) -> Silhouette:
        return Silhouette(self._figure.costume)

    @cached_property
    def _rim(self) -> Silhouette:
        rim = paths.rounded(Silhouette(self._figure.costume))
        rim.stroke_rgbas = paths.rgba(self._inks["glow"])
        return rim

    @cached_property
    def _echoes(self) -> list[tuple[Silhouette, Outlines, float]]:
        figure, times = self._figure, np.array(self._frames) / FPS
        return [
            (Silhouette(figure.costume), _outlines(block(figure, self._shot, times, delay)), fade)
            for delay, fade in _ECHOES
        ]

    @cached_property
    def _spotlight(self) -> Spotlight:
        return Spotlight(self._inks["light"])
