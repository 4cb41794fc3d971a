"""A lesson's fields: each stage's options, the data, and who must appear."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from intellidance.plan.options import Direction
from intellidance.render.options import Rendering
from perceptron_core.errors import InputError
from perceptron_core.learners.options import Learning
from perceptron_core.readers.options import Reading

MAX_CAST, MAX_STEPS = 16, 12


@dataclass(frozen=True, kw_only=True)
class Casting:
    cast: tuple[str, ...] = ()
    """Examples that must appear on stage, each by its name, its text or its line."""
    pair: tuple[str, ...] = ()
    """The two examples to take apart, named in the same way."""
    steps: tuple[str, ...] = ()
    """Examples whose first turn in learning must be shown, however short the film."""
    exclude: tuple[str, ...] = ()
    """Examples never to show, or words that they have. They are still learned from."""

    def __post_init__(self) -> None:
        if len(self.cast) > MAX_CAST:
            raise InputError(f"the stage holds a cast of {MAX_CAST} at most, not {len(self.cast)}")
        if len(self.steps) > MAX_STEPS:
            raise InputError(f"steps names {MAX_STEPS} examples at most, not {len(self.steps)}")
        if self.pair and len(self.pair) != 2:
            raise InputError(f"pair names two examples, not {len(self.pair)}")


STAGES = (Reading, Learning, Casting, Direction, Rendering)


@dataclass(frozen=True, kw_only=True)
class Lesson(Rendering, Direction, Casting, Learning, Reading):
    """Usually made by `gather`, which also opens lesson files and samples."""

    data: tuple[Path, ...] = ()
    """Data files, or one stored trace."""
    asked: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The options that came from flags or a call, and not from a lesson file."""
    files: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """The lesson files that the other options came from, the overriding one first."""

    def __post_init__(self) -> None:
        for stage in STAGES:
            if check := getattr(stage, "__post_init__", None):
                check(self)

    def settings(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        default = Lesson()
        names = (each.name for stage in STAGES for each in fields(stage) if each.name != "held")
        return {n: getattr(self, n) for n in names if getattr(self, n) != getattr(default, n)}
