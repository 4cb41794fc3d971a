"""Training, step by step and on the plane, and the turns of the test."""

from itertools import combinations

from intellidance.timeline.events import Asked, Scoring, Term
from intellidance.timeline.world import Scatter
from tests.support.truth.examples import feature_name
from tests.support.truth.lines import Share, Such, line
from tests.support.truth.numbers import read
from tests.support.truth.oracles.story import AXES
from tests.support.truth.oracles.usual import PAIR, RUN, TURN, learner_is

PERCEPTRONS = "perceptron", "voted", "averaged"


def culprits(at):
    """Each pair of the newcomer with a marked example that pulls hardest towards the guess."""
    return [at.turn.pair(each) for each in at.turn.strongest(at.turn.guess, set_aside(at))]


def set_aside(at):
    """Unseen twins whose pulls all but cancel, if the turn says that it leaves them out."""
    beat, pulls = next(b for b in at.so_far[::-1] if at.events(Asked, [b])), at.turn.pulls
    if not any(each.key.startswith("film.twins_aside") for each in beat.wordings):
        return set()
    unseen = pulls.keys() - {term.example for term in at.events(Term, [beat])}
    return {
        example
        for a, b in combinations(unseen, 2)
        if at.example(a).item == at.example(b).item and at.run.labels[a] != at.run.labels[b]
        if abs(pulls[a] + pulls[b]) < min(map(abs, pulls.values()))
        for example in (a, b)
    }


def pull_hardest(at):
    """Nobody who is left out pulls harder than one who is shown; or, if it says so, on one side."""
    pulls, each_way = at.turn.pulls, "main pulls" in at.text
    return all(
        abs(pulls[shown]) >= abs(pull) * (1 - 1e-9) or (each_way and pull * pulls[shown] < 0)
        for shown in at.staged
        for other, pull in pulls.items()
        if other not in at.staged and other not in set_aside(at)
    )


def has_twins(at):
    marked = [(at.example(each).item, at.run.labels[each]) for each in at.staged]
    return any((item, -label) in marked for item, label in marked)


def marked_later(at):
    return at.run.marks().keys() - at.run.marks(at.run.train + 1).keys() & set(at.shown)


def piece_of(at):
    """A piece may come within words of its own, such as `a high` column."""
    inner = (each for each in at.beat.wordings if each.key.startswith("likeness.through_"))
    return next(each.facts["piece"] for each in inner if each.text == at.facts["piece"])


def through(test):
    def is_such(at, shown):
        return any((column := pair.column(shown)) and test(column) for pair in culprits(at))

    return Such(is_such)


def piece_weighs_as_said(at):
    """`The strongest pull` must be; `mostly` is half the score, and what `tips it` all of it."""
    turn, piece = at.turn, piece_of(at)
    of_all = "strongest pull" in at.text and "that way" not in at.text
    if of_all and not set(turn.strongest()) & set(turn.strongest(turn.guess)):
        return False
    through = 0
    for example in at.staged:
        pair = turn.pair(example)
        parts = pair.parts(piece) or [p for p in pair.why.parts if pair.shares(piece)]
        if column := pair.column(piece):  # all the terms that it is in
            features = next(
                c.features for c in pair.a.cells + pair.b.cells if c.name == column.name
            )
            parts = [part for part in pair.why.parts if set(part.in_a) & set(features)]
        through += turn.weight(example) * sum(part.weight for part in parts)
    least = {"mostly": 0.5, "tips it": 1}
    return all(through / turn.score >= x for words, x in least.items() if words in at.text.lower())


def leaning(size):
    """A heavy feature of which the newcomer has this size, and which pulls it towards the guess."""

    def is_such(at, shown):
        features, own = (
            at.run.weighed(1, shown) + at.run.weighed(-1, shown),
            at.example(at.turn.example),
        )
        return any(size(own, each) * each.weight * at.turn.guess > 0 for each in features)

    return Such(is_such)


def has_it(example, feature):
    if feature.term:
        return all(example.entries.get(index) == 1 for index in feature.term)
    tokens, size = tuple(example.tokens.values()), len(feature.label)
    starts = range(len(tokens)) if feature.place is None else [feature.place]
    return any(tokens[n : n + size] == feature.label for n in starts)


def step_of(at):
    return at.run.steps[at.turn.step - 1]


def is_turn(at):
    return bool(at.events(Scoring, at.so_far)) and at.action != "results.tabling"


def heaviest_columns(at):
    top = max(map(abs, at.run.primal.values()))
    return [feature_name(at.trace, i) for i, weight in at.run.primal.items() if abs(weight) == top]


