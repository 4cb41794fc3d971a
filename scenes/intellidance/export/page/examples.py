"""An example as the page draws it. Positions are those that the trace's parts use."""

from typing import TypeAlias

from msgspec import Struct

from intellidance.plan.excerpts import visible
from intellidance.plan.numbers import number
from intellidance.plan.story import Story
from perceptron_core.examples import Vector
from perceptron_core.trees import Tree


class Ribbon(Struct, tag="ribbon"):
    tokens: list[str]


class Nodes(Struct, tag="tree"):
    labels: tuple[str, ...]
    parents: tuple[int, ...]


class Bar(Struct, array_like=True):
    name: str
    value: float
    text: str


class Bars(Struct, tag="bars"):
    bars: dict[int, Bar]  # the features that are not 0


Drawn: TypeAlias = Ribbon | Nodes | Bars


def drawn(story: Story, example: int) -> Drawn:
    item = story.items[example]
    if isinstance(item, Tree):
        return Nodes(item.labels, item.parents)
    if isinstance(item, Vector):
        values = item.entries()
        return Bars({i: Bar(story.feature(i), v, number(v)) for i, v in values.items() if v})
    return Ribbon(list(map(visible, item)))
