"""The run as the film asks about it: who was marked when, and who met whom."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from itertools import islice
from math import hypot, isclose

from intellidance import typeset
from intellidance.plan.options import Direction
from perceptron_core.examples import Item
from perceptron_core.trace.events import Compare, Predict
from perceptron_core.trace.record import Trace

_ANSWERS = {"yes", "no", "true", "false", "right", "wrong"}
_NAME_WIDTH = 260  # pixels at size 32


class Story:
    def __init__(self, trace: Trace, direction: Direction) -> None:
        self.trace = trace
        self.start, self.end = trace.start, trace.end
        self.items: dict[int, Item] = {e: trace.examples[e].item for e in trace.pool}
        labels = {1: self.start.positive, -1: self.start.negative}
        self.classes = _distinct(
            {label: _class_name(name, direction.classes) for label, name in labels.items()}
        )
        self.steps = trace.all(Predict)
        self.visits: dict[int, list[Predict]] = {example: [] for example in trace.pool}
        for step in self.steps:
            if step.example in self.visits:
                self.visits[step.example].append(step)
        self._marked_at: dict[int, list[int]] = defaultdict(list)
        for mark in trace.marks.values():
            self._marked_at[mark.example].append(mark.step)
        self._first_marks = sorted(steps[0] for steps in self._marked_at.values())

    def label(self, example: int) -> int:
        return self.trace.examples[example].label

    def is_test(self, example: int) -> bool:
        return self.trace.examples[example].split == "test"

    def is_mistake(self, step: Predict) -> bool:
        return step.step in self.trace.marks

    def marks(self, example: int, before: int | None = None) -> int:
        """An example's marks before a step, or in the end. A support vector has one."""
        if not self.steps:
            return int(example in self.trace.weights)
        steps = self._marked_at.get(example, [])
        return len(steps) if before is None else bisect_left(steps, before)

    def marked(self, before: int) -> int:
        """How many examples are marked before a step."""
        return bisect_left(self._first_marks, before)

    def met(self, a: int, b: int) -> bool:
        """Whether training compared these two: one was marked before the other's last turn."""
        if not self.steps:
            return True
        return any(self.marks(x, self.visits[y][-1].step) for x, y in ((a, b), (b, a)))

    def feature(self, index: int) -> str:
        names = self.start.features
        return names[index] if index < len(names) else f"x{index + 1}"

    def decay(self, kernel: str) -> float | None:
        """The decay, where the run's kernel is this one alone, scaled or normalised or not."""
        name, arguments = self.base_kernel
        found = re.search(r"decay=([^,]+)", arguments)
        return float(found[1]) if found and name == kernel else None

    @cached_property
    def standardised(self) -> bool:
        """Whether some feature has mean 0 and variance 1 over the training examples."""
        vectors = [example.vector for example in self.trace.examples[: self.end.train]]
        dense = [vector.values for vector in vectors if vector and vector.indices is None]
        return any(
            abs(sum(values)) < 1e-6 * len(values)
            and isclose(hypot(*values) ** 2, len(values), rel_tol=1e-6)
            for values in islice(zip(*dense, strict=True), 20)
            if max(map(abs, values)) < len(values)
        )

    @cached_property
    def strongest(self) -> float:
        """A kernel value that few pairs exceed, against which threads are drawn."""
        sizes = sorted(abs(pair.value) for pair in self.trace.all(Compare) if pair.a != pair.b)
        return sizes[int(0.95 * len(sizes))] or sizes[-1] or 1.0

    @cached_property
    def base_kernel(self) -> tuple[str, str]:
        """The name and arguments of the run's one kernel; empty where several are combined."""
        bases = re.findall(r"(\w+)\(([^()]*)\)", self.start.kernel)
        return bases[0] if len(bases) == 1 else ("", "")


def _class_name(label: str, names: dict[str, str]) -> str:
    """A sign, a number or a word such as `no` cannot stand in a sentence by itself."""
    given = {key.casefold(): name for key, name in names.items()}
    wordy = re.search(r"[^\W\d_]{2}", label) and label.casefold() not in _ANSWERS
    return given.get(label.casefold(), label if wordy or not label.isascii() else f"Class {label}")


def _distinct(names: dict[int, str]) -> dict[int, str]:
    """Long names are cut short, at the end if that tells them apart and else at the start."""
    short = {label: typeset.fit(name, 32, _NAME_WIDTH, True) for label, name in names.items()}
    if short[1] != short[-1] or names[1] == names[-1]:
        return short
    same = next(
        i for i, (x, y) in enumerate(zip(names[1] + "\0", names[-1] + "\1", strict=False)) if x != y
    )
    tails = {label: "…" + name[max(same - 4, 0) :] for label, name in names.items()}
    return {label: typeset.fit(tail, 32, _NAME_WIDTH, True) for label, tail in tails.items()}
