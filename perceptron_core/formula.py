"""A kernel's structure as plain data, so that nobody has to search its spec."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec


class Base(NamedTuple):
    """One of the kernels that a formula is made of, and how it enters the value."""

    source: int  # its number from the left, as in `Part.source`
    name: str
    parameters: dict[str, Any]
    normalized: bool
    multiple: float  # the product of the constants on it, except those that normalising cancels
    separate: bool  # not multiplied by another kernel, nor normalised together with one


class Formula(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A base kernel; or, with operands, a `sum`, a `product` with its `scale`, or `normalized`.

    >>> from perceptron_core import parse_kernel
    >>> parse_kernel("2 * normalized(tree())").formula.bases[0][1:]
    ('tree', {'decay': 0.4}, True, 2.0, True)
    """

    name: str
    parameters: dict[str, Any] = {}
    operands: tuple["Formula", ...] = ()

    @property
    def bases(self) -> tuple[Base, ...]:
        return tuple(base._replace(source=at) for at, base in enumerate(self._bases()))

    def _bases(self) -> Iterator[Base]:
        if not self.operands:
            yield Base(0, self.name, self.parameters, False, 1.0, True)
        inner = [base for operand in self.operands for base in operand._bases()]
        for base in inner:
            if self.name == "product":
                multiple = base.multiple * self.parameters["scale"]
                separate = base.separate and len(self.operands) == 1
                yield base._replace(multiple=multiple, separate=separate)
            elif self.name == "normalized" and len(inner) == 1:
                yield base._replace(normalized=True, multiple=1.0)
            elif self.name == "normalized":
                yield base._replace(normalized=True, separate=False)
            else:
                yield base
