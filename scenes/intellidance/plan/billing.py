"""Choose the acts and parts that a film has time for, and play them between a lecturer's cards."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from intellidance.plan import inserts
from intellidance.plan.options import Direction
from intellidance.plan.programme import Wish, parts_of
from intellidance.plan.staging.stage import Stage

_TRIES = 9  # wishes tried one by one, from the first that does not fit
_OVER, _FURTHER_OVER = 1.03, 1.07  # of the time asked for


class Billed(NamedTuple):
    """An act that has been given its run."""

    name: str
    look: str
    play: Callable[[Stage], None]
    chapter: str = ""  # the key of its title, if that is not the usual one

    def on(self, stage: Stage, parts: Counter[str]) -> None:
        with stage.act(self.name, self.look, parts, self.chapter and stage.text(self.chapter)):
            self.play(stage)


def fit(
    acts: Sequence[Billed], wished: Sequence[Wish], rehearsal: Callable[[], Stage], seconds: float
) -> list[Wish]:
    """The most wanted wishes that fit, and then any of the next few that still do."""

    @cache
    def rehearse(act: Billed, parts: tuple[str, ...]) -> float:
        act.on(stage := rehearsal(), Counter(parts))
        return stage.clock.now

    def length(granted: Sequence[Wish]) -> float:
        parts = (tuple(sorted(parts_of(act.name, granted).elements())) for act in acts)
        return sum(rehearse(act, some) for act, some in zip(acts, parts, strict=True) if some)

    def fits(granted: Sequence[Wish]) -> bool:
        """A whole act may run further over, and so may what a film of half this length wants."""
        is_weighty = not granted[-1].part or granted[-1].rank <= seconds / 120
        return length(granted) <= seconds * (_FURTHER_OVER if is_weighty else _OVER)

    wished, least = sorted(wished), sum(not wish.rank for wish in wished)
    count = bisect_right(
        range(len(wished)), seconds * _OVER, least, key=lambda n: length(wished[: n + 1])
    )
    granted = wished[:count]
    for wish in wished[count : count + _TRIES]:
        if (parts_of(wish.act, granted) or not wish.part) and fits([*granted, wish]):
            granted.append(wish)
    return granted


def perform(
    stage: Stage, acts: Sequence[Billed], granted: Sequence[Wish], title: str, direction: Direction
) -> None:
    """Those of the acts that the direction names, or else those that were granted."""
    by_name = {act.name: act for act in acts}
    asked = [by_name[n] for n in dict.fromkeys(map(str.lower, direction.acts)) if n in by_name]
    if direction.is_credited:
        inserts.opening(stage, title, direction)
    for act in asked or [act for act in acts if parts_of(act.name, granted)]:
        inserts.interludes(stage, direction, act.name, "before")
        act.on(stage, parts_of(act.name, granted))
        inserts.interludes(stage, direction, act.name, "after")
    if direction.is_credited or direction.closing:
        inserts.closing(stage, title, direction)
