"""From edges to runs of pixels, by the nonzero winding rule.

Each row of pixels is sampled along eight lines, one to a lane, and on each line coverage is known
to a 64th of a pixel. A row is cut into chunks of eight pixels, again one to a lane. A run is some
chunks in a row that are covered alike: `(y, first chunk, count, colour)`, and beside it the cover
of each pixel.

Indices are cast to unsigned types so that numba leaves out its test for negative ones.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import perceptron_core.lanes_numba  # noqa: F401
from intellidance.render.raster.edges import Ints, Points
from perceptron_core.compiling import compiled
from perceptron_core.lanes import (
    LANES,
    greater,
    highest,
    lesser,
    load,
    lowest,
    some,
    store,
    summed,
    where,
    whole,
)

Words = NDArray[np.int32]
Covers = NDArray[np.uint8]
Floats = NDArray[np.float64]

# Casts, which to a type checker give whole numbers like any other.
_signed: Any = np.intp
_unsigned: Any = np.uintp

_UNIT = 64  # steps in the width of a pixel
_CHUNK = _UNIT * LANES
_NONE = 2**30  # in place of a crossing; it sorts last
_FEW = 24  # so many slots sort sooner with no test for when to stop, which is often mispredicted
_COUNTING = np.arange(LANES, dtype=np.float32)[None]
# How one line covers a chunk's pixels, by the steps from where it enters to the chunk's right
# end, plus _CHUNK. Where it leaves, the steps and the cover are negative.
_STEPS = np.arange(-_CHUNK, _CHUNK + 1)[:, None]
_RAMPS = (np.sign(_STEPS) * (abs(_STEPS) - _UNIT * _COUNTING[:, ::-1]).clip(0, _UNIT)).astype(
    np.int8
)

_loop = partial(compiled, error_model="numpy")  # no checks for division by zero


@_loop
def fill(
    edges: Points, ends: Ints, colours: Floats, width: int, height: int
) -> tuple[Words, Covers]:
    """The runs of paths, each with rows of RGBA that run from its top down, and their covers."""
    chunks, most = width // LANES + 2, 0
    bounds = np.empty((len(ends) - 1, 2))
    for path in range(len(bounds)):
        left, top, right, bottom = _bounds(edges[ends[path] : ends[path + 1]])
        if right <= 0 or left >= width or bottom <= 0 or top >= height:
            top = bottom = 0.0
        else:
            most += int(min(bottom - top + 2, height)) * int(
                min((right - left) / LANES + 3, chunks)
            )
        bounds[path, 0], bounds[path, 1] = top, bottom
    runs, covers = np.empty((most, 4), np.int32), np.empty((most, LANES), np.uint8)
    changes, steps = np.zeros((chunks, LANES), np.int32), np.zeros(chunks, np.int32)
    used = _signed(0)  # a literal would have `_sweep` compiled twice
    for path in range(len(bounds)):
        top, bottom = bounds[path, 0], bounds[path, 1]
        first, last = _line_below(top, height) // LANES, -(-_line_below(bottom, height) // LANES)
        if bottom <= top or last <= first:
            continue
        slots, after = _cross(edges[ends[path] : ends[path + 1]], first, last, width, height)
        ordered, stops = np.empty_like(slots), colours[path]
        colour = _shade(stops, 0.0)
        for y in range(first, last):
            if len(stops) > 1:
                colour = _shade(stops, (y + 0.5 - top) / (bottom - top))
            count = _sort(slots, after, y - first, ordered)
            start, stop = _cover(ordered, count, changes, steps)
            used = _sweep(changes, steps, start, stop, y, colour, runs, covers, used)
    return runs[:used].copy(), covers[:used].copy()  # or they would hold on to all the spare room


@_loop
def _bounds(edges: Points) -> tuple[float, float, float, float]:
    left = top = math.inf
    right = bottom = -math.inf
    for edge in range(len(edges)):
        x, y = edges[edge, 0].real, edges[edge, 0].imag
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return left, top, right, bottom


@_loop
def _line_below(y: float, height: int) -> int:
    return math.ceil(min(max(y, 0.0), height) * LANES - 0.5)


@_loop
def _cross(edges: Points, first: int, last: int, width: int, height: int) -> tuple[Words, Words]:
    """Where the edges cross the sample lines of each row, in slots of one crossing a line.

    A crossing is twice its x in steps, plus one if the edge runs downwards. Each row starts with
    the slot of its own number, and `after` leads from one slot to the next, or is 0.
    """
    lines, slants = np.empty((len(edges), 3), np.intp), np.empty((len(edges), 2), np.float32)
    most, count = last - first, _unsigned(0)
    for edge in range(len(edges)):  # apart from the loop below, so that the divisions overlap
        start, way = edges[edge, 0], edges[edge, 1] - edges[edge, 0]
        a, b = _line_below(start.imag, height), _line_below(edges[edge, 1].imag, height)
        slope = way.real / way.imag * (_UNIT / LANES)
        slants[count, 0] = start.real * _UNIT + (min(a, b) + 0.5 - start.imag * LANES) * slope + 0.5
        slants[count, 1] = slope
        lines[count, 0], lines[count, 1], lines[count, 2] = (
            min(a, b) - first * LANES,
            abs(a - b),
            a < b,
        )
        most, count = most + abs(a - b) // LANES + 2, count + _unsigned(a != b)
    used = last - first
    slots, after = np.empty((most, LANES), np.int32), np.zeros(most, np.int32)
    latest = np.empty(used, np.uint32)
    for row in range(used):
        store(slots, row, _NONE)
        latest[row] = row
    counting = load(_COUNTING, 0)
    for edge in range(count):
        upper, length, down = lines[edge, 0], lines[edge, 1], lines[edge, 2]
        x, slope = slants[edge, 0], slants[edge, 1]
        row, along = _unsigned(upper // LANES), counting - upper % LANES
        while along[0] < length:
            across = whole(lesser(greater(x + along * slope, 0), width * _UNIT))
            inside = (along >= 0) & (along < length)
            crossings = where(inside, across + across + down, _NONE)
            # Mostly it carries on where the last edge stopped, and can share that one's slot.
            slot = latest[row]
            held = load(slots, slot)
            if some(inside & (held != _NONE)):
                after[slot] = latest[row] = used
                store(slots, used, crossings)
                used += 1
            else:
                store(slots, slot, lesser(held, crossings))
            row, along = row + _unsigned(1), along + LANES
    return slots, after


@_loop
def _sort(slots: Words, after: Words, slot: int, ordered: Words) -> int:
    """Put one row's crossings in order, on all lines at once, and count their slots."""
    count = 0
    while slot or not count:
        moving, place = load(slots, slot), count
        while place and (count < _FEW or some(moving < load(ordered, place - 1))):
            held = load(ordered, place - 1)
            store(ordered, place, greater(held, moving))
            moving, place = lesser(held, moving), place - 1
        store(ordered, place, moving)
        slot, count = after[_unsigned(slot)], count + 1
    return count


