"""Threads, and the values that hang from them over the dancers' heads."""

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.props import Point, Stroke, Text

PILLS = 385  # the y of the row of values, above any raised hand


def thread(start: Point, end: Point, width: float, ink: str, rise: float | None = None) -> Stroke:
    """An arc between two points, yet to be drawn."""
    span = end[0] - start[0]
    rise = 15 + 0.12 * abs(span) if rise is None else rise
    handles = (start[0] + 0.1 * span, start[1] - rise), (end[0] - 0.2 * span, end[1] - rise)
    return Stroke((start, *handles, end), width, True, 0.0, ink=ink, layer="floor")


def pill(text: str, x: float, ink: str, y: float = PILLS) -> Text:
    return Text(text, (x, y), 30, bold=True, pill=True, ink=ink)


def caption(text: str, under: Text) -> Text:
    return Text(text, (under.at[0], under.at[1] + 44), 28, ink="muted")


def staggered(pills: list[Text]) -> list[Text]:
    """Within the margins, and stepping up out of the way of those to their right."""
    placed: list[Text] = []
    for text in reversed(pills):
        text = replace(text, at=(max(text.at[0], boxes.LEFT + boxes.width(text) / 2), text.at[1]))
        while any(boxes.box(text).meets(boxes.box(other)) for other in placed):
            text = replace(text, at=(text.at[0], text.at[1] - 52))
        placed.insert(0, text)
    return placed
