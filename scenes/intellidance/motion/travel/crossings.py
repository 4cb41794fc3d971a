"""A dance that crosses the floor: each step once, with its peak at its own share of the way."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import ceil, copysign, cos, pi, sin
from typing import NamedTuple

import numpy as np

from intellidance.motion.body import footwork, weight
from intellidance.motion.cues import Step
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Keys
from intellidance.motion.skeleton import COUNT
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.notation import SubMovement
from intellidance.motion.steps.phrases import MARGIN, Danced, links
from intellidance.motion.steps.variations import piece_of
from intellidance.motion.travel import passages
from intellidance.motion.travel.passages import Edge

# The fastest flights, in body heights a second: off two feet; off one; and off one to a landing
# that is a separate step, which must reach its own place along the way.
_JUMPING, _LEAPING, _SOARING = 1.25, 1.7, 2.5
_LEANING = 0.095  # seconds of flight by which the body is past its feet as it takes off or lands
_PUSH = 0.17  # seconds from the bottom of a running leap's bend to its take-off
_PEAK_TO_PEAK = 0.44  # seconds of flight that take a body from the peak of a jump to its landing's
_SHORTFALL = 0.4  # a landing that a jump would leave further from its place gets its own hop
_RUN_UP = 0.35
_LEEWAY = 0.2  # how far a chain may be moved from its place
_PROFILE = 0.7  # the sine of a facing

Part = tuple[int | None, SubMovement]  # a step's index, or None for a link


class Crossing(NamedTuple):
    """From the origin, at full tempo."""

    keys: Keys
    danced: tuple[Danced, ...]
    seconds: float


@dataclass
class _Chain:
    """Pieces that follow one another with no strides between, timed from their own start."""

    keys: Keys
    danced: list[Danced]
    seconds: float

    def edge(self, last: bool) -> Edge:
        keys = self.keys[-2:] if last else self.keys[:2]
        moved = keys[-1] - keys[0]
        speed = complex(moved[k.Z], moved[k.X]) / max(moved[k.TIME], 1e-6)
        return Edge(self.keys[-1 if last else 0], speed)

    def move(self, offset: complex = 0j, delay: float = 0.0) -> None:
        k.move(self.keys, offset)
        self.keys[:, k.TIME] += delay
        self.danced = [
            Danced(step, start + delay, end + delay, peak + delay, at + offset)
            for step, start, end, peak, at in self.danced
        ]


@lru_cache(maxsize=256)
def crossing(steps: tuple[Step, ...], way: complex) -> Crossing:
    chains = _chains(steps, way)
    # The first chain only stands in for the cue before, so its key is left out.
    tables, danced, now = list[Keys](), list[Danced](), 0.0
    for (before, chain), rest in zip(pairwise(chains), _rests(steps, way), strict=True):
        now += before.seconds
        chain.move(delay=now + rest)
        between, turns = passages.passage(before.edge(last=True), chain.edge(last=False))
        chain.keys[:, k.FACING] += turns
        tables += [between, chain.keys]
        # A leap's run-up may take less time than its preparation on the spot.
        danced += [step._replace(start=max(step.start, now)) for step in chain.danced]
        now += rest
    return Crossing(np.concatenate(tables), tuple(danced), now + chains[-1].seconds)


def _rests(steps: tuple[Step, ...], way: complex) -> list[float]:
    """Seconds between chains, in whole counts. The last is padded, so both ways take as long."""
    along = 1j * copysign(round(abs(way), 5), way.imag)
    rests, back = _least_rests(steps, along), _least_rests(steps, -along)
    return [*rests[:-1], rests[-1] + max(sum(back) - sum(rests), 0)]


@lru_cache(maxsize=512)
def _least_rests(steps: tuple[Step, ...], way: complex) -> list[float]:
    rests = []
    for before, after in pairwise(_chains(steps, way)):
        start, end = before.edge(last=True), after.edge(last=False)
        given = before.seconds - start.key[k.TIME] + end.key[k.TIME]
        counts = ceil((passages.seconds_needed(start, end) - given) / COUNT - 0.1)
        rests.append(COUNT * max(counts, -int(end.key[k.TIME] / COUNT - 0.3)))
    return rests


def _chains(steps: Sequence[Step], way: complex) -> list[_Chain]:
    """Standing at the start, the steps in their places, and standing at the end."""
    heading, spacing = cmath.phase(way), abs(way) / len(steps)
    chains = [_standing(0j, heading, 0.05, 0.0)]
    for parts in _groups([_headed(piece_of(step), heading) for step in steps], spacing):
        chain = _chain(parts, heading, spacing)
        pelvis = chain.keys[:, k.Z] + 1j * chain.keys[:, k.X]
        misses = [
            way * (step.step + 0.5) / len(steps)
            - np.interp(step.peak, chain.keys[:, k.TIME], pelvis)
            for step in chain.danced
        ]
        chain.move(complex(np.mean(misses)))
        chains.append(chain)
    chains.append(_standing(way, heading, COUNT - MARGIN, COUNT))
    _make_room(chains, way / abs(way))
    return chains


def _make_room(chains: list[_Chain], onward: complex) -> None:
    """Ease apart chains that overlap, so that the dancer need not go back on the way."""
    edges = [(one.edge(last=True), other.edge(last=False)) for one, other in pairwise(chains)]
    gaps = np.array([((end.place - start.place) / onward).real for start, end in edges])
    wanted = np.array([_RUN_UP if end.running else -0.1 for _, end in edges])
    shifts = np.zeros(len(chains))
    for _ in range(8):
        lack = (wanted - gaps - np.diff(shifts)).clip(0) / 2
        shifts[1:-1] = (shifts[1:-1] - np.diff(lack)).clip(-_LEEWAY, _LEEWAY)
    for chain, shift in zip(chains, shifts.tolist(), strict=True):
        chain.move(shift * onward)


def _standing(place: complex, heading: float, time: float, seconds: float) -> _Chain:
    keys = repertoire.piece("links", "poise").keys[-1:]
    keys = k.mirrored(keys) if sin(heading) < 0 else keys.copy()
    keys = footwork.set_down([keys])
    keys[:, [k.TIME, k.X, k.Z]] = time, 0, 0
    k.move(keys, place)
    return _Chain(keys, [], seconds)


def _groups(pieces: list[SubMovement], spacing: float) -> Iterator[list[Part]]:
    """One group for each step, but a jump shares its landing's if it can fly that far."""
    parts: list[Part] = []
    for index, piece in enumerate(pieces):
        before = pieces[index - 1] if index else None
        if before and not _joined(before, piece, spacing):
            yield parts + [(None, link) for link in links(before, None)]
            parts, before = [], None
        parts += [*((None, link) for link in links(before, piece)), (index, piece)]
    yield parts + [(None, link) for link in links(pieces[-1], None)]


