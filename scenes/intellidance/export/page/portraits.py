"""Each dancer as a small vector picture, in the film's own body and a pose from their dance."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from intellidance.motion.cues import Dance, Step
from intellidance.motion.perform import perform, phrase_seconds
from intellidance.motion.skeleton import REST, Joint, Poses
from intellidance.stage.costumes import dress
from intellidance.stage.drawing.outlines import Outlines
from intellidance.stage.drawing.solids import Points
from intellidance.timeline.beats import Timeline

_HEIGHT = 300  # of a body, in the picture's units: whole numbers are then fine enough
_REACH, _TOP = 0.42, 1.22  # the picture's half width and its height, in body heights
_TRIED = 24  # moments of the dance, among which the pose is chosen


class Portrait(NamedTuple):
    paths: list[tuple[str, str]]  # a colour and an outline, far to near
    mark: tuple[int, int]  # where a mark is pinned


def portraits(timeline: Timeline) -> dict[int, Portrait]:
    phrases: dict[int | None, tuple[Step, ...]] = {}
    for figure in (figure for beat in timeline.beats for figure in beat.picture.figures):
        for cue in figure.cues:
            if isinstance(cue, Dance) and len(cue.steps) > len(phrases.get(figure.costume, ())):
                phrases[figure.costume] = cue.steps
    return {
        example: _portrait(_pose(phrases.get(costume, ())), costume)
        for example, costume in timeline.cast.items()
    }


def _pose(steps: tuple[Step, ...]) -> Poses:
    """The most spread-out pose that fits the picture, upright and with the chest in view."""
    poses = REST[None].copy()
    if steps:
        seconds = phrase_seconds(steps)
        danced = perform([Dance(seconds, (0, 0), steps)], np.linspace(0, seconds, _TRIED))
        poses = np.concatenate([poses, danced])
    across = poses[..., 0]
    across -= (across.max(axis=1) + across.min(axis=1))[:, None] / 2
    fits = (across.max(axis=1) < _REACH) & (poses[..., 1].max(axis=1) < _TOP)
    facing = poses[:, Joint.BREAST, 2] - poses[:, Joint.CHEST, 2] > 0.02
    openness = poses[..., :2].std(axis=1).prod(axis=1) * poses[:, Joint.HEAD, 1]
    return np.asarray(poses[np.argmax(openness * fits * facing)])


def _portrait(pose: Poses, costume: int) -> Portrait:
    drawing = Outlines(_HEIGHT * pose[None], np.array([_HEIGHT])).dressed(dress(costume))
    fills = np.rint(255 * drawing.colours[0]).astype(np.uint8)
    outlines = ["".join(_curves(drawing.points[0, slice(*span)])) for span in drawing.spans]
    paths = [(f"#{fills[piece].tobytes().hex()}", outlines[piece]) for piece in drawing.order[0]]
    x, y, _ = _HEIGHT * pose[[Joint.BREAST, Joint.CHEST]].mean(axis=0)
    return Portrait(paths, (round(x), -round(y)))


def _curves(points: Points) -> Iterator[str]:
    """Cubic curves as SVG path data, with y downwards."""
    pen = 1e9 + 0j
    for first, *rest in np.rint(points.conj()).reshape(-1, 4).tolist():
        if first != pen:
            yield f"M{first.real:.0f} {first.imag:.0f}"
        yield "c" + " ".join(f"{(p - first).real:.0f} {(p - first).imag:.0f}" for p in rest)
        pen = rest[-1]
