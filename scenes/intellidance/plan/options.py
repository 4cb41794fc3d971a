"""What a lecturer asks of the film."""

from dataclasses import dataclass, field

from perceptron_core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Direction:
    minutes: float = 8
    """The film's length, from 1 to 15. A run with little to show ends early."""
    acts: tuple[str, ...] = ()
    """Only these acts, in this order."""
    title: str | None = None
    """The film's title."""
    classes: dict[str, str] = field(default_factory=dict)
    """The name to show for each label."""
    lines: dict[str, str] = field(default_factory=dict)
    """Lines of the script to replace, by key."""
    recordings: dict[str, str] = field(default_factory=dict)
    """Sound files to play for lines of the script, by key."""
    movements: dict[str, str] = field(default_factory=dict)
    """For a token, a movement file of your own or a capture's range such as `take.bvh#1.5-3`."""

    def __post_init__(self) -> None:
        if not 1 <= self.minutes <= 15:
            raise InputError(f"minutes is from 1 to 15, not {self.minutes:g}")
        if self.acts:
            from intellidance.plan.programme import named  # most commands never load the acts

            named(self.acts)
