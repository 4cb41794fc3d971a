"""For each line of the script, what its facts must be and when it may be said. See `lines.line`."""

from tests.support.truth.oracles import choice, contrast, learning, pairs, results, story, tables

__all__ = ["choice", "contrast", "learning", "pairs", "results", "story", "tables"]
