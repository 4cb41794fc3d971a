"""The flat view: two plain features, chosen to give a straight line its best chance."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

import numpy as np

from perceptron_core.examples import Dataset, Item, Vector, is_plane
from perceptron_core.facts.line import LineSearch
from perceptron_core.kernels.items import Floats
from perceptron_core.trace.events import Flat, Measure
from perceptron_core.trees import Tree

_CANDIDATES = 8  # features, of which every pair is tried
_SAMPLE = 2000  # examples that choose the features; the line is fitted to all


def flat_view(
    dataset: Dataset, pool: Sequence[int], excluded: Collection[int] = ()
) -> tuple[Flat, Floats]:
    """The event, and every example's point. A feature that only the excluded have is no axis."""
    items = dataset.items
    labels = np.array([example.label for example in dataset.train], float)
    sample = slice(0, len(labels), -(-len(labels) // _SAMPLE))
    if is_plane(dataset):
        across, up = Measure("column", 0), Measure("column", 1)
    else:
        rows = [_measure(item) for item in items[sample]]
        if excluded:
            numbered = zip(range(len(labels))[sample], rows, strict=True)
            shown = {m for x, row in numbered if x not in excluded for m in row if row[m]}
            rows = [{m: value for m, value in row.items() if m in shown} for row in rows]
        across, up = _best_pair(rows, labels[sample])
    points = np.array([_point(item, across, up) for item in items], float)
    training = points[: len(labels)]
    search = LineSearch(training, labels)
    a, b, c = search.best_line()
    positive = a * training[:, 0] + b * training[:, 1] + c > 0
    flat = Flat(
        axes=(across.name(dataset.features), up.name(dataset.features)),
        points={x: (points.item(x, 0), points.item(x, 1)) for x in pool},
        line=(a, b, c),
        wrong=int((positive != (labels > 0)).sum()),
        best=search.exhaustive,
        measures=(across, up),
    )
    return flat, points


def _point(item: Item, *measures: Measure) -> list[float]:
    """Two of an item's plain features, without the work of naming all the others."""
    if isinstance(item, Vector):
        entries = item.entries()
        return [entries.get(m.key, 0) if isinstance(m.key, int) else 0 for m in measures]
    if isinstance(item, tuple):
        return [len(item) if m.of == "length" else item.count(m.key) for m in measures]
    measured = _measure(item)
    return [measured.get(measure, 0) for measure in measures]


def _measure(item: Item) -> Mapping[Measure, float]:
    """All of an item's plain features."""
    if isinstance(item, Vector):
        return {Measure("column", index): value for index, value in item.entries().items()}
    if isinstance(item, Tree):
        inner = set(item.parents[1:])
        nodes = Counter(label for node, label in enumerate(item.labels) if label and node in inner)
        leaves = len(item.labels) - len(inner)
        sizes = {Measure("leaves"): leaves, Measure("depth"): item.heights[0]}
        return {Measure("node", label): count for label, count in nodes.items()} | sizes
    counts = {Measure("token", token): n for token, n in Counter(item).items() if token.strip()}
    return counts | {Measure("length"): len(item)}


def _best_pair(rows: Sequence[Mapping[Measure, float]], labels: Floats) -> tuple[Measure, Measure]:
    columns = {
        measure: np.array([row.get(measure, 0) for row in rows], float)
        for measure in _most_correlated(rows, labels)
    }
    if len(columns) < 2:
        first, second, *_ = *columns, Measure("nothing"), Measure("nothing")
        return first, second

    def errors(pair: tuple[Measure, Measure]) -> tuple[int, int]:
        """Among equals, the pair that spreads the examples out."""
        points = np.column_stack([columns[measure] for measure in pair])
        return LineSearch(points, labels).rough_errors(), -len(set(map(tuple, points.tolist())))

    return min(combinations(columns, 2), key=errors)


def _most_correlated(rows: Sequence[Mapping[Measure, float]], labels: Floats) -> list[Measure]:
    """The features most correlated with the class, in the order in which they first occur."""
    numbers: dict[Measure, int] = {}
    which = np.array([numbers.setdefault(m, len(numbers)) for row in rows for m in row], int)
    values = np.array([value for row in rows for value in row.values()], float)
    largest = np.full(len(numbers), np.finfo(float).tiny)
    np.maximum.at(largest, which, np.abs(values))
    values /= largest[which]
    centred = np.repeat(labels - labels.mean(), [len(row) for row in rows])
    spread = np.bincount(which, values**2) - np.bincount(which, values) ** 2 / len(rows)
    strength = np.bincount(which, values * centred) ** 2 / np.maximum(spread, 1e-12)
    strength = np.where(spread > 1e-12, strength, -1)
    measures = list(numbers)
    return [measures[i] for i in sorted(np.argsort(-strength, kind="stable")[:_CANDIDATES])]
