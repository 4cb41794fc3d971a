"""What happens in a beat, and when. The sounds, the page, its quiz and the slides follow these."""

from typing import Literal, TypeAlias

import msgspec


class _Event(msgspec.Struct, frozen=True, tag=True):
    at: float


class Shown(_Event, frozen=True):
    """An example can be read on screen."""

    example: int


class Plotted(_Event, frozen=True):
    """These examples lie on the floor as points."""

    examples: tuple[int, ...]


class Scoring(_Event, frozen=True):
    """A dancer's turn begins: a training step, or with no `step`, a guess of the final model."""

    example: int
    step: int | None


class Auditioning(_Event, frozen=True):
    """What follows is about these rivals: at a training step, or with none, in a test."""

    group: int
    step: int | None
    examples: tuple[int, ...]  # in the order of their letters


class Term(_Event, frozen=True):
    """A summand of that score appears. It has a `caption` where it belongs to no dancer."""

    example: int | None
    text: str
    caption: str = ""


class Asked(_Event, frozen=True):
    """The last moment at which nothing seen or heard tells the machine's guess."""


class Total(_Event, frozen=True):
    text: str


class Guessed(_Event, frozen=True):
    label: int


class Told(_Event, frozen=True):
    label: int
    mistake: bool  # not just `label != guess`: a tie may count as one


class Dismissed(_Event, frozen=True):
    """The turn is over, and its sum has left the screen."""


class Marked(_Event, frozen=True):
    """A dancer has so many marks from now on; `pinned` where we see the mark being given."""

    example: int
    label: int
    count: int
    pinned: bool = False


class Compared(_Event, frozen=True):
    """Two examples are set side by side."""

    a: int
    b: int


class Shared(_Event, frozen=True):
    """Something that they share lights up."""


class Mood(_Event, frozen=True):
    """For the rest of the beat, the staging is hushed or at its fullest; the music follows."""

    mood: Literal["hushed", "full"]


Event: TypeAlias = (
    Shown
    | Plotted
    | Scoring
    | Auditioning
    | Term
    | Asked
    | Total
    | Guessed
    | Told
    | Dismissed
    | Marked
    | Compared
    | Shared
    | Mood
)
