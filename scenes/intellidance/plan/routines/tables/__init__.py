"""A pair's table filled in: on the floor for sequences, in both trees, or by hand for vectors."""

from collections.abc import Iterable, Sequence

from intellidance.explain.cells import PairTable
from intellidance.explain.columns import short_way
from intellidance.explain.features import listing
from intellidance.explain.numbers import number
from intellidance.explain.pair import Pair
from intellidance.explain.run import Examples
from intellidance.narration.script import Facts
from intellidance.plan.components.cards.card import Heading
from intellidance.plan.routines.tables.sequences import on_the_floor
from intellidance.plan.routines.tables.trees import in_the_trees
from intellidance.plan.routines.tables.vectors import both_ways
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage

_COLUMNS = 12  # of a wider row, the terms that fit on screen are next to nothing


def can_tabulate(examples: Examples, pair: Pair) -> bool:
    if pair.exhibits[0].values:
        long_way = listing(pair, number(pair.share.raw or 0))
        is_narrow = len(pair.exhibits[0].values) <= _COLUMNS
        has_products = pair.base.name == "rbf" or pair.base.parameters.get("degree", 1) > 1
        return is_narrow and has_products and bool(long_way and short_way(pair, 1))
    found = examples.comparisons.cells(*pair.ids, pair.base.source)
    return bool(found and any(cell.value for cell in found.cells))


def tabulate(
    stage: Stage,
    examples: Examples,
    pair: Pair,
    dancers: Sequence[Performer],
    headings: Iterable[Heading],
    slow: int,
    scaled: bool = True,
) -> None:
    """So many cells are worked slowly, and the rest quickly. `scaled` recalls the normalising."""
    found = examples.comparisons.cells(*pair.ids, pair.base.source)
    with stage.scene():
        if pair.exhibits[0].values or not found:
            both_ways(stage, pair, dancers, list(headings))
            return
        if (table := PairTable(pair, found)).is_tree:
            in_the_trees(stage, table, dancers, list(headings), slow)
        else:
            on_the_floor(stage, table, dancers, slow)
        _count(stage, table, scaled)


def _count(stage: Stage, table: PairTable, scaled: bool) -> None:
    """The table's cells, beside the pieces that nobody had to list."""
    if not table.pieces:
        return
    facts: Facts = {"cells": table.size, "a": table.pieces[0], "b": table.pieces[1]}
    with stage.beat("table.counting", **facts):
        if scaled and table.pair.share.norm != 1 and not table.pair.combined:
            stage.say("table.scaled", value=table.pair.value)
        stage.say("table.saving", **facts)
        stage.headline("table.saving_idea", **facts)
