"""Two runs side by side. Which half a label stands in is checked in `figures.halves`."""

from perceptron_core.kernels import parse_kernel
from tests.support.truth.examples import pair
from tests.support.truth.lines import Share, Such, line
from tests.support.truth.numbers import rounds_to
from tests.support.truth.oracles.usual import RUN

_OPTIONS = "kernel", "learner", "epochs", "order", "ties", "cost"


def differing(at):
    a, b = (trace.start for trace in at.film.traces)
    names = [name for name in _OPTIONS if getattr(a, name) != getattr(b, name)]
    return [name for name in names if name != "cost" or None not in (a.cost, b.cost)]


def setting(side):
    def is_described(at, shown):
        start = at.film.traces[side].start
        if differing(at) == ["kernel"]:
            shown = str(parse_kernel(shown))
        return all(str(getattr(start, name)) in shown for name in differing(at))

    return Such(is_described)


def what(at):
    first, *more = differing(at)
    return list(at.words(f"contrast.{'several' if more else first}"))


def pairs(at):
    return [pair(trace, *at.film.timeline.pair) for trace in at.film.traces]


def disputed(at, examples):
    a, b = at.sides
    return [example for example in examples if a.guess(example) != b.guess(example)]


def dispute(split):
    return {
        "count": lambda at: len(disputed(at, split(at))),
        "total": lambda at: len(split(at)),
        "a": lambda at: at.sides[0].correct(disputed(at, split(at))),
        "b": lambda at: at.sides[1].correct(disputed(at, split(at))),
    }


def judged(at):
    return [run.trace.scores[example] for run in at.sides for example in at.shown]


def is_a_tally(at):
    tallies = [(r.train_correct, r.train) for r in at.sides] + [
        (r.test_correct, r.test) for r in at.sides
    ]
    return (at.facts["correct"], at.facts["total"]) in tallies


def tested(at):
    return sorted(run.test_correct for run in at.sides)


VALUES = {"a": lambda at: pairs(at)[0].value, "b": lambda at: pairs(at)[1].value}
SIDE = {
    "side": lambda at: ["A", "B"],
    "mistakes": lambda at: len(at.side.mistakes),
    "marked": lambda at: at.side.marked,
}
TESTED = SIDE | {
    "better": lambda at: tested(at)[1],
    "worse": lambda at: tested(at)[0],
    "total": RUN["test"],
}
COUNT = Such(lambda at, count: count >= 0)

line("contrast.title contrast.ask", what=what)
line("contrast.entering", a=setting(0), b=setting(1))
line(
    "contrast.sample contrast.watch",
    RUN,
    dancers=lambda at: len({each.example for each in at.end.dancers}),
)
line("contrast.pass", epoch=Such(lambda at, epoch: any(0 < epoch < run.epochs for run in at.sides)))
line("contrast.converged", epoch=lambda at: [run.epochs for run in at.sides if run.converged])
line("contrast.stopped", epoch=lambda at: [run.epochs for run in at.sides if not run.converged])
line("contrast.settles", SIDE, holds=lambda at: at.side.converged and at.side.learner != "svm")
line("contrast.stops", SIDE, holds=lambda at: not at.side.converged)
line("contrast.supports", SIDE, holds=lambda at: at.side.learner == "svm")
line(
    "contrast.same_marks",
    RUN,
    when=lambda at: at.sides[0].mistakes == at.sides[1].mistakes and at.run.steps,
)
line("contrast.marking", a=lambda at: at.sides[0].marked, b=lambda at: at.sides[1].marked)
line("contrast.piece", piece=Such(lambda at, shown: any(each.shares(shown) for each in pairs(at))))
line("contrast.values contrast.pairing", VALUES)
line(
    "contrast.same_value",
    VALUES,
    when=lambda at: "kernel" in differing(at),
    holds=lambda at: rounds_to(pairs(at)[1].value, at.facts["a"]),
)
line("contrast.same_kernel", VALUES, when=lambda at: "kernel" not in differing(at))
line("contrast.score", score=lambda at: [each.score for each in judged(at)])
line(
    "contrast.votes",
    share=lambda at: [Share(max(e.votes), sum(e.votes)) for e in judged(at) if e.votes],
)
line("contrast.dispute_idea", when=lambda at: disputed(at, at.run.labels))
line(
    "contrast.dispute_test",
    dispute(lambda at: at.run.tests),
    when=lambda at: disputed(at, at.run.tests),
)
line(
    "contrast.dispute_train",
    dispute(lambda at: at.run.training),
    when=lambda at: disputed(at, at.run.training),
)
line(
    "contrast.accord contrast.accord_idea",
    total=lambda at: len(at.run.labels),
    when=lambda at: not disputed(at, at.run.labels),
)
line("contrast.share", correct=COUNT, total=COUNT, holds=is_a_tally)
line(
    "contrast.wins",
    TESTED,
    when=lambda at: len(set(tested(at))) == 2,
    holds=lambda at: at.side.test_correct == tested(at)[1],
)
line("contrast.draw", TESTED, when=lambda at: at.run.test and len(set(tested(at))) == 1)
line("contrast.untested contrast.advice", when=lambda at: not at.run.test)
