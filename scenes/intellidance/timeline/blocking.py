"""Where a figure's joints are, in the world and on screen, at given times in a beat."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from intellidance.motion.cues import Dance, Travel
from intellidance.motion.perform import perform
from intellidance.motion.skeleton import Joint, Poses
from intellidance.timeline.beats import Figure
from intellidance.timeline.camera import Camera, Floats, View
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import FPS

_LEAN = 0.5  # of the camera's pitch, by which bodies lean back so as not to be foreshortened
_DECIMALS = 7  # so that a pose has the same bits however long the cue before it lasted


class Placing(NamedTuple):
    """In the world. Each field has one entry for each time."""

    present: NDArray[np.bool_]
    moving: NDArray[np.bool_]  # on its way from one spot to another
    poses: Poses  # on a floor at height 0
    ground: Floats  # the point that the figure holds or is passing over


class Blocking(NamedTuple):
    """A `Placing`, and how the camera sees it."""

    present: NDArray[np.bool_]
    moving: NDArray[np.bool_]
    poses: Poses
    ground: Floats
    screen: Floats  # the joints in pixels, with a third number that grows towards the camera
    size: Floats  # the body's height in pixels


def views_of(camera: Camera, times: Floats) -> list[View]:
    """Equal views are one object, which works out its axes once."""
    if not camera.moves:
        return [camera.at(0)] * len(times)
    seen: dict[View, View] = {}
    return [seen.setdefault(view, view) for view in map(camera.at, times.tolist())]


def shots(views: Sequence[View]) -> Iterator[tuple[View, slice]]:
    """Each stretch of equal views."""
    stop = 0
    for view, same in groupby(views):
        start, stop = stop, stop + len(list(same))
        yield view, slice(start, stop)


def block(figure: Figure, views: Sequence[View], times: Floats) -> Blocking:
    return seen_through(views, placed(figure, times))


def seen_through(views: Sequence[View], placing: Placing) -> Blocking:
    each = [_seen(placing.poses[span], placing.ground[span], view) for view, span in shots(views)]
    screen, size = (np.concatenate(parts) for parts in zip(*each, strict=True))
    return Blocking(*placing, screen, size)


def placed_with_trail(figure: Figure, frames: range, back: int) -> tuple[Placing, Poses]:
    """In these frames, and its poses so many frames before each. Most poses serve as both."""
    now = np.array(frames)
    needed, rows = np.unique([now, now - back], return_inverse=True)
    placing, (own, earlier) = placed(figure, needed / FPS), rows.reshape(2, -1)
    return Placing._make(field[own] for field in placing), placing.poses[earlier]


def placed(figure: Figure, times: Floats) -> Placing:
    clock = (times if figure.wakes is None else np.maximum(times, figure.wakes)) + figure.lead
    ends = np.cumsum([cue.seconds for cue in figure.cues])
    poses = perform(figure.cues, np.clip(clock, 0, ends[-1]))
    current = np.minimum(np.searchsorted(ends, clock, side="right"), len(ends) - 1)
    poses = poses.round(_DECIMALS) + 0.0  # which turns -0.0 into 0.0
    ground, moving = poses[:, Joint.PELVIS].copy(), np.ones(len(times), bool)
    for index, cue in enumerate(figure.cues):
        if not (isinstance(cue, Travel) or (isinstance(cue, Dance) and cue.to)):
            ground[current == index, ::2], moving[current == index] = cue.at, False
    ground[:, 1] = [value_at(figure.height, time) for time in times.tolist()]
    return Placing((clock >= 0) & (clock < ends[-1]), moving, poses, ground)


def _seen(poses: Poses, ground: Floats, view: View) -> tuple[Floats, Floats]:
    lean, yaw = _LEAN * radians(view.pitch), radians(view.yaw)
    upright = np.array([-sin(lean) * sin(yaw), cos(lean), -sin(lean) * cos(yaw)])
    joints = poses * (1, 0, 1) + poses[..., 1:2] * upright
    joints[..., 1] += ground[:, 1:2]
    size = view.scale(joints[:, Joint.PELVIS])
    depth = view.seen(joints)[..., 2:] * size[:, None, None]
    return np.concatenate([view.project(joints), depth], axis=-1), size
