"""The audition's acts. They go by the lecture's names, and so share its music and its options."""

from collections.abc import Callable
from typing import NamedTuple

from intellidance.explain.auditions import RerankRun
from intellidance.motion.vocabulary import Vocabulary
from intellidance.narration.script import Script, estimate_seconds
from intellidance.plan.audition.casting import Bill, bill_for
from intellidance.plan.audition.closing import finale, testing
from intellidance.plan.audition.lineup import pair_of
from intellidance.plan.audition.opening import crowd
from intellidance.plan.audition.training import learning
from intellidance.plan.billing import Billed, fit, perform
from intellidance.plan.options import Direction
from intellidance.plan.programme import Parts, wishes_of
from intellidance.plan.routines.fragmenting import add_up, break_up, recall
from intellidance.plan.routines.tables import can_tabulate, tabulate
from intellidance.plan.staging.slicing import timeline_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.errors import InputError
from perceptron_core.trace.reranked import RerankTrace
from perceptron_core.wording import listed


def fragments(stage: Stage, bill: Bill) -> None:
    pair, (dancers, headings) = bill.pair, pair_of(stage, bill.run, bill.pair, bill.meeting)
    recall(stage, pair, dancers, headings, "fragments.secret")
    break_up(stage, pair, dancers, headings, bool(stage.parts["levels"]), weights=False)
    add_up(stage, pair, dancers, headings, named=True)


def table(stage: Stage, bill: Bill) -> None:
    dancers, headings = pair_of(stage, bill.run, bill.pair, bill.meeting)
    tabulate(stage, bill.run, bill.pair, dancers, headings, _CELLS + stage.parts["cell"])


class _Act(NamedTuple):
    """Ranks are those of `programme.act`."""

    play: Callable[[Stage, Bill], None]
    look: str
    rank: float
    parts: Parts
    chapter: str = ""
    needs: Callable[[Bill], object] = bool

    def billed(self, bill: Bill) -> Billed:
        return Billed(self.play.__name__, self.look, lambda s: self.play(s, bill), self.chapter)


_CELLS = 2  # that are worked slowly, at least
_TRAINING: Parts = {
    "difference": (1.1, 5.5, 9, 11),
    "moral": 1.8,
    "dancing": 2.2,
    "step": (2, 3.8, 8.2, 10, 12),
    "summary": 2.8,
    "duet": 3.2,
    "rule": 5.2,
    "piece": (0, 3.3, 6.2),
}
_TESTING: Parts = {
    "dancing": 0,
    "test": (4.2, 8, 9.5),
    "difference": (5, 6, 10.5, 11.5),
    "why": (5.6, 7, 11),
}
_ACTS = (
    _Act(crowd, "limelight", 0, {"task": 1.5, "leap": 2.4, "solos": 3}, "audition.crowd_chapter"),
    _Act(learning, "ocean", 0, _TRAINING),
    _Act(fragments, "violet", 4.5, {"levels": 9}),
    _Act(table, "void", 7.5, {"cell": 10}, "", lambda b: can_tabulate(b.run, b.pair)),
    _Act(testing, "steel", 2.6, _TESTING, needs=lambda bill: bill.tests),
    _Act(finale, "dawn", 0, {"bow": 1.05, "ceiling": 2.9, "leap": 3.6}, "audition.finale_chapter"),
)


def direct_audition(
    trace: RerankTrace,
    direction: Direction,
    *,
    seconds_of: Callable[[Line], float] | None = None,
    captions: bool = False,
) -> Timeline:
    """Of the acts that the direction names, those that this run cannot have are left out."""
    script = Script({}, direction.lines, direction.recordings)
    shapes = {1: script.text("audition.round_name"), -1: script.text("audition.diamond_name")}
    script = Script(shapes, direction.lines, direction.recordings)
    bill = bill_for(RerankRun(trace), direction.title or script.text("audition.title"))
    possible = {act.play.__name__: act for act in _ACTS if act.needs(bill)}
    if direction.acts and possible.keys().isdisjoint(map(str.lower, direction.acts)):
        raise InputError(f"this audition has none of those acts; it has {listed(possible)}")
    vocabulary = Vocabulary([trace.item(e) for e in bill.company], direction.movements)
    acts = [act.billed(bill) for act in possible.values()]
    wished = [wish for n, act in possible.items() for wish in wishes_of(n, act.rank, act.parts)]

    def rehearsal() -> Stage:
        return Stage(Script(shapes, {}, {}), vocabulary, estimate_seconds)

    granted = fit(acts, wished, rehearsal, 60 * direction.minutes)
    stage = Stage(script, vocabulary, seconds_of or estimate_seconds)
    perform(stage, acts, granted, bill.title, direction)
    return timeline_of(stage, bill.title, shapes, bill.pair.ids, captions)