@_loop
def _cover(ordered: Words, count: int, changes: Words, steps: Words) -> tuple[int, int]:
    """Note where one row enters and leaves the path, and give the chunks that this spans.

    A chunk's pixels are covered by its `changes`, plus the `steps` up to and including its own.
    Steps are even, so the lowest bit of each is free to say that its chunk has changes.
    """
    winding, start, stop = load(changes, 0) * 0, len(steps), 0
    for slot in range(count):
        crossings, before = load(ordered, slot), winding
        winding = winding + where(crossings == _NONE, 0, (crossings & 1) * 2 - 1)
        entering = whole(before == 0) - whole(winding == 0)
        counts = entering != 0
        if not some(counts):
            continue
        across = crossings >> 1
        left = _unsigned(lowest(where(counts, across, _NONE))) // _unsigned(_CHUNK)
        right = _unsigned(highest(where(counts, across, 0)) + _CHUNK) // _unsigned(_CHUNK)
        for chunk in range(left, right):
            ahead = lesser(greater(_signed(chunk + 1) * _CHUNK - across, 0), _CHUNK)
            covered, ramps = load(changes, chunk), entering * ahead + _CHUNK
            for line in range(LANES):
                covered = covered + whole(load(_RAMPS, ramps[line]))
            store(changes, chunk, covered)
            steps[chunk] |= 1
        steps[right] += summed(entering) * _UNIT
        start, stop = min(start, _signed(left)), max(stop, _signed(right))
    return start, stop


@_loop
def _sweep(
    changes: Words,
    steps: Words,
    start: int,
    stop: int,
    y: int,
    colour: int,
    runs: Words,
    covers: Covers,
    used: int,
) -> int:
    """Turn one row's changes and steps into runs, and leave them all zero."""
    level, chunk = 0, start
    steps[_unsigned(stop)] = 1  # ends the search for the next chunk that differs
    while chunk < stop:
        first, step = chunk, steps[_unsigned(chunk)]
        level, change = level + (step & ~1), load(changes, chunk)
        store(changes, chunk, 0)
        steps[_unsigned(chunk)] = 0
        chunk += 1
        if not step & 1:
            while not steps[_unsigned(chunk)]:
                chunk += 1
        covered, run = change + level, _unsigned(used)
        store(covers, run, (covered * 255 + _CHUNK // 2) >> 9)
        runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3] = y, first, chunk - first, colour
        used += some(covered != 0)
    steps[_unsigned(stop)] = 0
    return used


@_loop
def _shade(stops: Floats, share: float) -> int:
    """The colour so far along a gradient, as premultiplied RGBA in a word, rounded as by Cairo."""
    place = min(max(share, 0.0), 1.0) * (len(stops) - 1)
    before = _unsigned(place)
    after, part = _unsigned(min(int(place) + 1, len(stops) - 1)), place - before
    alpha, colour = 1.0, 0
    for channel in range(3, -1, -1):
        level = stops[before, channel] + part * (stops[after, channel] - stops[before, channel])
        level = alpha * min(max(level, 0.0), 1.0)
        alpha = level if channel == 3 else alpha
        byte = int(level * 255 + 0.5) if len(stops) > 1 else int(level * 65535 + 0.5) >> 8
        colour |= byte << (8 * channel)
    return colour
