"""Lines, threads and points of the world as coats of paint."""

import numpy as np

from intellidance.stage import paths
from intellidance.stage.moment import Coats, Moment
from intellidance.stage.painting import Stratum, coat, line_coats
from intellidance.timeline.screen import CLASS_INKS
from intellidance.timeline.world import Lines, Ring, Scatter, Thread

_ROUND = np.linspace(0, 2 * np.pi, 65)
_LAYERS = {
    "under": (Stratum.SUNKEN, -np.inf),
    "floor": (Stratum.FLOOR, 0.0),
    "front": (Stratum.FRONT, 0.0),
}
_DOT = 0.048  # the radius of an example's shape, in body heights
_DEPTHS = 3  # points are put in order with the dancers in so many layers to a body height


def lines_coats(lines: Lines, moment: Moment) -> Coats:
    seen, colour = [moment.view.project(path) for path in lines.paths], moment.colour(lines.ink)
    opacity, fill, drawn = map(moment.now, (lines.opacity, lines.fill, lines.drawn))
    coats = []
    if fill:
        outlines = np.concatenate([paths.polyline(path, closed=True) for path in seen])
        coats.append(coat(outlines, colour, opacity * fill))
    if drawn < 1:
        seen = [paths.stretch(path, 0, drawn) for path in seen if drawn]
    coats += line_coats(seen, colour, opacity, moment.now(lines.width), lines.style)
    return {_LAYERS[lines.layer]: coats}


def ring_coats(ring: Ring, moment: Moment) -> Coats:
    radius, opacity, width = map(moment.now, (ring.radius, ring.opacity, ring.width))
    circle = radius * np.stack([np.cos(_ROUND), 0 * _ROUND, np.sin(_ROUND)], axis=1)
    seen, colour = moment.view.project(circle + ring.centre), moment.colour(ring.ink)
    return {(Stratum.FLOOR, 0): line_coats([seen], colour, opacity, width, "plain")}


def thread_coats(thread: Thread, moment: Moment) -> Coats:
    """It hangs behind the bodies, so that it hides nobody."""
    drawn, opacity, width = map(moment.now, (thread.drawn, thread.opacity, thread.width))
    if not (drawn and all(end in moment.stances for end in thread.ends)):
        return {}
    start, end = (np.array(moment.stances[end].chest) for end in thread.ends)
    line = paths.stretch(thread.path(start, end, moment.time), 0, drawn)
    coats = line_coats([line], moment.colour(thread.ink), opacity, width, "glowing")
    return {(Stratum.LIGHT, 1): coats}


def scatter_coats(scatter: Scatter, moment: Moment) -> Coats:
    view, colour = moment.view, moment.colour(CLASS_INKS[scatter.label])
    rise, opacity = moment.now(scatter.rise), moment.now(scatter.opacity)
    points = np.array(scatter.points) * (1, rise, 1)
    shape = paths.badge(scatter.label, 0, 0, _DOT) * (1, 0.86)
    shapes = view.project(points)[:, None] + view.scale(points)[:, None, None] * shape
    depths = np.round(view.nearness(points) * _DEPTHS) / _DEPTHS * bool(rise)
    strata = np.where(points[:, 1] < 0, Stratum.SUNKEN, Stratum.WORLD)
    if not (rise and scatter.grounded):  # they must not hide a dancer
        depths[:], strata = 1, np.where(points[:, 1] < 0, Stratum.SUNKEN, Stratum.FLOOR)
    coats: Coats = {}
    for stratum, depth in sorted({*zip(strata.tolist(), depths.tolist(), strict=True)}):
        some = shapes[(depths == depth) & (strata == stratum)].reshape(-1, 2)
        order = Stratum(stratum), depth + 0.7 / _DEPTHS
        coats[order] = [
            coat(some, colour, 0.4 * opacity),
            coat(some, colour, opacity, 2),
        ]
    return coats
