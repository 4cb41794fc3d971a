"""Everyone in the film. Costumes follow the order of appearance, never the label."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import cycle

from intellidance.explain.exhibits import Exhibit
from intellidance.motion.cues import Spot, Step, Style
from intellidance.motion.skeleton import COUNT
from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan.animated import Clock
from intellidance.plan.staging.performer import Performer

PHRASE = 9  # the most steps of an example that its dancer does round and round


def phrases(dancers: Iterable[Performer]) -> list[Step]:
    return [step for dancer in dancers for step in dancer.phrase]


def around(middle: Performer, others: Sequence[Performer]) -> list[Performer]:
    return [*others[: len(others) // 2], middle, *others[len(others) // 2 :]]


class Company:
    def __init__(self, clock: Clock, vocabulary: Vocabulary, wing: Callable[[Spot], Spot]) -> None:
        self.vocabulary, self._clock, self._wing = vocabulary, clock, wing
        self.everyone: list[Performer] = []
        self.costumes: dict[int, int] = {}  # by example
        self.dancers: dict[tuple[int, Hashable], Performer] = {}
        self.machine = self._hire(None, 0)

    def dancer(self, exhibit: Exhibit, twin: Hashable = None) -> Performer:
        """An example's dancer; with `twin`, another body for it, in the same costume."""
        if (exhibit.id, twin) not in self.dancers:
            costume = self.costumes.setdefault(exhibit.id, len(self.costumes))
            dancer = self.dancers[exhibit.id, twin] = self._hire(costume, exhibit.label)
            dancer.phrase = exhibit.steps(self.vocabulary, exhibit.excerpt(PHRASE))
        return self.dancers[exhibit.id, twin]

    def copy(self, dancer: Performer, spot: Spot) -> Performer:
        """An image of a dancer, as yet unseen, and with no mark."""
        copy = self._hire(dancer.costume, 0)
        copy.spot = spot
        return copy

    def on_stage(self) -> Iterator[Performer]:
        return (who for who in self.everyone if who.spot)

    def keep_only(self, *kept: Performer) -> None:
        """All others leave; copies, and those who are not on the floor, fade where they are."""
        for who in self.on_stage():
            if who in kept:
                continue
            if who.wakes is not None or who.fields["height"].last:
                who.vanish()
            else:
                who.leave()

    def form(
        self,
        dancers: Iterable[Performer],
        spots: Iterable[Spot],
        styles: Iterable[Style] = ("chasse",),
        canon: int = 1,
    ) -> None:
        """They go to their spots in the light, in so many waves a count apart.

        Those who enter from one side keep their distances all the way, as a line.
        """
        moves = list(zip(dancers, spots, cycle(styles), cycle(range(canon)), strict=False))
        runs = {who: self._wing(spot)[0] - spot[0] for who, spot, *_ in moves if not who.spot}
        for dancer, (x, z), style, wave in moves:
            alongside = (run for run in runs.values() if run * runs.get(dancer, 0) > 0)
            start = round(x + max(alongside, key=abs, default=0), 3), z
            dancer.go((x, z), style, wave * COUNT, start)
            dancer.change(light=1, pool=0, gold=0)

    def _hire(self, costume: int | None, label: int) -> Performer:
        self.everyone.append(Performer(len(self.everyone), costume, label, self._clock, self._wing))
        return self.everyone[-1]
