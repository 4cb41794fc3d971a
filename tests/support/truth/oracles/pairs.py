"""Two examples compared: their likeness, their fragments, and the film of just the two."""

import re
from math import isclose

from perceptron_core.trace.events import SharedPart
from tests.support.truth.examples import bare, power
from tests.support.truth.lines import Such, line
from tests.support.truth.numbers import rounds_to
from tests.support.truth.oracles.usual import PAIR, is_meaning, kind_is


def part(test):
    """The piece names a part of which this is true."""
    return PAIR | {"piece": Such(lambda at, shown: any(test(at, p) for p in at.pair.parts(shown)))}


def column(test):
    """The piece names a column of which this is true, and `a` and `b` are its cells."""

    def cell(side):
        return Such(lambda at, shown: getattr(at.pair, side).has_cell(at.facts["piece"], shown))

    def is_such(at, shown):
        return (found := at.pair.column(shown)) and test(found)

    return {"piece": Such(is_such), "a": cell("a"), "b": cell("b")}


def is_in_first(at, shown):
    """Every word of the names of the hanging pieces is in the first example."""
    own = at.pair.a
    if own.is_row:
        names = re.findall(r"(?:^|, )(.+?) (\S+)(?=, |$)", shown)
        return names and all(own.has_cell(name, text) for name, text in names)
    whole = bare(own.text + "‹›" + "".join(own.labels))
    return all(bare(word) in whole for word in re.findall(r"\w+", shown))


def is_some_span(at):
    spans = {(at.pair.a.span(p.in_a), at.pair.b.span(p.in_b)) for p in at.pair.why.parts}
    return (at.facts["a"], at.facts["b"]) in spans


def spanned(at):
    return at.facts["a"] + at.facts["b"]


def own_weights(at):
    return [float(p.weight if p.raw is None else p.raw) for p in at.pair.parts(at.facts["piece"])]


def occurrences(at, example):
    (label,), tokens = (
        {p.label for p in at.pair.parts(at.facts["piece"])},
        [*example.tokens.values()],
    )
    return sum(tuple(tokens[n : n + len(label)]) == label for n in range(len(tokens)))


def makes_up_the_value(at, shown):
    """As written, it is the difference of two rounded values."""
    return rounds_to(at.pair.value - at.pair.share.value, shown, units=1)


def fades(at):
    return at.pair.kernel == "subsequence" and at.pair.decay != 1


def has_no_parts(at):
    return not (at.pair.why.parts or at.trace.all(SharedPart))


def perfect_match_is_one(at):
    base = at.pair.base
    return base.normalized and (isclose(base.multiple, 1) or not base.separate)


def is_gaussian(at):
    return at.pair.kernel == "rbf" and at.pair.a.is_row


WHOLE_COUNT = Such(lambda at, count: count >= 1)


def column_kinds(at):
    return {column.kind == "category" for column in at.trace.start.columns}


line("likeness.meeting likeness.dancing likeness.total likeness.worked likeness.worked_idea", PAIR)
line("likeness.adding", value=lambda at: [at.pair.value, *at.pair.sums])
line(
    "likeness.by_product",
    when=lambda at: at.pair.a.is_row and at.pair.kernel in ("linear", "polynomial"),
)
line("likeness.by_shares", when=perfect_match_is_one)
line("likeness.by_matches", holds=lambda at: column_kinds(at) == {True})
line("likeness.by_both", when=lambda at: column_kinds(at) == {True, False})
line(
    "likeness.centred likeness.rescaled_gloss fragments.standardised",
    when=lambda at: any(each.mean for each in at.trace.start.columns),
)
line(
    "likeness.powered likeness.powered_gloss",
    when=lambda at: at.pair.parameters.get("degree", 1) > 1 and not at.pair.parameters["offset"],
)
line(
    "likeness.offset likeness.offset_gloss",
    when=lambda at: at.pair.parameters.get("degree", 1) > 1 and at.pair.parameters["offset"] > 0,
)
line("likeness.divided likeness.divided_gloss", when=lambda at: at.pair.base.normalized)
line(
    "likeness.by_nearness likeness.distance_gloss fragments.multiplied fragments.multiply_idea",
    PAIR,
    when=is_gaussian,
)
line("likeness.token likeness.token_idea", part(lambda at, p: p.weight > 0))
line(
    "likeness.run likeness.run_idea",
    part(lambda at, p: p.form == "tokens" and p.size > 1 and not at.pair.has_gap(p)),
)
line(
    "likeness.gapped likeness.gapped_idea",
    part(lambda at, p: p.form == "tokens" and at.pair.has_gap(p)),
)
line("likeness.against likeness.against_idea", part(lambda at, p: p.weight < 0))
line("likeness.shape likeness.shape_idea", part(lambda at, p: p.form == "nodes" and p.size > 1))
line(
    "likeness.phrase likeness.phrase_idea",
    part(lambda at, p: p.form == "nodes" and p.size > 1),
    meaning=Such(lambda at, shown: is_meaning(at, shown, at.facts["piece"])),
)
line("likeness.same likeness.same_idea", column(lambda c: c.factor == 1 and c.product >= 0))
line("likeness.above likeness.above_idea", column(lambda c: c.signs == {True}))
line("likeness.below likeness.below_idea", column(lambda c: c.signs == {False}))
line("likeness.opposite likeness.opposite_idea", column(lambda c: c.product < 0))
line("likeness.near likeness.near_idea", column(lambda c: c.factor > 0.8))
line("likeness.far likeness.far_idea", column(lambda c: c.factor < 0.95))
line("likeness.differ likeness.differ_idea", column(lambda c: c.factor < 1))

