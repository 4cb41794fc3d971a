"""Each base kernel's share of a value, and the rule for which parts are kept."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from perceptron_core.explanation import MOST_PARTS, Part, quotas
from perceptron_core.trace.events import Compare
from perceptron_core.verify.comparisons import Comparison, comparisons, take_parts
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.numbers import (
    Floats,
    Wide,
    require_close,
    require_in_range,
    require_wide,
)
from perceptron_core.verify.premises import Compared

_NEGLIGIBLE = math.log(1e-30)  # a lighter part, outright or beside the self-values, may be left out
_ALIKE = 1e-5  # in logs: of two parts this close, either may be kept
_CANCELLING = 1e-6  # a factor that is this share of its terms' size has too few digits to judge


def check_explanations(
    cursor: Cursor, given: Compared, pool: Sequence[int], others: Iterable[tuple[int, int]] = ()
) -> dict[tuple[int, int], Compare]:
    checked = {}
    for comparison in comparisons(cursor, given, pool, others):
        pair = checked[comparison.event.a, comparison.event.b] = comparison.event
        _check_shares(given, comparison)
        parts = take_parts(cursor, given, comparison, [s.raw is not None for s in pair.shares])
        for source in range(len(comparison.bases)):
            kept = [part for part in parts if part.source == source]
            if problem := _broken_rule(given, comparison, source, kept):
                raise Wrong(f"of its parts, {problem}", comparison.line)
    return checked


def _check_shares(given: Compared, comparison: Comparison) -> None:
    pair, enclosures = comparison.event, given.spec.expression.enclosures()
    require(len(pair.shares) == len(enclosures), "it should have a share for each base kernel")
    if not comparison.bases:
        values = [share.value for share in pair.shares]
        require_close("value", pair.value, math.fsum(values), sum(map(abs, values)))
        return
    truths = zip(pair.shares, comparison.bases, comparison.factors, enclosures, strict=True)
    for share, (ab, aa, bb), factor, around in truths:
        require_wide("a share's value", share.value, ab * factor)
        require_in_range("a share's raw", share.raw, ab)
        if factor.log == -math.inf or not factor.share:
            require_fields(share, norm=None)
        elif abs(factor.share) > _CANCELLING:
            norm = Wide(-factor.log - 2 * math.log(abs(factor.share)), factor.share)
            require_in_range("a share's norm", share.norm, norm)
        if any(each.operation == "normalized" for each in around):
            require_in_range("self_a", share.self_a, aa)
            require_in_range("self_b", share.self_b, bb)
        else:
            require_fields(share, self_a=None, self_b=None)


def _broken_rule(
    given: Compared, comparison: Comparison, source: int, kept: Sequence[Part]
) -> str | None:
    limit = max(1, MOST_PARTS // len(comparison.bases))
    if len(kept) > limit:
        return f"there are more than {limit} from one kernel"
    (_, aa, bb), factor = comparison.bases[source], comparison.factors[source]
    if factor.log == -math.inf or abs(factor.share) < _CANCELLING:
        return None
    scale = factor.log + math.log(abs(factor.share))
    a, b = given.items[comparison.event.a], given.items[comparison.event.b]
    sizes, logs = given.spec.bases[source].candidates(a, b, limit)
    required = logs > _NEGLIGIBLE + max(-scale, (aa.log + bb.log) / 2)
    if required.all() and len(kept) < min(limit, len(logs)):
        return f"there should be {min(limit, len(logs))} from one kernel, not {len(kept)}"
    kept_sizes = np.array([part.size for part in kept])
    kept_logs = np.log(np.abs([part.weight for part in kept])) - scale
    overall, by_size = quotas(limit)
    if not _are_heaviest(kept_logs, logs[required], overall):
        return f"one of the {overall} heaviest is missing"
    for size, quota in zip(np.unique(sizes[sizes > 0]).tolist(), by_size, strict=False):
        if not _are_heaviest(
            kept_logs[kept_sizes == size], logs[required & (sizes == size)], quota
        ):
            return f"one of the {quota} heaviest of size {size} is missing"
    return None


def _are_heaviest(kept: Floats, candidates: Floats, count: int) -> bool:
    wanted = np.sort(candidates)[::-1][:count]
    have = np.sort(kept)[::-1][: len(wanted)]
    return len(have) == len(wanted) and bool((have >= wanted - _ALIKE).all())
