"""What lies under a figure: its reflection, its shadow, its pool of light and its lift."""

from collections.abc import Hashable

import numpy as np

from intellidance.stage import paths
from intellidance.stage.drawing.paints import Colours
from intellidance.stage.lighting import Lighting, beam, soft_ellipse
from intellidance.stage.moment import Moment
from intellidance.stage.painting import Coat, Layer, Sheet, Stratum, coat, line_coats, rgba
from intellidance.stage.paths import Points
from intellidance.timeline.beats import Figure
from intellidance.timeline.blocking import Blocking
from intellidance.timeline.curves import value_at
from intellidance.timeline.screen import CLASS_INKS

_MIRRORED = 0.5  # body heights above the floor at which a reflection has faded away
_STOPS = np.linspace(0, 1, 5)
_LIFT = 0.26  # a platform's radius


class Footing:
    def __init__(self, figure: Figure, blocking: Blocking) -> None:
        self._figure, self._blocking = figure, blocking
        weights = np.exp(-4 * blocking.poses[..., 1:2])
        weights /= weights.sum(axis=1, keepdims=True)
        self._under = (weights * blocking.poses).sum(axis=1)
        spread = np.sqrt((weights * (blocking.poses - self._under[:, None]) ** 2).sum(axis=1))
        self._under[:, 1], self._radii = blocking.ground[:, 1], 0.11 + 0.9 * spread[:, 0]
        self._strengths = 0.42 / (1 + 4 * blocking.poses[..., 1].min(axis=1).clip(0))
        self._floor, self._pool, self._lift = Sheet(), Sheet(), Sheet()
        self._pool_layer: Layer | None = None

    def layers(
        self,
        index: int,
        time: float,
        silhouette: Points,
        moment: Moment,
        light: Lighting,
        order: tuple[Stratum, float],
    ) -> list[Layer]:
        figure, ground, view = self._figure, self._blocking.ground[index], moment.view
        solid, size = value_at(figure.solid, time), float(self._blocking.size[index])
        flat = 0.13 + 0.8 * np.sin(np.radians(max(view.pitch, 0)))  # a circle, seen on the floor
        x, y = view.project(self._under[index]).tolist()
        radius, shade = self._radii[index] * size, self._strengths[index] * solid
        coats = soft_ellipse((x, y), (radius, flat * radius), moment.colour("shadow"), shade, 8)
        if ground[1]:
            lift = self._platform(index, value_at(figure.lift, time) * solid, flat, moment)
            return [Layer(self._lift.show(lift + coats), None, order)]
        if gloss := light.gloss * solid * value_at(figure.light, time):
            coats = _reflection(silhouette, y, size, light.key, gloss) + coats
        layers = [Layer(self._floor.show(coats), None, (Stratum.LIGHT, 0))]
        if power := round(value_at(figure.pool, time) * solid, 3):
            colour = light.key + value_at(figure.gold, time) * (moment.colour("glow") - light.key)
            x, y = view.project(ground).tolist()
            size = float(view.scale(ground))
            key: Hashable = x, y, size, flat, power, float(light.lamp), tuple(colour)
            if not (self._pool_layer and self._pool_layer.key == key):
                radii = 0.62 * size, 0.62 * size * flat
                lit = beam((x, y), size, light, colour, power)
                lit += soft_ellipse((x, y), radii, colour, 0.46 * power, 22)
                self._pool_layer = Layer(self._pool.show(lit), key, (Stratum.LIGHT, -1))
            layers.append(self._pool_layer)
        return layers

    def _platform(self, index: int, opacity: float, flat: float, moment: Moment) -> list[Coat]:
        """In the shape of the figure's class, on a stem from the floor's level."""
        if not opacity:
            return []
        ground, view, label = self._blocking.ground[index], moment.view, self._figure.label
        ends, colour = view.project([ground * (1, 0, 1), ground]), moment.colour(CLASS_INKS[label])
        shape = paths.badge(label, 0, 0, _LIFT * float(view.scale(ground))) * (1, flat) + ends[1]
        return [
            *line_coats([ends], colour, 0.8 * opacity, 3, "plain"),
            coat(shape, colour, 0.6 * opacity),
            coat(shape, colour, opacity, 3),
        ]


def _reflection(
    silhouette: Points, floor: float, size: float, colour: Colours, gloss: float
) -> list[Coat]:
    """The silhouette upside down. What would be too faint to see is pressed flat at its end."""
    level, reach = paths.to_manim(np.array([0, floor]))[1], _MIRRORED * size / paths.UNIT
    heights = (silhouette[:, 1] - level).clip(0, reach)
    lowest, mirrored = heights.min() / reach, silhouette.copy()
    mirrored[:, 1] = level - heights
    fade = 0.13 * gloss * ((1 - lowest) * (1 - _STOPS)) ** 1.5
    return [Coat(mirrored, rgba(colour, fade))] if lowest < 1 else []
