"""From edges to runs of pixels, by the nonzero winding rule.

A run is a row of an array: `(y, x, length, colour)`, its colour premultiplied RGBA in one word.
Each row of pixels is sampled along several lines, and on each line coverage is exact in x.
Indices are cast to unsigned types so that numba leaves out its test for negative ones.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from intellidance.render.raster.edges import Floats, Ints
from perceptron_core.compiling import compiled

Runs = NDArray[np.uint32]

LINES = 8  # sample lines in a row of pixels
UNIT = 256  # steps in the width of a pixel


@compiled
def fill(edges: Floats, ends: Ints, rgbas: Floats, stops: Ints, width: int, height: int) -> Runs:
    """The runs of shapes whose edges lie end to end, cut at `ends`.

    Their colours lie end to end too, cut at `stops`. Several for one shape run from its top down.
    """
    runs, used = np.empty((8192, 4), np.uint32), 0
    changes = np.zeros(width + 2, np.int32)
    for shape in range(len(ends) - 1):
        own, colours = edges[ends[shape] : ends[shape + 1]], rgbas[stops[shape] : stops[shape + 1]]
        left, highest, right, lowest = _bounds(own)
        if right <= 0 or left >= width or lowest <= 0 or highest >= height:
            continue
        colour = _shade(colours, 0.0)
        if _is_whole_box(own):
            x, end = max(round(left), 0), min(round(right), width)
            if used + height > len(runs):
                runs = _grown(runs, used, 2 * (used + height))
            for y in range(max(round(highest), 0), min(round(lowest), height)):
                _put(
                    runs, used, y, x, end, _shade(colours, (y + 0.5 - highest) / (lowest - highest))
                )
                used += 1
            continue
        top, starts, crossings = _cross(own, width, height)
        if used + 2 * len(crossings) > len(runs):  # a crossing starts two runs at most
            runs = _grown(runs, used, 2 * (used + len(crossings)))
        for row in range((len(starts) - 1) // LINES):
            if len(colours) > 1:
                colour = _shade(colours, (top + row + 0.5 - highest) / (lowest - highest))
            first, last = _cover(starts, row * LINES, crossings, changes)
            used = _sweep(changes, first, last, top + row, colour, runs, used)
    return runs[:used]


@compiled
def _bounds(edges: Floats) -> tuple[float, float, float, float]:
    left = top = math.inf
    right = bottom = -math.inf
    for edge in range(len(edges)):
        x, y = edges[edge, 0], edges[edge, 1]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return left, top, right, bottom


@compiled
def _is_whole_box(edges: Floats) -> bool:
    """An upright rectangle of whole pixels, as the backdrop is made of, needs no sampling."""
    if not 4 <= len(edges) <= 5:
        return False
    for edge in range(len(edges)):
        x, y = edges[edge, 0], edges[edge, 1]
        slant = min(abs(x - edges[edge, 2]), abs(y - edges[edge, 3]))
        if slant + abs(x - round(x)) + abs(y - round(y)) > 1e-6:
            return False
    return True


@compiled
def _line_below(y: float, height: int) -> int:
    return math.ceil(min(max(y, 0.0), height) * LINES - 0.5)


@partial(compiled, error_model="numpy")
def _cross(edges: Floats, width: int, height: int) -> tuple[int, Ints, Ints]:
    """The top row; where each sample line's crossings start; and the crossings, left to right.

    A crossing is twice its x in steps, plus one if the edge runs downwards.
    """
    first, last = height * LINES, 0
    spans = np.empty((len(edges), 2), np.int32)
    for edge in range(len(edges)):
        a, b = _line_below(edges[edge, 1], height), _line_below(edges[edge, 3], height)
        spans[edge, 0], spans[edge, 1] = min(a, b), max(a, b)
        first, last = min(first, a), max(last, a)
    top = first // LINES
    lines = max(-(-last // LINES) - top, 0) * LINES
    starts = np.zeros(lines + 1, np.int32)
    for edge in range(len(edges)):
        starts[np.uint32(spans[edge, 0] - top * LINES)] += 1
        starts[np.uint32(spans[edge, 1] - top * LINES)] -= 1
    filled = np.empty(lines + 1, np.uint32)
    active = total = 0
    for line in range(lines + 1):
        active += starts[line]
        starts[line] = filled[line] = total
        total += active
    crossings = np.empty(total, np.int32)
    one = np.uint64(1)
    for edge in range(len(edges)):
        x0, y0, x1, y1 = edges[edge, 0], edges[edge, 1], edges[edge, 2], edges[edge, 3]
        slope, down = (x1 - x0) / (y1 - y0) * (UNIT / LINES), y1 > y0
        x = x0 * UNIT + (spans[edge, 0] + 0.5 - y0 * LINES) * slope + 0.5
        upper, lower = spans[edge, 0] - top * LINES, spans[edge, 1] - top * LINES
        for line in range(np.uint64(upper), np.uint64(lower)):
            crossing = 2 * int(min(max(x, 0.0), width * UNIT)) + down
            x += slope
            place, begin = np.uint64(filled[line]), np.uint64(starts[line])
            filled[line] = place + one
            while place > begin and crossings[place - one] > crossing:
                crossings[place] = crossings[place - one]
                place -= one
            crossings[place] = crossing
    return top, starts, crossings


@compiled
def _cover(starts: Ints, line: int, crossings: Ints, changes: Ints) -> tuple[int, int]:
    """Add to `changes` how coverage changes along one row, and give the pixels that it spans."""
    left, right, winding = len(changes), -1, 0
    for index in range(starts[line], starts[line + LINES]):
        crossing = crossings[np.uint32(index)]
        before, winding = winding, winding + 2 * (crossing & 1) - 1
        entering = (before == 0) - (winding == 0)
        if not entering:
            continue
        pixel, part = (crossing >> 1) // UNIT, (crossing >> 1) % UNIT
        changes[np.uint32(pixel)] += entering * (UNIT - part)
        changes[np.uint32(pixel + 1)] += entering * part
        left, right = min(left, pixel), max(right, pixel + 1)
    return left, right


@compiled
def _sweep(changes: Ints, left: int, right: int, y: int, colour: int, runs: Runs, used: int) -> int:
    """Turn one row's changes into runs, and leave them all zero."""
    coverage, since = 0, left
    for x in range(left, right + 1):
        change = changes[np.uint32(x)]
        if change:
            if coverage:
                _put(runs, used, y, since, x, _covered(colour, coverage))
                used += 1
            coverage, since = coverage + change, x
            changes[np.uint32(x)] = 0
    return used


