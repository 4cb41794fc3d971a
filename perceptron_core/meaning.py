"""Which tokens are worth pointing at. This decides only what is shown, never what is learned."""

from perceptron_core.tokens import END, START

# Question words and negations are left out on purpose: they often tell classes apart.
_STOP_WORDS = frozenset(
    """a an the this that these those and or but so as if than then there here of to in on at by
    for from with into about up out is are was were be been being am do does did has have had will
    would i me my we us our you your he him his she her it its they them their 's 'm 're 've it's
    i'm i've -lrb- -rrb-""".split()  # noqa: SIM905
) | {START, END}
_YEAR = 4  # digits; a longer number is mostly a telephone's or a code


def is_meaningful(token: str) -> bool:
    """Whether a token is neither punctuation, an English stop word nor a long number.

    >>> [token for token in ("The", "food", ",", "not", "88066") if is_meaningful(token)]
    ['food', 'not']
    """
    is_number = token.isdecimal() and len(token) > _YEAR
    return any(map(str.isalnum, token)) and not is_number and token.casefold() not in _STOP_WORDS
