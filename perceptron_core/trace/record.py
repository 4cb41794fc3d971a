"""A whole trace in memory, indexed for look-up."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from perceptron_core.examples import Item, Label, has
from perceptron_core.explanation import Column, Explanation, Part
from perceptron_core.formula import Base, Formula
from perceptron_core.trace import events as ev
from perceptron_core.trace.reranking import Candidate, RerankStart

E = TypeVar("E", bound=ev.Event)


class Spot(NamedTuple):
    """An example on the floor."""

    example: int
    x: float
    y: float
    label: Label
    score: float
    split: Literal["train", "test"]


class Comparisons:
    """Examples under a kernel: what the records of runs and of pairs all hold."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._by_type: dict[type, list[ev.Event]] = defaultdict(list)
        for event in events:
            self._by_type[type(event)].append(event)
        opening: list[ev.Start | ev.PairStart | RerankStart] = [
            *self.all(ev.Start),
            *self.all(ev.PairStart),
            *self.all(RerankStart),
        ]
        self.kind, self.kernel = opening[0].kind, opening[0].kernel
        self.formula: Formula = opening[0].formula
        self._examples: list[ev.Example | ev.Unlabelled | Candidate] = [
            *self.all(ev.Example),
            *self.all(ev.Unlabelled),
            *self.all(Candidate),
        ]
        self._items: dict[int, Item] = {}
        self._written = {written.example: written for written in self.all(ev.Written)}
        self._tables = {(t.a, t.b, t.source): t for t in self.all(ev.CellTable)}
        self._compared = {(pair.a, pair.b): pair for pair in self.all(ev.Compare)}
        self._parts: dict[tuple[int, int], list[Part]] = defaultdict(list)
        for shared in self.all(ev.SharedPart):
            self._parts[shared.a, shared.b].append(shared.part)

    def all(self, kind: type[E]) -> list[E]:
        """The events of one type, in order."""
        return [event for event in self._by_type[kind] if isinstance(event, kind)]

    @property
    def bases(self) -> tuple[Base, ...]:
        return self.formula.bases

    def item(self, example: int) -> Item:
        if example not in self._items:
            self._items[example] = self._examples[example].item
        return self._items[example]

    def written(self, example: int) -> ev.Written:
        """A staged example as its owner wrote it."""
        return self._written[example]

    def compared(self, a: int, b: int) -> bool:
        return (min(a, b), max(a, b)) in self._compared

    def value(self, a: int, b: int) -> float:
        """The kernel value of two examples that are compared."""
        return self._compared[min(a, b), max(a, b)].value

    def explain(self, a: int, b: int) -> Explanation:
        """The parts of two examples that are compared, with positions in the order asked for."""
        key = min(a, b), max(a, b)
        pair, parts = self._compared[key], tuple(self._parts[key])
        table, shares = pair.table, pair.shares
        if a > b:
            parts = tuple(replace(part, in_a=part.in_b, in_b=part.in_a) for part in parts)
            table = tuple(Column(c.label, c.b, c.a, c.term) for c in table)
            shares = tuple(replace(s, self_a=s.self_b, self_b=s.self_a) for s in shares)
        return Explanation(
            value=pair.value,
            remainder=pair.remainder,
            parts=parts,
            raw=pair.raw,
            norm=pair.norm,
            table=table,
            shares=shares,
        )

    def cells(self, a: int, b: int, source: int = 0) -> ev.CellTable | None:
        """The pair's table, if it is kept, with places in the order asked for."""
        table = self._tables.get((min(a, b), max(a, b), source))
        if table is None or a < b:
            return table
        cells = tuple(
            replace(cell, a=cell.b, b=cell.a, children=tuple((m, n) for n, m in cell.children))
            for cell in table.cells
        )
        window = table.window and table.window[2:] + table.window[:2]
        pieces = table.pieces and table.pieces[::-1]
        return replace(
            table, a=a, b=b, cells=cells, window=window, shape=table.shape[::-1], pieces=pieces
        )


class PairTrace(Comparisons):
    """Two examples, 0 and 1, under a kernel."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        super().__init__(events)
        self.start = self.all(ev.PairStart)[0]
        self.decays = self.all(ev.Decay)


class Trace(Comparisons):
    def __init__(self, events: Iterable[ev.Event]) -> None:
        super().__init__(events)
        self.start = self.all(ev.Start)[0]
        self.end = self.all(ev.End)[0]
        self.flat = self.all(ev.Flat)[0]
        pool = self.all(ev.Pool)[0]
        # Excluded examples are filtered out here. They remain only among a guess's deciders.
        self.excluded, self.asked_steps = frozenset(pool.excluded), pool.steps
        self.pool, self.staged = self._shown(pool.examples), self._shown(pool.staged)
        self.pair = pool.pair if self.excluded.isdisjoint(pool.pair or ()) else None
        self.examples = self.all(ev.Example)
        self.marks = {mark.step: mark for mark in self.all(ev.Mark)}
        self.weights = {support.example: support.weight for support in self.all(ev.Support)}
        self.scores = {score.example: score for score in self.all(ev.Score)}
        self.guesses = [each for each in self.all(ev.Guess) if each.example not in self.excluded]
        self.steps = [guess for guess in self.guesses if guess.step is not None]
        self.tests = [guess for guess in self.guesses if guess.example >= self.end.train]
        self.heaviest = self.all(ev.Heaviest)
        self.surfaces = [each for each in self.all(ev.Surface) if each.mistakes is not None]
        self.surface = next((s for s in self.all(ev.Surface) if s.mistakes is None), None)
        self.novikoff = next(iter(self.all(ev.Novikoff)), None)
        self._predictions, self._mistakes = self.all(ev.Predict), list(self.marks)

    @property
    def choice(self) -> ev.Choice:
        return self.all(ev.Choice)[0]

    @property
    def result(self) -> ev.Result:
        return self.all(ev.Result)[0]

    @property
    def floor(self) -> ev.Floor:
        return self.all(ev.Floor)[0]

    @cached_property
    def spots(self) -> list[Spot]:
        return [
            Spot(x, *point, self.examples[x].label, self.scores[x].score, self.examples[x].split)
            for x, point in zip(self.floor.examples, self.floor.points, strict=True)
            if x not in self.excluded
        ]

    def _shown(self, examples: Iterable[int]) -> tuple[int, ...]:
        return tuple(example for example in examples if example not in self.excluded)

    def withholds(self, key: int | str | None) -> bool:
        """Whether a plain feature, by its index or its token, is found only in the excluded."""
        if key is None or not self.excluded:
            return False
        shown = map(self.item, self._shown(range(len(self.examples))))
        return not any(has(item, key) for item in shown)

    def predict(self, step: int) -> ev.Predict:
        return self._predictions[step - 1]

    def mistakes_before(self, step: int) -> int:
        return bisect_left(self._mistakes, step)

    def is_right(self, guess: ev.Guess) -> bool:
        """In training, whether it earned no mark; afterwards, whether the verdict is the label."""
        if guess.step is not None:
            return guess.step not in self.marks
        return self.scores[guess.example].guess == self.examples[guess.example].label

    def own_units(self, feature: int, value: float) -> float:
        """A feature's value as its column has it, before scaling."""
        column = next((each for each in self.start.columns if feature in each.features), None)
        return value if column is None else column.mean + column.scale * value
