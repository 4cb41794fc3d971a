"""The heart of the film: where one kernel value came from."""

from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.cards.card import Heading
from intellidance.plan.programme import Parts, act
from intellidance.plan.routines import marks
from intellidance.plan.routines.fragmenting import add_up, break_up, list_features, recall
from intellidance.plan.staging.stage import Stage

_PARTS: Parts = {"weights": 4.8, "levels": 5.6, "features": 8.8, "duet": (11, 13)}


@act(order=6, look="violet", rank=1.4, parts=_PARTS)
def fragments(stage: Stage, run: Run, casting: Casting) -> None:
    if run.is_standardised:
        stage.kicker("fragments.standardised")
    for number, pair in enumerate(casting.pairs[: 1 + stage.parts["duet"]]):
        _take_apart(stage, run, pair, first=not number)


def _take_apart(stage: Stage, run: Run, pair: Pair, first: bool) -> None:
    dancers = marks.marked(stage, run, pair.ids)
    headings = [_heading(stage, run, example) for example in pair.ids]
    recall(stage, pair, dancers, headings, "fragments.secret" if first else "fragments.another")
    break_up(
        stage,
        pair,
        dancers,
        headings,
        levels=first and bool(stage.parts["levels"]),
        weights=bool(stage.parts["weights"]),
    )
    total = add_up(stage, pair, dancers, headings, named=first)
    if first and stage.parts["features"] and not pair.exhibits[0].values:
        list_features(stage, pair, dancers, total)


def _heading(stage: Stage, run: Run, example: int) -> Heading:
    """The class may have seen this one guessed rightly, and leave without a mark."""
    if run.marks(example) and not run.marks(example, before=run.end.train + 1):
        label = run.label(example)
        return Heading(stage.text("film.marked_later", name=run.classes[label]), label, True)
    return marks.heading(stage, run, example)
