"""The flat view: its points, its count of errors, and that no straight line does better."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.trace.events import EXHAUSTIVE, Flat, Measure
from perceptron_core.trees import Tree
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.numbers import Floats, require_close
from perceptron_core.verify.premises import Premises

_DISTINCT = 1e-6  # a line that must pass through a narrower gap is not counted as better


def check_flat(cursor: Cursor, given: Premises, pool: Sequence[int]) -> tuple[Flat, Floats]:
    """The event, and every example's point."""
    flat = cursor.take(Flat)
    require(len(flat.measures) == 2, "it should have two measures")
    points = [tuple(_measure(m, item) for m in flat.measures) for item in given.items]
    axes = tuple(measure.name(given.start.features) for measure in flat.measures)
    require_fields(flat, axes=axes, points={example: points[example] for example in pool})

    x, y = np.array(points[: given.train], float).T
    a, b, c = flat.line
    sides, labels = a * x + b * y + c, np.array(given.labels[: given.train])
    require_fields(flat, wrong=int(np.count_nonzero((sides > 0) != (labels > 0))))
    normal = np.hypot(a * (np.ptp(x) or 1), b * (np.ptp(y) or 1))
    require_close("the length of the line's normal", normal, 1, 1)
    if sides.min() <= 0 < sides.max():
        off_centre = sides[sides > 0].min() + sides[sides <= 0].max()
        size = (np.abs(a * x) + np.abs(b * y)).max() + abs(c)
        require_close("the line's distance from the middle of its gap", off_centre / 2, 0, size)

    net = Counter(dict.fromkeys(points[: given.train], 0))
    for point, label in zip(points, labels.tolist(), strict=False):
        net[point] += label
    require_fields(flat, best=len(net) <= EXHAUSTIVE)
    if flat.best:
        gain = _greatest_gain(np.array(list(net), float), np.array(list(net.values()), float))
        fewest = int((labels > 0).sum() - gain)
        require(flat.wrong <= fewest, f"another line gets only {fewest} wrong")
    return flat, np.array(points, float)


def _measure(measure: Measure, item: Item) -> float:
    match measure.of, measure.key, item:
        case "nothing", None, _:
            return 0
        case "column", int(index), Vector() if index >= 0:
            return item.entries().get(index, 0)
        case "token", str(token), tuple():
            return item.count(token)
        case "length", None, tuple():
            return len(item)
        case "node", str(label), Tree():
            return sum(item.labels[node] == label for node in set(item.parents[1:]))
        case "leaves", None, Tree():
            return len(item.labels) - len(set(item.parents[1:]))
        case "depth", None, Tree():
            depths = {-1: -1}
            for node, parent in enumerate(item.parents):
                depths[node] = depths[parent] + 1
            return max(depths.values())
    raise Wrong(f"these examples have no measure {measure.of!r} with key {measure.key!r}")


def _greatest_gain(points: Floats, net: Floats) -> float:
    """The most positives less negatives in any half-plane. Its edge can be slid up to a point."""
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-300)
    spots, best = points[:, 0] + 1j * points[:, 1], max(0, net.sum())
    for pivot, spot in enumerate(spots):
        others = np.delete(spots, pivot) - spot
        if not len(others) or np.abs(others).min() < _DISTINCT:
            continue
        order = np.argsort(np.angle(others))
        angles = np.angle(others)[order]
        angles = np.concatenate([angles, angles + 2 * np.pi])
        totals = np.append(0, np.cumsum(np.tile(np.delete(net, pivot)[order], 2)))
        critical = np.sort(angles[: len(others)] % np.pi)
        gaps = np.diff(critical, append=critical[0] + np.pi)
        edges = (critical + gaps / 2)[gaps > _DISTINCT] % np.pi
        one_side = totals[angles.searchsorted(edges + np.pi)] - totals[angles.searchsorted(edges)]
        other_side = net.sum() - net[pivot] - one_side
        best = max(best, max(one_side.max(), other_side.max()) + max(net[pivot], 0))
    return float(best)