@compiled
def _shade(rgbas: Floats, share: float) -> int:
    """The colour so far along a gradient, as one word, rounded as Cairo rounds it."""
    place = min(max(share, 0.0), 1.0) * (len(rgbas) - 1)
    before = int(place)
    after, part = min(before + 1, len(rgbas) - 1), place - before
    alpha, colour = 1.0, 0
    for channel in range(3, -1, -1):
        level = rgbas[before, channel] + part * (rgbas[after, channel] - rgbas[before, channel])
        level = alpha * min(max(level, 0.0), 1.0)
        alpha = level if channel == 3 else alpha
        byte = int(level * 255 + 0.5) if len(rgbas) > 1 else int(level * 65535 + 0.5) >> 8
        colour |= byte << (8 * channel)
    return colour


@compiled
def _covered(colour: int, coverage: int) -> int:
    result = 0
    for shift in range(0, 32, 8):
        level = ((colour >> shift & 255) * coverage + LINES * UNIT // 2) // (LINES * UNIT)
        result |= level << shift
    return result


@compiled
def _put(runs: Runs, used: int, y: int, start: int, stop: int, colour: int) -> None:
    run = np.uint64(used)
    runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3] = y, start, stop - start, colour


@compiled
def _grown(runs: Runs, used: int, size: int) -> Runs:
    larger = np.empty((size, 4), np.uint32)
    for run in range(used):
        for column in range(4):
            larger[run, column] = runs[run, column]
    return larger


@compiled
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
