"""One explanation from the parts of each kernel in a combination."""

import math
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.explanation import MOST_PARTS, Explanation, Part, Share
from perceptron_core.kernels.shared.wide import narrow

if TYPE_CHECKING:
    from perceptron_core.kernels.kernel import Kernel

_ROUNDING = 1e-14


@np.errstate(all="ignore")
def explain(kernel: "Kernel", a: Item, b: Item) -> Explanation:
    wide, factors = kernel.weigh(a, b)
    value = narrow(wide, kernel)
    limit = max(1, MOST_PARTS // len(factors))
    parts: list[Part] = []
    shares: list[Share] = []
    for role, base, factor in zip(kernel.formula.bases, kernel.bases, factors, strict=True):
        raw = base.weigh(a, b)[0]
        own = [_float_or_none(base.weigh(x, x)[0]) if role.normalized else None for x in (a, b)]
        norm = _float_or_none(1 / factor) if factor else None
        shares.append(Share(narrow(raw * factor, kernel), _float_or_none(raw), norm, *own))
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
                    raw=None if shares[-1].raw is None else narrow(piece.weight, kernel),
                    parent=numbers.get(piece.parent),
                    source=role.source,
                )
                parts.append(part)
    table = kernel.bases[0].table(a, b)
    single = len(shares) == 1 and None not in (shares[0].raw, shares[0].norm)
    return Explanation(
        value=value,
        remainder=_remainder(value, [part.weight for part in parts]),
        parts=tuple(parts),
        raw=shares[0].raw if single else None,
        norm=shares[0].norm if single else None,
        table=tuple(each for each in table if math.isfinite(each.a) and math.isfinite(each.b)),
        shares=tuple(shares),
    )


def _float_or_none(number: Decimal) -> float | None:
    return float(number) if not number or 1e-300 <= abs(float(number)) <= 1e300 else None


def _remainder(value: float, weights: list[float]) -> float:
    """What the parts leave out; exactly 0 where that is only rounding."""
    left = math.fsum([value, *(-weight for weight in weights)])
    return left if abs(left) > sum(_ROUNDING * abs(weight) for weight in weights) else 0.0
