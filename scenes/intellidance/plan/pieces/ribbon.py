"""A dancer's data in a line, with the token being danced lit."""

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.pieces.lettering import fitted, row
from intellidance.plan.props import Stroke, Text
from intellidance.plan.show import Show
from intellidance.plan.writing import runs_leftwards

_GAP, _WORD = 24, 460


def ribbon(
    show: Show, example: int, middle: float, at: float = 0.0, y: float = 942, size: float = 28
) -> list[Text]:
    """Call it once the dance has been given its end. Returns the words that had room."""
    spelled = 1.3 if show.story.start.tokens == "chars" else 1
    excerpt = show.company.excerpts[example]
    name = Text(show.name(example), (0, 0), size, bold=True)
    more = Text("…", (0, 0), size, ink="muted")
    words = [
        fitted(Text(word, (0, 0), round(spelled * size), ink="muted"), _WORD)
        for word in excerpt.words
    ]
    head = [fitted(name, _WORD), more] if excerpt.cut_before else [fitted(name, _WORD)]
    while sum(boxes.width(t) + _GAP for t in (*head, *words, more)) > boxes.RIGHT - boxes.LEFT:
        words.pop()
    tail = [more] if excerpt.cut_after or len(words) < len(excerpt.words) else []
    way = -1 if runs_leftwards("".join(excerpt.words)) else 1
    texts = row([*head, *words, *tail][::way], (middle, y), _GAP)[::way]
    words = texts[len(head) : len(head) + len(words)]
    for text in texts:
        show.put("ribbon", text, at)
    for index, since, until in show.dancers[example].last_steps():
        if index < len(words):
            left, _, right, bottom = boxes.box(words[index])
            rule = Stroke(((left, bottom + 8), (right, bottom + 8)), 4)
            for prop in (replace(words[index], ink="text"), rule):
                lit = show.put("ribbon", prop, max(at, since - show.now - 0.3))
                lit.strike(until - 0.1)
    return words
