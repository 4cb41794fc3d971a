"""What the three kinds of card have in common."""

from collections.abc import Collection, Iterator

from intellidance.plan.components.base import Component
from intellidance.timeline.screen import Node

TALL = 350  # a face with so much room is meant to show its example whole, and large
EXAMPLE_SIZE = 34  # an example is never set smaller


class Face(Component):
    """An example, fitted into a card."""

    def lit(self, places: Collection[int], ink: str, strong: bool) -> Iterator[Node]:
        """What picks out these places, over the face as it stands."""
        raise NotImplementedError
