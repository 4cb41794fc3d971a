"""The TOML in which sub-movements are written, and its translation to keys.

docs/movements.md explains each field. Angles are in degrees and times in counts.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import cos, radians, sin
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import msgspec
import numpy as np
from msgspec import Meta

from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Keys
from intellidance.motion.skeleton import COUNT
from perceptron_core.errors import InputError

FOLDER = files("intellidance_assets") / "movements"

Angle: TypeAlias = Annotated[float, Meta(ge=-270, le=270)]
Bend: TypeAlias = Annotated[float, Meta(ge=0, le=155)]
Length: TypeAlias = Annotated[float, Meta(ge=-0.6, le=0.6)]
Position: TypeAlias = str | dict[str, Any]  # a name, or values that may be `like` a named one
Pair: TypeAlias = Position | tuple[Position, Position]  # the same for both, or left and right


class _Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Arm(_Strict, frozen=True):
    lift: Angle = 0
    toward: Angle = 0
    twist: Angle = 0
    elbow: Bend = 15
    wrist: Angle = 0


class Leg(_Strict, frozen=True):
    at: tuple[Length, Length] | None = None
    rise: Annotated[float, Meta(ge=0, le=80)] = 0
    lift: Annotated[float, Meta(ge=0, le=165)] = 0
    toward: Angle = 0
    knee: Bend = 0
    turnout: Angle = 0
    point: Angle = 70


class Trunk(_Strict, frozen=True):
    tilt: Angle = 0
    lean: Angle = 0
    hips: Angle = 0
    curve: Angle = 0
    side: Angle = 0
    twist: Angle = 0
    chest: Angle = 0


class Key(_Strict, frozen=True):
    count: Annotated[float, Meta(ge=0)]
    legs: Pair | None = None
    knees: Bend | None = None
    rise: Annotated[float, Meta(ge=0, le=80)] | None = None
    arms: Pair | None = None
    trunk: Position | None = None
    head: tuple[Angle, Angle, Angle] | None = None
    turn: Annotated[float, Meta(ge=-1440, le=1440)] = 0
    spot: bool = False
    travel: Length = 0
    across: Length = 0
    shift: tuple[Length, Length] = (0, 0)
    weight: Annotated[float, Meta(ge=-1, le=1)] = 0
    height: Annotated[float, Meta(ge=0.05, le=0.6)] | None = None


class Notation(_Strict, frozen=True, kw_only=True):
    name: str = ""
    counts: Annotated[int, Meta(ge=1, le=60)]
    facing: Angle = 0
    starts: Literal["feet", "air", "floor"] = "feet"
    ends: Literal["feet", "air", "floor"] = "feet"
    peak: Annotated[float, Meta(ge=0)] | None = None
    reversible: bool = False
    keys: Annotated[list[Key], Meta(min_length=2)]


@dataclass(frozen=True, eq=False)
class SubMovement:
    """A sub-movement, a gesture or a link between two supports. Stances are the body's own."""

    name: str
    seconds: float
    keys: Keys
    starts: str = "feet"
    ends: str = "feet"
    peak: float = 0.0  # its most telling pose, as a place among the keys: 1.5 is between two
    reversible: bool = False

    def peak_time(self, keys: Keys) -> float:
        """When the peak comes, given this piece's keys as they are timed in a dance."""
        return float(np.interp(self.peak, np.arange(len(keys)), keys[:, k.TIME]))


_Part = TypeVar("_Part", Arm, Leg, Trunk)


def read_piece(text: str, file: str) -> SubMovement:
    try:
        notation = msgspec.convert(tomllib.loads(text), Notation)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(str(error), file) from error
    keys, legs = k.blank(len(notation.keys)), None
    for index, (row, key) in enumerate(zip(keys, notation.keys, strict=True)):
        legs = key.legs or legs
        try:
            _write_key(row, key, legs)
            _check_key(notation, index, in_air=not row[k.PLANTED].any())
        except (ValueError, msgspec.ValidationError) as error:
            raise InputError(f"{error} - at `$.keys[{index}]`", file) from error
    keys[:, k.FACING] += radians(notation.facing)
    keys.flags.writeable = False
    seconds, peak = notation.counts * COUNT, _peak(notation, keys)
    return SubMovement(
        notation.name, seconds, keys, notation.starts, notation.ends, peak, notation.reversible
    )


