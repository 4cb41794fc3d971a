"""What a performer is asked to do, as plain data. A performer's cues follow one another."""

from typing import Literal, TypeAlias

import msgspec

Spot: TypeAlias = tuple[float, float]  # (x, z) on the floor, in body heights

MACHINE = -1  # the manner in which the machine walks, waits and bows

# "pin" and "marked" are a duet, for two who face each other PIN_GAP apart.
PIN_GAP = 0.45
PIN_TOUCH, PIN_SECONDS = 1.0, 2.0  # when the mark lands, and the whole length
REACTION_SECONDS = 1.5  # the length of "wince" and of "delight"

GestureName: TypeAlias = Literal[
    "wait", "clump", "marked", "bow", "consider", "point", "guess", "wince", "delight", "pin",
    "present", "remark", "speak",
]  # fmt: skip
Style: TypeAlias = Literal["plain", "leap", "turns", "chasse"]


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    """One sub-movement as one token dances it. Equal steps look the same."""

    name: str
    mirrored: bool = False
    variation: int = 0  # other arms or another level
    size: float = 1.0  # a vector's feature is a gesture sized by its value, from -1 to 1
    together: tuple["Step", ...] = ()  # gestures done at the same time: a polynomial's term
    source: str = ""  # a user's own sub-movement, as the text of its file
    capture: bytes = b""  # or a user's motion capture, packed by `captures.pack`


class Dance(msgspec.Struct, frozen=True, tag=True):
    """The steps in order, round and round, starting and ending on the spot and staying near it.

    With a `to` more than a step away they are danced once, across the floor. Time to spare is
    spent waiting there, and with too little the dance is quicker. Each step faces as it does on
    the spot, except that jumps and landings in profile turn to face the way they fly.
    """

    seconds: float
    at: Spot
    steps: tuple[Step, ...]
    tempo: float = 1.0  # below 1 is slow motion
    to: Spot | None = None
    hesitancy: float = 0.0  # up to 1: smaller, a little late, and jerky


class Travel(msgspec.Struct, frozen=True, tag=True):
    """Along a smooth curve through the spots, walking or running as the time demands."""

    seconds: float
    path: tuple[Spot, ...]
    manner: int = 0
    style: Style = "plain"  # plain too where the way or the time does not suit it


class Gesture(msgspec.Struct, frozen=True, tag=True):
    """Done once on the spot and followed by waiting; `wait`, `clump` and `consider` loop."""

    seconds: float
    at: Spot
    name: GestureName = "wait"
    toward: Spot | None = None  # whom it is for; the audience if None
    manner: int = 0  # so that no two wait alike


Cue: TypeAlias = Dance | Travel | Gesture
