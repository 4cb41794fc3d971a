"""`intellidance render`"""

from pathlib import Path
from typing import Any

from intellidance.cli.flags import Output, with_flags
from intellidance.lesson import gather
from intellidance.lesson.options import STAGES


@with_flags(*STAGES)
def render(*inputs: str, output: Output = Path("out"), **options: Any) -> None:
    """Learn from your data and render the film.

    Parameters
    ----------
    inputs
        Data files, a sample's name, a trace or a lesson.toml.
    output
        The folder to write into.
    """
    lesson = gather(*inputs, **options)
    from intellidance import pipeline

    pipeline.render(lesson, output)
