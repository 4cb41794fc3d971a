"""Text that is cut to fit, set in rows, or led by a class's shape."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from intellidance import typeset
from intellidance.plan import boxes
from intellidance.plan.props import CLASS_INKS, Badge, Point, Text
from intellidance.plan.show import Show

_QUOTED = 420  # pixels at size 32: the most of a user's text that a spoken line takes


def fitted(text: Text, width: float) -> Text:
    """The text made smaller, and if that is not enough cut short, to fit a width."""
    wide = boxes.width(text)
    if wide <= width:
        return text
    text = replace(text, size=max(boxes.SMALLEST, text.size * width // wide))
    room = width - 2 * boxes.padding(text)
    return replace(text, text=typeset.fit(text.text, text.size, room, text.bold))


def two_lines(text: Text, width: float) -> list[Text]:
    """As many words as fit, and the rest on a line below."""
    words = text.text.split(" ")
    fitting = (
        n
        for n in range(len(words), 0, -1)
        if typeset.width(" ".join(words[:n]), text.size) <= width
    )
    cut, (x, y) = next(fitting, 1), text.at
    lines = (" ".join(words[:cut]), y), (" ".join(words[cut:]), y + 1.2 * text.size)
    return [fitted(replace(text, text=words, at=(x, y)), width) for words, y in lines if words]


def quoted(text: str) -> str:
    return f"“{typeset.fit(text, 32, _QUOTED)}”"


def centres(widths: Sequence[float], middle: float, gap: float) -> list[float]:
    """Where things of these widths stand in a row, shifted if need be to keep the margins."""
    total = sum(widths) + gap * (len(widths) - 1)
    x = max(boxes.LEFT, min(middle - total / 2, boxes.RIGHT - total))
    places = []
    for width in widths:
        places.append(round(x + width / 2, 1))
        x += width + gap
    return places


def row(texts: Iterable[Text], at: Point, gap: float = 18) -> list[Text]:
    texts = list(texts)
    places = centres([boxes.width(text) for text in texts], at[0], gap)
    return [replace(text, at=(x, at[1])) for text, x in zip(texts, places, strict=True)]


def class_label(
    show: Show, group: str, label: int, text: Text, at: float = 0.0, hollow: bool = False
) -> None:
    """A text in its class's ink, with the class's shape before it."""
    radius, wide = 0.45 * text.size, boxes.width(text)
    shape, words = centres([2.2 * radius, wide], text.at[0], 0.4 * text.size)
    show.put(group, Badge(label, (shape, text.at[1]), radius, hollow), at)
    show.put(group, replace(text, at=(words, text.at[1]), ink=CLASS_INKS[label]), at)
