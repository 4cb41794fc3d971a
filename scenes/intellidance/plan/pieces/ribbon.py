"""A dancer's data, running along the floor, with the token being danced lit."""

from msgspec.structs import replace

from intellidance.motion.perform import step_times
from intellidance.plan import boxes
from intellidance.plan.pieces.lettering import fitted, row
from intellidance.plan.props import Stroke, Text
from intellidance.plan.show import Show

_Y, _GAP, _WORD = 938, 22, 300


def ribbon(show: Show, example: int, middle: float, at: float = 0.0) -> None:
    """Call it once the dance has been given its end; it goes with the group `ribbon`."""
    excerpt = show.company.excerpts[example]
    name = Text(show.name(example), (0, 0), 28, bold=True)
    more = Text("…", (0, 0), 28, ink="muted")
    words = [fitted(Text(word, (0, 0), 28, ink="muted"), _WORD) for word in excerpt.words]
    head = [name, more] if excerpt.cut_before else [name]
    while sum(boxes.width(t) + _GAP for t in (*head, *words, more)) > boxes.RIGHT - boxes.LEFT:
        words.pop()
    tail = [more] if excerpt.cut_after or len(words) < len(excerpt.words) else []
    texts = row([*head, *words, *tail], (middle, _Y), _GAP)
    for text in texts:
        show.put("ribbon", text, at)
    if not (danced := show.dancers[example].last_dance()):
        return
    start, dance = danced
    for index, since, until in step_times(dance):
        if index < len(words):
            left, _, right, bottom = boxes.box(word := texts[len(head) + index])
            rule = Stroke(((left, bottom + 8), (right, bottom + 8)), 4, ink="light")
            for prop in (replace(word, ink="text"), rule):
                lit = show.put("ribbon", prop, max(at, start + since - show.now - 0.3))
                lit.strike(start + until - 0.1)
