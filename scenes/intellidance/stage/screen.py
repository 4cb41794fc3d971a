"""The screen's nodes as coats of paint. Their curves have been replaced by their present values."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from intellidance import typeset
from intellidance.stage import paths
from intellidance.stage.images import image_coats
from intellidance.stage.moment import Coats, Moment
from intellidance.stage.painting import Coat, Stratum, coat, line_coats
from intellidance.stage.paths import Points
from intellidance.timeline.screen import CLASS_INKS, Badge, Image, Panel, Specks, Stroke, Text

_HALF_CAP = 0.36  # of the type size: a line of text is centred on its capitals
_ALONG = np.linspace(0, 1, 33)[:, None]
_BERNSTEIN = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)


def screen_coats(node: Any, moment: Moment) -> Coats:
    offset = np.array([node.dx, node.dy])
    if pin := node.pin:
        if pin.figure is not None and pin.figure not in moment.stances:
            return {}
        ground = (0, 0, 0) if pin.figure is None else moment.stances[pin.figure].ground
        offset = offset + moment.view.project(np.add(ground, (pin.x, pin.y, pin.z)))
    shift = np.array([offset[0], -offset[1], 0]) / paths.UNIT
    coats = _PAINTERS[type(node)](node, moment)
    return {(Stratum.SCREEN, 0): [each._replace(points=each.points + shift) for each in coats]}


def text_coats(text: Any, moment: Moment) -> list[Coat]:
    letters = _letters(text.text, text.size, text.bold, text.formula, text.only)
    origin = text.at[0], text.at[1] + _HALF_CAP * text.size
    return [coat(letters + origin, moment.colour(text.ink), text.opacity)]


@lru_cache(maxsize=1024)
def _letters(
    text: str, size: float, bold: bool, formula: bool, only: tuple[int, int] | None
) -> Points:
    outline = typeset.formula(text, size)[0] if formula else typeset.outline(text, size, bold, only)
    return np.asarray(outline * (1, -1))


def panel_coats(panel: Any, moment: Moment) -> list[Coat]:
    outline, coats = paths.rounded_box(panel.box, panel.radius), []
    if panel.fill:
        coats.append(coat(outline, moment.colour(panel.fill), panel.opacity * panel.cover))
    if panel.border:
        coats.append(coat(outline, moment.colour(panel.ink), panel.opacity, panel.border))
    return coats


def _stroke(stroke: Any, moment: Moment) -> list[Coat]:
    corners = _BERNSTEIN @ stroke.points if stroke.curved else np.array(stroke.points, float)
    lines = [paths.stretch(corners, 0, stroke.drawn)] if stroke.drawn else []
    return line_coats(lines, moment.colour(stroke.ink), stroke.opacity, stroke.width, stroke.style)


def badge_coats(badge: Any, moment: Moment, narrowed: float = 1.0) -> list[Coat]:
    ink, radius = CLASS_INKS[badge.label], badge.radius
    outline = paths.badge(badge.label, 0, 0, radius) * (narrowed, 1) + badge.at
    inside, edge, width = ("panel", ink, 0.28) if badge.hollow else (ink, "rim", 0.18)
    return [
        coat(outline, moment.colour(inside), badge.opacity),
        coat(outline, moment.colour(edge), badge.opacity, width * radius),
    ]


def _specks(specks: Any, moment: Moment) -> list[Coat]:
    dots = np.reshape(specks.dots, (-1, 1, 3))
    circles = dots[..., :2] + dots[..., 2:] * paths.ellipse(0, 0, 1, 1)
    return [coat(circles.reshape(-1, 2), moment.colour(specks.ink), specks.opacity)]


_PAINTERS: dict[type, Callable[[Any, Moment], list[Coat]]] = {
    Text: text_coats,
    Panel: panel_coats,
    Stroke: _stroke,
    Badge: badge_coats,
    Specks: _specks,
    Image: lambda image, moment: image_coats(image.png, image.box, image.opacity, moment),
}
