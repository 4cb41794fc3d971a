"""Marks: wearing those already earned, and the duet in which the machine pins on a new one."""

from collections.abc import Iterable

from intellidance.explain.run import Run
from intellidance.motion.cues import PIN_GAP, PIN_SECONDS, PIN_TOUCH
from intellidance.plan.components.cards.card import Heading
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Marked


def marked(
    stage: Stage, run: Run, examples: Iterable[int], before: int | None = None
) -> list[Performer]:
    """These examples' dancers, with the marks that they had before a step, or have in the end."""
    dancers = []
    for example in examples:
        dancers.append(stage.dancer(run.exhibit(example)))
        wear(stage, dancers[-1], example, run.marks(example, before))
    return dancers


def wear(stage: Stage, dancer: Performer, example: int, count: int) -> None:
    if count != dancer.fields["count"].last:
        dancer.change(pinned=min(count, 1))
        dancer.change(0, count=count)
        stage.event(Marked, example, dancer.label, count)


def approach(stage: Stage, dancer: Performer) -> None:
    """The machine comes within reach, from the side that it is on."""
    assert dancer.spot
    side = -1 if (stage.machine.spot or (-99, 0))[0] < dancer.spot[0] else 1
    stage.machine.go((round(dancer.spot[0] + side * PIN_GAP, 3), dancer.spot[1]))
    stage.machine.change(light=1)


def pin(stage: Stage, dancer: Performer, example: int, count: int, parting: bool = False) -> None:
    """Returns as the mark lands. With `parting`, the machine then goes back to its place."""
    home = stage.machine.spot
    approach(stage, dancer)
    stage.wait_for(stage.machine, dancer)
    dancer.gesture("marked", stage.machine, PIN_SECONDS)
    stage.machine.gesture("pin", dancer, PIN_SECONDS)
    stage.wait_until(dancer.free - PIN_SECONDS + PIN_TOUCH)
    dancer.change(0.12, pinned=1.9)
    dancer.change(0.5, 0.2, pinned=1)
    dancer.change(0, count=count)
    stage.event(Marked, example, dancer.label, count, True)
    if home and parting:
        stage.machine.go(home, "turns")
        dancer.adagio()


def heading(stage: Stage, run: Run, example: int, before: int | None = None) -> Heading:
    """For a card: the example's class, and whether it is marked."""
    label, has_mark = run.label(example), bool(run.marks(example, before))
    key = "film.marked" if has_mark else "film.labelled"
    return Heading(stage.text(key, name=run.classes[label]), label, has_mark)
