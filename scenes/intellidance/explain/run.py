"""A trace as the film asks about it: its examples, its pairs, and who was marked when."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from intellidance.explain.classes import class_names
from intellidance.explain.exhibits import Exhibit, Names
from intellidance.explain.pair import Pair
from perceptron_core.decorum import unfit_words
from perceptron_core.trace.events import Hypothesis, Predict
from perceptron_core.trace.record import Comparisons, Trace


class Moment(NamedTuple):
    mistakes: int  # so far
    epoch: int
    example: int


class Examples:
    """The examples of a trace, or of one comparison, and their pairs. Each is explained once."""

    def __init__(self, comparisons: Comparisons, names: Names) -> None:
        self.comparisons, self.names = comparisons, names
        self.exhibit, self.pair = cache(self._exhibit), cache(self._pair)

    def label(self, example: int) -> int:
        return 0

    def _exhibit(self, example: int) -> Exhibit:
        item, written = self.comparisons.item(example), self.comparisons.written(example)
        return Exhibit(item, self.names, written, example, self.label(example))

    def _pair(self, a: int, b: int) -> Pair:
        why = self.comparisons.explain(a, b)
        return Pair(self.exhibit(a), self.exhibit(b), why, self.comparisons.bases)


class Run(Examples):
    def __init__(self, trace: Trace, classes: Mapping[str, str] | None = None) -> None:
        start = trace.start
        super().__init__(trace, Names(start.tokens == "chars", start.features, start.columns))
        self.trace, self.start, self.end = trace, start, trace.end
        self.classes = class_names(
            start.positive, start.negative, start.label_column, classes or {}
        )
        self.is_svm = start.learner == "svm"
        self._marked_at: dict[int, list[int]] = defaultdict(list)
        for mark in trace.marks.values():
            self._marked_at[mark.example].append(mark.step)

    def label(self, example: int) -> int:
        return self.trace.examples[example].label

    def is_test(self, example: int) -> bool:
        return self.trace.examples[example].split == "test"

    def is_unfit(self, example: int) -> bool:
        """Whether a staged example has a word that is better kept from a class."""
        return self.start.kind != "vector" and bool(unfit_words(self.exhibit(example).text))

    def score(self, example: int) -> float:
        return self.trace.scores[example].score

    def is_wrong(self, example: int) -> bool:
        """Under the final model."""
        return self.trace.scores[example].guess != self.label(example)

    def marks(self, example: int, before: int | None = None) -> int:
        """An example's marks before a step, or in the end. A support vector has one."""
        if self.is_svm:
            return int(example in self.trace.weights and before != 1)
        steps = self._marked_at.get(example, [])
        return len(steps) if before is None else bisect_left(steps, before)

    def met(self, a: int, b: int) -> bool:
        """Whether training compared these two: one was marked before the other's last turn."""
        if self.is_test(a) or self.is_test(b):
            return False
        return self.is_svm or any(self.marks(x, self._last_turns[y]) for x, y in ((a, b), (b, a)))

    def turn(self, step: int) -> tuple[int, int]:
        """A step's pass, and its place in that pass."""
        epoch, turn = divmod(step - 1, self.end.train)
        return epoch + 1, turn + 1

    def signed_weight(self, example: int) -> str:
        """A marked example's factor in the sum, as it is written before a term."""
        weight = f"{self.trace.weights[example]:.2g}"
        return ("+ " if self.label(example) > 0 else "- ") + weight * (weight != "1")

    def supports_first(self) -> list[int]:
        """The staged training examples: those nearest the margin first."""
        staged = (example for example in self.trace.staged if not self.is_test(example))
        return sorted(
            staged, key=lambda e: (not self.marks(e), round(abs(abs(self.score(e)) - 1), 2))
        )

    def moments(self, after: int, most: int) -> list["Moment"]:
        """Later mistakes at which the trace keeps the floor's scores, ending with the last."""
        marks = list(self.trace.marks.values())
        kept = [(n, marks[n - 1]) for surface in self.trace.surfaces if (n := surface.mistakes)]
        later = [Moment(n, self.turn(m.step)[0], m.example) for n, m in kept if m.step > after]
        return later[:: -(len(later) // most + 1)][::-1]

    @property
    def has_plain_features(self) -> bool:
        """Whether the kernel has no others, but for those by which it `memorises`."""
        first, *others = self.trace.bases
        plain = first.name in ("linear", "polynomial") and first.parameters.get("degree", 1) == 1
        return plain and all(base.name == "identity" and base.separate for base in others)

    @property
    def is_linear(self) -> bool:
        """Whether the score is a weighted sum of the plain features."""
        return self.has_plain_features and not self.memorises and self.start.learner != "voted"

    @cached_property
    def sizes(self) -> Counter[int]:
        """Of the two classes, in training."""
        return Counter(example.label for example in self.trace.examples[: self.end.train])

    @property
    def is_standardised(self) -> bool:
        return any(column.mean for column in self.start.columns)

    @property
    def kernel_facts(self) -> dict[str, str | int]:
        """The first base kernel's whole-number parameters."""
        given = self.trace.bases[0].parameters
        return {name: value for name, value in given.items() if isinstance(value, int)}

    @property
    def memorises(self) -> bool:
        """Whether the kernel gives each example a feature of its own."""
        return any(base.name == "identity" for base in self.trace.bases)

    @cached_property
    def lives(self) -> list[int]:
        """Voted and averaged: how long each hypothesis lasted."""
        return [each.lived for each in self.trace.all(Hypothesis) if each.lived]

    @property
    def axes(self) -> list[tuple[str, str]]:
        """What each of the floor's two features measures, and of what."""
        measures = (
            replace(m, key="…") if self.trace.withholds(m.key) else m
            for m in self.trace.flat.measures
        )
        return [
            (
                m.of,
                self.names.feature(m.key)
                if isinstance(m.key, int)
                else f"“{self.names.joined([m.key or ''])}”",
            )
            for m in measures
        ]

    @cached_property
    def mistakes_by_pass(self) -> dict[int, int]:
        counts = Counter(self.turn(step)[0] for step in self.trace.marks)
        return {epoch: counts[epoch] for epoch in range(1, self.end.epochs + 1)}

    @cached_property
    def _last_turns(self) -> dict[int, int]:
        return {turn.example: turn.step for turn in self.trace.all(Predict)[-self.end.train :]}
