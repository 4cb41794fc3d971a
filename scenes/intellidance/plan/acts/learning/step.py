"""One step of training: a dance, a sum, a guess, the truth, and perhaps a mark.

A step is slow while it has something new to teach, and quick from then on.
"""

from intellidance.plan.numbers import written
from intellidance.plan.pieces.bench import LIGHT, Bench
from intellidance.plan.pieces.scoring import Scoring, in_training
from intellidance.plan.show import Show
from intellidance.plan.timeline import Guess
from perceptron_core.trace.events import Predict

_TOUCH = 0.75  # seconds into the gesture at which the mark is on
_ARM = 0.42  # how far the machine reaches


def take_step(show: Show, bench: Bench, step: Predict) -> None:
    story, example = show.story, step.example
    scoring = in_training(show, step, bench.row)
    facts = {
        "name": show.name(example),
        "total": written(scoring.total, True),
        "guess": story.classes[step.guess],
        "truth": story.classes[story.label(example)],
    }
    for summand in scoring.summands:
        if summand.example is not None and summand.kernel:
            show.seen.setdefault((summand.example, example), summand.kernel)

    # The newcomer dances, and the marked are weighed.
    arrival = bench.welcome(example)
    if not scoring.summands:
        at = _blank(show, bench, scoring, arrival, facts)
    elif show.first_time("threads"):
        at = _first_threads(show, bench, step, scoring, arrival, facts)
    else:
        at = _threads(show, bench, step, scoring, arrival, facts)

    # The guess, and the truth.
    bench.announce(Guess(at, example, step.step, step.guess, story.label(example)))
    if story.is_mistake(step):
        end = _mistake(show, bench, step, at + 0.7, facts)
        show.cut("learning.marking", end, end - 0.1, **facts)
    else:
        end = _right(show, bench, step, at + 0.7, facts)
        show.cut("learning.passing", end, None, **facts)

    # They take their seat or go, as the next beat opens.
    bench.clear(example, 0.25)
    if story.marks(example, step.step + 1):
        bench.sit(example)
    else:
        show.leave(show.dancers[example])


def _blank(show: Show, bench: Bench, scoring: Scoring, at: float, facts: dict[str, str]) -> float:
    """Nobody is marked, so there is nothing to add. Each of these returns the time of the guess."""
    show.idea("learning.blank")
    if not show.first_time("blank"):
        show.say("learning.still_blank", 0, **facts)
    elif show.programme["learning.lessons"]:
        show.say("learning.first")
        at = show.say("learning.nothing", at, **facts) + 1.5
    else:
        show.say("learning.brief_nothing", 0, **facts)
    bench.total(scoring, at)
    return max(at + 1.5, show.quiet - 1)


def _first_threads(
    show: Show, bench: Bench, step: Predict, scoring: Scoring, at: float, facts: dict[str, str]
) -> float:
    show.idea("learning.compare")
    if not show.programme["learning.lessons"]:
        show.say("learning.brief_threads")
        at = bench.weigh(step.example, scoring, at + 0.5, 0.6)
        bench.total(scoring, at)
        return max(at + 1, show.quiet - 0.5)
    show.say("learning.second")
    at = bench.weigh(step.example, scoring, show.say("learning.threads", at) + 2, 1)
    show.say("learning.kernel")
    show.cut("learning.threading", at + 1, None, **facts)
    show.idea("learning.signs")
    show.say("learning.sign_rule")
    bench.total(scoring, show.say(_verdict(step), **facts))
    return show.quiet - 1


def _threads(
    show: Show, bench: Bench, step: Predict, scoring: Scoring, at: float, facts: dict[str, str]
) -> float:
    lesson = _lesson(show, step, scoring) if show.programme["learning.lessons"] else None
    show.idea("learning.compare")
    if lesson:
        at = max(at, show.say(f"learning.{lesson}", 1))
        at = bench.weigh(step.example, scoring, at + 0.5, min(0.9, 3 / len(scoring.summands)))
        bench.total(scoring, show.say(_verdict(step), at, **facts))
        return show.quiet - 1
    at = bench.weigh(step.example, scoring, max(at, 1.5), min(0.4, 1.1 / len(scoring.summands)))
    bench.total(scoring, at)
    show.say("learning.quick" if step.score else "learning.quick_tie", 1.5, **facts)
    return max(at + 0.6, show.quiet - 1)


def _lesson(show: Show, step: Predict, scoring: Scoring) -> str | None:
    """The first thing about this sum that the class has not met before."""
    staged = [s.example for s in scoring.summands if s.example is not None]
    news = {
        "tug": len({show.story.label(example) for example in staged}) == 2,
        "others": show.story.marked(step.step) > len(staged),
        "itself": step.example in staged,
    }
    return next((idea for idea, true in news.items() if true and show.first_time(idea)), None)


def _verdict(step: Predict) -> str:
    return "learning." + ("above" if step.score > 0 else "below" if step.score < 0 else "tie")


def _mistake(show: Show, bench: Bench, step: Predict, at: float, facts: dict[str, str]) -> float:
    story, who, machine = show.story, show.dancers[step.example], show.machine
    mark = story.trace.marks[step.step]
    shape = "round" if mark.label > 0 else "diamond"
    lucky = step.guess == mark.label  # a tie, under the rule that calls every tie a mistake
    lesson = "twice" if mark.count > 1 else shape
    slow = (show.programme["learning.lessons"] or not bench.row) and show.first_time(lesson)
    told = "lucky" if lucky else "no" if slow else "wrong"
    at = show.say(f"learning.{told}", at, **facts)
    at = bench.reveal(mark.label, True, at)
    if slow:
        show.idea("learning.remember", at)
        at = max(at, show.say(f"learning.{lesson}", at - 0.5, **facts) - 0.5)

    # The machine walks over and pins it on.
    at = show.go(machine, (round(LIGHT[0] - _ARM, 3), LIGHT[1]), at)
    show.gesture(who, "marked", at, 1, toward=machine)
    end = show.gesture(machine, "pin", at, 1, toward=who)
    show.turn(who, at + _TOUCH - 0.1, 0.15, pinned=1.8)
    show.turn(who, at + _TOUCH + 0.1, 0.5, pinned=1)
    show.turn(who, at + _TOUCH, 0, count=mark.count)
    show.sound("round" if mark.label > 0 else "diamond", at + _TOUCH)
    return end


def _right(show: Show, bench: Bench, step: Predict, at: float, facts: dict[str, str]) -> float:
    unmarked = not show.story.marks(step.example, step.step)
    if unmarked and show.first_time("right"):
        at = show.say("learning.yes", at)
        show.idea("learning.forget", show.say("learning.unmarked"))
    return bench.reveal(step.guess, False, at)
