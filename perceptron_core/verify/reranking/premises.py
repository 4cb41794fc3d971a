"""The opening event and the candidates, which are taken as given. Only their form can be wrong."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from perceptron_core.examples import Item
from perceptron_core.trace.events import FORMAT
from perceptron_core.trace.reranking import Candidate, RerankStart
from perceptron_core.verify.cursor import Cursor, require
from perceptron_core.verify.premises import Compared, check_formula, check_start, read_item
from perceptron_core.verify.spec import Spec


@dataclass(frozen=True)
class Rivals(Compared):
    start: RerankStart
    groups: list[list[int]]
    qualities: list[float]
    priors: list[float]
    train: int  # how many of the groups, from the first on

    @property
    def judged(self) -> range:
        return range(self.train if self.train < len(self.groups) else 0, len(self.groups))

    def best(self, group: int) -> int:
        return min(self.groups[group], key=lambda x: (-self.qualities[x], x))

    def passes(self) -> Iterator[list[int]]:
        chance, shuffled = random.Random(self.start.seed), self.start.order == "shuffle"
        for _ in range(self.start.epochs):
            draws = [(chance.random() if shuffled else 0, group) for group in range(self.train)]
            yield [group for _, group in sorted(draws)]


def read_rivals(cursor: Cursor) -> Rivals:
    start = cursor.take(RerankStart, format=FORMAT)
    check_start(start)
    check_formula(start, spec := Spec(start.kernel))
    said: list[Candidate] = []
    items: list[Item] = []
    groups: list[list[int]] = []
    while not said or cursor.next_is(Candidate):
        this = cursor.take(Candidate, id=len(said))
        require(start.prior is not None or not this.prior, "the run has no prior")
        if said and this.group == said[-1].group:
            require(this.split == said[-1].split, "a group must be whole on one side")
            require(this.prior <= said[-1].prior, "a group's priors must fall")
        else:
            require(this.group == len(groups), "groups must be numbered in order")
            in_order = this.split == "train" if not said else this.split <= said[-1].split
            require(in_order, "the training groups must come first")
            groups.append([])
        groups[-1].append(this.id)
        items.append(read_item(this, start))
        said.append(this)
    qualities, priors = [each.quality for each in said], [each.prior for each in said]
    train = sum(said[group[0]].split == "train" for group in groups)
    return Rivals(spec, items, start, groups, qualities, priors, train)
