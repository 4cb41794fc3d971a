"""The two classes of a table side by side: each column's average, or a category's share."""

from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from intellidance.explain.numbers import places_for, rounded, share, written
from intellidance.explain.run import Run
from perceptron_core.examples import Attribute, Vector

_SIDES = 1, -1


class Contrast(NamedTuple):
    """One column, by class."""

    name: str  # of a category, with the value whose share differs most
    is_category: bool
    texts: dict[int, str]
    bars: dict[int, float]  # from 0 to 1; none where an average is below 0


class Profile(NamedTuple):
    contrasts: list[Contrast]  # those that differ most, in the file's order
    columns: int  # in all


@cache
def profile(run: Run, most: int) -> Profile:
    """Over the training rows that may be shown, with missing values as they were filled in."""
    examples = [e for e in range(run.end.train) if e not in run.trace.excluded]
    rows = [item for item in map(run.trace.item, examples) if isinstance(item, Vector)]
    listed = (range(len(row.values)) if row.indices is None else row.indices for row in rows)
    features, places = np.unique(np.fromiter(chain.from_iterable(listed), int), return_inverse=True)
    values = np.fromiter(chain.from_iterable(row.values for row in rows), float)
    labels = np.repeat([run.label(e) for e in examples], [len(row.values) for row in rows])
    sizes = {side: sum(run.label(e) == side for e in examples) for side in _SIDES}
    means = {s: np.bincount(places, values * (labels == s)) / sizes[s] for s in _SIDES}
    unit = np.abs(values).max(initial=0) or 1  # so that no square overflows
    squares, sums = (np.bincount(places, (values / unit) ** n) / len(rows) for n in (2, 1))
    apart = abs(means[1] - means[-1]) / unit / np.sqrt((squares - sums**2).clip(1e-300))

    owners = {index: column for column in run.names.columns for index in column.features}
    found: dict[Attribute, int] = {}  # for each column, the place of its most telling feature
    # Of a category's two values, which tie, the one that is commoner in the positive class.
    for place in np.lexsort((means[1] <= means[-1], -apart.round(9))).tolist():
        index = features.item(place)
        column = owners.get(index) or Attribute(run.names.feature(index), "number", (index,))
        found.setdefault(column, place)
        if len(found) == most:
            break

    def contrast(column: Attribute, place: int) -> Contrast:
        own = {side: column.mean + column.scale * means[side].item(place) for side in _SIDES}
        if column.kind == "category":
            texts = {side: share(round(own[side] * sizes[side]), sizes[side]) for side in _SIDES}
            return Contrast(run.names.feature(features.item(place)), True, texts, own)
        figures, top = places_for(list(own.values())), max(own.values())
        texts = {side: written(rounded(mean, figures)) for side, mean in own.items()}
        bars = {side: mean / top for side, mean in own.items() if 0 <= min(own.values()) < top}
        return Contrast(column.name, False, texts, bars)

    ordered = sorted(found.items(), key=lambda each: each[1])
    return Profile([contrast(*each) for each in ordered], len(run.names.columns) or len(features))
