"""A beat's picture as Manim mobjects. A frame depends on the picture and its number alone."""

import numpy as np

from intellidance.stage.backdrop import Backdrop
from intellidance.stage.figure import FigureView
from intellidance.stage.lighting import lighting, mix_at
from intellidance.stage.moment import Moment
from intellidance.stage.nodes import NodeView
from intellidance.stage.painting import Layer
from intellidance.theme import load_theme
from intellidance.timeline.beats import Picture
from intellidance.timeline.blocking import views_of
from intellidance.timeline.frame import FPS, WIDTH


class PictureView:
    """Give `frames` when only some of the beat will be drawn, to save working out the rest."""

    def __init__(
        self, picture: Picture, theme_name: str, frames: range | None = None, width: int = WIDTH
    ) -> None:
        self._detail = width / WIDTH
        self._frames = range(picture.frames) if frames is None else frames
        self._light, self._theme_name = picture.light, theme_name
        times = np.array(self._frames) / FPS
        self._views, self._backdrop = views_of(picture.camera, times), Backdrop(theme_name)
        self._figures = [FigureView(figure, self._views, times) for figure in picture.figures]
        self._nodes = [NodeView(node, theme_name) for node in (*picture.world, *picture.screen)]

    def layers(self, frame: int) -> list[Layer]:
        """What is seen, from the backdrop forwards."""
        index, time = self._frames.index(frame), frame / FPS
        present = [figure for figure in self._figures if figure.is_present(index)]
        stances = {figure.id: figure.stance(index) for figure in present}
        moment = Moment(
            self._views[index], load_theme(self._theme_name).inks, stances, self._detail
        )
        mix = mix_at(self._light, time)
        light = lighting(self._theme_name, mix)
        layers = [
            self._backdrop.layer(mix, moment.view.horizon),
            *(layer for figure in present for layer in figure.layers(index, moment, light)),
            *(layer for node in self._nodes for layer in node.layers(time, moment)),
        ]
        return sorted(layers, key=lambda layer: layer.order)
