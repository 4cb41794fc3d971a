"""The acts that there are, and the order in which a film makes room for them and their parts."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple, TypeAlias

from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.staging.stage import Stage
from perceptron_core.errors import InputError
from perceptron_core.wording import quoted, suggestion

Play: TypeAlias = Callable[[Stage, Run, Casting], None]
Parts: TypeAlias = Mapping[str, float | Sequence[float]]  # a rank for each time that it may come

_HOME = "intellidance.plan.acts"


class Need(NamedTuple):
    is_met: Callable[[Run, Casting], object]
    what: str  # for the lecturer who asks for the act in vain


class Act(NamedTuple):
    name: str
    play: Play
    order: float
    look: str
    rank: float | Callable[[Run], float]
    parts: Parts
    needs: Need | None


class Wish(NamedTuple):
    rank: float
    act: str
    part: str  # empty for the act itself


_ACTS: dict[str, Act] = {}


def act(
    *,
    order: float,
    look: str,
    rank: float | Callable[[Run], float],
    parts: Parts | None = None,
    needs: Need | None = None,
) -> Callable[[Play], Play]:
    """Register a function as the act of its name.

    Acts play by `order`, each lit in one of the theme's looks. A film takes acts and their optional
    `parts` by `rank`, lowest first, until its time is full; a rank is roughly the length in
    minutes of the shortest film that should have it, and 0 is for every film.
    """

    def register(play: Play) -> Play:
        _ACTS[play.__name__] = Act(play.__name__, play, order, look, rank, parts or {}, needs)
        return play

    return register


def all_acts() -> list[Act]:
    _load()
    return sorted(_ACTS.values(), key=lambda each: each.order)


def named(names: Iterable[str]) -> list[Act]:
    names = [name.lower() for name in names]
    acts = {each.name: each for each in all_acts()}
    if unknown := [name for name in names if name not in acts]:
        raise InputError(f"there is no act {quoted(unknown[0])}; {suggestion(unknown[0], acts)}")
    return [acts[name] for name in dict.fromkeys(names)]


def wishes(acts: Iterable[Act], run: Run) -> list[Wish]:
    """Most wanted first."""
    ranks = ((each, each.rank(run) if callable(each.rank) else each.rank) for each in acts)
    return sorted(wish for each, rank in ranks for wish in wishes_of(each.name, rank, each.parts))


def wishes_of(name: str, own: float, parts: Parts) -> list[Wish]:
    """No part comes before its act."""
    found = [Wish(own, name, "")]
    for part, ranks in parts.items():
        some = ranks if isinstance(ranks, Sequence) else [ranks]
        found += [Wish(max(rank, own), name, part) for rank in some]
    return found


def parts_of(name: str, granted: Iterable[Wish]) -> Counter[str]:
    return Counter(wish.part for wish in granted if wish.act == name)


@cache
def _load() -> None:
    for module in iter_modules(import_module(_HOME).__path__):
        import_module(f"{_HOME}.{module.name}")
