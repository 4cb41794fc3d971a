"""Dancers leave a clump one at a time, and each mistake earns a mark."""

from intellidance.plan.acts.learning.formulas import formulas
from intellidance.plan.acts.learning.margin import margin
from intellidance.plan.acts.learning.passes import passes
from intellidance.plan.acts.learning.primal import primal
from intellidance.plan.acts.learning.step import take_step
from intellidance.plan.acts.learning.votes import votes
from intellidance.plan.numbers import number
from intellidance.plan.pieces.bench import VIEW, Bench
from intellidance.plan.pieces.scale import Scale
from intellidance.plan.pieces.threads import thread
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.show import Show
from perceptron_core.trace.events import Hypothesis, Predict, Primal


def learning(show: Show) -> None:
    story = show.story
    show.begin("learning", VIEW)
    show.kicker()
    if story.steps:
        _train(show)
    else:
        margin(show)
    if story.trace.all(Hypothesis) and show.programme["testing"]:
        votes(show)
    if story.trace.all(Primal) and story.trace.weights and show.programme["learning.passes"]:
        primal(show)
    if not (show.casting.pair_asked_for or show.programme["testing"]):
        # A teaser has no time to introduce a pair, so it takes one that has met if it can.
        met = (p for p in show.casting.pairs if p in show.seen and story.trace.explain(*p).parts)
        show.pair = next(met, show.pair)
    if show.pair not in show.seen:
        _meet(show, *show.pair)


def _train(show: Show) -> None:
    story, bench = show.story, Bench(show)
    steps = sorted(show.casting.steps[: show.programme["step"]], key=lambda step: step.step)
    waiting = list(show.casting.train)
    bench.arrange()
    _clump(show, steps[0].example)
    scores = [step.score for step in steps]
    last, scale = 0, Scale(show, scores)
    for step in steps:
        # Those whose turn the film skips have had it, and go.
        skipped = [e for e in waiting if story.visits[e][0].step < step.step and e != step.example]
        show.leave(*(show.dancers[e] for e in skipped))
        waiting = [e for e in waiting if e not in skipped and e != step.example]
        _introduce(show, step, last)
        take_step(show, scale, step)
        last = step.step
        ready = len(bench.row) > 1 or (step is steps[-1] and bench.row)
        if ready and show.programme["learning.formula"] and show.first_time("formula"):
            show.strike("scale")
            formulas(show, last + 1)
            scale = Scale(show, scores)
    show.leave(*(show.dancers[e] for e in waiting))
    show.strike("scale")
    if show.programme["learning.passes"]:
        passes(show, last)


def _clump(show: Show, first: int) -> None:
    """Everyone retires to a corner; a teaser sends its first dancer straight to the light."""
    brief = not show.programme["learning.lessons"]
    for index, example in enumerate(show.casting.train):
        if not (brief and example == first):
            rank, file = divmod(index, 3)
            spot = VIEW.spot(1660 + 72 * file + 34 * (rank % 2), -1.9 - 0.45 * rank)
            show.go(show.dancers[example], spot, then="clump")
            show.turn(show.dancers[example], 0.5, 2, light=0.45)
    if brief:
        return
    show.idea("learning.rules")
    show.gesture(show.machine, "present", 0, 1.5)
    show.say("learning.begin")
    train, dancers = show.story.end.train, len(show.casting.train)
    if train > dancers:
        show.say("learning.left_out", train=train, dancers=dancers)
    show.cut("learning.clumping", 4)


def _introduce(show: Show, step: Predict, last: int) -> None:
    """Say where we are, the first time that the film starts a new pass or skips ahead."""
    train = show.story.end.train
    turn = (step.step - 1) % train + 1
    show.kicker(show.script.text("learning.place", epoch=step.epoch, turn=turn, train=train))
    show.wear_marks(step.step)
    if not show.programme["learning.lessons"]:
        return
    if step.epoch > 1 and show.first_time("another pass"):
        flips = show.story.is_mistake(step) and not show.story.marks(step.example, step.step)
        show.say("learning.again_flipped" if flips else "learning.again")
    elif step.step > last + 1 and show.first_time("skipping"):
        show.say("learning.skip")


def _meet(show: Show, a: int, b: int) -> None:
    """Show the value that `fragments` will take apart, where no step has."""
    show.strike("chart", "line", "plot", "sides", "formula")
    show.keep_only([show.dancers[a], show.dancers[b], show.machine])
    show.frame(VIEW)
    show.kicker()
    show.idea("learning.likeness")
    show.wear_marks()
    show.go(show.machine, VIEW.spot(WIDTH / 2, -1.2), then="consider")
    for example, x in ((a, 560), (b, 1360)):
        who = show.dancers[example]
        show.turn(who, light=1)
        show.turn(who, show.dance(who, show.go(who, VIEW.spot(x, 0.2))), pool=1)
    value = show.seen[a, b] = number(show.story.trace.value(a, b))
    arc = show.put("meeting", thread((560, 420), (1360, 420), 6, "shared", 130), 2)
    show.change(arc, "drawn", 1, 2.3, 1)
    show.put("meeting", Text(value, (WIDTH / 2, 322), 44, bold=True, pill=True, ink="shared"), 2.8)
    show.say("learning.meet", 1, value=value)
    show.cut("learning.meeting", 6, None, a=show.name(a), b=show.name(b), value=value)
