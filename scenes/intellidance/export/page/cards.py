"""An example as the page draws it: whole, and with the places that a pair's pieces name."""

from typing import TypeAlias

from msgspec import Struct

from intellidance.explain.exhibits import Exhibit, Value
from perceptron_core.examples import Vector
from perceptron_core.tokens import Span


class Text(Struct, tag="text"):
    text: str
    spans: list[Span]  # of each token, in code points


class Nodes(Struct, tag="tree"):
    text: str
    labels: tuple[str, ...]
    parents: tuple[int, ...]


class Row(Struct, tag="row"):
    values: list[Value]


Card: TypeAlias = Text | Nodes | Row


def card(exhibit: Exhibit) -> Card:
    if exhibit.is_tree:
        return Nodes(exhibit.text, exhibit.tree.labels, exhibit.tree.parents)
    if isinstance(exhibit.item, Vector):
        return Row(exhibit.values)
    return Text(exhibit.text, list(exhibit.spans.values()))
