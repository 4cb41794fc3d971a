"""What lies under a figure: its reflection, its shadow, its pool of light and its lift."""

from collections.abc import Hashable, Sequence
from math import radians, sin

import numpy as np

from intellidance.stage import paths
from intellidance.stage.drawing.paints import Colours
from intellidance.stage.lighting import Lighting, beam, soft_ellipse
from intellidance.stage.moment import Moment
from intellidance.stage.painting import Coat, Layer, Stratum, coat
from intellidance.stage.paths import Places
from intellidance.timeline.beats import Figure
from intellidance.timeline.blocking import Blocking, shots
from intellidance.timeline.camera import View
from intellidance.timeline.screen import CLASS_INKS

_MIRRORED = 0.5  # body heights above the floor at which a reflection has faded away
_FADE = np.linspace(1, 0, 5)[None] ** 1.5
_LIFT = 0.3  # a platform's radius
_SHADOW_RINGS, _POOL_RINGS = 12, 36


class Footing:
    def __init__(self, figure: Figure, blocking: Blocking, views: Sequence[View]) -> None:
        self._figure, self._blocking = figure, blocking
        weights = np.exp(-4 * blocking.poses[..., 1:2])
        weights /= weights.sum(axis=1, keepdims=True)
        under = (weights * blocking.poses).sum(axis=1)
        spread = np.sqrt((weights * (blocking.poses - under[:, None]) ** 2).sum(axis=1))
        under[:, 1] = blocking.ground[:, 1]
        spots = np.stack([under, blocking.ground], axis=1)
        seen = [(view.project(spots[span]), view.scale(spots[span])) for view, span in shots(views)]
        places, scales = (np.concatenate(parts) for parts in zip(*seen, strict=True))
        self._under, self._feet = paths.places(places).reshape(-1, 2).T.tolist()
        self._scales: list[float] = scales[:, 1].tolist()
        self._radii = ((0.11 + 0.9 * spread[:, 0]) * blocking.size).tolist()
        self._strengths = (0.42 / (1 + 4 * blocking.poses[..., 1].min(axis=1).clip(0))).tolist()
        self._pool_layer: Layer | None = None

    def layers(
        self,
        index: int,
        silhouette: Places,
        moment: Moment,
        light: Lighting,
        order: tuple[Stratum, float],
    ) -> list[Layer]:
        figure, under, radius = self._figure, self._under[index], self._radii[index]
        flat = 0.13 + 0.8 * sin(radians(max(moment.view.pitch, 0)))  # a circle, seen on the floor
        solid, radii = moment.now(figure.solid), (radius, flat * radius)
        shade = self._strengths[index] * solid
        coats = [soft_ellipse(under, radii, moment.colour("shadow"), shade, _SHADOW_RINGS)]
        if self._blocking.ground.item(index, 1):
            lift = self._platform(index, moment.now(figure.lift) * solid, flat, moment)
            return [Layer(lift + coats, None, order)]
        if gloss := light.gloss * solid * moment.now(figure.light):
            size = self._blocking.size.item(index)
            coats = _reflection(silhouette, under.imag, size, light.key, gloss) + coats
        layers = [Layer(coats, None, (Stratum.LIGHT, 0))]
        if power := round(moment.now(figure.pool) * solid, 3):
            layers.append(self._light(index, power, flat, moment, light))
        return layers

    def _light(
        self, index: int, power: float, flat: float, moment: Moment, light: Lighting
    ) -> Layer:
        colour = light.key + moment.now(self._figure.gold) * (moment.colour("glow") - light.key)
        foot, size = self._feet[index], self._scales[index]
        key: Hashable = foot, size, flat, power, float(light.lamp), *colour.tolist()
        if not (self._pool_layer and self._pool_layer.key == key):
            radii = 0.62 * size, 0.62 * size * flat
            pool = soft_ellipse(foot, radii, colour, 0.46 * power, _POOL_RINGS)
            lit = [beam(foot, size, light, colour, power), pool]
            self._pool_layer = Layer(lit, key, (Stratum.LIGHT, -1))
        return self._pool_layer

    def _platform(self, index: int, opacity: float, flat: float, moment: Moment) -> list[Coat]:
        """In the shape of the figure's class, on a column of light from the floor's level."""
        if not opacity:
            return []
        ground, view, label = self._blocking.ground[index], moment.view, self._figure.label
        foot, top = view.project([ground * (1, 0, 1), ground])
        colour, radius = moment.colour(CLASS_INKS[label]), _LIFT * float(view.scale(ground))
        shape = paths.badge(label, 0, 0, radius) * (1, flat)
        side = np.array([shape[:, 0].max(), 0])
        shaft = paths.polyline([foot - side, foot + side, top + side, top - side], closed=True)
        glow = np.array([[0.42, 0.2, 0.08]])[:, :: 1 if ground[1] > 0 else -1]  # from top to bottom
        return [
            coat(shaft, colour, opacity * glow),
            coat(shape + foot, colour, 0.55 * opacity, 2),
            coat(shape + top, colour, 0.8 * opacity),
            coat(shape + top, colour, opacity, 3),
        ]


def _reflection(
    silhouette: Places, floor: float, size: float, colour: Colours, gloss: float
) -> list[Coat]:
    """The silhouette upside down. Points too far down to be seen are moved up to its edge."""
    reach, mirrored = _MIRRORED * size, silhouette.copy()
    mirrored.imag = np.minimum(np.maximum(2 * floor - silhouette.imag, floor), floor + reach)
    left = 1 - (mirrored.imag.min() - floor) / reach
    return [coat(mirrored, colour, 0.13 * gloss * left**1.5 * _FADE)] if left > 0 else []
