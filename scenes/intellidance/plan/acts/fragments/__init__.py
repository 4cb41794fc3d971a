"""How a kernel value is made: two dancers taken apart, with a form for each kind of part."""

from intellidance.plan.acts.fragments.act import fragments

__all__ = ["fragments"]
