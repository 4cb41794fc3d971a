"""How a film is made, and what is written beside it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from perceptron_core.errors import InputError

MOST_JOBS = 256

QualityName: TypeAlias = Literal["hd", "draft", "4k"]
ExportName: TypeAlias = Literal["slides", "worksheet", "spreadsheet", "trace"]


@dataclass(frozen=True, kw_only=True)
class Rendering:
    quality: QualityName = "hd"
    """1920x1080, a small and quick draft, or 3840x2160."""
    theme: Literal["dark", "light"] = "dark"
    """A dark stage, or a light one for a bright room."""
    voice: str | None = None
    """Piper voices as `MACHINE,USER`, or `none` to put the captions in the picture."""
    music: str | None = None
    """A sound file of your own, or `none`. By default the music is composed for the film."""
    export: tuple[ExportName, ...] = ()
    """What else to write beside the film. The trace holds all of your data."""
    jobs: int | None = None
    """How many processes draw at once. By default, one for each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler whose workers draw the film."""
    cache_dir: Path | None = None
    """Where clips and speech are kept. By default, in your cache folder."""

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"--jobs is from 1 to {MOST_JOBS}, not {self.jobs}")
