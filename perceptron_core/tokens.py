"""From a text to its tokens, and back to their places in it.

>>> tokenize("Free prize, now!", "words")
('free', 'prize', ',', 'now', '!')
>>> spans("Free prize, now!", "words")[1:3]
[(5, 10), (10, 11)]
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Any, Literal, TypeAlias

Tokenizer: TypeAlias = Literal["chars", "words", "exact"]
Span: TypeAlias = tuple[int, int]

# The tokens before and after a padded string. Neither can be mistaken for one character.
START, END = "<start>", "<end>"

# Unicode's rules (UAX 29), but a hyphen inside a word does not split it.
_WORD = r"(?sw).+?(?:\b|\Z)(?:(?<=\w)-\w.*?(?:\b|\Z))*"
_CHARACTER = r"\X"


def tokenize(
    text: str, tokenizer: Tokenizer, padded: bool = False, most: int | None = None
) -> tuple[str, ...]:
    """The tokens of a text, or the first `most` of them, between START and END if `padded`."""
    tokens: Iterator[str]
    if tokenizer == "words":
        tokens = chain.from_iterable(map(_words, text.split()))
    elif tokenizer == "exact":
        tokens = map(sys.intern, text.split())
    elif text.isascii():
        tokens = iter(text)
    else:
        tokens = (sys.intern(match[0]) for match in _finder(_CHARACTER)(text))
    kept = tuple(islice(tokens, most))
    return (START, *kept, END) if padded else kept


def spans(text: str, tokenizer: Tokenizer, padded: bool = False) -> list[Span]:
    """Where in the text each token starts and ends. START and END take no room."""
    if tokenizer == "words":
        found = [
            (run.start() + start, run.start() + end)
            for run in re.finditer(r"\S+", text)
            for start, end in _word_spans(run[0])
        ]
    elif tokenizer == "exact":
        found = [run.span() for run in re.finditer(r"\S+", text)]
    elif text.isascii():
        found = [(at, at + 1) for at in range(len(text))]
    else:
        found = [match.span() for match in _finder(_CHARACTER)(text)]
    return [(0, 0), *found, (len(text), len(text))] if padded else found


def _word_spans(run: str) -> list[Span]:
    """The words in a stretch of text without spaces."""
    if run.isascii() and run.isalnum():
        return [(0, len(run))]
    return [match.span() for match in _finder(_WORD)(run)]


@lru_cache(maxsize=500_000)  # Unicode's rules are slow, and words recur
def _words(run: str) -> tuple[str, ...]:
    words = (run[start:end] for start, end in _word_spans(run))
    return tuple(sys.intern(word.casefold().replace("’", "'")) for word in words)


@cache
def _finder(pattern: str) -> Callable[[str], Iterator[Any]]:
    import regex  # not needed for tables and trees

    return regex.compile(pattern).finditer
