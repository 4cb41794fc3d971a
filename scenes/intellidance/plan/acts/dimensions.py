"""No line parts them on the floor. They rise or sink to their scores, and a flat plane does."""

from itertools import filterfalse

from intellidance.explain.results import against_linear
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting, alternate
from intellidance.plan.components.floor.chart import Chart
from intellidance.plan.components.floor.plane import RISING
from intellidance.plan.components.gauge import Gauge
from intellidance.plan.programme import act
from intellidance.plan.routines.floor import Floor
from intellidance.plan.staging.reach import bodies, on_the_floor
from intellidance.plan.staging.shots import Angle, pitch_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.world import Point3

_DANCERS, _ON_HILLS, _YAW = 8, 6, -12.0
_FIRSTS = 12
_SLIGHT = 0.02  # with a smaller share wrong, one wrong dancer among so few would mislead
_DEEP = 1.0  # body heights
_DRIFT = 7  # seconds for which the camera goes on round, to show that the plane is flat


@act(order=4, look="void", rank=lambda run: 1.05 if run.trace.surface else 3, parts={"doubt": 3.6})
def dimensions(stage: Stage, run: Run, casting: Casting) -> None:
    floor, end, flat = Floor(stage, run), run.end, run.trace.flat
    chart, whole = floor.chart, run.trace.surface is not None
    counts = {"wrong": flat.wrong, "train": end.train}
    with stage.beat("dimensions.standing", **floor.facts):
        stage.headline("dimensions.flat_idea")
        floor.say_if_sampled()
        stage.machine.leave()
        stage.show(Gauge(run.classes, scale=False), "corner")
        angle, riders = _riders(run, casting, chart)
        dancers = floor.bring(riders, most=_DANCERS)
        for dancer in dancers.values():
            dancer.adagio()
        stage.say("dimensions.ask_line" if whole else "dimensions.ask")
        if not whole:
            stage.say("dimensions.two_features", **floor.facts)
        stage.wait_for(*dancers.values())

    with stage.beat("dimensions.dividing", **counts):
        stage.headline(
            "dimensions.falls_short" if flat.wrong else "dimensions.separable_idea", **counts
        )
        line = "separable" if not flat.wrong else "best" if flat.best else "found"
        stage.say(f"dimensions.{line}", **counts)
        floor.plane.draw_line()

    risen: list[Point3] = floor.plane.risen
    risen += [
        p for e, d in dancers.items() if d.spot for p in bodies([d.spot], height=chart.point(e)[1])
    ]
    with stage.beat("dimensions.rising"):
        stage.headline("dimensions.rise_idea")
        plain = "_plain" * (run.is_linear or not flat.wrong)
        stage.say(f"dimensions.rise{'_votes' if run.start.learner == 'voted' else plain}")
        stage.listen(0.75)
        stage.mood("full")
        floor.axes.hide()
        floor.plane.rise()
        stage.camera.frame(risen, angle, _YAW, RISING + 2)
        for example, dancer in dancers.items():
            dancer.change(RISING, 0.5, height=chart.point(example)[1] or 1e-3)
            dancer.change(lift=not whole)
        stage.wait(RISING + 2)

    counts = {"wrong": end.train - end.train_correct, "train": end.train}
    with stage.beat("dimensions.plane_passing", **counts):
        stage.headline(
            "dimensions.plane_idea" if not counts["wrong"] else "dimensions.nearly_idea", **counts
        )
        floor.plane.flood(stage.text("dimensions.zero"))
        stage.light("void" if whole else "parted")
        stage.camera.frame(risen, angle if whole else "edge", _YAW / 3, _DRIFT, delay=2)
        for dancer in dancers.values():
            dancer.dance(None if whole else on_the_floor(dancer.phrase))
        stage.say(
            "dimensions.plane_parts" if not counts["wrong"] else "dimensions.plane_leaves", **counts
        )
        if run.memorises:
            stage.say("dimensions.by_heart")
        how = (
            "plain_weights" if run.is_linear else "plain_beyond" if run.memorises else "plain_votes"
        )
        if not run.has_plain_features and stage.parts["doubt"]:
            stage.say("dimensions.cheating")
        stage.say(f"dimensions.{how if run.has_plain_features else 'trick'}")
        if whole:
            stage.wait_until(max((dancer.start_over() for dancer in dancers.values()), default=0))
            stage.still()
        elif not run.has_plain_features:
            stage.still()
            stage.headline("dimensions.trick_idea")
        if not (whole or run.is_linear) and (standing := against_linear(run)) != "better":
            features = stage.text(f"linear.{run.trace.result.linear.features}")
            where = stage.text("dimensions.tested" if end.test else "dimensions.untested")
            line = "dimensions.fair_better" if standing == "worse" else "dimensions.fair"
            stage.say(line, features=features, where=where)

    if whole:
        with stage.beat("dimensions.from_above"):
            stage.headline("dimensions.waterline_idea")
            stage.camera.frame(risen, "above", 0, RISING)
            stage.say("dimensions.waterline")
            stage.wait(RISING + 1)
    stage.company.keep_only()


def _riders(run: Run, casting: Casting, chart: Chart) -> tuple[Angle, list[int]]:
    """The lowest angle from which both classes are seen, and those who ride in its sight."""
    yaws = 0, _YAW / 3, _YAW
    # The deepest come first, since only they stand wholly under the plane.
    examples = sorted(filterfalse(run.is_wrong, casting.trained), key=lambda e: -abs(run.score(e)))
    examples = [each for each in examples if run.score(each)] or examples
    least = _DEEP if run.trace.surface else _DEEP / 2
    deep = [each for each in examples if each in chart.spots and chart.point(each)[1] < -least]
    if len(chart.apart(deep, _ON_HILLS, yaws, pitch_of("slant"))) > 1:
        examples = [each for each in examples if each in deep or run.label(each) > 0]
    is_slight = run.end.train_correct > (1 - _SLIGHT) * run.end.train
    wrong = [each for each in casting.trained[:_DANCERS] if run.is_wrong(each) and not is_slight]
    examples = wrong + alternate(*([e for e in examples if run.label(e) == y] for y in (-1, 1)))
    if not run.trace.surface:
        # Who comes first may leave no room for others, so a few take turns at it.
        tries = (chart.apart([first, *examples], _DANCERS, yaws) for first in examples[:_FIRSTS])
        return "side", max(tries, key=lambda some: min(len(some), _ON_HILLS), default=[])
    riders = chart.apart(examples, _ON_HILLS, yaws, pitch_of("slant"))
    if min(sum(run.label(each) == side for each in riders) for side in (1, -1)) > 1:
        return "slant", riders
    return "oblique", chart.apart(examples, _ON_HILLS, yaws, pitch_of("oblique"))
