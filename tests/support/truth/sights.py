"""What can be seen at one moment of a beat."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from intellidance.motion.cues import Travel
from intellidance.timeline.beats import Figure
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import Box
from intellidance.timeline.screen import Badge, Panel, Stroke, Text
from tests.support.truth.numbers import is_number

_SAME_ROW = 14  # pixels between the middles of two texts


class Seen(NamedTuple):
    text: str
    box: Box  # of a pinned text, from its pin
    node: Text

    @property
    def x(self):
        return self.box.centre[0]

    @property
    def y(self):
        return self.box.centre[1]

    @property
    def is_number(self):
        return is_number(self.text)

    @property
    def identity(self):
        """The same in every beat that it lasts through."""
        return self.node.act, self.text, self.node.at, self.node.pin


class Standing(NamedTuple):
    example: int
    spot: tuple[float, float]
    figure: Figure


class Card(NamedTuple):
    box: Box
    heading: Seen
    badge: Badge | None
    face: list[Seen]


def inside(box, point):
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def rows(texts):
    """From the top, and each from the left."""
    found = []
    for text in sorted(texts, key=lambda each: each.y):
        if not found or text.y - found[-1][0].y > _SAME_ROW:
            found.append([])
        found[-1].append(text)
    return [sorted(row, key=lambda each: each.x) for row in found]


def nearest(text, others):
    return min(others, key=lambda other: np.hypot(other.x - text.x, other.y - text.y))


def moments(picture, end):
    """Whenever a text has just come up."""
    curves = (node.opacity for node in picture.screen if isinstance(node, Text))
    keys = (key for curve in curves if isinstance(curve, tuple) for key in curve[1::2])
    return sorted({round(time, 2) for time, value in keys if value and 0 < time < end})


class Sight:
    def __init__(self, film, picture, time):
        self._film, self.picture, self.time = film, picture, time

    def now(self, curve):
        return value_at(curve, self.time)

    def nodes(self, kind, opacity=0.5):
        both = (*self.picture.world, *self.picture.screen)
        return [n for n in both if isinstance(n, kind) and self.now(n.opacity) > opacity]

    @cached_property
    def everything(self):
        """In the order in which they were put up."""
        return [
            Seen(node.text, node.box.moved(self.now(node.dx), self.now(node.dy)), node)
            for node in self.nodes(Text)
            if not node.only
        ]

    @cached_property
    def pinned(self):
        return [each for each in self.everything if each.node.pin]

    @cached_property
    def cards(self):
        """A card is a tall frame, with a heading in its top line."""
        frames = (p.box for p in self.nodes(Panel) if not (p.fill or p.pin) and p.box.height > 90)
        cards = []
        for box in frames:
            own = [t for t in self.everything if not t.node.pin and inside(box, t.box.centre)]
            heading = min(own, key=lambda each: each.y)
            badge = next((b for b in self.nodes(Badge) if not b.pin and inside(box, b.at)), None)
            cards.append(Card(box, heading, badge, [each for each in own if each is not heading]))
        return sorted(cards, key=lambda card: card.box.left)

    @cached_property
    def texts(self):
        """Those that stand on the screen by themselves: neither pinned nor on a card."""
        loose = (each for each in self.everything if not (each.node.pin or each.node.formula))
        return [t for t in loose if not any(inside(c.box, t.box.centre) for c in self.cards)]

    @cached_property
    def bars(self):
        return [stroke for stroke in self.nodes(Stroke) if self.now(stroke.width) >= 8]

    @cached_property
    def dancers(self):
        """Those who have come to their spots; no copies of a dancer, and not the machine."""
        return [each for each in self.candidates if each.figure.label]

    @cached_property
    def candidates(self):
        """The same, with those who have no class."""
        found = []
        for figure in self.picture.figures:
            ends = np.cumsum([cue.seconds for cue in figure.cues]) - figure.lead
            if figure.costume is None or not -figure.lead <= self.time < ends[-1]:
                continue
            cue = figure.cues[np.searchsorted(ends, self.time, side="right")]
            if self.now(figure.solid) > 0.99 and not isinstance(cue, Travel):
                found.append(Standing(self._film.wearers[figure.costume], cue.at, figure))
        return found
