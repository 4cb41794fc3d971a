"""The camera's operator, who is told what to see and from where, and works out the rest."""

from collections.abc import Callable, Iterable
from math import dist
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from intellidance.motion.cues import Spot, Step
from intellidance.plan.animated import Animated, Clock
from intellidance.plan.staging.reach import Reach, bodies, reach_of
from intellidance.timeline.camera import Camera, Floats, View
from intellidance.timeline.frame import WIDTH, Box
from intellidance.timeline.world import Point3

Angle: TypeAlias = Literal[
    "footlights", "low", "level", "raised", "high", "above", "oblique", "slant", "side", "edge"
]


class _Stand(NamedTuple):
    pitch: float
    lens: float
    wall: float = 3.2  # how far the backdrop is behind the farthest subject


_STANDS: dict[Angle, _Stand] = {
    "footlights": _Stand(1, 2500, 0.7),
    "low": _Stand(2, 2500),
    "level": _Stand(7, 2500),
    "raised": _Stand(17, 2500),
    "high": _Stand(40, 2500),
    "above": _Stand(52, 2700),
    "oblique": _Stand(21, 2700),
    "slant": _Stand(12, 3000),
    "side": _Stand(8, 3200),
    "edge": _Stand(2.5, 4200),
}
_TALLEST = 580  # pixels to a body height, so that a leap stays in the frame
_OFFSTAGE, _FARTHEST = 0.45, 2.7  # beyond the frame's edge; and the longest run into the haze


class Operator:
    def __init__(self, clock: Clock, room: Callable[[], Box]) -> None:
        self._clock, self._room = clock, room
        self.view = Camera().at(0)  # where the last move ends
        self._wide = Reach().wide
        self._fields = [Animated(value) for value in self.view]

    def frame(
        self,
        subjects: Iterable[Point3],
        angle: Angle,
        yaw: float = 0,
        seconds: float = 2,
        delay: float = 0,
    ) -> None:
        """Move until these points just fill the room that the screen's components leave."""
        self._wide = Reach().wide
        self._move(self.view_of(subjects, angle, yaw), seconds, self._clock.now + delay)

    def view_of(self, subjects: Iterable[Point3], angle: Angle, yaw: float = 0) -> View:
        return solve(np.array(list(subjects)), angle, yaw, self._room())

    def frame_row(self, count: int, angle: Angle = "low", steps: Iterable[Step] = ()) -> None:
        """As close as so many dancers allow, side by side on the line z = 0, doing these steps."""
        half, reach = 0.56 * (count - 1), reach_of(steps)
        self.frame([*bodies([(-half, 0), (half, 0)]), (0, max(reach.tall, reach.hands), 0)], angle)
        self._wide = reach.wide

    def scale(self, forward: float = 0.0) -> float:
        """Pixels to a body height, on the floor so far before the target."""
        return float(self.view.scale((self.view.x, 0, self.view.z + forward)))

    def under(self, box: Box, forward: float = 0.0) -> Spot:
        """The spot that is seen under the middle of something on screen."""
        return self.across(box.centre[0] / WIDTH, forward)

    def across(self, share: float, forward: float = 0.0) -> Spot:
        """The spot that is seen so far across the frame, from 0 to 1, with room for its dancer."""
        room = 1.08 * self._wide * self.scale(forward)
        return self.view.spot(min(max(share * WIDTH, room), WIDTH - room), forward)

    def wing(self, near: Spot) -> Spot:
        """Out of frame on the nearer side, or as far towards it as is worth running."""
        view, point = self.view, np.array([near[0], 0, near[1]])
        across, scale = view.project(point)[0], float(view.scale(point))
        way = (-across if across < WIDTH / 2 else WIDTH - across) / scale
        way = np.sign(way) * min(abs(way) + _OFFSTAGE, _FARTHEST)
        x, _, z = (point + way * view.axes[0]).round(3).tolist()
        return x, z

    def between(self, start: float, end: float) -> Camera:
        return Camera(*(field.between(start, end) for field in self._fields))

    def _move(self, view: View, seconds: float, start: float) -> None:
        if dist(view, self.view) > 1e-3:
            self.view = view
            for field, value in zip(self._fields, view, strict=True):
                field.to(value, start, seconds if start else 0)


def pitch_of(angle: Angle) -> float:
    return _STANDS[angle].pitch


def solve(points: Floats, angle: Angle, yaw: float, room: Box) -> View:
    """The nearest camera that sees all the points within the room, centred across it."""
    stand, (low, high) = _STANDS[angle], (points.min(axis=0), points.max(axis=0))
    x, y, z = ((low + high) / 2).tolist()
    wall = float(high[2] - low[2]) / 2 + stand.wall

    def seen_from(distance: float) -> tuple[View, Floats, Floats]:
        view = View(x, y, z, yaw, stand.pitch, distance, stand.lens, 0, 0, wall)
        seen = view.project(points)
        return view, seen.min(axis=0), seen.max(axis=0)

    near, far = stand.lens / _TALLEST, 80.0
    for _ in range(18):
        _, least, most = seen_from(middle := (near + far) / 2)
        fits = (most - least <= (room.width, room.height)).all()
        near, far = (near, middle) if fits else (middle, far)
    view, least, most = seen_from(far)
    slack = room.height - (most[1] - least[1])  # mostly above, where leaps go
    across, down = room.centre[0] - (least[0] + most[0]) / 2, room.bottom - most[1] - 0.2 * slack
    return View(*(round(float(value), 3) for value in (*view[:7], across, down, wall)))
