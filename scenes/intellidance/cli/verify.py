"""`intellidance verify`"""

import json as jsonlib
from dataclasses import asdict
from pathlib import Path

from intellidance.terminal import say
from perceptron_core import verify as verifier


def verify(trace: Path, /, *, full: bool = False, json: bool = False) -> int:
    """Check a trace by recomputing it.

    Parameters
    ----------
    trace
        The file to check.
    full
        Recompute every score of a large run and every trial of a kernel, instead of a sample.
    json
        Print the report as one JSON object.
    """
    report = verifier.verify(trace, full=full)
    say(jsonlib.dumps(asdict(report)) if json else report.summary)
    return 0 if report.ok else 1
