"""An example as the page draws it. Positions are those that the trace's parts use."""

from typing import TypeAlias

from msgspec import Struct

from intellidance.explain.numbers import number
from intellidance.explain.run import Run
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


def drawn(run: Run, example: int) -> Drawn:
    item = run.trace.item(example)
    if isinstance(item, Tree):
        return Nodes(item.labels, item.parents)
    if isinstance(item, Vector):
        values = item.entries()
        return Bars({i: Bar(run.names.feature(i), v, number(v)) for i, v in values.items() if v})
    return Ribbon([run.names.joined([token]) for token in item])
