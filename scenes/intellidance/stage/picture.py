"""A beat's picture as layers of paths. A frame depends on the picture and its number alone."""

from operator import attrgetter

import numpy as np

from intellidance.stage.backdrop import backdrop
from intellidance.stage.figure import FigureView
from intellidance.stage.lighting import lighting, mix_at
from intellidance.stage.moment import Moment
from intellidance.stage.nodes import NodeView
from intellidance.stage.painting import Layer, Stratum
from intellidance.theme import load_theme
from intellidance.timeline.beats import Picture
from intellidance.timeline.blocking import views_of
from intellidance.timeline.frame import FPS, WIDTH

_AT_ONCE = 300  # frames whose bodies are held at once, which bounds memory


class PictureView:
    """Give `frames` when only some of the beat will be drawn, to save working out the rest."""

    def __init__(
        self, picture: Picture, theme_name: str, frames: range | None = None, width: int = WIDTH
    ) -> None:
        self._frames = range(picture.frames) if frames is None else frames
        self._picture, self._theme_name, self._detail = picture, theme_name, width / WIDTH
        self._nodes = [NodeView(node, theme_name) for node in (*picture.world, *picture.screen)]
        self._near = range(0)  # the frames that are worked out

    def layers(self, frame: int) -> list[Layer]:
        """What is seen, from the backdrop forwards."""
        if frame not in self._near:
            self._work_out(frame)
        index, time = self._near.index(frame), frame / FPS
        present = [figure for figure in self._figures if figure.is_present(index)]
        stances = {figure.id: figure.stance(index) for figure in present}
        inks = load_theme(self._theme_name).inks
        moment = Moment(time, self._views[index], inks, stances, self._detail)
        mix = mix_at(self._picture.light, time)
        light = lighting(self._theme_name, mix)
        layers = [backdrop(self._theme_name, mix, moment.view.horizon)]
        for figure in present:
            layers += figure.layers(index, moment, light)
        drawn = [layer for node in self._nodes for layer in node.layers(moment)]
        # A word may be lit for two reasons at once. Painted twice, it would have ragged edges.
        last = {layer.key: layer for layer in drawn if layer.order[0] == Stratum.SCREEN}
        layers += [layer for layer in drawn if last.get(layer.key, layer) is layer]
        return sorted(layers, key=attrgetter("order"))

    def _work_out(self, frame: int) -> None:
        parts = -(-len(self._frames) // _AT_ONCE)
        size = -(-len(self._frames) // parts)
        self._near = self._frames[self._frames.index(frame) // size * size :][:size]
        self._views = views_of(self._picture.camera, np.array(self._near) / FPS)
        self._figures = [
            FigureView(each, self._views, self._near) for each in self._picture.figures
        ]
