"""One step of training: a dance, a sum, a guess, the truth, and perhaps a mark.

A step is slow while it has something new to teach, and quick from then on.
"""

from intellidance.plan.numbers import written
from intellidance.plan.pieces.bench import LIGHT, Bench
from intellidance.plan.pieces.lettering import quoted
from intellidance.plan.pieces.naming import nameable, part_name
from intellidance.plan.pieces.scale import Scale
from intellidance.plan.pieces.scoring import Scoring, in_training
from intellidance.plan.pieces.trial import Trial
from intellidance.plan.show import Show
from perceptron_core.trace.events import Predict

Facts = dict[str, str]

_TOUCH = 0.75  # seconds into the gesture at which the mark is on
_ARM = 0.42  # how far the machine reaches


def take_step(show: Show, scale: Scale, step: Predict) -> None:
    story, example, bench = show.story, step.example, Bench(show)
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
    trial = Trial(show, scale, example)
    if not scoring.summands:
        at = _blank(show, trial, facts)
    elif show.first_time("threads"):
        at = _first_threads(show, trial, step, scoring, facts)
    else:
        at = _threads(show, trial, step, scoring, facts)

    # The guess, and the truth.
    trial.announce(step.step, step.guess, at)
    if story.is_mistake(step):
        end = _mistake(show, trial, step, at + 0.6, facts)
        show.cut("learning.marking", end, end - 0.1, **facts)
    else:
        end = _right(show, trial, step, at + 0.6)
        show.cut("learning.passing", end, min(at + 2, show.length(end) - 0.3), **facts)

    # They take their seat or go, as the next beat opens.
    trial.clear()
    if story.marks(example, step.step + 1):
        bench.admit(example)
    bench.arrange()
    if example not in bench.row:
        show.leave(show.dancers[example])


def _blank(show: Show, trial: Trial, facts: Facts) -> float:
    """Nobody is marked, so there is nothing to add. These three return the guess's time."""
    show.idea("learning.blank")
    at = trial.arrival
    if not show.first_time("blank"):
        show.say("learning.still_blank", 0, **facts)
    elif show.programme["learning.lessons"]:
        at = max(at, show.say("learning.nothing", at - 1, **facts) + 1.5)
    else:
        show.say("learning.brief_nothing", 0, **facts)
    trial.total(facts["total"], at)
    return max(at + 1.5, show.quiet - 1)


def _first_threads(
    show: Show, trial: Trial, step: Predict, scoring: Scoring, facts: Facts
) -> float:
    show.idea("learning.compare")
    if not show.programme["learning.lessons"]:
        show.say("learning.brief_threads")
        at = trial.weigh(scoring, trial.arrival + 0.5, 0.6)
        trial.total(facts["total"], at)
        return max(at + 1, show.quiet - 0.5)
    at = trial.weigh(scoring, max(trial.arrival, show.say("learning.threads", 1) + 2), 1)
    show.cut("learning.threading", at + 1, None, **facts)
    show.idea("learning.signs")
    show.say("learning.sign_rule")
    trial.total(facts["total"], show.say(_verdict(step), **facts))
    return show.quiet - 1


def _threads(show: Show, trial: Trial, step: Predict, scoring: Scoring, facts: Facts) -> float:
    lesson = _lesson(show, step, scoring) if show.programme["learning.lessons"] else None
    at, terms = max(trial.arrival, 1.5), len(scoring.summands)
    show.idea("learning.compare")
    if lesson:
        at = max(at, show.say(f"learning.{lesson}", 1))
        at = trial.weigh(scoring, at + 0.3, min(0.9, 3 / terms))
        trial.total(facts["total"], show.say(_verdict(step), at, **facts))
        return show.quiet - 1
    at = trial.weigh(scoring, at, min(0.3, 1 / terms))
    trial.total(facts["total"], at - 0.2)
    _name_the_nearest(show, step.example, at - 0.5)
    if not step.score:
        show.say("learning.quick_tie", at, **facts)
    elif not show.story.is_mistake(step):  # a mistake has the user's word, and one is enough
        show.say("learning.quick", at - 0.2, **facts)
    return max(at + 0.3, show.quiet - 1.3)


def _name_the_nearest(show: Show, example: int, at: float) -> None:
    """The headline gives the most alike in the row, and a piece that the two share."""
    story = show.story
    row = [other for other in show.row if other != example]
    if row and story.start.kind != "vector":  # every vector has every feature
        nearest = max(row, key=lambda other: story.trace.value(other, example))
        if parts := nameable(story.trace.explain(nearest, example).parts):
            piece = quoted(part_name(story, max(parts, key=lambda part: (part.size, part.weight))))
            show.idea("learning.nearest", at, name=story.classes[story.label(nearest)], piece=piece)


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


def _mistake(show: Show, trial: Trial, step: Predict, at: float, facts: Facts) -> float:
    story, who, machine = show.story, show.dancers[step.example], show.machine
    mark = story.trace.marks[step.step]
    shape = "round" if mark.label > 0 else "diamond"
    lucky = step.guess == mark.label  # a tie, under the rule that calls every tie a mistake
    lesson = "twice" if mark.count > 1 else shape
    slow = (show.programme["learning.lessons"] or not show.row) and show.first_time(lesson)
    told = "lucky" if lucky else "no" if slow else "wrong"
    at = show.say(f"learning.{told}", at, **facts)
    at = trial.reveal(True, at)
    if slow:
        show.idea("learning.remember", at)
        at = max(at, show.say(f"learning.{lesson}", at - 0.5, count=mark.count, **facts) - 0.5)

    # The machine walks over and pins it on.
    at = show.go(machine, (round(LIGHT[0] - _ARM, 3), LIGHT[1]), at)
    show.gesture(who, "marked", at, 1, toward=machine)
    end = show.gesture(machine, "pin", at, 1, toward=who)
    show.turn(who, at + _TOUCH - 0.1, 0.15, pinned=1.8)
    show.turn(who, at + _TOUCH + 0.1, 0.5, pinned=1)
    show.turn(who, at + _TOUCH, 0, count=mark.count)
    show.sound("round" if mark.label > 0 else "diamond", at + _TOUCH)
    return end


def _right(show: Show, trial: Trial, step: Predict, at: float) -> float:
    unmarked = not show.story.marks(step.example, step.step)
    if unmarked and show.first_time("right"):
        at = show.say("learning.yes", at)
        explained = show.say("learning.unmarked")
        show.idea("learning.forget", explained)
        who = show.dancers[step.example]
        show.dance(who, explained, who.onward())
    return trial.reveal(False, at)
