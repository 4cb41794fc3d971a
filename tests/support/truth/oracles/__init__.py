"""For each line of the script, what its facts must be and when it may be said. See `lines.line`."""

from tests.support.truth.oracles import (
    audition,
    choice,
    contrast,
    learning,
    pairs,
    results,
    story,
    tables,
)

__all__ = ["audition", "choice", "contrast", "learning", "pairs", "results", "story", "tables"]
