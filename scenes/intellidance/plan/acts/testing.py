"""Unseen dancers meet every marked one; the class guesses, then the machine."""

from intellidance.plan.casting import CURTAIN_CALL
from intellidance.plan.numbers import written
from intellidance.plan.pieces.bench import VIEW, Bench
from intellidance.plan.pieces.lettering import centres, class_label, fitted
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
    scale = Scale(show, [show.story.trace.scores[example].score for example in tests])
    show.say("testing.begin")
    for index, example in enumerate(tests):
        show.kicker(show.script.text("testing.place", turn=index + 1, tests=len(tests)))
        _test(show, scale, example, ready if index == 0 else 0)
        if index + 1 < len(tests):
            show.leave(show.dancers[example])

    show.strike("scale")
    _tally(show)


def _tally(show: Show) -> None:
    """The result over all the test examples, with the first few newcomers dancing under it."""
    story, end = show.story, show.story.end
    facts, some = {"correct": end.test_correct, "test": end.test}, show.casting.test[:CURTAIN_CALL]
    show.kicker()
    show.idea("testing.tally_idea")
    show.keep_only(show.dancers[example] for example in some)
    tally = Text(show.script.text("testing.tally", **facts), (WIDTH / 2, 290), 84, bold=True)
    show.put("tally", fitted(tally, 1600), 0.8)
    for example, x in zip(some, centres([380] * len(some), WIDTH / 2, 0), strict=True):
        who, right = (
            show.dancers[example],
            story.trace.scores[example].guess == story.label(example),
        )
        arrival = show.dance(who, show.go(who, show.view.spot(x, 0.0)), who.onward())
        name = Text(story.classes[story.label(example)], (x, 905), 30, bold=True)
        class_label(show, "tally", story.label(example), name, arrival, hollow=True)
        word, ink = ("film.right", "right") if right else ("film.wrong", "wrong")
        show.put("tally", fitted(Text(show.script.text(word), (x, 948), 30, ink=ink), 340), arrival)
    unseen = end.test > show.programme["test"]
    perfect = "perfect_unseen" if unseen else "perfect"
    show.say(f"testing.{perfect if end.test_correct == end.test else 'imperfect'}", 0.8, **facts)
    show.cut("testing.tallying", 6, None, **facts)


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
