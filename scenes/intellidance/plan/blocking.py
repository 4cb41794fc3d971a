"""Where a figure's joints are, on stage and on screen, at given times in a beat."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from intellidance.motion.cues import Travel
from intellidance.motion.perform import perform
from intellidance.motion.skeleton import Joint, Poses
from intellidance.plan.props import value_at
from intellidance.plan.timeline import Figure, Shot
from intellidance.plan.view import View


class Blocking(NamedTuple):
    """Each field has one entry for each time."""

    present: NDArray[np.bool_]
    poses: Poses
    screen: NDArray[np.float64]  # the joints in pixels
    floor: NDArray[np.float64]  # the points on the floor under them, in pixels
    size: NDArray[np.float64]  # the body's height in pixels
    spot: NDArray[np.float64]  # (x, z) of the place that the figure holds or is passing
    views: list[View]


def block(figure: Figure, shot: Shot, times: NDArray[np.float64], delay: float = 0.0) -> Blocking:
    """With a `delay`, the body is the one of so many seconds before, where it is now seen."""
    clock = times + figure.lead
    ends = np.cumsum([cue.seconds for cue in figure.cues])
    poses = perform(figure.cues, np.clip(clock - delay, 0, ends[-1])).copy()
    spot = poses[:, Joint.PELVIS, ::2].copy()
    current = np.minimum(np.searchsorted(ends, clock, side="right"), len(ends) - 1)
    for index, cue in enumerate(figure.cues):
        if not isinstance(cue, Travel):
            spot[current == index] = cue.at
    slide = np.array([value_at(figure.slide, time) for time in times])
    poses[..., 0] += slide[:, None]
    spot[:, 0] += slide
    moving = any(isinstance(curve, tuple) for curve in astuple(shot))
    views = [View.of(shot, time) for time in times] if moving else [View.of(shot, 0)] * len(times)
    points = np.stack([poses, poses * (1, 0, 1)], axis=1)
    depths = poses[:, Joint.PELVIS, 2]
    if moving:
        points = np.stack([view.project(both) for view, both in zip(views, points, strict=True)])
    else:
        points = views[0].project(points)
    size = np.array([view.size(z) for view, z in zip(views, depths.tolist(), strict=True)])
    present = (clock >= 0) & (clock < ends[-1])
    return Blocking(present, poses, points[:, 0], points[:, 1], size, spot, views)
