"""The crowd, the cost, the lift, the memory and the finale."""

import re
from itertools import combinations, combinations_with_replacement

from intellidance.timeline.events import Shared
from tests.support.truth.examples import bare, columns_of, feature_name, reads_as
from tests.support.truth.figures.overview import contrasts
from tests.support.truth.lines import Such, line
from tests.support.truth.numbers import is_amount
from tests.support.truth.oracles.usual import LINEAR, RUN, is_meaning, kind_is, learner_is, luck


def is_spelt(at):
    return at.trace.start.tokens == "chars"


def is_dna(at):
    texts = (at.example(example).text for example in at.trace.pool)
    return is_spelt(at) and all(re.fullmatch("(?i)[acgtun]*", text) for text in texts)


def lit(at, field, time=None):
    sight = at.end if time is None else at.sight(time)
    return [each.example for each in sight.dancers if sight.now(getattr(each.figure, field)) > 0.5]


def in_unison(at):
    return lit(at, "gold", at.events(Shared)[0].at + 1)


def is_common(at, shown):
    tokens = [at.example(example).tokens.values() for example in in_unison(at)]
    return len(tokens) > 1 and all(any(reads_as(shown, t) for t in own) for own in tokens)


def met_on_stage(at):
    return sum(at.run.met(a.example, b.example) for a, b in combinations(at.end.dancers, 2))


def met_in_all(at):
    if at.run.train > 200:
        return at.trace.end.pairs
    return sum(at.run.met(*two) for two in combinations_with_replacement(at.run.training, 2))


def measure_key(at, measure):
    return feature_name(at.trace, measure.key) if measure.of == "column" else measure.key


def axis(index):
    def names(at):
        measure = at.trace.flat.measures[index]
        own = at.wordings(f"dimensions.{measure.of}", *["dimensions.tag"] * (measure.of == "node"))
        key = measure_key(at, measure)
        return [w.text for w in own if key is None or bare(w.facts["key"]) == bare(key)]

    return names


def is_few(at):
    found = at.run.features
    return bool(found and found.bound == "exactly" and (found.count or 10**9) <= 1000)


def is_hard_to_read(at):
    """Not if its weights can all be shown."""
    listed = at.run.heaviest and at.run.heaviest.share
    return at.run.degree(identity=0) > 1 and (listed or 0) < 0.97


