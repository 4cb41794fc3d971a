"""`intellidance script`"""

import io
import sys
from functools import partial
from typing import Any

from intellidance.cli.flags import with_flags
from intellidance.console.directing import of_preview
from intellidance.export.script import script_of
from intellidance.lesson import gather, unused
from intellidance.lesson.options import STAGES
from intellidance.planning import plan
from intellidance.study import examine
from intellidance.terminal import say


@with_flags(*STAGES, unlisted=unused.IN_A_SCRIPT)
def script(*inputs: str, all: bool = False, **options: Any) -> None:
    """Print the film's lines in order, with their keys, as TOML to paste into a lesson.

    Parameters
    ----------
    inputs
        Data files, a sample's name, a trace or a lesson.toml.
    all
        Also print the lines that this film does not use, for a translation. Needs no input.
    """
    unused.refuse(unused.asked_for(options), unused.IN_A_SCRIPT)
    if all and not inputs:
        unused.refuse(options, dict.fromkeys(options, "there is no film; name its data"))
        text = script_of(None, {}, everything=True)
    else:
        lesson, tell = gather(*inputs, **options), partial(say, stream=sys.stderr)
        trace = examine(lesson, say=tell)
        timeline = plan(lesson, trace)
        for note in of_preview(lesson, timeline, trace):
            tell(note)
        text = script_of(timeline, lesson.lines, everything=all)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as TOML must be, whatever the terminal's
    print(text, end="", flush=True)
