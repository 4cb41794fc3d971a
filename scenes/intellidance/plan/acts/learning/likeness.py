"""The first comparison, danced piece by piece: what a kernel is."""

from intellidance.explain.likeness import likeness
from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from intellidance.plan.acts.learning.choice import say_choice
from intellidance.plan.components.cards.card import Heading
from intellidance.plan.routines import marks
from intellidance.plan.routines.duet import ONLOOKERS, Duet, dance_out, name_the_kernel
from intellidance.plan.staging.stage import Stage


def first_likeness(stage: Stage, run: Run, pair: Pair, step: int | None, crowd: list[int]) -> None:
    """In training the second of the pair is a newcomer, whose class is not yet told."""
    (a, b), shared, slow = pair.ids, likeness(pair), stage.parts["lessons"]
    second = Heading(stage.text("film.newcomer")) if step else marks.heading(stage, run, b)
    headings = marks.heading(stage, run, a, step), second
    texts = dict(zip("ab", (exhibit.summary for exhibit in pair.exhibits), strict=True))
    with stage.scene():
        with stage.beat("likeness.meeting", **texts):
            stage.headline("likeness.how_alike")
            duet = Duet(stage, shared, marks.marked(stage, run, pair.ids, step), headings)
            others = [example for example in crowd if example not in pair.ids]
            duet.gather(marks.marked(stage, run, others[: len(ONLOOKERS)], step))
            stage.say("likeness.newcomer" if step else "likeness.two")
            duet.join()
            if slow:
                stage.say(shared.introduction)
                if shared.method == "by_product" and run.is_standardised:
                    stage.say("likeness.centred")
        dance_out(stage, duet, stage.parts["piece"])
    with stage.scene(), stage.beat("likeness.close"):
        name_the_kernel(stage, duet)
        if slow:
            say_choice(stage, run)
