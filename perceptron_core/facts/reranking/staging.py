"""The events about the staged candidates: auditions, texts, comparisons and tables."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

from perceptron_core.facts.comparisons import cell_tables, comparison
from perceptron_core.facts.reranking.lineup import Chooser
from perceptron_core.facts.reranking.outcome import Reranked
from perceptron_core.facts.written import written
from perceptron_core.trace.events import Event
from perceptron_core.trace.reranking import Lineup


def staging(run: Reranked) -> Iterator[Event]:
    chooser, groups, items = Chooser(run), run.groups, run.groups.items
    auditions = chooser.steps() + chooser.verdicts()
    pair = chooser.pair(auditions)
    compared = [
        *combinations_with_replacement(pair, 2),
        *(p for a in auditions for p in a.compared),
    ]
    explanations = {(a, b): run.kernel.explain(items[a], items[b]) for a, b in _ordered(compared)}
    tabled = [(each.rival, each.pick) for each in auditions]
    tabled += [(p.round, each.favoured(p)) for each in auditions for p in each.precedents[:1]]
    tables = [
        table
        for a, b in _ordered(tabled)
        if a != b
        for table in cell_tables(run.kernel, (a, b), items[a], items[b], explanations[a, b])
    ]
    turns = tuple((each.group, each.step) for each in auditions)
    yield Lineup(turns, pair, tuple((table.a, table.b, table.source) for table in tables))
    yield from auditions
    listed = (standing.example for each in auditions for standing in each.standings)
    for example in sorted({*listed, *(x for ids in explanations for x in ids)}):
        yield written(example, groups.examples[example], groups.dataset)
    for ids, explanation in explanations.items():
        yield from comparison(*ids, explanation)
    yield from tables


def _ordered(pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted({(min(pair), max(pair)) for pair in pairs})
