"""`intellidance storyboard`"""

from pathlib import Path
from typing import Any

from intellidance.cli.flags import Output, with_flags
from intellidance.lesson import gather
from intellidance.lesson.options import STAGES
from intellidance.lesson.unused import IN_A_STORYBOARD


@with_flags(*STAGES, unlisted=IN_A_STORYBOARD)
def storyboard(*inputs: str, output: Output = Path("out"), **options: Any) -> None:
    """Draw one still a beat, with the script.

    Parameters
    ----------
    inputs
        Data files, a sample's name, a trace or a lesson.toml.
    output
        The folder to write into.
    """
    lesson = gather(*inputs)
    from intellidance import pipeline

    pipeline.storyboard(lesson, output, **options)
