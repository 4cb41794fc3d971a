"""From Bézier curves to straight edges. A point is a complex number, and an edge a row of two.

The edges of several paths lie end to end, and `ends` says where they are cut.
"""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from perceptron_core.compiling import compiled

Points = NDArray[np.complex128]
Ints = NDArray[np.intp]

TOLERANCE = 0.1  # how far a chord may stray from its curve, in pixels, as in Cairo
_MOST_CHORDS = 256
_JOINED = 0.01  # in pixels: a curve that starts farther from the last begins a new loop


@compiled
def flatten(
    points: Points, spans: Ints, scale: float, shift: complex, closed: bool
) -> tuple[Points, Ints]:
    """With `closed`, each loop returns to its start. As in Manim, NaN makes a path vanish."""
    chords, total = np.empty(len(points) // 4, np.intp), 0
    for curve in range(len(chords)):
        a, b = points[4 * curve], points[4 * curve + 1]
        c, d = points[4 * curve + 2], points[4 * curve + 3]
        early, late = _squared(a + c - b - b), _squared(b + d - c - c)
        if closed and a.imag == b.imag == c.imag == d.imag:  # a level curve bounds no area
            early, late = 0 * early, 0 * late
        # Wang's formula gives the number of chords that keeps within the tolerance.
        needed = math.sqrt(0.75 / TOLERANCE * scale * math.sqrt(max(early, late)))
        chords[curve] = int(min(needed, _MOST_CHORDS)) + 1 if math.isfinite(early + late) else 0
    for path in range(len(spans)):
        for curve in range(spans[path, 0] // 4, spans[path, 1] // 4):
            total += chords[curve] + 1
    edges, ends = np.empty((total, 2), np.complex128), np.zeros(len(spans) + 1, np.intp)
    for path in range(len(spans)):
        used, first, here, is_new = ends[path], 0j, 0j, True
        for p in range(spans[path, 0], spans[path, 1], 4):
            count = chords[p // 4]
            if not count:
                used = ends[path]
                break
            a, b, c, d = points[p], points[p + 1], points[p + 2], points[p + 3]
            if is_new:
                first = here = _times(a, scale) + shift
            # The curve as a polynomial in t.
            linear, square = _times(b - a, 3 * scale), _times(a + c - b - b, 3 * scale)
            cubic, start = _times(d - a + _times(b - c, 3.0), scale), _times(a, scale) + shift
            step = 1 / count
            for chord in range(1, count + 1):
                t = chord * step
                there = start + _times(linear + _times(square + _times(cubic, t), t), t)
                used, here = _put(edges, used, here, there), there
            is_new = p + 4 == spans[path, 1] or _squared(points[p + 4] - d) > _JOINED**2
            if closed and is_new:
                used = _put(edges, used, here, first)
        ends[path + 1] = used
    return edges, ends


@compiled
def thicken(lines: Points, cuts: Ints, radius: float) -> tuple[Points, Ints]:
    """The edges of strokes along the lines, with round caps and joins."""
    step = max(math.sqrt(8 * TOLERANCE / (radius + 1)), math.pi / _MOST_CHORDS)  # a chord's angle
    edges = np.empty((cuts[-1] * (4 + 2 * int(math.pi / step + 1)), 2), np.complex128)
    ends = np.zeros(len(cuts), np.intp)
    for path in range(len(cuts) - 1):
        ends[path + 1] = _stroke(
            lines[cuts[path] : cuts[path + 1]], radius, step, edges, ends[path]
        )
    return edges, ends


@compiled
def _stroke(line: Points, radius: float, step: float, edges: Points, used: int) -> int:
    end, out, length = 0j, complex(radius), 0.0  # `out` leads from the line to one side
    for edge in range(len(line)):
        last_end, last_out, last_length = end, out, length
        start, end = line[edge, 0], line[edge, 1]
        length = math.sqrt(_squared(end - start))
        if length > 1e-9:
            out = _times(end - start, radius / length) * -1j
        if edge and start == last_end:
            turn = cmath.phase(out * last_out.conjugate())
            sharp = abs(turn) > min(1.0, length / radius, last_length / radius)
            used = _join(edges, used, start, last_out, out, turn, step, sharp)
            used = _join(edges, used, start, -out, -last_out, -turn, step, sharp)
        else:
            used = _join(edges, used, start, -out, out, math.pi, step, False)
        used = _put(edges, used, start + out, end + out)
        used = _put(edges, used, end - out, start - out)
        if edge + 1 == len(line) or end != line[edge + 1, 0]:
            used = _join(edges, used, end, out, -out, math.pi, step, False)
    return used


@compiled
def _join(
    edges: Points,
    used: int,
    pivot: complex,
    out: complex,
    last: complex,
    turn: float,
    step: float,
    sharp: bool,
) -> int:
    """An arc outside a turn. Inside a sharp one, go by the pivot to leave no hole."""
    here = pivot + out
    if turn > step:
        chords = int(turn / step + 1)
        rotation = cmath.rect(1.0, turn / chords)
        for _ in range(chords - 1):
            out *= rotation
            used, here = _put(edges, used, here, pivot + out), pivot + out
    elif turn < 0 and sharp:
        used, here = _put(edges, used, here, pivot), pivot
    return _put(edges, used, here, pivot + last)


@compiled
def _squared(point: complex) -> float:
    return point.real * point.real + point.imag * point.imag


@compiled
def _times(point: complex, factor: float) -> complex:
    """`point * factor` would be worked out as a product of two complex numbers."""
    return complex(point.real * factor, point.imag * factor)


@compiled
def _put(edges: Points, used: int, start: complex, end: complex) -> int:
    edges[np.uintp(used), 0], edges[np.uintp(used), 1] = start, end
    return used + 1
