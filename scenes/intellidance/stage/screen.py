"""The screen's nodes as coats of paint."""

from functools import cache, lru_cache

import numpy as np

from intellidance import typeset
from intellidance.stage import paths
from intellidance.stage.images import image_coat
from intellidance.stage.moment import Coats, Moment
from intellidance.stage.painting import Coat, Stratum, coat, line_coats
from intellidance.stage.paths import Places, Points
from intellidance.timeline.screen import (
    CLASS_INKS,
    Badge,
    Image,
    Panel,
    ScreenNode,
    Specks,
    Stroke,
    Text,
)

_HALF_CAP = 0.36  # of the type size: a line of text is centred on its capitals
_ALONG = np.linspace(0, 1, 33)[:, None]
_BERNSTEIN = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)


def screen_coats(node: ScreenNode, moment: Moment) -> Coats:
    shift = complex(moment.now(node.dx), moment.now(node.dy))
    if pin := node.pin:
        if pin.figure is not None and pin.figure not in moment.stances:
            return {}
        ground = (0, 0, 0) if pin.figure is None else moment.stances[pin.figure].ground
        shift += complex(*moment.view.project(np.add(ground, (pin.x, pin.y, pin.z))))
    return {(Stratum.SCREEN, 0): [each.moved(shift) for each in _in_place(node, moment)]}


def _in_place(node: ScreenNode, moment: Moment) -> list[Coat]:
    match node:
        case Text():
            return text_coats(node, moment)
        case Panel():
            return panel_coats(node, moment)
        case Stroke():
            return _stroke(node, moment)
        case Badge():
            return badge_coats(node, moment)
        case Specks():
            return _specks(node, moment)
        case Image():
            return [image_coat(node, moment)]


def text_coats(text: Text, moment: Moment) -> list[Coat]:
    letters = _letters(text.text, text.size, text.bold, text.formula, text.only)
    origin = complex(text.at[0], text.at[1] + _HALF_CAP * text.size)
    return [coat(letters + origin, moment.colour(text.ink), moment.now(text.opacity))]


@lru_cache(maxsize=1024)
def _letters(
    text: str, size: float, bold: bool, formula: bool, only: tuple[int, int] | None
) -> Places:
    outline = typeset.formula(text, size)[0] if formula else typeset.outline(text, size, bold, only)
    return paths.places(outline).conj()


def panel_coats(panel: Panel, moment: Moment) -> list[Coat]:
    outline, opacity = _rounded(panel.box, panel.radius), moment.now(panel.opacity)
    coats = []
    if panel.fill:
        coats.append(coat(outline, moment.colour(panel.fill), opacity * panel.cover))
    if panel.border:
        coats.append(coat(outline, moment.colour(panel.ink), opacity, panel.border))
    return coats


_rounded = lru_cache(maxsize=512)(paths.rounded_box)


def _stroke(stroke: Stroke, moment: Moment) -> list[Coat]:
    corners = _BERNSTEIN @ stroke.points if stroke.curved else np.array(stroke.points, float)
    drawn, opacity, width = map(moment.now, (stroke.drawn, stroke.opacity, stroke.width))
    lines = [paths.stretch(corners, 0, drawn)] if drawn else []
    return line_coats(lines, moment.colour(stroke.ink), opacity, width, stroke.style)


def badge_coats(badge: Badge, moment: Moment, narrowed: float = 1.0) -> list[Coat]:
    ink, radius, opacity = CLASS_INKS[badge.label], badge.radius, moment.now(badge.opacity)
    outline = _badge(badge.label) * (narrowed * radius, radius) + badge.at
    inside, edge, width = ("panel", ink, 0.28) if badge.hollow else (ink, "rim", 0.18)
    return [
        coat(outline, moment.colour(inside), opacity),
        coat(outline, moment.colour(edge), opacity, width * radius),
    ]


@cache
def _badge(label: int) -> Points:
    return paths.badge(label, 0, 0, 1)


def _specks(specks: Specks, moment: Moment) -> list[Coat]:
    return [coat(_dots(specks.dots), moment.colour(specks.ink), moment.now(specks.opacity))]


@lru_cache(maxsize=16)
def _dots(dots: tuple[tuple[float, float, float], ...]) -> Points:
    rows = np.reshape(dots, (-1, 1, 3))
    return np.asarray(rows[..., :2] + rows[..., 2:] * paths.ellipse(0, 0, 1, 1))
