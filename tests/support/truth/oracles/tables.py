"""The dynamic program, and the kernel trick by hand."""

from math import isclose, log10, prod

from tests.support.truth.examples import term_name
from tests.support.truth.lines import Such, line
from tests.support.truth.numbers import is_amount, rounds_to
from tests.support.truth.oracles.usual import PAIR, kernel_is


def is_worked(at, _):
    """The first row's values in a term, and the factor by which the term's size differs."""
    table = at.pair.why.table
    (column,) = (c for c in table if term_name(at.trace, c.term) == at.facts["term"])
    values = [at.pair.a.entries[index] for index in column.term]
    shown = at.facts["factor"], *at.facts["values"].split(" × ")
    true = column.a / prod(values), *values
    return len(shown) == len(true) and all(map(rounds_to, true, shown))


def cell(test=lambda at, cell: True):
    """The piece and the value are those of one cell, of which this is true."""

    def own(at):
        return [each for each in at.pair.cells(at.facts["piece"]) if test(at, each)]

    return {
        "piece": Such(lambda at, _: own(at)),
        "value": Such(lambda at, shown: any(rounds_to(each.value, shown) for each in own(at))),
    }


def is_fed(at, cell):
    return any(cell.lengths[1:])


def rule(kernel, fades=False, long=False):
    def applies(at):
        own = (
            at.pair.kernel,
            at.pair.decay not in (None, 1),
            at.pair.parameters.get("min_length", 1) > 1,
        )
        return own == (kernel, fades, long)

    return applies


def pieces(side):
    return Such(
        lambda at, shown: is_amount(shown, (p := at.pair.table.pieces[side]).count, p.log10)
    )


def has_unmatched_child(at):
    cells, tree = at.pair.cells(at.beat.wordings[-1].facts["piece"]), at.pair.a.item
    return any(len(each.children) < len(tree.children[each.a]) for each in cells)


def saves(at):
    table = at.pair.table
    return table.pieces and sum(each.log10 for each in table.pieces) > log10(prod(table.shape))


RULE = PAIR | {
    "longest": lambda at: at.pair.parameters["length"],
    "shortest": lambda at: at.pair.parameters["min_length"],
}
RAW = {"total": lambda at: at.pair.raw}
SAVING = {"cells": lambda at: prod(at.pair.table.shape), "a": pieces(0), "b": pieces(1)}
STEPS = Such(lambda at, count: count >= 1)  # see `tables.working`

line(
    "table.window",
    rows=lambda at: at.pair.table.shape[0],
    columns=lambda at: at.pair.table.shape[1],
)
line("table.laying_out table.drawing_trees", PAIR)
line("table.rule_subsequence", RULE, when=rule("subsequence"))
line("table.rule_subsequence_decay", RULE, when=rule("subsequence", fades=True))
line("table.rule_subsequence_long", RULE, when=rule("subsequence", long=True))
line("table.rule_subsequence_decay_long", RULE, when=rule("subsequence", fades=True, long=True))
line("table.rule_ngram", RULE, when=rule("ngram"))
line("table.rule_ngram_long", RULE, when=rule("ngram", long=True))
line("table.rule_tagged", RULE, when=kernel_is("tagged"))
line("table.rule_windows", when=kernel_is("locality", "codon"))
line("table.rule_tree", RULE, when=kernel_is("tree"))
line("table.rule_dependency", RULE, when=kernel_is("dependency"))
line("table.worth table.working table.building", cell())
line("table.alone", cell(lambda at, c: isclose(c.value, c.lengths[0])))
line("table.too_short", cell(lambda at, c: c.value == 0))
line("table.fed", RULE | cell(is_fed), when=lambda at: at.pair.decay in (None, 1))
line("table.fed_decay", cell(is_fed), when=lambda at: at.pair.decay not in (None, 1))
line("table.grown", cell(is_fed), when=lambda at: at.pair.parameters["min_length"] > 1)
line("table.apart", rows=STEPS, columns=STEPS)
line("table.word", cell(lambda at, c: not c.children))
line("table.fading", RULE, when=lambda at: at.pair.decay != 1)
line("table.unmatched", when=has_unmatched_child)
line("table.product table.next", cell(lambda at, c: at.pair.a.item.heights[c.a] > 1))
line("table.sum_idea table.sum table.sum_beyond table.filling", RAW)
line("table.long_way_shown table.short_way_shown", RAW)
line("table.scaled", PAIR, when=lambda at: not isclose(at.pair.raw, at.pair.value))
line("table.saving table.saving_idea table.counting", SAVING, when=saves)
line("table.long table.short_polynomial", RAW, when=kernel_is("polynomial"))
line("table.worked_term", term=Such(is_worked), factor=Such(is_worked), values=Such(is_worked))
line("table.long_endless table.short_rbf", RAW, when=kernel_is("rbf"))