line("fragments.recall_idea fragments.secret fragments.another fragments.recalling", PAIR)
line(
    "fragments.home fragments.whole_again fragments.comparing fragments.summing fragments.summed"
    " fragments.summed_unscaled",
    PAIR,
)
line("fragments.summed_columns", PAIR, when=kind_is("vector"))
line(
    "fragments.repeated",
    PAIR,
    a=lambda at: occurrences(at, at.pair.a),
    b=lambda at: occurrences(at, at.pair.b),
    matches=lambda at: [round(each) for each in own_weights(at)],
    holds=lambda at: at.facts["a"] * at.facts["b"] == at.facts["matches"],
)
line("fragments.nothing", when=lambda at: at.pair.value == 0 and not at.pair.why.parts)
line("fragments.closed", when=has_no_parts)
line(
    "fragments.match_tokens fragments.match_windows fragments.spanning",
    part(lambda at, p: p.form != "nodes"),
)
line(
    "fragments.match_branches fragments.children_split fragments.into_children",
    part(lambda at, p: p.form == "nodes"),
)
line("fragments.product fragments.alone fragments.with", part(lambda at, p: p.form == "nodes"))
line(
    "fragments.into_columns fragments.convolution_rows fragments.convolution_rows_idea"
    " testing.columns_only compare.steps_rows",
    when=kind_is("vector"),
)
line("fragments.hanging", pieces=Such(is_in_first))
line(
    "fragments.spanned",
    PAIR,
    a=WHOLE_COUNT,
    b=WHOLE_COUNT,
    power=lambda at: power("λ", spanned(at)),
    weight=lambda at: float(at.pair.decay ** spanned(at)),
    when=fades,
    holds=is_some_span,
)
line("fragments.all_matches", PAIR, weight=own_weights)
line(
    "fragments.gaps",
    PAIR,
    when=fades,
    holds=lambda at: any(map(at.pair.has_gap, at.pair.why.parts)),
)
line("fragments.spread", PAIR, when=fades)
line("fragments.decay", PAIR, when=lambda at: at.pair.kernel == "tree" and at.pair.decay != 1)
line("fragments.listing", PAIR, value=own_weights)
line("fragments.normalise", when=lambda at: at.pair.base.normalized)
line("fragments.norm_idea", when=perfect_match_is_one)
line("fragments.itself", size=lambda at: [at.pair.share.self_a, at.pair.share.self_b])
line("fragments.arriving", PAIR, value=lambda at: at.pair.share.value)
line("fragments.other_kernels", more=Such(makes_up_the_value), when=lambda at: at.pair.is_combined)
line("fragments.tabling", features=Such(lambda at, count: 0 < count <= len(at.pair.why.table)))

line("compare.own_title", title=lambda at: at.film.timeline.title)
line("compare.kernel", kernel=lambda at: at.trace.kernel)
line("compare.steps_tokens", when=kind_is("sequence"))
line("compare.steps_trees", when=kind_is("tree"))
line("compare.sum compare.value_idea compare.value compare.bowing", PAIR)
line("compare.decay", when=lambda at: any("decay" in base.parameters for base in at.trace.bases))
line("compare.decay_row", decay=lambda at: [f"{each.decay:g}" for each in at.trace.decays])
