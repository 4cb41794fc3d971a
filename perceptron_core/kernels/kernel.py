"""What every kernel offers, built on the one thing that each must define: `value`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, ClassVar, Self

from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.explanation import Cell, Column, Explanation
from perceptron_core.formula import Formula
from perceptron_core.kernels.counting import Count, to_event
from perceptron_core.kernels.index import Corpus, Index
from perceptron_core.kernels.items import Floats, StringForm, as_item, as_items, is_many
from perceptron_core.kernels.parts import Piece
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.kernels.shared.explain import explain
from perceptron_core.kernels.shared.grid import Grid
from perceptron_core.kernels.shared.listing import Listing
from perceptron_core.kernels.shared.parameters import plain, spell
from perceptron_core.kernels.shared.wide import ONE, Number, narrow, wide_range
from perceptron_core.trace.events import Features

KERNELS: dict[str, type["Kernel"]] = {}  # every subclass that has a name


class Kernel(ABC):
    """A similarity that is a dot product of implicit features.

    A new kernel is a frozen dataclass with a `name` and a `value`; its fields are its parameters.

    >>> from perceptron_core import Subsequence
    >>> Subsequence(length=2, decay=1)("abc", "aec")
    3.0
    """

    name: ClassVar[str]
    reads: ClassVar[StringForm] = "chars"
    is_linear: ClassVar[bool] = False
    __array_ufunc__ = None  # so that a NumPy number times a kernel calls `__rmul__`

    def __init_subclass__(cls) -> None:
        if name := vars(cls).get("name"):
            if name in KERNELS and KERNELS[name].__module__.startswith("perceptron_core."):
                raise InputError(f"{name!r} is the name of a built-in kernel: choose another")
            KERNELS[name] = cls
        elif getattr(cls, "name", None) in KERNELS:  # or its traces would pass for its parent's
            raise InputError(f"{cls.__name__} needs a name of its own")

    # What a kernel defines. Only `value` is required.

    @abstractmethod
    def value(self, a: Item, b: Item) -> Number:
        """The value of one pair; a Decimal if it may lie outside the range of a float."""

    def parts(self, a: Item, b: Item, limit: int) -> Sequence[Piece]:
        """At most `limit` things that the two share, each with its share of the value."""
        return ()

    def table(self, a: Item, b: Item) -> Sequence[Column]:
        """A few implicit features, shared or not."""
        return ()

    def index(self, items: Sequence[Item]) -> Index:
        """The items, encoded to be compared many times."""
        return Index(self, items)

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        """All the items' implicit features, if they are few enough to be written out."""
        return None

    def count(self, items: Sequence[Item]) -> Count | None:
        """How many implicit features there are, if that is known."""
        return None

    def fill(self, a: Item, b: Item) -> Grid | None:
        """The table of pairs of places whose cells add up to the value, if the kernel has one."""
        return None

    def occurrences(self, item: Item) -> Decimal | None:
        """How many pieces the item would have if they were listed, each occurrence counting."""
        return None

    def listing(self, items: Sequence[Item]) -> Listing | None:
        """Small features of these items that can be listed, to see what a model weighs."""
        return None

    # What combinations redefine.

    @property
    def formula(self) -> Formula:
        """The structure that the spec spells out."""
        parameters = {key: plain(value) for key, value in vars(self).items()}
        return Formula(getattr(self, "name", f"_{type(self).__name__}"), parameters)

    @property
    def bases(self) -> tuple["Kernel", ...]:
        """The kernels that this one is made of, left to right."""
        return (self,)

    def weigh(self, a: Item, b: Item) -> tuple[Decimal, list[Decimal]]:
        """The value, and for each base the factor by which its parts enter that value."""
        value = self.value(a, b)
        wide = value if isinstance(value, Decimal) else Decimal(float(value))
        if not wide.is_finite():
            raise InputError(f"the kernel {self} gave {value}, which is not a finite number")
        return wide, [ONE]

    # What callers use.

    def __call__(self, a: Any, b: Any) -> Any:
        """The value of two examples as a float; for two tables of examples, their Gram matrix."""
        if is_many(a) and is_many(b):
            return self.gram(a, b)
        with wide_range():
            value, _ = self.weigh(as_item(a, self.reading), as_item(b, self.reading))
        return narrow(value, self)

    def gram(self, examples: Iterable[Any], others: Iterable[Any] | None = None) -> Floats:
        """The values of all pairs: a row for each example, a column for each of the others."""
        if others is None or others is examples:
            return self.against(examples).square()
        return self.against(others).rows(examples)

    def against(self, examples: Iterable[Any]) -> Corpus:
        """Encode the examples once, to ask for one row of the Gram matrix at a time."""
        return Corpus(self, as_items(examples, self.reading))

    def explain(self, a: Any, b: Any) -> Explanation:
        """The value of two examples, taken apart into what they share."""
        with wide_range():
            return explain(self, as_item(a, self.reading), as_item(b, self.reading))

    def cells(self, a: Any, b: Any, source: int = 0) -> list[Cell]:
        """A base kernel's table for two examples, each cell after those that feed it.

        The cells add up to its raw value. Those that are 0 and feed none are left out.
        """
        if not 0 <= source < len(self.bases):
            raise InputError(f"source must be from 0 to {len(self.bases) - 1}, not {source}")
        a, b, base = as_item(a, self.reading), as_item(b, self.reading), self.bases[source]
        with wide_range():
            narrow(base.weigh(a, b)[0], base)
            grid = base.fill(a, b)
        return [] if grid is None else grid.cells(a, b, range(len(grid.values)))

    def count_features(self, examples: Iterable[Any]) -> Features | None:
        """The size of the implicit feature space of these examples."""
        with wide_range():
            count = self.count(as_items(examples, self.reading))
            return None if count is None else to_event(count)

    @property
    def reading(self) -> StringForm:
        """How a plain string is read: as characters, unless a base needs words or a tree."""
        return next((base.reads for base in self.bases if base.reads != "chars"), "chars")

    def __str__(self) -> str:
        parameters = ", ".join(f"{key}={spell(value)}" for key, value in vars(self).items())
        return f"{self.formula.name}({parameters})"

    def __add__(self, other: "Kernel") -> "Kernel":
        from perceptron_core.kernels.algebra import Sum

        return Sum((self, other)) if isinstance(other, Kernel) else NotImplemented

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        from perceptron_core.kernels.algebra import Product

        if isinstance(other, Kernel):
            return Product((self, other))
        if isinstance(other, int | float | Real):
            return Product((self,), other)
        return NotImplemented

    __rmul__ = __mul__

    def __sklearn_clone__(self) -> Self:
        """A kernel is immutable, so it is its own clone."""
        return self