def is_bound_worked_out(at):
    radius, margin = (float(read(at.facts[name])) for name in ("radius", "margin"))
    return abs((radius / margin) ** 2 - at.facts["bound"]) <= 1 + 0.02 * at.facts["bound"]


LIVES = {
    "hypotheses": lambda at: len(at.run.lives),
    "steps": lambda at: len(at.run.steps),
    "longest": lambda at: max(at.run.lives),
}
BOUND = RUN | {
    "radius": lambda at: at.trace.novikoff.radius,
    "margin": lambda at: at.trace.novikoff.margin,
    "bound": lambda at: int(at.trace.novikoff.bound),
}

line("film.total testing.reading testing.weighing testing.guess", TURN)
line("film.others film.bias_too", TURN)
line(
    "film.guess",
    name=lambda at: at.classes[at.turn.guess] if is_turn(at) else [*at.classes.values()],
)
line(
    "film.marked film.now_marked film.labelled film.truth", name=lambda at: [*at.classes.values()]
)  # see `cards`
line(
    "film.marked_later",
    name=lambda at: [at.classes[at.run.labels[e]] for e in marked_later(at)],
)
line("film.weight", weight=lambda at: [abs(float(at.turn.weight(e))) for e in at.turn.pulls])
line(
    "film.hit learning.yes learning.getting_right testing.yes",
    TURN,
    when=lambda at: not at.turn.is_mistake,
)
line(
    "film.missed learning.mistaking plane.mistaking learning.remember",
    TURN,
    when=lambda at: at.turn.is_mistake,
)
line(
    "learning.no testing.no testing.why testing.why_idea",
    TURN,
    when=lambda at: at.turn.guess != at.turn.truth,
)
line("learning.lucky", TURN, when=lambda at: at.turn.is_mistake and at.turn.guess == at.turn.truth)
line(
    "learning.place",
    RUN,
    epoch=Such(lambda at, epoch: epoch >= 1),
    turn=Such(lambda at, turn: turn >= 1),
    holds=lambda at: (at.facts["epoch"] - 1) * at.run.train + at.facts["turn"] == at.next_turn.step,
)
line(
    "learning.blank learning.nothing learning.brief_nothing",
    TURN,
    when=lambda at: not at.turn.marks,
)
line("learning.compare", when=lambda at: at.turn.marks)
line(
    "learning.tug",
    when=lambda at: (
        {(at.run.labels[e], at.turn.pulls[e] > 0) for e in at.staged} >= {(1, True), (-1, False)}
    ),
)
line(
    "learning.off_stage", TURN, when=lambda at: at.turn.pulling > len(at.staged), holds=pull_hardest
)
line("learning.unlike", when=lambda at: any(at.turn.pair(e).value < 0 for e in at.staged))
line("learning.itself", when=lambda at: at.turn.example in at.turn.pulls)
line("learning.again", when=lambda at: step_of(at).epoch > 1)
line("learning.above", TURN, when=lambda at: at.turn.score > 0)
line("learning.below", TURN, when=lambda at: at.turn.score < 0)
line("learning.tie", TURN, when=lambda at: at.turn.score == 0)
line(
    "learning.because testing.because",
    TURN,
    piece=Such(lambda at, _: piece_of(at)),
    holds=piece_weighs_as_said,
)
line(
    "film.matching",
    TURN,
    same=lambda at: [
        sum(x.value == y.value for x, y in zip(pair.a.cells, pair.b.cells, strict=True))
        for pair in culprits(at)
    ],
    columns=lambda at: len(at.trace.start.columns),
)
line("film.nearly_same", TURN, when=lambda at: any(p.value >= 0.8 for p in culprits(at)))
line("testing.twins", when=has_twins)
line("film.twins_aside", when=set_aside)
line(
    "likeness.through_piece",
    piece=Such(lambda at, shown: any(p.shares(shown) for p in culprits(at))),
)
line("likeness.through_above", piece=through(lambda column: column.signs == {True}))
line("likeness.through_below", piece=through(lambda column: column.signs == {False}))
line("likeness.through_near", piece=through(lambda column: column.factor > 0.8))
line("learning.both_labels", when=lambda at: at.run.is_contradicted(at.turn.example))
line("learning.round", TURN, when=lambda at: at.turn.is_mistake and at.turn.truth > 0)
line("learning.diamond", TURN, when=lambda at: at.turn.is_mistake and at.turn.truth < 0)
line(
    "learning.twice",
    count=lambda at: at.turn.marks[at.turn.example] + 1,
    when=lambda at: at.turn.marks[at.turn.example],
)
line(
    "learning.unmarked", when=lambda at: not (at.turn.is_mistake or at.turn.marks[at.turn.example])
)
line("learning.perceptron formula.update finale.moral", when=learner_is(*PERCEPTRONS))

