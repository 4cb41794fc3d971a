"""What a lecturer asks of the film."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from perceptron_core.errors import InputError

_LONGEST = 120  # seconds of an interlude's card


@dataclass(frozen=True, kw_only=True)
class Said:
    """A line of the lecturer's own. A plain text stands for the user's."""

    user: str | None = None
    machine: str | None = None
    recording: Path | None = None  # to play in place of the voice

    def __post_init__(self) -> None:
        if (self.user is None) == (self.machine is None):
            raise InputError("a line in `say` has the words of either `user` or `machine`")

    @property
    def speaker(self) -> Literal["machine", "user"]:
        return "user" if self.machine is None else "machine"

    @property
    def words(self) -> str:
        return self.user or self.machine or ""


@dataclass(frozen=True, kw_only=True)
class Interlude:
    """A card, some spoken lines or both, before or after an act."""

    before: str | None = None
    after: str | None = None
    title: str | None = None
    text: str | None = None  # each of its lines is a paragraph
    image: Path | None = None
    say: tuple[Said, ...] = ()
    seconds: float | None = None  # by default, long enough to read the card

    def __post_init__(self) -> None:
        if (self.before is None) == (self.after is None):
            raise InputError("an interlude comes either `before` or `after` an act")
        _check_acts([self.act])
        if not (self.title or self.text or self.image or self.say):
            raise InputError("an interlude needs a `title`, a `text`, an `image` or lines to `say`")
        if self.seconds is not None and not 1 <= self.seconds <= _LONGEST:
            raise InputError(
                f"an interlude's seconds are from 1 to {_LONGEST}, not {self.seconds:g}"
            )

    @property
    def act(self) -> str:
        return (self.before or self.after or "").lower()


@dataclass(frozen=True, kw_only=True)
class Direction:
    minutes: float = 8
    """The film's length, from 1 to 15. A run with little to show ends early."""
    acts: tuple[str, ...] = ()
    """Only these acts, in this order."""
    title: str | None = None
    """The film's title."""
    lecturer: str | None = None
    """Your name, for a title card before the film and a closing card after it."""
    course: str | None = None
    """The course, for the same cards."""
    logo: Path | None = None
    """A PNG, JPEG or SVG file, for the same cards."""
    closing: str | None = None
    """The closing card's words, in place of "Thank you"."""
    interludes: tuple[Interlude, ...] = ()
    """Cards and spoken lines of your own, between the acts."""
    classes: dict[str, str] = field(default_factory=dict)
    """The name to show for each label, as in `1=spam,0=genuine`."""
    lines: dict[str, str] = field(default_factory=dict)
    """Lines of the script to replace, by key."""
    recordings: dict[str, str] = field(default_factory=dict)
    """Sound files to play for lines of the script, by key."""
    movements: dict[str, str] = field(default_factory=dict)
    """For a token, a movement file of your own or a capture's range such as `take.bvh#1.5-3`."""

    def __post_init__(self) -> None:
        if not 1 <= self.minutes <= 15:
            raise InputError(f"minutes is from 1 to 15, not {self.minutes:g}")
        _check_acts(self.acts)

    @property
    def is_credited(self) -> bool:
        return bool(self.lecturer or self.course or self.logo)


def _check_acts(names: Sequence[str]) -> None:
    if names:
        from intellidance.plan.programme import named  # most commands never load the acts

        named(names)
