"""Readers for the figures that stand on screen with no line of the script. See `reading.reader`."""

from tests.support.truth.figures import (
    auditions,
    cards,
    charts,
    floors,
    halves,
    overview,
    sums,
    tables,
)

__all__ = ["auditions", "cards", "charts", "floors", "halves", "overview", "sums", "tables"]
