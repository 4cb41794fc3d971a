"""The command line: one module a command, imported only when it runs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

from intellidance.terminal import say
from perceptron_core.errors import InputError, WorkError

# Each is the function of the same name in the module of the same name.
COMMANDS = {
    "demo": "Render the ballet-or-modern film.",
    "render": "Learn from your data and render the film.",
    "storyboard": "Draw one still a beat, with the script.",
    "script": "Print the film's lines with their keys, to edit or translate.",
    "clip": "Cut a range, an act or a still out of a film.",
    "trace": "Learn only, and write the verified trace.",
    "verify": "Check a trace by recomputing it.",
    "compare": "Show a kernel's value for two examples, and what they share.",
    "contrast": "Show two settings side by side on the same data.",
    "init": "Start a lesson to edit.",
    "moves": "Draw a movement as a pose sheet and a clip.",
    "cache": "Show the cache of clips, speech and runs, or clear it.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 when done, 1 for failed work and 2 for bad input."""
    gc.set_threshold(50_000)  # traces and timelines are many small objects, and hold no cycles
    atexit.register(gc.freeze)  # or Python would spend a tenth of a second collecting them
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        return _fail(error, 2)
    except BrokenPipeError:  # as in `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (WorkError, OSError) as error:
        return _fail(error, 1)
    except MemoryError:
        return _fail("there is not enough memory", 1)
    except KeyboardInterrupt:
        return 130


def _run(arguments: Sequence[str]) -> int:
    from cyclopts import App, CycloptsError, Parameter

    app = App(
        name="intellidance",
        help="Narrated films in which a kernel perceptron learns from your data by dancing.",
        default_parameter=Parameter(negative=()),
    )
    for place, (name, summary) in enumerate(COMMANDS.items()):
        app.command(f"{__name__}.{name}:{name}", name=name, help=summary, sort_key=place)
    try:
        command, bound, _ = app.parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        raise InputError(str(error)) from None
    return command(*bound.args, **bound.kwargs) or 0


def _fail(error: object, status: int) -> int:
    say(f"intellidance: {error}", sys.stderr)
    return status
