"""What is danced is what the kernel sees: neither costume nor movement tells a dancer's class."""

from collections import defaultdict

import pytest

from intellidance.motion.cues import Dance, Travel
from intellidance.stage.costumes import dress
from tests.support.films import film, lecture, studied
from tests.support.truth.examples import example

_ENOUGH = 7  # dancers, among whom a split by class is hardly chance


def opening(made):
    """What each dances under the title, which is their own phrase."""
    beat = next(beat for beat in made.timeline.beats if beat.idea)
    return {
        made.wearers[figure.costume]: cue.steps
        for figure in beat.picture.figures
        for cue in reversed(figure.cues)
        if isinstance(cue, Dance) and not cue.to
    }


@pytest.mark.parametrize("name", ["dances", "two labels", "reviews"])
def test_equal_tokens_are_danced_alike_in_both_classes_and_unequal_ones_are_not(name):
    made, (_, trace) = film(name), studied(name)
    danced, labels = set(), set()
    for id, steps in opening(made).items():
        danced |= set(zip(example(trace, id).tokens.values(), steps, strict=False))
        labels.add(trace.examples[id].label)
    assert labels == {1, -1} and len(danced) > 3
    assert len(danced) == len(dict(danced)) == len({step for _, step in danced})


def test_a_rows_gestures_follow_its_values_alone():
    made, (_, trace) = film("voted"), studied("voted")
    sizes = defaultdict(list)
    for id, steps in opening(made).items():
        item = trace.item(id)
        for (index, value), step in zip(item.entries().items(), steps, strict=True):
            sizes[index, step.name, step.variation].append(step.size * abs(step.size) / value)
    assert len(sizes) == len(item.values)
    assert all(max(each) == pytest.approx(min(each), rel=0.05) for each in sizes.values())


def test_an_example_dances_the_same_whichever_class_is_called_positive():
    lesson, _ = studied("dances")
    films = (
        lecture(*studied("dances", positive=a, negative=b), acts=("crowd",))
        for a, b in ((lesson.positive, lesson.negative), (lesson.negative, lesson.positive))
    )
    one, other = map(opening, films)
    both = one.keys() & other.keys()
    assert len(both) > 4 and all(one[example] == other[example] for example in both)


def traits(figure):
    """What the class can see of a dancer, but for the example's own steps."""
    costume = dress(figure.costume)
    travels = [cue for cue in figure.cues if isinstance(cue, Travel)]
    own = {name: getattr(costume, name) for name in ("sleeves", "skirt", "broad")}
    return own | {"way of entering": travels[-1].style if travels else None}


def test_no_trait_parts_the_classes_in_film_after_film():
    telling = defaultdict(list)
    for name in "dances", "xor", "reviews", "table":
        for beat in film(name).timeline.beats:
            figures = [figure for figure in beat.picture.figures if figure.label]
            staying = [f for f in figures if not isinstance(f.cues[-1], Travel)]
            if len(staying) >= _ENOUGH:
                for trait in traits(staying[0]):
                    round_, diamond = (
                        {traits(f)[trait] for f in staying if f.label == y} for y in (1, -1)
                    )
                    telling[beat.wordings[-1].key, trait].append(round_.isdisjoint(diamond))
    assert telling
    assert [where for where, tells in telling.items() if len(tells) > 2 and all(tells)] == []
