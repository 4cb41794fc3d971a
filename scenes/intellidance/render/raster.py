"""From Bézier points straight to runs of pixels, by the nonzero winding rule.

A run is a row of an array: `(y, x, length, colour)`, its colour premultiplied RGBA in one word.
Each row of pixels is sampled along several lines, and on each line coverage is exact in x.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

Runs = NDArray[np.uint32]
Floats = NDArray[np.float64]
Ints = NDArray[np.int32]

LINES = 8  # sample lines in a row of pixels
UNIT = 256  # steps in the width of a pixel
TOLERANCE = 0.05  # how far a chord may stray from its curve, in pixels
_MOST_CHORDS = 256


@njit(cache=True)
def fill(
    points: Floats, ends: NDArray[np.int64], rgbas: Floats, scale: float, width: int, height: int
) -> Runs:
    """The runs of shapes whose Manim points lie end to end in `points`, each in one colour."""
    runs, used = np.empty((4096, 4), np.uint32), 0
    changes = np.zeros(width + 2, np.int32)
    for shape in range(len(ends)):
        start = ends[shape - 1] if shape else 0
        edges = _flatten(points[start : ends[shape]], scale, width, height)
        top, starts, crossings = _cross(edges, width, height)
        colour = _premultiply(rgbas[shape])
        for row in range((len(starts) - 1) // LINES):
            left, right = _cover(starts, row * LINES, crossings, changes)
            if used + right - left >= len(runs):
                runs = _grown(runs, used, 2 * len(runs) + width)
            used = _sweep(changes, left, right, top + row, colour, runs, used)
    return runs[:used]


@njit(cache=True)
def _flatten(points: Floats, scale: float, width: int, height: int) -> Floats:
    """The edges `(x0, y0, x1, y1)` in pixels, each loop closed; none if a point is not finite."""
    curves = len(points) // 4
    chords = np.empty(curves, np.int64)
    total = 0
    for curve in range(curves):
        bend = 0.0
        for i in range(4 * curve, 4 * curve + 2):
            across = points[i, 0] - 2 * points[i + 1, 0] + points[i + 2, 0]
            up = points[i, 1] - 2 * points[i + 1, 1] + points[i + 2, 1]
            if not math.isfinite(across + up):
                return np.empty((0, 4))
            bend = max(bend, across * across + up * up)
        # Wang's formula: the number of chords that keeps within the tolerance.
        needed = math.sqrt(0.75 * math.sqrt(bend) * scale / TOLERANCE)
        chords[curve] = int(min(needed, _MOST_CHORDS)) + 1
        total += chords[curve] + 1
    edges, used = np.empty((total, 4)), 0
    x = y = first_x = first_y = 0.0
    for curve in range(curves):
        p = 4 * curve
        if curve == 0 or _apart(points, p - 1, p):
            if curve:
                edges[used] = x, y, first_x, first_y
                used += 1
            x = first_x = width / 2 + scale * points[p, 0]
            y = first_y = height / 2 - scale * points[p, 1]
        step = 1 / chords[curve]
        for chord in range(1, chords[curve] + 1):
            next_x = width / 2 + scale * _bezier(points, p, 0, chord * step)
            next_y = height / 2 - scale * _bezier(points, p, 1, chord * step)
            edges[used] = x, y, next_x, next_y
            x, y, used = next_x, next_y, used + 1
    if curves:
        edges[used] = x, y, first_x, first_y
        used += 1
    return edges[:used]


@njit(cache=True, inline="always")
def _apart(points: Floats, end: int, start: int) -> bool:
    gap = abs(points[end, 0] - points[start, 0]) + abs(points[end, 1] - points[start, 1])
    return bool(gap > 1e-4)


@njit(cache=True, inline="always")
def _bezier(points: Floats, p: int, axis: int, t: float) -> float:
    a, b, c, d = points[p, axis], points[p + 1, axis], points[p + 2, axis], points[p + 3, axis]
    s = 1 - t
    return float(s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d))


@njit(cache=True, inline="always")
def _line_below(y: float, height: int) -> int:
    return math.ceil(min(max(y, 0.0), height) * LINES - 0.5)


@njit(cache=True, error_model="numpy")
def _cross(edges: Floats, width: int, height: int) -> tuple[int, Ints, Ints]:
    """The top row; where each sample line's crossings start; and the crossings, left to right.

    A crossing is twice its x in steps, plus one if the edge runs downwards.
    """
    first, last = height * LINES, 0
    for edge in range(len(edges)):
        line = _line_below(edges[edge, 1], height)
        first, last = min(first, line), max(last, line)
    top = first // LINES
    lines = max(-(-last // LINES) - top, 0) * LINES
    starts = np.zeros(lines + 1, np.int32)
    for edge in range(len(edges)):
        a, b = _line_below(edges[edge, 1], height), _line_below(edges[edge, 3], height)
        starts[min(a, b) - top * LINES] += 1
        starts[max(a, b) - top * LINES] -= 1
    filled = np.empty(lines + 1, np.int32)
    active = total = 0
    for line in range(lines + 1):
        active += starts[line]
        starts[line] = filled[line] = total
        total += active
    crossings = np.empty(total, np.int32)
    for edge in range(len(edges)):
        x0, y0, x1, y1 = edges[edge, 0], edges[edge, 1], edges[edge, 2], edges[edge, 3]
        a, b = _line_below(y0, height), _line_below(y1, height)
        slope = (x1 - x0) / (y1 - y0) * UNIT / LINES
        x = x0 * UNIT + (min(a, b) + 0.5 - y0 * LINES) * slope + 0.5
        for line in range(min(a, b) - top * LINES, max(a, b) - top * LINES):
            crossing = 2 * int(min(max(x, 0.0), width * UNIT)) + (b > a)
            x += slope
            place, begin = np.uint32(filled[np.uint32(line)]), np.uint32(starts[np.uint32(line)])
            filled[np.uint32(line)] += 1
            while place > begin and crossings[np.uint32(place - 1)] > crossing:
                crossings[place] = crossings[np.uint32(place - 1)]
                place = np.uint32(place - 1)
            crossings[place] = crossing
    return top, starts, crossings


@njit(cache=True, inline="always")
def _cover(starts: Ints, line: int, crossings: Ints, changes: Ints) -> tuple[int, int]:
    """Add to `changes` how coverage changes along one row, and give the pixels that it spans."""
    left, right, winding = len(changes), -1, 0
    for index in range(starts[line], starts[line + LINES]):
        crossing = crossings[np.uint32(index)]
        before, winding = winding, winding + 2 * (crossing & 1) - 1
        entering = (before == 0) - (winding == 0)
        pixel, part = (crossing >> 1) // UNIT, (crossing >> 1) % UNIT
        changes[np.uint32(pixel)] += entering * (UNIT - part)
        changes[np.uint32(pixel + 1)] += entering * part
        left, right = min(left, pixel), max(right, pixel + 1)
    return left, right


@njit(cache=True, inline="always")
def _sweep(changes: Ints, left: int, right: int, y: int, colour: int, runs: Runs, used: int) -> int:
    """Turn one row's changes into runs, and leave them all zero."""
    coverage, since = 0, left
    for x in range(left, right + 1):
        change = changes[np.uint32(x)]
        if change:
            if coverage:
                alpha = (coverage * 255 + LINES * UNIT // 2) // (LINES * UNIT)
                _put(runs, used, y, since, x, dimmed(colour, alpha))
                used += 1
            coverage, since = coverage + change, x
            changes[np.uint32(x)] = 0
    return used


@njit(cache=True)
def _premultiply(rgba: Floats) -> int:
    """The colour as one word, rounded as Cairo rounds it."""
    alpha, colour = min(max(rgba[3], 0.0), 1.0), 0
    for channel in range(4):
        level = alpha if channel == 3 else alpha * min(max(rgba[channel], 0.0), 1.0)
        colour |= (int(level * 65535 + 0.5) >> 8) << (8 * channel)
    return colour


@njit(cache=True, inline="always")
def dimmed(colour: int, alpha: int) -> int:
    """Each channel times `alpha / 255`, rounded; two channels share each multiplication."""
    word, by = np.uint32(colour), np.uint32(alpha)
    mask, half, byte = np.uint32(0xFF00FF), np.uint32(0x800080), np.uint32(8)
    even = np.uint32((word & mask) * by + half)
    odd = np.uint32(((word >> byte) & mask) * by + half)
    even = np.uint32(even + ((even >> byte) & mask))
    odd = np.uint32(odd + ((odd >> byte) & mask))
    return np.uint32(((even >> byte) & mask) | (odd & ~mask))  # type: ignore[return-value]


@njit(cache=True)
def _put(runs: Runs, used: int, y: int, start: int, stop: int, colour: int) -> None:
    run = np.uint64(used)
    runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3] = y, start, stop - start, colour


@njit(cache=True)
def _grown(runs: Runs, used: int, size: int) -> Runs:
    larger = np.empty((size, 4), np.uint32)
    for run in range(used):
        for column in range(4):
            larger[run, column] = runs[run, column]
    return larger


@njit(cache=True)
def lift(pixels: NDArray[np.uint32], left: int, top: int, right: int, bottom: int) -> Runs:
    """The runs of all that is painted within a box, which is left transparent."""
    runs, used = np.empty((4096, 4), np.uint32), 0
    for y in range(top, bottom):
        if used + right - left >= len(runs):
            runs = _grown(runs, used, 2 * len(runs) + right)
        row, x = pixels[y], left
        while x < right:
            since, colour = x, row[np.uint32(x)]
            while x < right and row[np.uint32(x)] == colour:
                x += 1
            if colour:
                _put(runs, used, y, since, x, colour)
                used += 1
                row[since:x] = 0
    return runs[:used]
