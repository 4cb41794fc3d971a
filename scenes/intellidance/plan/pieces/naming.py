"""What to call a shared part or an implicit feature."""

from collections import Counter

from intellidance.plan.excerpts import visible
from intellidance.plan.show import Show
from perceptron_core.explanation import Column, Part

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def joined(show: Show, tokens: tuple[str, ...] | list[str]) -> str:
    return ("" if show.story.start.tokens == "chars" else " ").join(map(visible, tokens))


def _term(show: Show, features: tuple[int, ...]) -> str:
    powers = Counter(map(show.story.feature, features))
    factors = [name + (str(n).translate(_RAISED) if n > 1 else "") for name, n in powers.items()]
    return " · ".join(factors) or show.script.text("film.constant")


def part_name(show: Show, part: Part) -> str:
    if part.form == "nodes":
        return part.label[-1] if part.size == 1 else part.label[0]
    if part.form == "tokens":
        return joined(show, part.label)
    return " · ".join(map(visible, part.label)) or _term(show, part.in_a)


def column_name(show: Show, column: Column) -> str:
    if not column.label:
        return _term(show, column.term)
    if show.story.base_kernel[0] in ("tree", "dependency"):
        return f"{column.label[0]} → {' '.join(column.label[1:])}"
    return joined(show, column.label)
