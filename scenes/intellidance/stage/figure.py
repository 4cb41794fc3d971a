"""A figure as mobjects: the body with its mark, its echoes, its shadow and its light."""

from typing import NamedTuple

import numpy as np

from intellidance.motion.skeleton import Joint
from intellidance.plan.blocking import Blocking, block
from intellidance.plan.props import CLASS_INKS, WIDTH, Badge, Prop, Text, value_at
from intellidance.plan.timeline import FPS, Figure, Shot
from intellidance.stage import paths
from intellidance.stage.body import Body, Silhouette, outline
from intellidance.stage.drawing.outlines import Outlines
from intellidance.stage.layer import Layer
from intellidance.stage.lights import Shadow, Spotlight
from intellidance.stage.props import PropView
from intellidance.theme import load_theme

_ECHOES = ((0.24, 0.07), (0.12, 0.13))  # seconds ago, opacity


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
    """One figure through some frames of a beat, whose geometry is worked out all at once."""

    def __init__(self, figure: Figure, shot: Shot, frames: range, theme_name: str) -> None:
        self._figure, self._frames = figure, frames
        self._inks = load_theme(theme_name).inks
        times = np.array(frames) / FPS
        self._blocking = block(figure, shot, times)
        self._outlines = _outlines(self._blocking)
        self._echoes = [
            (Silhouette(figure.costume), _outlines(block(figure, shot, times, delay)), opacity)
            for delay, opacity in (_ECHOES if figure.echoes else ())
        ]
        self._body, self._ghost = Body(figure.costume), Silhouette(figure.costume)
        self._shadow, self._spotlight = Shadow(self._inks["shadow"]), Spotlight(self._inks["light"])
        self._pinned = PropView(theme_name), PropView(theme_name)

    def draw(self, frame: int) -> Drawn | None:
        figure, blocking = self._figure, self._blocking
        index, time = self._frames.index(frame), frame / FPS
        across, solid = blocking.screen[index, :, 0], value_at(figure.solid, time)
        reach = 0.1 * blocking.size[index]
        seen = across.max() > -reach and across.min() < WIDTH + reach
        if not (blocking.present[index] and seen and solid > 0):
            return None
        light, gold = value_at(figure.light, time), value_at(figure.gold, time)
        glow = self._inks["shared" if gold > 0.5 else "muted"]
        layers = []
        trail = value_at(figure.echoes, time) * solid * light * (1 + gold)
        for echo, outlines, opacity in self._echoes if trail else ():
            echo.show(outlines, index, glow, opacity * trail)
            layers.append(Layer(echo, None))
        if solid < 1:
            self._ghost.show(self._outlines, index, self._inks["haze"], solid)
            layers.append(Layer(self._ghost, None))
        else:
            tint, amount = ("glow", 0.6 * gold) if gold else ("haze", 1 - light)
            self._body.show(self._outlines, index, tint=self._inks[tint], amount=amount)
            layers += [Layer(self._body, None), *self._mark(index, time, light)]
        return Drawn(float(blocking.spot[index, 1]), self._floor(index, time, solid), layers)

    def _floor(self, index: int, time: float, solid: float) -> list[Layer]:
        blocking = self._blocking
        view, pose = blocking.views[index], blocking.poses[index]
        layers = []
        if strength := round(value_at(self._figure.pool, time), 2):
            x, z = map(float, blocking.spot[index])
            layers.append(self._spotlight.layer(view.above((x, z)), view.size(z), strength))
        # The joints nearest the floor weigh most, so the shadow stays under the feet.
        weights = np.exp(-4 * pose[:, 1])
        x, _, z = weights @ pose / weights.sum()
        spread = np.sqrt(weights @ (pose[:, 0] - x) ** 2 / weights.sum())
        size, lift = view.size(z), max(pose[:, 1].min(), 0.0)
        under = view.project(np.array([x, 0.0, z]))
        across, strength = size * (0.11 + 1.1 * spread), solid / (1 + 4 * lift)
        layers.append(self._shadow.layer((under[0], under[1]), across, 0.03 * size, strength))
        return layers

    def _mark(self, index: int, time: float, light: float) -> list[Layer]:
        figure, blocking = self._figure, self._blocking
        pinned = value_at(figure.pinned, time)
        if not (figure.mark and pinned):
            return []
        x, y = map(float, blocking.screen[index, [Joint.BREAST, Joint.CHEST]].mean(axis=0))
        radius = pinned * (5 + 0.03 * float(blocking.size[index]))
        opacity = min(1.0, 2.5 * light)
        props: list[Prop] = [Badge(figure.mark, (x, y), radius, opacity=opacity)]
        if (count := int(value_at(figure.count, time))) > 1 and light > 0.5:
            opacity = min(1.0, 5 * (light - 0.5))
            ink, at = CLASS_INKS[figure.mark], (x + radius + 6, y)
            props.append(Text(f"×{count}", at, 28, "left", True, True, ink=ink, opacity=opacity))
        layers = (view.layer(prop, time) for view, prop in zip(self._pinned, props, strict=False))
        return [Layer(layer.mobject, None) for layer in layers if layer]
