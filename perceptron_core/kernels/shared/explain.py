"""One explanation from the parts of each kernel in a combination."""

import math
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.explanation import Explanation, Part
from perceptron_core.kernels.parts import MOST_PARTS
from perceptron_core.kernels.shared.wide import narrow

if TYPE_CHECKING:
    from perceptron_core.kernels.kernel import Kernel

_ROUNDING = 1e-14


@np.errstate(all="ignore")
def explain(kernel: "Kernel", a: Item, b: Item) -> Explanation:
    wide, factors = kernel.weigh(a, b)
    value = narrow(wide, kernel)
    raw, norm = _before_scaling(wide, factors)
    limit = max(1, MOST_PARTS // len(factors))
    parts: list[Part] = []
    for source, (base, factor) in enumerate(zip(kernel.bases, factors, strict=True)):
        numbers: dict[int | None, int] = {}
        for number, piece in enumerate(base.parts(a, b, limit)[:limit] if factor else ()):
            if weight := narrow(Decimal(piece.weight) * factor, kernel):
                numbers[number] = len(parts)
                part = Part(
                    form=piece.form,
                    label=piece.label,
                    size=piece.size,
                    in_a=piece.in_a,
                    in_b=piece.in_b,
                    weight=weight,
                    raw=None if raw is None else narrow(piece.weight, kernel),
                    parent=numbers.get(piece.parent),
                    source=source,
                )
                parts.append(part)
    table = kernel.bases[0].table(a, b)
    return Explanation(
        value=value,
        remainder=_remainder(value, [part.weight for part in parts]),
        parts=tuple(parts),
        raw=raw,
        norm=norm,
        table=tuple(each for each in table if math.isfinite(each.a) and math.isfinite(each.b)),
    )


def _before_scaling(value: Decimal, factors: list[Decimal]) -> tuple[float | None, float | None]:
    if len(factors) == 1 and factors[0]:
        raw, norm = value / factors[0], 1 / factors[0]
        if all(1e-300 <= abs(float(number)) <= 1e300 for number in (raw, norm) if number):
            return float(raw), float(norm)
    return None, None


def _remainder(value: float, weights: list[float]) -> float:
    """What the parts leave out; exactly 0 where that is only rounding."""
    left = math.fsum([value, *(-weight for weight in weights)])
    return left if abs(left) > sum(_ROUNDING * abs(weight) for weight in weights) else 0.0