def _joined(before: SubMovement, after: SubMovement, spacing: float) -> bool:
    if before.ends != after.starts or before.ends == "feet":
        return False
    if before.ends == "floor":
        return spacing < _SHORTFALL
    if not _run_up(before.keys):
        return spacing < _SHORTFALL + _PEAK_TO_PEAK * _JUMPING
    one_foot = after.keys[0, k.PLANTED].sum() == 1
    return one_foot and spacing < _SHORTFALL + _PEAK_TO_PEAK * _SOARING


def _run_up(keys: Keys) -> int:
    """How many of a leap's first keys a run replaces: all before its last bend; 0 if no leap."""
    off = int(k.airborne(keys).argmax()) - 1
    one_foot = off > 1 and (keys[off - 1 : off + 1, k.PLANTED].sum(axis=1) == 1).all()
    forwards = keys[-1, k.TRAVEL] - keys[0, k.TRAVEL] > 0.2
    return off - 1 if one_foot and forwards and k.airborne(keys)[-1] else 0


def _headed(piece: SubMovement, heading: float) -> SubMovement:
    """A step keeps its facing, unless it flies in profile: that is turned, never mirrored."""
    keys, facing = piece.keys.copy(), piece.keys[0, k.FACING]
    if "air" in (piece.starts, piece.ends) and abs(sin(facing)) > _PROFILE:
        side = copysign(1, sin(heading))
        keys[:, k.FACING] += 0.7 * (heading - side * pi / 2)
        if side * facing < 0:
            # Its other side is to the audience now: full profile keeps the arms long.
            keys[:, k.FACING] += side * pi / 2 - facing
            keys[:, k.TURN] *= -1
    own = keys[-1] - keys[0]
    going = cmath.phase(complex(own[k.TRAVEL], own[k.ACROSS])) + facing
    if piece.reversible and cos(going - heading) < 0:
        keys = keys[::-1]
        keys[:, k.TIME] = keys[0, k.TIME] + keys[-1, k.TIME] - keys[:, k.TIME]
        return replace(piece, keys=keys, peak=len(keys) - 1 - piece.peak)
    return replace(piece, keys=keys)


def _chain(parts: list[Part], heading: float, spacing: float) -> _Chain:
    tables: list[Keys] = []
    danced, now, fastest = [], 0.0, _JUMPING
    for index, piece in parts:
        keys = piece.keys.copy()
        keys[:, k.TIME] += now
        if index is not None:
            danced.append(Danced(index, now, now + piece.seconds, piece.peak_time(keys)))
        if not tables and (skipped := _run_up(keys)):
            k.fill_passing(keys)
            keys = keys[skipped:]
            fastest = _LEAPING if parts[1][0] is None else _SOARING
            keys[0, k.TIME] = max(keys[0, k.TIME], keys[1, k.TIME] - _PUSH)
        tables.append(keys)
        now += piece.seconds
    keys = footwork.set_down(tables)
    k.fill_passing(keys)
    keys[:, [k.X, k.Z]] = _pelvis(keys)
    _carry_flights(keys, cmath.rect(min(fastest, 0.4 + 1.7 * spacing), heading))
    return _Chain(keys, danced, now)


def _pelvis(keys: Keys) -> Keys:
    settled = keys.copy()
    weight.settle(settled)
    return settled[:, [k.X, k.Z]]


def _carry_flights(keys: Keys, speed: complex) -> None:
    """Send each flight along the way, leaning into it and braking out of it."""
    for flight in weight.flights(keys):
        off, down = flight.start, flight.stop - 1
        for index, lean in ((off, _LEANING * speed), (down, -_LEANING * speed)):
            feet = k.balls(keys[[index]])[0, keys[index, k.PLANTED] > 0].mean()
            keys[index, [k.X, k.Z]] = (feet + lean).imag, (feet + lean).real
        flown = keys[down] - keys[off]
        k.move(keys[down:], speed * flown[k.TIME] - complex(flown[k.Z], flown[k.X]))
    keys[:, [k.X, k.Z]] = _pelvis(keys)
