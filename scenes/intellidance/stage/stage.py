"""A beat's picture as Manim mobjects. A frame depends on the picture and its number alone."""

from intellidance.plan.props import value_at
from intellidance.plan.timeline import FPS, Picture
from intellidance.stage.backdrop import backdrop
from intellidance.stage.figure import FigureView
from intellidance.stage.layer import Layer
from intellidance.stage.props import PropView

__all__ = ["Layer", "Stage"]


class Stage:
    """Give `frames` when only some of the beat will be drawn, to save working out the rest."""

    def __init__(self, picture: Picture, theme_name: str, frames: range | None = None) -> None:
        frames = range(picture.frames) if frames is None else frames
        self._theme_name, self._wall = theme_name, picture.shot.wall
        self._figures = [FigureView(f, picture.shot, frames, theme_name) for f in picture.figures]
        self._props = [(prop, PropView(theme_name)) for prop in picture.props]

    def layers(self, frame: int) -> list[Layer]:
        """What is seen, from far to near."""
        figures = [drawn for figure in self._figures if (drawn := figure.draw(frame))]
        figures.sort(key=lambda drawn: drawn.depth)
        return [
            backdrop(self._theme_name, round(value_at(self._wall, frame / FPS))),
            *self._scenery("floor", frame),
            *(layer for drawn in figures for layer in drawn.floor),
            *(layer for drawn in figures for layer in drawn.body),
            *self._scenery("front", frame),
        ]

    def _scenery(self, name: str, frame: int) -> list[Layer]:
        layers = (view.layer(prop, frame / FPS) for prop, view in self._props if prop.layer == name)
        return [layer for layer in layers if layer]
