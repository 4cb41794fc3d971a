"""A pair's shared parts as a sum that adds up, with the places that each part lights."""

from collections import Counter

from msgspec import Struct

from intellidance.plan.acts.fragments.duet import weight
from intellidance.plan.numbers import add_up, divisor, number, parsed, places_for, written
from intellidance.plan.pieces.naming import part_name
from intellidance.plan.story import Story
from perceptron_core.examples import Item
from perceptron_core.explanation import Explanation, Part
from perceptron_core.trees import Tree

_DEEPEST = 3  # a node pair's label names nothing further below it than a dependent's word


class Entry(Struct):
    name: str
    weight: str
    lit: tuple[list[int], list[int]]
    run: bool  # tokens in order, so that whatever lies between them is a gap


class Ledger(Struct, omit_defaults=True):
    value: str
    parts: list[Entry]  # the largest first
    rest: tuple[str, str] | None = None  # what it is, and how much
    total: str = ""
    scaling: str = ""  # from the total to the value


def ledger(story: Story, a: int, b: int) -> Ledger:
    explanation = story.trace.explain(a, b)
    parts, value = explanation.parts, number(explanation.value)
    if not parts:
        return Ledger(value, [])
    whole = explanation.value if explanation.raw is None else explanation.raw
    weights, complete = list(map(weight, parts)), not explanation.remainder
    sums = add_up(weights, [1] * len(parts), whole, complete)
    if not all(sums.values):  # a light part would read as 0
        sums = add_up(weights, [1] * len(parts), whole, complete, places_for([*weights, whole]) + 2)
    lit_a = _lit(story.items[a], parts, [part.in_a for part in parts])
    lit_b = _lit(story.items[b], parts, [part.in_b for part in parts])
    entries = [
        Entry(_name(story, part), written(amount, True), (x, y), part.form == "tokens")
        for part, amount, x, y in zip(parts, sums.values, lit_a, lit_b, strict=True)
    ]
    order = sorted(range(len(parts)), key=lambda i: (-parts[i].size, -abs(weights[i])))
    rest = "rounding" if complete else "all the rest", written(sums.rest, True)
    return Ledger(
        value,
        [entries[index] for index in order],
        rest if sums.rest or not complete else None,
        written(sums.total),
        _scaling(explanation, written(sums.total), value),
    )


def _name(story: Story, part: Part) -> str:
    if part.form == "nodes":  # a list may hold many parts that are rooted in the same label
        return f"{part.label[0]} → {' '.join(part.label[1:])}"
    return part_name(story, part) if part.size else "constant"


def _scaling(explanation: Explanation, total: str, value: str) -> str:
    if explanation.norm is None or explanation.norm == 1:
        return ""
    by = divisor(parsed(total), explanation.norm, parsed(value))
    return f"÷ {written(by)} =" if by else f"÷ {number(explanation.norm)} ≈"


def _lit(item: Item, parts: tuple[Part, ...], places: list[tuple[int, ...]]) -> list[list[int]]:
    """A node pair lights what its label names, and the pairs that are nested in it."""
    lit = [set(positions) for positions in places]
    for index, part in reversed(list(enumerate(parts))):
        if part.form == "nodes" and isinstance(item, Tree):
            lit[index] |= _named(item, places[index][0], part.label)
            if part.parent is not None:
                lit[part.parent] |= lit[index]
    return list(map(sorted, lit))


def _named(tree: Tree, top: int, labels: tuple[str, ...]) -> set[int]:
    """The nearest nodes from `top` downwards that bear these labels, and the ways to them."""
    wanted, found, level = Counter(labels), {top}, [top]
    for _ in range(_DEEPEST + 1):
        for node in level:
            if wanted[tree.labels[node]] > 0:
                wanted[tree.labels[node]] -= 1
                while node not in found:
                    found.add(node)
                    node = tree.parents[node]
        level = [child for node in level for child in tree.children[node]]
    return found