line("learning.all_passes learning.montage plane.running", RUN)
line("learning.converged learning.converged_idea", RUN, when=lambda at: at.run.converged)
line("learning.stopped learning.stopped_idea", RUN, when=lambda at: not at.run.converged)
line("learning.flawless", when=lambda at: not at.run.mistakes)
line("learning.conflict", when=lambda at: any(map(at.run.is_contradicted, at.run.training)))
line("learning.voted learning.voted_idea dimensions.rise_votes", when=learner_is("voted"))
line("learning.averaged learning.averaged_idea", when=learner_is("averaged"))
line("learning.lives learning.hypotheses learning.strip", LIVES)
line("learning.at_once learning.margin finale.moral_svm", RUN, when=learner_is("svm"))
line("learning.supports", supports=lambda at: at.run.marked, on=lambda at: at.run.margin.on_margin)
line(
    "learning.inside", inside=lambda at: at.run.margin.inside, when=lambda at: at.run.margin.inside
)
line("learning.primal plane.arrow", when=lambda at: at.run.is_linear)
line("learning.weights_shown", feature=heaviest_columns)

line("plane.intro plane.laying_out", AXES, when=lambda at: len(at.example(0).entries) == 2)
line("plane.spread", when=lambda at: not at.trace.surface)
line(
    "plane.sample plane.sample_spread",
    RUN,
    shown=lambda at: sum(len(each.points) for each in at.end.nodes(Scatter)),
)
line("plane.near", when=lambda at: [base.name for base in at.trace.bases] == ["rbf"])
line(
    "plane.count",
    epoch=lambda at: at.run.steps[at.run.mistakes[at.facts["mistakes"] - 1].step - 1].epoch,
    mistakes=Such(lambda at, count: 0 < count <= len(at.run.mistakes)),
)  # see `floors`
line("plane.bound", BOUND, holds=is_bound_worked_out)
line(
    "plane.made plane.bounding plane.novikoff",
    BOUND,
    holds=lambda at: len(at.run.mistakes) <= at.facts["bound"],
)

line(
    "testing.place",
    turn=lambda at: len(at.events(Scoring, at.so_far)),
    tests=lambda at: len(at.events(Scoring, at.act)),
)
line(
    "testing.leans",
    TURN,
    piece=lambda at: list(at.words("testing.has", "testing.high", "testing.low")),
)
line("testing.has", piece=leaning(has_it))
line("testing.high", piece=leaning(lambda x, feature: max(x.entries.get(feature.term[0], 0), 0)))
line("testing.low", piece=leaning(lambda x, feature: min(x.entries.get(feature.term[0], 0), 0)))
line("testing.heaviest", TURN, holds=pull_hardest)
line("testing.averaged", TURN, when=learner_is("voted"), holds=pull_hardest)
line(
    "testing.many",
    TURN,
    when=lambda at: (
        abs(sum(at.turn.pulls[e] for e in at.staged)) < abs(at.turn.score)
        or sum(at.turn.pulls[e] for e in at.staged) * at.turn.score <= 0
    ),
    holds=lambda at: (at.turn.score - at.turn.sum.bias) * at.turn.guess > 0,
)
line(
    "testing.votes",
    TURN,
    share=lambda at: Share(at.turn.votes[at.turn.guess < 0], sum(at.turn.votes)),
    when=learner_is("voted"),
)
line("testing.inquiring", PAIR, other=PAIR["a"], holds=lambda at: at.pair in culprits(at))
line(
    "testing.misled",
    TURN,
    when=lambda at: at.pair.value > 0 and at.run.labels[at.pair.a.id] == at.turn.guess,
)
line(
    "testing.outweighed",
    TURN,
    when=lambda at: any(
        at.turn.pair(example).value >= at.pair.value
        for example, pull in at.turn.pulls.items()
        if pull * at.turn.truth > 0
    ),
)
line("learning.repeated", when=lambda at: len(at.run.mistakes) > at.run.marked)
line(
    "testing.repelled",
    TURN,
    when=lambda at: at.pair.value < 0 and at.run.labels[at.pair.a.id] != at.turn.guess,
)
line("testing.nothing_shared", when=lambda at: not at.turn.strongest(at.turn.truth))
