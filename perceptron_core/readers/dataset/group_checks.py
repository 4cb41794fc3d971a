"""Refusing groups from which nothing can be learned, and noting what looks wrong in others."""

import math
from collections.abc import Iterator, Sequence

from perceptron_core.readers.dataset.missing import where
from perceptron_core.readers.tables.table import Row
from perceptron_core.wording import counted, quoted

_BEYOND_CHANCE = 4  # groups, for a prior that runs the wrong way to be noted


def check_groups(
    train: Sequence[Sequence[int]],
    tests: Sequence[Sequence[int]],
    rows: Sequence[Row],
    qualities: Sequence[float],
    priors: Sequence[float],
    quality: str,
    prior: str | None,
) -> Iterator[str]:
    """Yield notes for the user. Each group lists the places of its rows, by falling prior."""

    def differ(numbers: Sequence[float], group: Sequence[int]) -> bool:
        return any(numbers[at] != numbers[group[0]] for at in group)

    first, teaching = rows[min(train[0])], [group for group in train if differ(qualities, group)]
    if all(len(group) == 1 for group in train):
        raise first.error(
            "this row is alone in its group, and so is every other, so nobody has a rival; "
            "rivals share one value in the column that --group names"
        )
    if not teaching:
        raise first.error(
            f"all the candidates of this group have the same {quoted(quality)}, and so it is in "
            "every training group: there is nothing to learn; --label names the quality"
        )
    tied = [group for group in (*train, *tests) if not differ(qualities, group)]
    for what, is_alone in ("of one candidate", True), ("of equal qualities", False):
        if found := [rows[min(group)] for group in tied if (len(group) == 1) == is_alone]:
            yield (
                f"{counted(len(found), 'group')} {what} kept, where no pick can be wrong "
                f"({where(found)})"
            )

    if prior and not any(differ(priors, group) for group in train):
        yield f"{quoted(prior)} never differs within a group, so it tells nothing"
    elif prior and len(teaching) >= _BEYOND_CHANCE:
        gains = [qualities[group[0]] - qualities[group[-1]] for group in teaching]
        if math.fsum(gains) < 0 and sum(gain < 0 for gain in gains) > 0.75 * len(gains):
            yield (
                f"the highest {quoted(prior)} is mostly worse than the lowest; both it and "
                f"{quoted(quality)} are taken to be better when higher, so negate a cost or a rank"
            )
    always = all(qualities[group[0]] == max(qualities[at] for at in group) for group in teaching)
    if always:
        yield (
            "the first choice is the best in every training group, as in a file sorted by quality; "
            "it is picked among equals, so nothing is learned without --ties mistake"
        )
