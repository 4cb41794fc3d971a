"""Pieces of messages to users."""

from collections.abc import Iterable
from difflib import get_close_matches


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quoted(text: str) -> str:
    return repr(shortened(text))


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(shortened(name, 60) for name in names[:most]) + more


def suggestion(mistyped: str, choices: Iterable[str]) -> str:
    """The end of a message: the nearest choice, or failing that all of them."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(mistyped.casefold()[:100], by_folded, n=1):
        return f"did you mean {quoted(by_folded[close[0]])}?"
    return f"choose from {listed(by_folded.values(), 30)}"
