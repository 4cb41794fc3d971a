"""A whole reranking trace in memory, indexed for look-up."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise

from perceptron_core.trace import events as ev
from perceptron_core.trace import reranking as rr
from perceptron_core.trace.record import Comparisons


class RerankTrace(Comparisons):
    def __init__(self, events: Iterable[ev.Event]) -> None:
        super().__init__(events)
        self.start, self.end = self.all(rr.RerankStart)[0], self.all(rr.Totals)[0]
        self.examples = self.all(rr.Candidate)
        sizes = Counter(each.group for each in self.examples).values()
        self.groups = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        self.weighting = next(iter(self.all(rr.Weighting)), None)
        self.picks = self.all(rr.Pick)
        self.verdicts = {verdict.group: verdict.example for verdict in self.all(rr.Verdict)}
        self.pair = self.all(rr.Lineup)[0].pair
        self.staged = tuple(written.example for written in self.all(ev.Written))
        self.steps = [each for each in self.all(rr.Audition) if each.step is not None]
        self.tests = [each for each in self.all(rr.Audition) if each.step is None]
        self.lives = [each.lived for each in self.all(ev.Hypothesis) if each.lived]
        self._mistakes = [mark.step for mark in self.all(ev.Mark) if mark.label > 0]
        self._marks: dict[int, list[ev.Mark]] = defaultdict(list)
        for mark in self.all(ev.Mark):
            self._marks[mark.example].append(mark)

    def marks(self, example: int, before: int | None = None) -> int:
        """A candidate's marks before a step, or in the end: round above 0, diamonds below."""
        marks = self._marks.get(example, [])
        return sum(mark.label for mark in marks if before is None or mark.step < before)

    def mistakes_before(self, step: int) -> int:
        return bisect_left(self._mistakes, step)

    def turn(self, step: int) -> tuple[int, int]:
        """A step's pass, and its place in that pass."""
        epoch, turn = divmod(step - 1, self.end.train_groups)
        return epoch + 1, turn + 1
