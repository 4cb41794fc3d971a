"""Examples cut short for a heading or a list, so that no two of them look alike."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from intellidance.explain.exhibits import Exhibit
from intellidance.timeline.captions import plain
from intellidance.typeset.letters import letters

_CONTEXT = 6  # letters kept at the start, and before the first that differs
_TAIL = 24  # letters kept for what follows a cut in the middle, where there is room
_LONGEST_LETTER = 8  # code points in a letter with its accents, or in an emoji


def visible(text: str, most: int) -> str:
    """The text on one line of at most `most` letters, with invisible characters made visible."""
    seen = list(letters(text[: _LONGEST_LETTER * most]).values())
    return "".join(seen if len(seen) <= most else [*seen[: most - 1], "…"])


def told_apart(texts: Sequence[str], most: int, sight: int | None = None) -> list[str]:
    """Cut each text to `most` letters, of which a narrow list shows only the first `sight`.

    Texts that would then look alike lose their middle, so that the first difference shows.
    """
    sight = sight or most

    def cut(text: str) -> str:
        same = max((_common_start(text, other) for other in texts if other != text), default=0)
        if len(text) > sight and same > max(sight - _CONTEXT, 3 * _CONTEXT - 2):
            starts = [at for at in letters(text[: same + 1]) if at <= same - _CONTEXT]
            words = [at for at in starts[-_CONTEXT:] if text[at - 1] == " "]
            room = max(sight - _TAIL, _CONTEXT + 1)
            head = visible((text[:room].rpartition(" ")[0] or text) + "…", room)
            text = head + text[(words or starts)[-1] :]
        return visible(text, most)

    return [cut(text) for text in texts]


def _common_start(a: str, b: str) -> int:
    return sum(takewhile(bool, map(eq, a, b)))


def briefs(exhibits: Sequence[Exhibit], most: int, sight: int | None = None) -> list[str]:
    """Each example in short. A row shows only its values, as all have the same column names."""
    if any(x.written and x.written.cells for x in exhibits):
        return [visible(plain(x.point), most) for x in exhibits]
    return told_apart([plain(x.text) or "(empty)" for x in exhibits], most, sight)
