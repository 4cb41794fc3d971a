"""Unseen dancers meet the marked who weigh most for them; then the result, in its context."""

from intellidance.explain.guesses import Verdict
from intellidance.explain.likeness import likeness
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.cards.card import Card, Heading
from intellidance.plan.components.gauge import Gauge
from intellidance.plan.programme import Need, Parts, act
from intellidance.plan.routines import marks
from intellidance.plan.routines.duet import Duet
from intellidance.plan.routines.reading import solo
from intellidance.plan.routines.results import errors, scorecard
from intellidance.plan.routines.trial import Trial
from intellidance.plan.staging.reach import on_the_floor
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Scoring

_PARTS: Parts = {
    "averaging": 7.2,
    "test": (1.7, 7, 8.5, 10, 10.7, 11.2, 12.2, 13.2),
    "failure": 3.2,
    "errors": 3.3,
}
_TESTS = Need(lambda run, _: run.end.test, "test examples: give --test or a --holdout")


@act(order=5, look="forest", rank=1.1, parts=_PARTS, needs=_TESTS)
def testing(stage: Stage, run: Run, casting: Casting) -> None:
    failed = stage.parts["failure"] and any(test.mistake for test in casting.tests[:2])
    tests = casting.tests[: stage.parts["test"] + failed]
    failure = next((test for test in tests if test.mistake), None)
    for number, verdict in enumerate(tests, 1):
        stage.kicker("testing.place", turn=number, tests=len(tests))
        with stage.scene():
            _test(stage, run, verdict, first=number == 1)
        if verdict is failure and stage.parts["failure"] and not verdict.withholds:
            with stage.scene():
                _inquiry(stage, run, verdict)
    stage.kicker()
    scorecard(stage, run, casting, shown=len(tests))
    if stage.parts["errors"] and run.end.test_correct < run.end.test:
        errors(stage, run)


def _test(stage: Stage, run: Run, verdict: Verdict, first: bool) -> None:
    facts = {"guess": run.classes[verdict.label], "truth": run.classes[verdict.truth]}
    with stage.scene(), stage.beat("testing.reading", example=verdict.exhibit.summary):
        stage.headline("testing.yours")
        stage.event(Scoring, verdict.example, None)
        card = Card(verdict.exhibit, Heading(stage.text("film.newcomer")), "full")
        dancer = stage.dancer(verdict.exhibit)
        stage.show(Gauge(run.classes, scale=False), "corner")
        solo(stage, dancer, card)
        dancer.dance(on_the_floor(dancer.phrase))
        if first:
            stage.say("testing.begin")
        stage.wait("moment")  # for the others to clear the card's place
        card.show()
        stage.say("testing.ask")
        stage.mood("hushed")
        stage.listen()
        stage.wait("reading")
    with stage.beat("testing.weighing", total=verdict.total, **facts):
        stage.headline("testing.deciders")
        trial = Trial(stage, run, verdict)
        if first and verdict.pulls:
            stage.say(
                "testing.averaged" if verdict.votes else "testing.heaviest", marked=verdict.marked
            )
        if first and verdict.has_twins:
            stage.say("testing.twins")
        trial.weigh(danced=True)
        if verdict.votes:
            trial.guess("testing.votes", share=verdict.votes)
        elif not verdict.score:
            trial.guess("learning.tie")
        elif verdict.leaning:
            trial.guess_by(verdict.leaning)
        elif verdict.others and not (verdict.is_decided_on_stage or verdict.withholds):
            trial.guess("testing.many")
        elif not trial.guess_for_a_reason("testing.because"):
            trial.guess("testing.guess")
        trial.reveal("testing.no" if verdict.mistake else "testing.yes")
        trial.dismiss()


def _inquiry(stage: Stage, run: Run, verdict: Verdict) -> None:
    """The failure beside the marked example that pulled it hardest the wrong way."""
    if not verdict.culprit or verdict.conflict:
        with stage.beat("testing.shrugging"):
            stage.say("learning.both_labels" if verdict.conflict else "testing.nothing_shared")
        return
    pair, named = verdict.culprit.pair, verdict.shared_with(verdict.culprit)
    shared = likeness(pair, first=named.piece if named else None)
    facts = {"guess": run.classes[verdict.label], "truth": run.classes[verdict.truth]}
    with stage.beat("testing.inquiring", other=pair.exhibits[0].summary, value=pair.value):
        stage.headline("testing.why_idea")
        truth = Heading(stage.text("film.truth", name=facts["truth"]), verdict.truth)
        headings = marks.heading(stage, run, pair.ids[0]), truth
        duet = Duet(stage, shared, marks.marked(stage, run, pair.ids), headings, watched=False)
        stage.say("testing.why")
        stage.mood("hushed")
        duet.join()
        if verdict.culprit.is_unlike:
            stage.say("testing.repelled", **facts)
        elif any(x.pair.explanation.value >= pair.explanation.value for x in verdict.opponents):
            stage.say("testing.outweighed", **facts)
        else:
            stage.say("testing.misled", **facts)
        for reason in shared.reasons[:2]:
            duet.share(reason)
        duet.close()
        duet.work_out()
        stage.still(after="moment")
        stage.say("testing.columns_only" if verdict.exhibit.values else "testing.pieces_only")
