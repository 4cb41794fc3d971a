"""Unseen dancers meet every marked one; the class guesses, then the machine."""

from intellidance.plan.numbers import written
from intellidance.plan.pieces.bench import VIEW, Bench
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.scale import Scale
from intellidance.plan.pieces.scoring import in_testing
from intellidance.plan.pieces.trial import Trial
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.show import Show

_PAUSE = 2.5  # for the class to guess


def testing(show: Show) -> None:
    tests = show.casting.test[: max(show.programme["test"], 1)]
    if not tests:
        return
    show.begin("testing", VIEW)
    bench = Bench(show)
    show.wear_marks()
    ready = bench.fill()
    scale = Scale(show)
    show.say("testing.begin")
    for index, example in enumerate(tests):
        show.kicker(show.script.text("testing.place", turn=index + 1, tests=len(tests)))
        _test(show, scale, example, ready if index == 0 else 0)

    # The tally, over all the test examples.
    end = show.story.end
    facts = {"correct": end.test_correct, "test": end.test}
    show.strike("scale")
    show.kicker()
    show.idea("testing.tally_idea")
    tally = Text(show.script.text("testing.tally", **facts), (WIDTH / 2, 300), 84, bold=True)
    show.put("tally", fitted(tally, 1600), 0.3)
    show.gesture(show.machine, "present", 0, 1.5)
    bench.dance()
    show.say("testing.perfect" if end.test_correct == end.test else "testing.imperfect", **facts)
    show.cut("testing.tallying", 4, None, **facts)


def _test(show: Show, scale: Scale, example: int, ready: float) -> None:
    story = show.story
    verdict, truth = story.trace.scores[example], story.label(example)
    first = show.first_time("testing")
    pause = first or bool(show.programme["testing.pause"] and show.first_time("second pause"))
    show.idea("testing.unseen")
    trial = Trial(show, scale, example, max(ready - 2, 0))
    at = max(trial.arrival, ready)
    if verdict.votes:
        at, total = trial.poll(at), "{1:,} : {0:,}".format(*verdict.votes)
    else:
        scoring = in_testing(show, example, show.row)
        pace = min(0.5, (2 if pause else 1.2) / max(len(scoring.summands), 1))
        at, total = trial.weigh(scoring, at, pace, hidden=pause), written(scoring.total, True)
    if first and story.start.learner in ("averaged", "svm"):
        show.say("testing.weighted")

    # The class goes first.
    if pause:
        trial.ask(at)
        show.idea("testing.yours", show.say("testing.ask", at - 1))
        at = show.quiet + _PAUSE
    facts = {"name": show.name(example), "guess": story.classes[verdict.guess]}
    at = show.say("testing.vote" if verdict.votes else "testing.guess", at, **facts)
    trial.total(total, at - 0.2, "film.votes" if verdict.votes else "film.score")
    trial.announce(None, verdict.guess, at + 0.4)

    # No marks now, right or wrong.
    wrong, facts = verdict.guess != truth, {**facts, "truth": story.classes[truth]}
    end = trial.reveal(wrong, show.say("testing.no" if wrong else "testing.yes", **facts))
    show.cut("testing.judging", end, None, **facts)
    trial.clear()
    show.leave(show.dancers[example])
