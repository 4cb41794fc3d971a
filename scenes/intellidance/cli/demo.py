"""`intellidance demo`"""

from pathlib import Path
from typing import Any

from intellidance.cli.flags import Output, with_flags
from intellidance.cli.render import render
from intellidance.lesson.samples import FOLDER
from intellidance.plan.options import Direction
from intellidance.render.options import Rendering


@with_flags(Direction, Rendering)
def demo(*, output: Output = Path("out/demo"), **options: Any) -> None:
    """Render the ballet-or-modern film.

    Parameters
    ----------
    output
        The folder to write into.
    """
    render(str(FOLDER / "dances.toml"), output=output, **options)
