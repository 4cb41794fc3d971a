"""The events about the staged examples: the pool, guesses, texts, comparisons and tables."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from perceptron_core.facts import picking, pool
from perceptron_core.facts.comparisons import cell_tables, comparison
from perceptron_core.facts.outcome import Outcome
from perceptron_core.facts.wishes import Wishes
from perceptron_core.facts.written import written
from perceptron_core.trace import events as ev
from perceptron_core.trees import Tree

_TINY = 8  # tokens or words: where no example in the pool has more, every pair has its table


class Staging:
    def __init__(self, run: Outcome, wishes: Wishes, *, plane: bool) -> None:
        self._run, places = run, pool.size(run.items)
        cast = list(dict.fromkeys([*wishes.cast, *(wishes.pair or ())]))
        small = len(run.items) <= places
        asked = picking.first_turns(run, set(wishes.steps))
        self._steps = tuple(turn.step for turn in asked if turn.step)
        self.guesses = picking.choose(
            run, cast, asked, places / pool.SIZE, plane=plane, small=small
        )
        self._pair = wishes.pair or pool.best_pair(run, self.guesses)
        given = {*cast, *(self._pair or ()), *wishes.pool}
        self.pool = sorted(given) if wishes.pool else pool.choose(run, self.guesses, given, places)
        self._decider_pairs = {
            _ordered(g.example, d.example) for g in self.guesses for d in g.deciders
        }
        self._decider_pairs = {
            pair for pair in self._decider_pairs if run.excluded.isdisjoint(pair)
        }
        guessed = (guess.example for guess in self.guesses)
        self.staged = sorted(
            {*self.pool, *guessed, *(x for pair in self._decider_pairs for x in pair)}
        )
        # Long examples shrink the pool, and their tables are slow too.
        self._tabled_deciders = 2 if places == pool.SIZE else int(places > pool.FEWEST)

    def events(self) -> Iterator[ev.Event]:
        run, items = self._run, self._run.items
        tables = [
            table
            for a, b in self._tabled()
            for table in cell_tables(run.kernel, (a, b), items[a], items[b], run.explain(a, b))
        ]
        turns = tuple((guess.example, guess.step) for guess in self.guesses)
        named = tuple((table.a, table.b, table.source) for table in tables)
        excluded = tuple(sorted(run.excluded))
        yield ev.Pool(
            tuple(self.pool), tuple(self.staged), self._pair, turns, named, self._steps, excluded
        )
        yield from self.guesses
        yield from (written(x, run.examples[x], run.dataset) for x in self.staged)
        for a, b in sorted(self._decider_pairs.union(combinations_with_replacement(self.pool, 2))):
            yield from comparison(a, b, run.explain(a, b))
        yield from tables

    def _tabled(self) -> list[tuple[int, int]]:
        """The pair; each picked guess with its first deciders; all pairs of tiny examples."""
        pairs = [self._pair] if self._pair else []
        for guess in (guess for guess in self.guesses if guess.picked):
            pairs += [(guess.example, d.example) for d in guess.deciders[: self._tabled_deciders]]
        pooled = (self._run.items[example] for example in self.pool)
        texts = (item.leaves if isinstance(item, Tree) else item for item in pooled)
        if all(isinstance(text, tuple) and len(text) <= _TINY for text in texts):
            pairs += combinations(self.pool, 2)
        return sorted({_ordered(a, b) for a, b in pairs if a != b and b not in self._run.excluded})


def _ordered(a: int, b: int) -> tuple[int, int]:
    return min(a, b), max(a, b)
