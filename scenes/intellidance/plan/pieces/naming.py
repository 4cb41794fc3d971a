"""What to call a shared part or an implicit feature."""

from collections import Counter
from collections.abc import Sequence

from intellidance.plan.excerpts import visible
from intellidance.plan.numbers import raised
from intellidance.plan.pieces.lettering import quoted
from intellidance.plan.story import Story
from perceptron_core.explanation import Column, Part


def joined(story: Story, tokens: tuple[str, ...] | list[str]) -> str:
    return ("" if story.start.tokens == "chars" else " ").join(map(visible, tokens))


def _term(story: Story, features: tuple[int, ...]) -> str:
    powers = Counter(map(story.feature, features))
    factors = [name + (raised(n) if n > 1 else "") for name, n in powers.items()]
    return " · ".join(factors) or "1"


def part_name(story: Story, part: Part) -> str:
    if part.form == "nodes":
        return part.label[-1] if part.size == 1 else part.label[0]
    if part.form == "tokens":
        return joined(story, part.label)
    return " · ".join(map(visible, part.label)) or _term(story, part.in_a)


def nameable(parts: Sequence[Part]) -> list[Part]:
    """The parts that make two examples alike; of a tree's, the words, which say most."""
    alike = [part for part in parts if part.weight > 0 and part.size]
    return [part for part in alike if part.form != "nodes" or part.size == 1] or alike


def spoken_name(story: Story, part: Part) -> str:
    """Characters are set apart, so that a voice spells them."""
    spelled = part.form == "tokens" and story.start.tokens == "chars"
    return quoted(" ".join(map(visible, part.label)) if spelled else part_name(story, part))


def column_name(story: Story, column: Column) -> str:
    if not column.label:
        return _term(story, column.term)
    if story.base_kernel[0] in ("tree", "dependency"):
        return f"{column.label[0]} → {' '.join(column.label[1:])}"
    return joined(story, column.label)
