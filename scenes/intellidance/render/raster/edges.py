"""From Manim's Bézier points to the straight edges `(x0, y0, x1, y1)` of a shape, in pixels."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from perceptron_core.compiling import compiled

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]

TOLERANCE = 0.05  # how far a chord may stray from its curve, in pixels
_MOST_CHORDS = 256
_JOINED = 1e-4  # in Manim's units: a curve that starts farther from the last begins a new loop


@compiled
def edges_of(
    points: Floats, counts: Ints, strokes: Floats, scale: float, width: int, height: int
) -> tuple[Floats, Ints]:
    """The edges of shapes whose points lie end to end, and the places where they are cut.

    Each shape has a count of points, and a stroke's width, or 0 if it is filled.
    """
    edges, ends, stop = np.empty((3 * len(points), 4)), np.zeros(len(counts) + 1, np.int32), 0
    for shape in range(len(counts)):
        start, stop, used = stop, stop + counts[shape], ends[shape]
        outline = _flatten(points[start:stop], scale, width, height, strokes[shape] <= 0)
        if strokes[shape] > 0:
            outline = _thicken(outline, strokes[shape] * scale / 2)
        ends[shape + 1] = used + len(outline)
        if ends[shape + 1] > len(edges):
            earlier, edges = edges, np.empty((2 * ends[shape + 1], 4))
            _copy(earlier[:used], edges)
        _copy(outline, edges[used:])
    return edges, ends


@compiled
def _copy(source: Floats, target: Floats) -> None:
    """A slice assignment would take seconds to compile."""
    for row in range(len(source)):
        _put(target, row, source[row, 0], source[row, 1], source[row, 2], source[row, 3])


@compiled
def _flatten(points: Floats, scale: float, width: int, height: int, closed: bool) -> Floats:
    """With `closed`, each loop returns to its start. As in Manim, NaN makes a shape vanish."""
    curves = len(points) // 4
    chords, total = np.empty(curves, np.int64), 0
    for curve in range(curves):
        bend = _bend(points, 4 * curve) + _bend(points, 4 * curve + 1)
        if not math.isfinite(bend):
            return np.empty((0, 4))
        # Wang's formula gives the number of chords that keeps within the tolerance.
        needed = math.sqrt(0.75 * math.sqrt(bend) * scale / TOLERANCE)
        chords[curve] = int(min(needed, _MOST_CHORDS)) + 1
        total += chords[curve] + 1
    edges, used = np.empty((total, 4)), 0
    x = y = first_x = first_y = 0.0
    for curve in range(curves):
        p = 4 * curve
        if curve == 0 or _apart(points, p - 1):
            x = first_x = width / 2 + scale * points[p, 0]
            y = first_y = height / 2 - scale * points[p, 1]
        step = 1 / chords[curve]
        for chord in range(1, chords[curve] + 1):
            next_x = width / 2 + scale * _bezier(points, p, 0, chord * step)
            next_y = height / 2 - scale * _bezier(points, p, 1, chord * step)
            used = _put(edges, used, x, y, next_x, next_y)
            x, y = next_x, next_y
        if closed and (curve == curves - 1 or _apart(points, p + 3)):
            used = _put(edges, used, x, y, first_x, first_y)
    return edges[:used]


@compiled
def _thicken(line: Floats, radius: float) -> Floats:
    """The edges of a stroke with round caps and joins. Points and offsets are complex here."""
    step = max(math.sqrt(8 * TOLERANCE / (radius + 1)), math.pi / _MOST_CHORDS)  # a chord's angle
    edges, used = np.empty((len(line) * (4 + 2 * int(math.pi / step + 1)), 4)), 0
    end, out, length = 0j, complex(radius), 0.0  # `out` leads from the line to one side
    for edge in range(len(line)):
        last_end, last_out, last_length = end, out, length
        start, end = complex(line[edge, 0], line[edge, 1]), complex(line[edge, 2], line[edge, 3])
        length = abs(end - start)
        if length > 1e-9:
            out = (end - start) * (radius / length) * -1j
        if edge and start == last_end:
            turn = cmath.phase(out * last_out.conjugate())
            sharp = abs(turn) > min(1.0, length / radius, last_length / radius)
            used = _join(edges, used, start, last_out, out, turn, step, sharp)
            used = _join(edges, used, start, -out, -last_out, -turn, step, sharp)
        else:
            used = _join(edges, used, start, -out, out, math.pi, step, False)
        used = _segment(edges, used, start + out, end + out)
        used = _segment(edges, used, end - out, start - out)
        if edge + 1 == len(line) or end != complex(line[edge + 1, 0], line[edge + 1, 1]):
            used = _join(edges, used, end, out, -out, math.pi, step, False)
    return edges[:used]


@compiled
def _join(
    edges: Floats,
    used: int,
    pivot: complex,
    out: complex,
    last: complex,
    turn: float,
    step: float,
    sharp: bool,
) -> int:
    """An arc on the outside of a turn. The inside of a sharp one goes by the pivot, or it holes."""
    here = pivot + out
    if turn > step:
        chords = int(turn / step + 1)
        rotation = cmath.rect(1.0, turn / chords)
        for _ in range(chords - 1):
            out *= rotation
            used, here = _segment(edges, used, here, pivot + out), pivot + out
    elif turn < 0 and sharp:
        used, here = _segment(edges, used, here, pivot), pivot
    return _segment(edges, used, here, pivot + last)


@compiled
def _segment(edges: Floats, used: int, start: complex, end: complex) -> int:
    return _put(edges, used, start.real, start.imag, end.real, end.imag)


@compiled
def _bend(points: Floats, p: int) -> float:
    across = points[p, 0] - 2 * points[p + 1, 0] + points[p + 2, 0]
    up = points[p, 1] - 2 * points[p + 1, 1] + points[p + 2, 1]
    return float(across * across + up * up)


@compiled
def _apart(points: Floats, p: int) -> bool:
    gap = abs(points[p, 0] - points[p + 1, 0]) + abs(points[p, 1] - points[p + 1, 1])
    return bool(gap > _JOINED)


@compiled
def _bezier(points: Floats, p: int, axis: int, t: float) -> float:
    a, b, c, d = points[p, axis], points[p + 1, axis], points[p + 2, axis], points[p + 3, axis]
    s = 1 - t
    return float(s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d))


@compiled
def _put(edges: Floats, used: int, x0: float, y0: float, x1: float, y1: float) -> int:
    edges[used, 0], edges[used, 1], edges[used, 2], edges[used, 3] = x0, y0, x1, y1
    return used + 1
