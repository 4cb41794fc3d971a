"""The stretch of an example that its dancer performs, and the words that go with each step."""

from typing import NamedTuple

from intellidance import typeset
from intellidance.motion.cues import Step
from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan.numbers import number
from intellidance.plan.story import Story
from perceptron_core.examples import Item, Vector
from perceptron_core.trees import Tree

_TOKENS, _FEATURES = 12, 6
_NAME = 250  # pixels for a feature's name, so that its value is never cut


class Excerpt(NamedTuple):
    words: list[str]
    steps: tuple[Step, ...]
    positions: list[int]
    cut_before: bool
    cut_after: bool


def visible(token: str) -> str:
    return "␣" if token.isspace() else token


def tokens_of(item: Item) -> dict[int, str]:
    """A sequence's tokens or a tree's words, by the positions that parts give them."""
    if isinstance(item, Tree):
        return dict(zip(item.leaves, item.words, strict=True))
    return {} if isinstance(item, Vector) else dict(enumerate(item))


def excerpt(story: Story, vocabulary: Vocabulary, example: int, partner: int) -> Excerpt:
    """A vector's largest features; else the tokens from the largest part shared with a partner."""
    item = story.items[example]
    if isinstance(item, Vector):
        values = {index: value for index, value in item.entries().items() if value}
        largest = sorted(sorted(values, key=lambda index: -abs(values[index]))[:_FEATURES])
        words = [_reading(story.feature(index), values[index]) for index in largest]
        steps = tuple(vocabulary.feature(index, values[index]) for index in largest)
        return Excerpt(words, steps, largest, False, len(values) > _FEATURES)
    tokens = tokens_of(item)
    parts = [part for part in story.trace.explain(example, partner).parts if part.in_a]
    focus = min(max(parts, key=lambda part: (part.size, part.weight)).in_a) if parts else 0
    first = sum(position < focus for position in tokens)
    first = max(0, min(first, len(tokens) - _TOKENS))
    positions = list(tokens)[first : first + _TOKENS]
    words = [visible(tokens[position]) for position in positions]
    steps = tuple(vocabulary.token(tokens[position]) for position in positions)
    return Excerpt(words, steps, positions, first > 0, first + _TOKENS < len(tokens))


def _reading(feature: str, value: float) -> str:
    """A category's name already says its value."""
    return (
        feature
        if " = " in feature and value == 1
        else f"{typeset.fit(feature, 28, _NAME)} = {number(value)}"
    )
