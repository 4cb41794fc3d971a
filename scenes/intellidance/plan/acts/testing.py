"""Unseen dancers meet every marked one; the class guesses, then the machine."""

from intellidance.plan.numbers import number, written
from intellidance.plan.pieces.bench import MACHINE, PILLS, VIEW, Bench, staggered
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.scoring import in_testing
from intellidance.plan.props import CLASS_INKS, WIDTH, Text
from intellidance.plan.show import Show
from intellidance.plan.timeline import Guess

_PAUSE = 2.5  # for the class to guess


def testing(show: Show) -> None:
    tests = show.casting.test[: max(show.programme["test"], 1)]
    if not tests:
        return
    show.begin("testing", VIEW)
    bench = Bench(show)
    show.wear_marks()
    ready = bench.fill()
    show.keep_only([show.machine, *(show.dancers[example] for example in bench.row)])
    show.say("testing.begin")
    for index, example in enumerate(tests):
        show.kicker(show.script.text("testing.place", turn=index + 1, tests=len(tests)))
        _test(show, bench, example, ready if index == 0 else 0)

    # The tally, over all the test examples.
    end = show.story.end
    facts = {"correct": end.test_correct, "test": end.test}
    bench.close()
    show.kicker()
    show.idea("testing.tally_idea")
    tally = Text(show.script.text("testing.tally", **facts), (WIDTH / 2, 300), 84, bold=True)
    show.put("tally", fitted(tally, 1600), 0.3)
    show.gesture(show.machine, "present", show.go(show.machine, MACHINE), 1.5)
    for example in bench.row:
        show.turn(show.dancers[example], light=1)
        show.dance(show.dancers[example])
    show.say("testing.perfect" if end.test_correct == end.test else "testing.imperfect", **facts)
    show.cut("testing.tallying", 4, None, **facts)


def _test(show: Show, bench: Bench, example: int, ready: float) -> None:
    story = show.story
    verdict, truth = story.trace.scores[example], story.label(example)
    first = show.first_time("testing")
    pause = first or (show.programme["testing.pause"] and show.first_time("second pause"))
    show.idea("testing.unseen")
    at = max(bench.welcome(example, max(ready - 1.5, 0)), ready)
    if verdict.votes:
        at, total = _poll(show, bench, example, at), "{:,} : {:,}".format(*verdict.votes[::-1])
    else:
        scoring = in_testing(show, example, bench.row)
        pace = min(0.5, (2.4 if pause else 1.4) / max(len(scoring.summands), 1))
        at = bench.weigh(example, scoring, at + 0.5, pace, hidden=bool(pause))
        total = "= " + written(scoring.total, True)
    if first and story.start.learner in ("averaged", "svm"):
        show.say("testing.weighted")

    # The class goes first.
    if pause:
        bench.answer("?", "text", at)
        show.idea("testing.yours", show.say("testing.ask", at - 1))
        at = show.quiet + _PAUSE
    facts = {"name": show.name(example), "guess": story.classes[verdict.guess]}
    at = show.say("testing.vote" if verdict.votes else "testing.guess", at, **facts)
    bench.answer(total, CLASS_INKS[verdict.guess] if verdict.score else "text", at)
    bench.settle(verdict.score if verdict.votes else None, at)
    bench.announce(Guess(at + 0.5, example, None, verdict.guess, truth))

    # No marks now, right or wrong.
    wrong, facts = verdict.guess != truth, {**facts, "truth": story.classes[truth]}
    end = bench.reveal(truth, wrong, show.say("testing.no" if wrong else "testing.yes", **facts))
    show.cut("testing.judging", end, None, **facts)
    bench.clear(example, 0.25)
    show.leave(show.dancers[example])


def _poll(show: Show, bench: Bench, example: int, at: float) -> float:
    """Each hypothesis adds the kernel values in its own way, so they are shown unsigned."""
    story = show.story
    pills = [
        Text(
            number(story.trace.value(other, example)),
            (bench.seat_x(other), PILLS),
            30,
            bold=True,
            pill=True,
            ink=CLASS_INKS[story.label(other)],
        )
        for other in bench.row
    ]
    bench.dance_along(example, at)
    for index, pill in enumerate(staggered(pills)):
        bench.tie(pill, 4, at + 0.5 + 0.3 * index, 0.5)
    return at + 1 + 0.3 * len(pills)
