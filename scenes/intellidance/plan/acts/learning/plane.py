"""With two features the floor is the plane, and each mark moves the boundary."""

from intellidance.explain.guesses import Verdict
from intellidance.explain.numbers import plainly
from intellidance.explain.run import Run
from intellidance.narration.script import Facts
from intellidance.plan.acts.learning.choice import say_choice
from intellidance.plan.acts.learning.margin import supports
from intellidance.plan.acts.learning.passes import say_if_repeated, say_outcome, say_why_not
from intellidance.plan.acts.learning.telling import Teller
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Table, column
from intellidance.plan.components.floor.boundary import Boundary, Weights
from intellidance.plan.components.labels import Label, Slot
from intellidance.plan.components.plots import Sample
from intellidance.plan.routines.floor import Floor, FloorTurn
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging.stage import Stage

_FRAMES, _TIME_LAPSE = 12, 7.0


def on_the_plane(stage: Stage, run: Run, casting: Casting) -> None:
    with stage.scene():
        stage.light("void")
        floor = Floor(stage, run)
        boundary = stage.place(Boundary(floor.chart), "world")
        with stage.beat("plane.laying_out", **floor.facts):
            stage.headline("plane.idea")
            stage.company.keep_only()
            stage.say("plane.intro", **floor.facts)
            floor.say_if_sampled()
        if run.is_svm:
            _margins(stage, run, floor, boundary)
            return
        weights, teller = stage.place(Weights(floor.chart), "world"), Teller(stage, run)
        steps = casting.steps[: stage.parts["step"] + stage.parts["lessons"]]  # these are quick
        for verdict in sorted(steps, key=lambda each: each.step or 0):
            with stage.scene():
                _step(stage, floor, verdict, teller, boundary, weights)
        _time_lapse(stage, floor, boundary, weights, max((s.step or 0 for s in steps), default=0))
        if run.lives:
            _versions(stage, run, boundary, weights)
        if stage.parts["passes"] and (bound := run.trace.novikoff):
            _novikoff(
                stage, run, plainly(bound.radius, 3), plainly(bound.margin, 3), int(bound.bound)
            )
    stage.light("ocean")


def _step(
    stage: Stage,
    floor: Floor,
    verdict: Verdict,
    teller: Teller,
    boundary: Boundary,
    weights: Weights,
) -> None:
    run, made = floor.run, floor.run.trace.mistakes_before(verdict.step or 0)
    action = "plane.mistaking" if verdict.mistake else "learning.getting_right"
    facts = {"guess": run.classes[verdict.label], "truth": run.classes[verdict.truth]}
    with stage.beat(action, example=verdict.exhibit.summary, total=verdict.total, **facts):
        teller.locate(verdict)
        stage.headline("learning.compare" if verdict.marked else "learning.blank")
        if made:
            boundary.after(made)
        with stage.scene():
            turn = FloorTurn(floor, verdict)
            if weights.fits:
                weights.at(made, floor.taken)
            if verdict.pulls and teller.is_new("threads"):
                stage.say("plane.near" if run.trace.bases[0].name == "rbf" else "plane.threads")
                if run.is_standardised and stage.parts["lessons"]:
                    stage.say("likeness.centred")
            teller.introduce(verdict)
            turn.weigh()
            teller.conclude(turn)
            if not verdict.mistake:
                stage.listen()
            turn.dismiss()
            stage.wait("instant")
        if verdict.mistake:
            if made:
                stage.show(_key(stage), "sum")
            else:
                boundary.show()
            stage.headline("plane.pushing")
            floor.give_way(turn.newcomer)
            floor.plane.ripple(verdict.example)
            boundary.after(made + 1, trail=True)
            if weights.fits:
                weights.at(made, floor.taken)  # the machine has moved
                weights.add(made + 1, verdict.truth)
            if teller.is_new("colour"):
                if stage.parts["lessons"]:
                    stage.say("plane.colour")
            elif teller.is_new("boundary"):
                stage.say("plane.arrow" if weights.fits else "plane.boundary")
            peak = turn.newcomer.start_over()
            stage.wait("moment")
            stage.wait_until(peak)
            stage.still()
            stage.wait("glance")


def _key(stage: Stage) -> Table:
    lines = {"plane.now": Sample("glowing"), "plane.before": Sample("dashed")}
    return Table(([line, stage.label(key, "kicker")] for key, line in lines.items()), ("left",) * 2)


def _time_lapse(
    stage: Stage, floor: Floor, boundary: Boundary, weights: Weights, done: int
) -> None:
    run, end = floor.run, floor.run.end
    moments = run.moments(done, _FRAMES)
    with stage.scene(), stage.beat("plane.running", mistakes=end.mistakes, epochs=end.epochs):
        stage.kicker("learning.all_passes", epochs=end.epochs)
        stage.headline("learning.converged_idea" if end.converged else "learning.stopped_idea")
        stage.machine.leave()
        floor.look_down()
        counts = (
            stage.label("plane.count", "figure", mistakes=m.mistakes, epoch=m.epoch)
            for m in moments
        )
        counter = stage.place(Slot(*counts, align="right"), "corner") if moments else None
        if moments:
            stage.say("plane.faster")
            stage.mood("full")
        for moment in moments:
            boundary.after(moment.mistakes, _TIME_LAPSE / _FRAMES)
            if counter:
                counter.next()
            if weights.fits:
                weights.at(moment.mistakes, floor.taken)
            if moment.example in floor.chart.points:
                floor.plane.ripple(moment.example)
            stage.wait(_TIME_LAPSE / _FRAMES)
        for dancer in marked(stage, run, floor.dancers):
            dancer.change(light=1)
            dancer.dance()
        say_outcome(stage, run)
        say_why_not(stage, run)
        if stage.parts["lessons"]:
            say_if_repeated(stage, run)
            say_choice(stage, run)


def _versions(stage: Stage, run: Run, boundary: Boundary, weights: Weights) -> None:
    lives, learner = run.lives, run.start.learner
    with stage.beat("plane.settling"):
        stage.headline(f"learning.{learner}_idea")
        weights.hide()
        stage.say("learning.hypotheses", longest=max(lives))
        boundary.versions()
        stage.say(f"learning.{learner}")
        stage.still()
        boundary.settle(3)


def _novikoff(stage: Stage, run: Run, radius: str, margin: str, bound: int) -> None:
    facts: Facts = {
        "radius": radius,
        "margin": margin,
        "bound": bound,
        "mistakes": run.end.mistakes,
    }
    with stage.scene(), stage.beat("plane.bounding", **facts):
        stage.headline("plane.novikoff_idea")
        lines = stage.text("plane.bound", **facts), stage.text("plane.made", **facts)
        stage.show(column(*(Label(t, "strong", width=560) for t in lines), align="right"), "corner")
        stage.say("plane.novikoff", **facts)


def _margins(stage: Stage, run: Run, floor: Floor, boundary: Boundary) -> None:
    with stage.beat("plane.widening"):
        stage.headline("learning.widest")
        dancers = floor.bring(floor.chart.apart(run.supports_first(), 6), before=1)
        for dancer in dancers.values():
            dancer.adagio()
        stage.say("learning.at_once", train=run.end.train)
        boundary.show()
        boundary.settle()
        stage.say("learning.margin")
        boundary.margins()
        if stage.parts["lessons"]:
            say_choice(stage, run)
    floor.plane.circle(list(run.trace.weights))
    supports(stage, run, dancers)
