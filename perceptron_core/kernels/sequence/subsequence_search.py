"""Finding the subsequences that explain a value."""

from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from perceptron_core.examples import Tokens
from perceptron_core.explanation import BEAM, MOST_COLUMNS, MOST_PARTS
from perceptron_core.kernels.items import Codebook, Floats, group
from perceptron_core.kernels.sequence.subsequence_features import Prefixes
from perceptron_core.kernels.shared.wide import ONE

if TYPE_CHECKING:
    from perceptron_core.kernels.sequence.subsequence import Subsequence

_GAPS_SOUGHT = 400  # `_gapped` looks at this many tokens from the start of each text


class Search:
    """A beam search for heavy features of two texts. `found` has each one's value in both."""

    def __init__(self, kernel: "Subsequence", a: Tokens, b: Tokens) -> None:
        self._alphabet = Codebook(a + b)
        letters = len(self._alphabet)
        codes = [self._alphabet.encode(text) for text in (a, b)]
        self._where = [group(each, letters) for each in codes]
        self.gapped = _gapped(kernel, a[:_GAPS_SOUGHT], b[:_GAPS_SOUGHT])
        self.found: dict[Tokens, tuple[Decimal, Decimal]] = {}
        sides = [Prefixes(each, letters, kernel.decay) for each in codes]
        scales = [ONE, ONE]  # taken out of each side at each length, so that nothing overflows
        labels: list[Tokens] = [()]
        beam = [0]  # the shared prefixes that the rule extends, which come first among `labels`
        longest = min(kernel.length, kernel.min_length + MOST_PARTS - 1)
        for size in range(1, longest + 1):
            spare = max(0, kernel.min_length - size)  # a prefix needs room to grow long enough
            in_a, in_b = (side.extensions(spare) for side in sides)
            wanted = [
                labels.index(label[: size - 1]) * letters + self._alphabet.encode(label)[size - 1]
                for label in self.gapped
                if len(label) >= size
            ]
            beam = _beam((in_a * in_b)[: len(beam) * letters])
            chosen = np.array(list(dict.fromkeys(beam + _unshared(in_a, in_b) + wanted)), np.intp)
            steps = (divmod(at, letters) for at in chosen.tolist())
            labels = [(*labels[prefix], str(self._alphabet.keys[last])) for prefix, last in steps]
            if size >= kernel.min_length:
                for label, x, z in zip(labels, in_a[chosen], in_b[chosen], strict=True):
                    self.found[label] = scales[0] * Decimal(x), scales[1] * Decimal(z)
            if size == longest or not labels:
                break
            for at, side in enumerate(sides):
                side.extend(chosen)
                _, power = np.frexp(side.reach.max(initial=0))
                side.reach = np.ldexp(side.reach, -power)
                scales[at] *= Decimal(2) ** int(power)

    def tightest(self, label: Tokens) -> list[list[int]]:
        """In each text, the first occurrence of least span."""
        occurrences = []
        for where, starts in self._where:
            spots = [
                where[starts[code] : starts[code + 1]] for code in self._alphabet.encode(label)
            ]
            steps = [spots[0]]
            for later in spots[1:]:  # from every start at once, take the next spot each time
                following = later.searchsorted(steps[-1], "right")
                steps.append(later[following[following < len(later)]])
            best = (steps[-1] - steps[0][: len(steps[-1])]).argmin()
            occurrences.append([int(step[best]) for step in steps])
        return occurrences


def _beam(weights: Floats) -> list[int]:
    """The heaviest. Weights alike to six digits keep their order, whatever the rounding."""
    present = np.flatnonzero(weights)
    logs = np.log(weights[present])
    levels = np.rint(1e6 * (logs.max(initial=-np.inf) - logs))
    return [int(at) for at in present[np.argsort(levels, kind="stable")[:BEAM]]]


def _unshared(in_a: Floats, in_b: Floats) -> list[int]:
    """For the table, a few features that only one side has."""
    chosen: list[int] = []
    for weights in in_a * (in_b == 0), in_b * (in_a == 0):
        present = np.flatnonzero(weights)
        if len(present) > MOST_COLUMNS:  # of thousands, only the heaviest need sorting
            bar = np.partition(weights[present], -MOST_COLUMNS)[-MOST_COLUMNS]
            present = present[weights[present] >= bar]
        chosen += present[np.argsort(-weights[present], kind="stable")[:MOST_COLUMNS]].tolist()
    return chosen


def _gapped(kernel: "Subsequence", a: Tokens, b: Tokens) -> list[Tokens]:
    """Two short shared features with a small gap. They weigh little, but show what a gap is."""
    shapes = [(0, 1), (0, 2), (0, 3), (0, 1, 2), (0, 1, 3), (0, 2, 3)]
    shapes = [shape for shape in shapes if kernel.min_length <= len(shape) <= kernel.length]
    spans_a, spans_b = (
        {
            label: shape[-1] + 1
            for shape in reversed(shapes)
            for label in zip(*(text[step:] for step in shape), strict=False)
        }
        for text in (a, b)
    )
    gaps = {
        key: span + spans_b[key] - 2 * len(key) for key, span in spans_a.items() if key in spans_b
    }
    return sorted(filter(gaps.get, gaps), key=lambda key: (" " in key, gaps[key], len(key)))[:2]
