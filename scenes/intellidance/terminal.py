"""Print users' text as text."""

import re
import sys
from collections.abc import Callable
from typing import TextIO

Say = Callable[[str], None]
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str, stream: TextIO | None = None) -> None:
    """Print with escape sequences disarmed, whatever the terminal's encoding."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    shown = _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