DATA = {"count": lambda at: at.run.train, "name": lambda at: at.trace.start.name}
SPOTLIT = {
    "name": lambda at: at.classes[at.run.labels[lit(at, "pool")[0]]],
    "example": Such(lambda at, shown: at.example(lit(at, "pool")[0]).is_summed_up_by(shown)),
}
PAIRS = RUN | {"pairs": met_in_all, "possible": lambda at: at.run.train * (at.run.train + 1) // 2}
AXES = {"x": axis(0), "y": axis(1)}
KEY = Such(
    lambda at, shown: any(reads_as(shown, measure_key(at, m) or "") for m in at.trace.flat.measures)
)
FLAT = RUN | {"wrong": lambda at: at.trace.flat.wrong}
FAIR = LINEAR | {
    "where": lambda at: [*at.words("dimensions.tested" if at.run.test else "dimensions.untested")]
}
LIFTED = RUN | {"wrong": lambda at: at.run.train - at.run.train_correct}
AMOUNT = Such(lambda at, shown: is_amount(shown, at.run.features.count, at.run.features.log10))
COUNTED = {
    "count": lambda at: list(
        at.words("memory.exactly", "memory.at_least", "memory.infinite", "memory.uncounted")
    )
}

line(
    "crowd.subtitle_texts crowd.each_texts",
    DATA,
    when=lambda at: at.trace.kind == "sequence" and not is_spelt(at),
)
line("crowd.subtitle_strings crowd.each_strings", DATA, when=is_spelt)
line("crowd.subtitle_dna crowd.each_dna", DATA, when=is_dna)
line("crowd.subtitle_trees crowd.each_trees crowd.each_parses", DATA, when=kind_is("tree"))
line("crowd.subtitle_rows crowd.each_rows", DATA, when=kind_is("vector"))
line("crowd.entering", dancers=lambda at: len(at.end.dancers))
line("crowd.in_common crowd.together", piece=Such(is_common))
line("crowd.in_unison", dancers=lambda at: len(in_unison(at)))
line("crowd.quoted crowd.this_one crowd.spelling", SPOTLIT)

line("crowd.split", RUN)
line(
    "crowd.size crowd.size_coded",  # `overview.heads` checks whose they are
    count=lambda at: [sum(at.run.labels[e] == side for e in at.run.training) for side in (1, -1)],
    code=lambda at: [at.trace.start.positive, at.trace.start.negative],
)
line("crowd.codes", holds=lambda at: at.classes[1] != at.trace.start.positive)
line("crowd.averages", when=kind_is("vector"))
line("crowd.average", column=lambda at: [cell.name for cell in columns_of(at.trace)])
line(
    "crowd.some_columns",
    shown=lambda at: len(contrasts(at.end)),
    columns=lambda at: len(columns_of(at.trace)),
)

line("cost.weaving", pairs=met_on_stage)
line("cost.bonus", when=lambda at: "identity()" in at.trace.start.kernel)
line("cost.web", when=met_on_stage)
line("cost.no_web", when=lambda at: not met_on_stage(at))
line("cost.scale", power=Such(lambda at, shown: shown[:2] == "10"))  # `charts.gram` applies it
line("cost.run cost.count cost.count_note cost.tabling", PAIRS)

line("dimensions.two_features dimensions.standing", AXES)
line("dimensions.column dimensions.token dimensions.node", key=KEY)
line("dimensions.tag", key=KEY, meaning=Such(lambda at, x: is_meaning(at, x, at.facts["key"])))
line("dimensions.dividing", FLAT)
line("dimensions.falls_short", FLAT, when=lambda at: at.trace.flat.wrong)
line("dimensions.separable dimensions.separable_idea", when=lambda at: not at.trace.flat.wrong)
line("dimensions.best", FLAT, when=lambda at: at.trace.flat.wrong and at.trace.flat.best)
line("dimensions.found", FLAT, when=lambda at: at.trace.flat.wrong)
line("dimensions.rise", when=learner_is("perceptron", "averaged", "svm"))
line("dimensions.rise_plain", when=lambda at: at.run.is_linear or not at.trace.flat.wrong)
line("dimensions.plane_passing", LIFTED)
line(
    "dimensions.plane_idea dimensions.plane_parts finale.parted",
    when=lambda at: at.run.train_correct == at.run.train,
)
line(
    "dimensions.nearly_idea dimensions.plane_leaves",
    LIFTED,
    when=lambda at: at.run.train_correct < at.run.train,
)
line("dimensions.trick dimensions.trick_idea", when=lambda at: at.run.degree(identity=0) > 1)
line("dimensions.plain_beyond", when=lambda at: at.run.degree(identity=0) == 1)
line("dimensions.plain_weights", when=lambda at: at.run.is_linear and at.run.learner != "voted")
line("dimensions.plain_votes", when=lambda at: at.run.is_linear and at.run.learner == "voted")
line("dimensions.fair", FAIR, when=lambda at: abs(at.run.lead) <= luck(at.run))
line("dimensions.fair_better", FAIR, when=lambda at: at.run.lead < 0)
line("dimensions.waterline", when=lambda at: at.trace.surface)

line("memory.dancers", RUN, when=lambda at: at.run.marked)
line("memory.nobody", when=lambda at: not at.run.marked)
line(
    "memory.exactly",
    count=AMOUNT,
    when=lambda at: at.run.features.bound == "exactly" and at.run.features.log10 is not None,
)
line("memory.at_least", count=AMOUNT, when=lambda at: at.run.features.bound == "at least")
line("memory.infinite", when=lambda at: at.run.features.log10 is None)
line("memory.uncounted memory.unknown", when=lambda at: not at.run.features)
line("memory.cloud memory.clouding", COUNTED)
line("memory.few", COUNTED, when=is_few)
line("memory.hard_to_read memory.opaque_idea", when=is_hard_to_read)

line(
    "finale.mixed",
    RUN,
    correct=lambda at: at.run.train_correct,
    when=lambda at: at.run.train_correct < at.run.train,
)


# A lecturer's own words, of which the trace knows nothing, must be those on the card.
def is_on_the_card(at, shown):
    written = bare("".join(each.text for each in at.end.everything))
    return all(bare(words) in written for words in shown.split(", "))


line("opening.showing closing.showing", credit=Such(is_on_the_card))
line("interlude.showing", words=Such(is_on_the_card))
