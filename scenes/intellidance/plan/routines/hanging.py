"""A dancer crosses the floor and leaves each piece hanging in the air, until it comes alive."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from intellidance.explain.exhibits import Exhibit
from intellidance.explain.splits import Chunk
from intellidance.motion.cues import Spot, Step
from intellidance.plan.components.brackets import Bracket
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import bodies, reach_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.world import Point3

_SLOW_MOTION = 0.8
_TRAIL, _LINGERING = 0.28, 1.8  # seconds from the top of a leap; and after the crossing
_HIGH = 1.22  # the height of a leap that leaves images
_APART, _LEAP, _GHOST, _LABELS = 1.12, 1.7, 0.72, -0.42


class Hanging:
    """One dancer's chunks in a row, on the left (-1) or the right (1) of the stage."""

    def __init__(
        self, stage: Stage, dancer: Performer, exhibit: Exhibit, chunks: Sequence[Chunk], side: int
    ) -> None:
        self._stage, self._dancer, self._chunks = stage, dancer, chunks
        self._steps = [exhibit.steps(stage.vocabulary, chunk.places) for chunk in chunks]
        self._poses = _poses(chunks, self._steps)
        frozen = (steps[at] for steps, at in zip(self._steps, self._poses, strict=True))
        self._leaps = [reach_of([step]).tall > _HIGH for step in frozen]
        widths = [_LEAP if leaps and side < 0 else _APART for leaps in self._leaps]
        left = 0.12 * side - sum(widths) * (side < 0)
        edges = [round(edge, 3) for edge in accumulate(widths, initial=left)]
        self._spots: list[Spot] = [(round((a + b) / 2, 3), 0) for a, b in pairwise(edges)]
        self.start: Spot = edges[0], 0
        self._end: Spot = edges[-1], 0
        self.copies = [stage.company.copy(dancer, (x, z + 0.05)) for x, z in self._spots]
        self._brackets = [
            stage.place(Bracket(spot, width, chunk.name, stage.camera.scale), "world")
            for spot, width, chunk in zip(self._spots, widths, chunks, strict=True)
        ]
        self._has_crossed = False

    def reach(self, close: bool = False) -> list[Point3]:
        """With room for the names beneath, which take less of the world in a `close` shot."""
        names = _LABELS * (0.55 if close else 1)
        return [
            *bodies(self._spots, chain(*self._steps), close=close),
            (self.start[0], names, 0),
            (self._end[0], 0, 0),
        ]

    def cross(self, whole: bool, slowly: bool = False) -> None:
        """Unless `whole`, only the step at which each chunk hangs is danced on the way."""
        stage, dancer = self._stage, self._dancer
        self._has_crossed = True
        runs = [
            s if whole else s[at : at + 1] for s, at in zip(self._steps, self._poses, strict=True)
        ]
        dancer.change(light=1, pool=0)
        tempo = _SLOW_MOTION if slowly and max(map(len, runs)) == 1 else BRISK
        times = dancer.dance_once([step for run in runs for step in run], self._end, tempo)
        done = 0
        each = zip(runs, self._poses, self.copies, self._brackets, self._leaps, strict=True)
        for run, at, copy, bracket, is_high in each:
            peak = times[min(done + at * whole, len(times) - 1)].peak
            leaps = slowly and is_high
            self._trail([peak - _TRAIL] * leaps, dancer.free)
            stage.wait_until(peak)
            copy.change(0, light=_GHOST)
            copy.change(0.12, solid=1)
            copy.change(1, 0.4, light=1, pool=0.7 * slowly)
            bracket.show()
            self._trail([peak + _TRAIL] * leaps, dancer.free)
            done += len(run)
        stage.wait_until(dancer.free - 0.9)
        dancer.vanish()
        stage.still(after="moment")

    def _trail(self, times: list[float], until: float) -> None:
        """Faint images show the arc of a leap."""
        for time in times:
            self._stage.wait_until(time)
            image = self._stage.company.copy(self._dancer, self._end)
            image.echo(self._dancer, round(until + _LINGERING - time, 2))

    def wake(self) -> None:
        """One after another."""
        for copy, steps, at in zip(self.copies, self._steps, self._poses, strict=True):
            copy.wake(steps, at)
            self._stage.wait("glance")

    def relabel(self) -> None:
        """To suit the camera's new distance."""
        for bracket in self._brackets if self._has_crossed else ():
            bracket.show()

    def match(self) -> None:
        """The shared turn gold and start afresh, in step with the other side's."""
        each = zip(self._chunks, self.copies, self._steps, self._brackets, strict=True)
        for chunk, copy, steps, bracket in each:
            if chunk.role == "shared":
                copy.dance(steps)
                copy.change(gold=1, pool=1)
                bracket.light()
            elif chunk.role != "elsewhere":
                copy.gesture("wait")
                copy.change(light=DIM, pool=0)
            if chunk.role in ("gap", "elsewhere"):
                bracket.note(self._stage.text(f"fragments.{chunk.role}"))

    def glow(self, chosen: Sequence[int]) -> None:
        for index, copy in enumerate(self.copies):
            copy.change(0.3, gold=index in chosen)

    def single_out(self) -> Performer:
        """The copy that holds the shared piece, to be broken up in its turn."""
        return next(
            c for c, chunk in zip(self.copies, self._chunks, strict=True) if chunk.role == "shared"
        )

    def dissolve(self) -> None:
        for copy in self.copies:
            copy.vanish()


def _poses(chunks: Sequence[Chunk], steps: Sequence[Sequence[Step]]) -> list[int]:
    """The step at which each chunk hangs: its middle one, unless another chunk hangs so."""
    poses = [len(own) // 2 for own in steps]
    taken = [steps[n][poses[n]] for n, chunk in enumerate(chunks) if chunk.role == "shared"]
    for n in (n for n, chunk in enumerate(chunks) if chunk.role != "shared"):
        poses[n] = min((poses[n], *range(len(steps[n]))), key=lambda at: steps[n][at] in taken)
        taken.append(steps[n][poses[n]])
    return poses
