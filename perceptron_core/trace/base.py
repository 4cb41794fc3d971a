"""What all events are built on."""

import msgspec

from perceptron_core.examples import Item, Tokens, Vector
from perceptron_core.trees import Tree


class _Fact(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A record nested inside an event."""


class _Event(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True,
    tag_field="event", tag=str.lower,
):  # fmt: skip
    pass


class _Holder(_Event, frozen=True, kw_only=True):
    """An event that holds an item, in the one field that fits its kind."""

    tokens: Tokens | None = None
    tree: str | None = None
    vector: Vector | None = None

    @property
    def item(self) -> Item:
        if self.tree is not None:
            return Tree.parse(self.tree)
        return self.vector or self.tokens or ()