def arm_angles(position: Position) -> list[float]:
    """The values of one arm's channels."""
    arm = _resolve(position, Arm)
    return [*_swing(arm), radians(arm.twist), radians(arm.elbow), radians(arm.wrist)]


def _peak(notation: Notation, keys: Keys) -> float:
    """The peak that the file gives, or else the key that is furthest from standing."""
    if notation.peak is not None:
        return float(np.interp(notation.peak * COUNT, keys[:, k.TIME], np.arange(len(keys))))
    legs = np.hypot(keys[:, k.LEG_OUT], keys[:, k.LEG_AHEAD]) + keys[:, k.KNEE] / 2
    arms = np.hypot(keys[:, k.ARM_OUT], keys[:, k.ARM_AHEAD]) / 2
    reach = np.nansum(np.hstack([legs, arms, abs(keys[:, k.TRUNK])]), axis=1)
    return float(np.argmax(reach + np.pi * k.airborne(keys)))


def _check_key(notation: Notation, index: int, in_air: bool) -> None:
    count, first, last = notation.keys[index].count, index == 0, index == len(notation.keys) - 1
    if count >= notation.counts:
        raise ValueError(f"`count` must be less than the {notation.counts} `counts`")
    if not first and count <= notation.keys[index - 1].count:
        raise ValueError("`count` must be later than that of the key before")
    if first and in_air:
        raise ValueError("the first key needs a foot on the floor")
    if first and notation.starts != "air" and count < 0.5:
        raise ValueError("the first `count` must be 0.5 or more, to leave time to get there")
    if last and in_air != (notation.ends == "air"):
        raise ValueError('`ends = "air"` goes with a last key that has no foot on the floor')


def _write_key(row: np.ndarray, key: Key, legs: Pair | None) -> None:
    if legs is None:
        raise ValueError("the first key needs `legs`")
    row[k.UPPER] = np.nan
    row[[k.TIME, k.FACING, k.SPOT]] = key.count * COUNT, radians(key.turn), key.spot
    row[k.ACROSS : k.WEIGHT + 1] = key.across, key.travel, *key.shift, key.weight
    if key.height is not None:
        row[k.Y] = key.height
    if key.trunk is not None:
        row[k.TRUNK] = np.radians(msgspec.structs.astuple(_resolve(key.trunk, Trunk)))
    if key.head is not None:
        row[k.HEAD] = np.radians(key.head)
    for side in (0, 1):
        if key.arms is not None:
            row[k.ARMS[:, side]] = arm_angles(_one(key.arms, side))
        row[k.LEGS[:, side]] = _leg_values(_resolve(_one(legs, side), Leg), key, side)


def _leg_values(leg: Leg, key: Key, side: int) -> list[float]:
    if leg.at is None:
        return [*_swing(leg), *np.radians([leg.knee, leg.turnout, leg.point, 50]), 0, 0, 0, 0, 0]
    knee = leg.knee if key.knees is None else key.knees
    rise = leg.rise if key.rise is None else key.rise
    angles = np.radians([knee, leg.turnout, 50, rise])
    return [0, 0, *angles, leg.at[0] * k.SIDES[side], 0, leg.at[1], 1, 1]


def _swing(limb: Arm | Leg) -> tuple[float, float]:
    lift, toward = radians(limb.lift), radians(limb.toward)
    return lift * sin(toward), lift * cos(toward)


def _one(pair: Pair, side: int) -> Position:
    return pair[side] if isinstance(pair, tuple) else pair


def _resolve(position: Position, part: type[_Part]) -> _Part:
    values = {"like": position} if isinstance(position, str) else dict(position)
    kind = part.__name__.lower()
    if "like" in values:
        name, named = str(values.pop("like")), _positions()[kind]
        if name not in named:
            raise ValueError(f"no {kind} position is called {name!r}; there are {', '.join(named)}")
        values = named[name] | values
    try:
        return msgspec.convert(values, part)
    except msgspec.ValidationError as error:
        raise ValueError(f"{error} of the {kind}") from error


@cache
def _positions() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads((FOLDER / "positions.toml").read_text("utf-8"))
