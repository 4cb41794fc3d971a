"""Check a timeline for what would look wrong: in its text, its bodies and its scenery."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from intellidance.motion.skeleton import Joint
from intellidance.timeline.beats import Beat, Figure, Timeline
from intellidance.timeline.blocking import Blocking, block, views_of
from intellidance.timeline.camera import View
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import FPS, HEIGHT, SAFE, SMALLEST, WIDTH, Box
from intellidance.timeline.screen import Node, Panel, Text
from intellidance.timeline.world import Thread

_EVERY = 0.25  # seconds between the moments that are checked
_HEAD = 0.055  # its radius, in body heights
_HEAP = 0.3  # two who stand nearer than this, on the floor or on screen, cannot be told apart
_TOES = 40  # pixels by which a hand or a foot may leave the frame
_FADING = 1.0  # seconds that the last act's scenery has to leave


class _Body(NamedTuple):
    """A figure at one moment."""

    figure: Figure
    blocking: Blocking
    at: int

    @property
    def name(self) -> str:
        costume = self.figure.costume
        return "the machine" if costume is None else f"the dancer in costume {costume}"

    @property
    def face(self) -> Box:
        x, y, _ = self.blocking.screen[self.at, Joint.HEAD]
        return Box(x, y, x, y).grown(*[_HEAD * self.blocking.size[self.at]] * 2)

    @property
    def box(self) -> Box:
        joints = self.blocking.screen[self.at, :, :2]
        return Box(*joints.min(axis=0), *joints.max(axis=0))


def faults(timeline: Timeline) -> list[str]:
    """Each fault once, with its beat."""
    return [
        f"beat {number} ({beat.act}): {fault}"
        for number, beat in enumerate(timeline.beats, 1)
        for fault in dict.fromkeys(_faults(beat))
    ]


def _faults(beat: Beat) -> Iterator[str]:
    picture = beat.picture
    times = np.arange(0, picture.frames / FPS, _EVERY)
    views = views_of(picture.camera, times)
    blockings = [(figure, block(figure, views, times)) for figure in picture.figures]
    for at, (time, view) in enumerate(zip(times.tolist(), views, strict=True)):
        present = [
            _Body(f, b, at) for f, b in blockings if b.present[at] and value_at(f.solid, time) > 0.5
        ]
        nodes = [
            node for node in (*picture.world, *picture.screen) if value_at(node.opacity, time) > 0.5
        ]
        # While the camera moves, or someone is on their way, things may cross for a moment.
        steady = picture.camera.at(time + _EVERY) == view == picture.camera.at(time - _EVERY)
        standing = [body for body in present if steady and not body.blocking.moving[at]]
        texts = [
            (n, _box(n, time, view, present))
            for n in nodes
            if isinstance(n, Text) and not n.only and (steady or not n.pin)
        ]
        placed = [(text, box) for text, box in texts if box]
        yield from _text_faults(placed, standing)
        yield from _thread_faults(nodes, placed, standing, time)
        yield from _body_faults(standing)
        yield from _scenery_faults(beat, nodes, present, time)
        for body in present:
            if time + body.figure.lead == 0 and body.figure.wakes is None and _is_seen(body):
                yield f"{body.name} pops in"


def _text_faults(texts: list[tuple[Text, Box]], bodies: list[_Body]) -> Iterator[str]:
    for text, box in texts:
        lowest = HEIGHT - SAFE.top if box.top > SAFE.bottom else SAFE.bottom
        if text.size < SMALLEST:
            yield f"{text.text!r} is too small"
        if Box.around([box, allowed := SAFE._replace(bottom=lowest).grown(1, 1)]) != allowed:
            yield f"{text.text!r} is outside the margins"
        if any(box.meets(body.face) for body in bodies):
            yield f"{text.text!r} is over a face"
    for (text, box), (other, other_box) in combinations(texts, 2):
        if box.grown(-1, -2).meets(other_box):
            yield f"{text.text!r} overlaps {other.text!r}"


def _thread_faults(
    nodes: Sequence[Node], texts: list[tuple[Text, Box]], bodies: list[_Body], time: float
) -> Iterator[str]:
    """A thread passes behind a card or a pill, but would strike through any other text."""
    chests = {body.figure.id: body.blocking.screen[body.at, Joint.CHEST, :2] for body in bodies}
    covers = [node.box for node in nodes if isinstance(node, Panel) and node.fill and not node.pin]
    bare = [(text, box) for text, box in texts if not (text.pin or any(map(box.meets, covers)))]
    for thread in (node for node in nodes if isinstance(node, Thread)):
        if value_at(thread.drawn, time) and chests.keys() >= set(thread.ends):
            points = thread.path(chests[thread.ends[0]], chests[thread.ends[1]], time).tolist()
            stretches = [Box.around([Box(*a, *a), Box(*b, *b)]) for a, b in pairwise(points)]
            for text, box in bare:
                if any(map(box.meets, stretches)):
                    yield f"a thread crosses {text.text!r}"


def _body_faults(bodies: list[_Body]) -> Iterator[str]:
    frame = Box(0, 0, WIDTH, SAFE.bottom).grown(_TOES, _TOES)
    for body in bodies:
        if Box.around([frame, body.box]) != frame:
            yield f"{body.name} is out of frame"
    for a, b in combinations(bodies, 2):
        apart = np.linalg.norm(a.blocking.ground[a.at] - b.blocking.ground[b.at])
        waists = [body.blocking.screen[body.at, Joint.WAIST, :2] for body in (a, b)]
        feet = a.blocking.ground[a.at, 0] - b.blocking.ground[b.at, 0]
        covered = (
            abs(feet) < _HEAP
            and np.linalg.norm(waists[0] - waists[1]) < _HEAP / 2 * a.blocking.size[a.at]
        )
        if apart < _HEAP or covered:
            yield f"{a.name} and {b.name} are heaped on each other"


def _scenery_faults(
    beat: Beat, nodes: Sequence[Node], bodies: list[_Body], time: float
) -> Iterator[str]:
    seen = {body.figure.id for body in bodies if _is_seen(body)}
    for node in nodes:
        if node.act != beat.act and time > _FADING:
            yield f"a {type(node).__name__.lower()} is left from the act {node.act}"
        if isinstance(node, Thread) and value_at(node.drawn, time) and not seen >= set(node.ends):
            yield "a thread has nobody at its end"


def _is_seen(body: _Body) -> bool:
    return body.box.meets(Box(0, 0, WIDTH, HEIGHT))


def _box(text: Text, time: float, view: View, bodies: list[_Body]) -> Box | None:
    """None for a text that is pinned to someone who is not there."""
    box = text.box.moved(value_at(text.dx, time), value_at(text.dy, time))
    if not (pin := text.pin):
        return box
    grounds = {None: np.zeros(3)} | {b.figure.id: b.blocking.ground[b.at] for b in bodies}
    if pin.figure not in grounds:
        return None
    return box.moved(*view.project(grounds[pin.figure] + (pin.x, pin.y, pin.z)))
