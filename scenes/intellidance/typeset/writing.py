"""Users' words that are written from right to left."""

from unicodedata import bidirectional

_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


def runs_leftwards(text: str) -> bool:
    """Whether its first letter with a direction is right-to-left."""
    kinds = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return next(kinds, "L") != "L"


def direction_mark(text: str) -> str:
    """Put before a piece of this text, it makes the piece run as the whole does."""
    return _RIGHT_TO_LEFT_MARK if runs_leftwards(text) else _LEFT_TO_RIGHT_MARK


def fenced(text: str) -> str:
    """With direction marks, so that it does not reverse the sentence around it."""
    if not runs_leftwards(text):
        return text
    return f"{_LEFT_TO_RIGHT_MARK}{text}{_RIGHT_TO_LEFT_MARK}{_LEFT_TO_RIGHT_MARK}"
