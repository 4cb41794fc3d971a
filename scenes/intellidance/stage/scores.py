"""The score over the floor as coats of paint: bands of colour, contours, and a surface."""

from functools import lru_cache
from typing import cast

import numpy as np
from contourpy import ContourGenerator, contour_generator
from numpy.typing import ArrayLike

from intellidance.stage import paths
from intellidance.stage.moment import Coats, Moment
from intellidance.stage.painting import Stratum, coat, line_coats
from intellidance.stage.paths import Points
from intellidance.timeline.world import Contour, Extent, Field, Grid, Terrain

_BANDS = 9  # on either side of the boundary
_FINER = 3  # than the trace's grid, by a spline through its values
_DEPTHS = 5  # the surface is put in order with the dancers in so many layers to a body height
_SUN = np.array([-0.5, 0.75, 0.43])
_CORNERS = 6  # that a cell can have once it is cut at two heights


def field_coats(field: Field, moment: Moment) -> Coats:
    contours = _contours(field.extent, field.grids, moment.now(field.moment))
    levels = np.linspace(-1, 1, 2 * _BANDS + 1)
    bounds = [-np.inf, *levels[1:-1], np.inf]
    opacity, coats = moment.now(field.opacity), []
    for low, high, middle in zip(bounds, bounds[1:], levels[:-1] + 0.5 / _BANDS, strict=False):
        (points,), (cuts,) = contours.filled(low, high)  # type: ignore[misc]
        if points is not None and cuts is not None:
            loops = np.split(_on_floor(points, moment), cuts[1:-1])
            outline = np.concatenate([paths.polyline(loop) for loop in loops])
            coats.append(coat(outline, _ground(np.array(middle), moment), opacity))
    return {(Stratum.SUNKEN, -1e3): coats}


def contour_coats(contour: Contour, moment: Moment) -> Coats:
    contours = _contours(contour.extent, contour.grids, moment.now(contour.moment))
    found = cast(list[Points], contours.lines(contour.level))
    lines, colour = [_on_floor(line, moment) for line in found], moment.colour(contour.ink)
    coats = line_coats(lines, colour, moment.now(contour.opacity), contour.width, contour.style)
    return {(Stratum.FLOOR, 2): coats}


def terrain_coats(terrain: Terrain, moment: Moment) -> Coats:
    """What lies below the plane is painted before it, and the rest among the dancers."""
    cells, slopes = _cells(terrain.extent, terrain.heights, terrain.limit)
    middles, view, rise = cells.mean(axis=1), moment.view, moment.now(terrain.rise)
    normals = np.stack([-slopes[:, 0], 0 * slopes[:, 0], -slopes[:, 1]], axis=1) * rise
    normals[:, 1] = 1
    shade = (normals @ _SUN / np.linalg.norm(normals, axis=1) - _SUN[1])[:, None]
    colours = _ground(middles[:, 1] / np.abs(middles[:, 1]).max(), moment)
    colours = (colours * (1 + 0.8 * shade)).clip(0, 1)
    seen = view.project(cells * (1, rise, 1))
    outwards = seen - seen.mean(axis=1, keepdims=True)  # a little overlap leaves only faint seams
    seen += 0.25 * outwards / np.hypot(*outwards.T).T.clip(1e-9)[..., None]
    outlines = paths.polyline(seen, closed=True).reshape(len(cells), -1, 2)
    nearness, layers = view.nearness(middles), dict[tuple[Stratum, float], list[int]]()
    depths, above = (np.floor(nearness * _DEPTHS) / _DEPTHS).tolist(), (middles[:, 1] > 0).tolist()
    for cell in np.argsort(nearness).tolist():
        order = Stratum.WORLD if above[cell] else Stratum.SUNKEN, depths[cell]
        layers.setdefault(order, []).append(cell)
    opacities = np.full((len(cells), 1), moment.now(terrain.opacity))
    return {
        order: [coat(outlines[some], colours[some, None], opacities[some])]
        for order, some in layers.items()
    }


def _ground(scores: Points, moment: Moment) -> Points:
    """The colour of the floor where the score, from -1 to 1, is this."""
    sides = moment.colour("positive_ground"), moment.colour("negative_ground")
    side, level = np.where(scores[..., None] > 0, *sides), moment.colour("level")
    return np.asarray(level + (side - level) * (0.2 + 0.8 * np.abs(scores[..., None]) ** 0.65))


def _on_floor(spots: ArrayLike, moment: Moment) -> Points:
    return moment.view.project(np.insert(spots, 1, 0.0, axis=1))


@lru_cache(maxsize=4)
def _contours(extent: Extent, grids: tuple[Grid, ...], moment: float) -> ContourGenerator:
    before = int(moment)
    scores = _fine(grids[before])
    if moment > before:
        scores = scores + (moment - before) * (_fine(grids[before + 1]) - scores)
    x, z = _places(extent, scores)
    return contour_generator(x, z, scores, fill_type="ChunkCombinedOffset", line_type="Separate")


@lru_cache(maxsize=8)
def _fine(grid: Grid) -> Points:
    # It is slow to load, and most films have no use for it.
    from scipy.ndimage import maximum_filter, minimum_filter, zoom

    values = grid.values
    factors = [((size - 1) * _FINER + 1) / size for size in values.shape]
    # A spline overshoots, and must not cross 0 where the scores around it do not.
    low, high = (zoom(f(values, 3), factors, order=0) for f in (minimum_filter, maximum_filter))
    return np.asarray(zoom(values, factors, mode="nearest").clip(low, high))


def _places(extent: Extent, values: Points) -> tuple[Points, Points]:
    left, right, front, back = extent
    return np.linspace(left, right, values.shape[1]), np.linspace(front, back, values.shape[0])


@lru_cache(maxsize=2)
def _cells(extent: Extent, grid: Grid, limit: float) -> tuple[Points, Points]:
    """The corners of the surface's cells, cut at the plane and the limits, and their slopes."""
    heights = grid.values
    x, z = _places(extent, heights)
    points = np.stack(np.broadcast_arrays(x, heights, z[:, None]), axis=-1)
    quads = np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]], axis=2)
    cells, slopes = [], []
    for quad in quads.reshape(-1, 4, 3):
        across, along = quad[1] + quad[2] - quad[0] - quad[3], quad[2] + quad[3] - quad[0] - quad[1]
        for side in (1, -1):
            if len(part := _above(_above(list(quad), side, 0), -side, -limit)) > 2:
                cells.append((part + [part[-1]] * _CORNERS)[:_CORNERS])
                slopes.append((across[1] / across[0], along[1] / along[2]))
    return np.array(cells), np.array(slopes)


def _above(corners: list[Points], side: int, level: float) -> list[Points]:
    """The part of a polygon where `side * y` exceeds the level (Sutherland and Hodgman)."""
    kept = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        a, b = side * start[1] - level, side * end[1] - level
        if a > 0:
            kept.append(start)
        if (a > 0) != (b > 0):
            kept.append(start + (end - start) * a / (a - b))
    return kept
