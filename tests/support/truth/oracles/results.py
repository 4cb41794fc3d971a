"""How well the model does, and what it weighs most."""

import re

from tests.support.truth.examples import feature_name
from tests.support.truth.lines import Share, Such, line
from tests.support.truth.oracles.usual import LINEAR, RUN, luck


def side(at):
    """The class that the beat is about."""
    name = at.beat.wordings[-1].facts["name"]
    return next(label for label, own in at.classes.items() if own == name)


def named(at, shown):
    """The features of this side that a line's words stand for."""
    inner = [w for w in at.wordings("learned.piece", "learned.higher") if w.text == shown]
    if outlying := [w for w in at.wordings("learned.outlying") if w.text == shown]:
        return at.run.weighed(side(at), f"{outlying[-1].facts['piece']} far from average")
    return at.run.weighed(side(at), inner[-1].facts["piece"] if inner else shown)


def leans_most(at):
    """`Most` is for the heaviest, whatever its kind."""
    weights = sorted((abs(each.weight) for each in at.run.weighed(side(at))), reverse=True)
    said = {at.facts["first"], at.facts["second"]}
    least = min(max(abs(each.weight) for each in named(at, shown)) for shown in said)
    return "most" not in at.text or least >= weights[len(said) - 1] * (1 - 1e-9)


def wins_by_default(at):
    own, other = (max(abs(f.weight) for f in at.run.weighed(y * side(at))) for y in (1, -1))
    return at.run.heaviest.constant * side(at) > own and own < other / 3


def found_in(at, _):
    shown = {side(at): at.facts["own"], -side(at): at.facts["other"]}
    return any(
        all(at.run.is_found_in(text, feature, label) for label, text in shown.items())
        for feature in named(at, at.facts["piece"])
    )


def mostly_missed(at):
    return [y for y in (1, -1) if at.run.confusion(y, -y) > at.run.confusion(y, y)]


def all_named(at, shown):
    return all(named(at, name) for name in re.findall("“(.+?)”(?:, |$)", shown))


def listed(at):
    """The features that the act has shown."""
    found = set()
    for each in at.wordings("learned.dancing"):
        label = next(label for label, own in at.classes.items() if own == each.facts["name"])
        pieces = re.findall("“(.+?)”(?:, |$)", each.facts["pieces"])
        found |= {
            at.run.weighed(label, name)[pieces[:n].count(name)] for n, name in enumerate(pieces)
        }
    return found


def carried(at, constant=0):
    if not at.run.heaviest.share:
        return 0
    return (sum(each.weight**2 for each in listed(at)) + constant**2) / at.run.rule_square


def spells_all(at, _):
    letters = {at.facts[name].strip("“”") for name in ("first", "second")}
    return letters == {x for each in listed(at) if each.weight * side(at) > 0 for x in each.label}


def is_factor(at, shown):
    terms = (each.term for each in at.run.weighed(1) + at.run.weighed(-1))
    return any(shown == feature_name(at.trace, index) for term in terms for index in term)


def has_identity(at):
    return "identity()" in at.trace.start.kernel


def hits(at):
    return at.run.confusion(1, 1)


def guessed(at):
    return hits(at) + at.run.confusion(-1, 1)


def there(at):
    return hits(at) + at.run.confusion(1, -1)


MODEL = RUN | {
    "correct": lambda at: at.run.test_correct,
    "share": lambda at: Share(at.run.test_correct, at.run.test),
}
MAJORITY = {
    "name": lambda at: at.classes[at.run.majority],
    "share": lambda at: Share(at.run.majority_correct, at.run.test),
}
PLAIN = LINEAR | {"share": lambda at: Share(at.run.linear.test_correct, at.run.test)}
ERRORS = {"missed": lambda at: at.run.confusion(1, -1), "false": lambda at: at.run.confusion(-1, 1)}
SIDE = {
    "name": lambda at: at.classes[side(at)],
    "piece": Such(named),
    "first": Such(named),
    "second": Such(named),
}
LISTS = {
    "searched": lambda at: at.run.heaviest.searched,
    "listed": lambda at: len(listed(at)),
    "share": lambda at: Share(round(carried(at), 6), 1),
}

line("testing.tally results.charting results.all results.picked", MODEL)
line("results.majority results.majority_row", MAJORITY)
line("results.no_better", when=lambda at: at.run.test_correct <= at.run.majority_correct)
line(
    "results.overfit",
    share=lambda at: Share(at.run.train_correct, at.run.train),
    when=lambda at: at.run.train_correct / at.run.train > at.run.test_correct / at.run.test + 0.05,
)
line("results.few", RUN, when=lambda at: at.run.test < 30)
line("results.linear_row", PLAIN)
line("results.linear_better", PLAIN, when=lambda at: at.run.lead > luck(at.run) - 2e-9)
line("results.linear_level", PLAIN, when=lambda at: abs(at.run.lead) <= luck(at.run))
line("results.linear_worse", PLAIN, when=lambda at: -at.run.lead > luck(at.run) - 2e-9)
line(
    "results.averaged",
    share=lambda at: Share(at.trace.result.averaged[1], at.run.test),
    when=lambda at: not at.run.converged,
)
line("results.tabling", ERRORS)
line(
    "results.errors",
    found=hits,
    positives=there,
    cleared=lambda at: at.run.confusion(-1, -1),
    negatives=lambda at: at.run.test - there(at),
)
line(
    "results.misses_most",
    name=lambda at: [at.classes[y] for y in mostly_missed(at)],
    when=mostly_missed,
)
line(
    "results.precision results.precision_note",
    correct=hits,
    total=guessed,
    share=lambda at: Share(hits(at), guessed(at)),
)
line(
    "results.recall results.recall_note",
    correct=hits,
    total=there,
    share=lambda at: Share(hits(at), there(at)),
)

line("learned.side_idea learned.piece", SIDE)
line(
    "learned.higher",
    SIDE,
    holds=lambda at: all(len(each.term) == 1 for each in named(at, at.facts["piece"])),
)
# `charts.heaviest` checks that the whole of each reads as its term does.
line(
    "learned.more learned.both learned.within learned.alike learned.extreme",
    a=Such(is_factor),
    b=Such(is_factor),
)
line("learned.outlying", piece=Such(lambda at, _: named(at, at.text)))
line("learned.little", SIDE, holds=wins_by_default)
line("learned.one learned.two", SIDE, holds=leans_most)
line("learned.among_one learned.among_two", SIDE)
line("learned.by_heart dimensions.by_heart choice.own_step", when=has_identity)
line("learned.letters", first=Such(spells_all), second=Such(spells_all))
line("learned.found_in", SIDE, own=Such(found_in), other=Such(found_in))
line("learned.dancing", SIDE, pieces=Such(all_named))
line(
    "learned.constant",
    name=lambda at: at.classes[1 if at.run.heaviest.constant > 0 else -1],
    when=lambda at: at.run.heaviest.constant,
)
line("learned.searched", LISTS)
line(
    "learned.whole learned.whole_idea",
    when=lambda at: carried(at, at.run.heaviest.constant or 0) > 0.9,
)
line("learned.most learned.most_idea", LISTS, when=lambda at: carried(at) > 0.5)
line(
    "learned.glimpse learned.glimpse_idea",
    LISTS,
    when=lambda at: carried(at) <= 0.5,
)
line("learned.glimpse_unmeasured", LISTS, holds=lambda at: at.run.heaviest.share is None)
