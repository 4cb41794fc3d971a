"""The storyboard: a full-size still for each beat, and one sheet of them all with the script."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from itertools import repeat
from pathlib import Path

import av
import numpy as np
from PIL import Image

from intellidance import typeset
from intellidance.export.transcript import clock
from intellidance.progress import progress
from intellidance.theme import load_theme
from intellidance.timeline.beats import Beat, Picture, Timeline
from intellidance.timeline.events import Shown
from intellidance.timeline.frame import HEIGHT, WIDTH, Box
from intellidance.timeline.screen import Panel, Text

SHEET, STILLS = "storyboard.png", "stills"
_COLUMNS, _GAP, _SHRINK = 4, 12, 4
_SIZE, _LEADING, _MARGIN = 64, 88, 16  # the script's type, before it shrinks with the still

_Row = tuple[str, str]  # a line of text, and its ink


def write_storyboard(
    timeline: Timeline, examples: Mapping[int, str], theme: str, folder: Path, executor: Executor
) -> None:
    """`examples` has, for each example that is shown, the name to print under its still."""
    (folder / STILLS).mkdir()
    scripts = [
        list(_script(f"{number}  ·  {clock(start)}  ·  {beat.act}", beat, timeline, examples))
        for number, (start, beat) in enumerate(timeline.timed(), 1)
    ]
    cards = []
    with progress("Drawing", len(timeline.beats)) as advance:
        drawn = executor.map(_draw, timeline.beats, scripts, repeat(theme))
        for number, (beat, (png, card)) in enumerate(zip(timeline.beats, drawn, strict=True), 1):
            (folder / STILLS / f"{number:03}-{beat.act}.png").write_bytes(png)
            cards.append(card)
            advance([1])
    rows = [cards[first : first + _COLUMNS] for first in range(0, len(cards), _COLUMNS)]
    (folder / SHEET).write_bytes(_png(_grid(rows, _GAP, load_theme(theme).inks["panel"])))


def _script(
    heading: str, beat: Beat, timeline: Timeline, examples: Mapping[int, str]
) -> Iterator[_Row]:
    """Each spoken line under its key; the keys of what is written; the examples' names."""
    yield from _wrapped(heading, "shared")
    for line in (spoken.line for spoken in beat.speech):
        yield from _wrapped(line.key, "muted")
        yield from _wrapped(f"{timeline.speakers[line.speaker]}: {line.text}", "text")
    if not beat.speech:
        yield from _wrapped(f"({beat.action})", "text")
    said = {spoken.line.key for spoken in beat.speech}
    if written := dict.fromkeys(each.key for each in beat.wordings if each.key not in said):
        yield from _wrapped(f"Written: {', '.join(written)}", "muted")
    for example in dict.fromkeys(e.example for e in beat.events if isinstance(e, Shown)):
        yield typeset.fit(examples[example], _SIZE, WIDTH - 2 * _MARGIN), "right"


def _wrapped(text: str, ink: str) -> Iterator[_Row]:
    lines = typeset.wrap(text, _SIZE, WIDTH - 2 * _MARGIN)
    return ((text[start:stop], ink) for start, stop in lines)


def _draw(beat: Beat, script: list[_Row], theme: str) -> tuple[bytes, Image.Image]:
    """The beat's still as a PNG, and its card for the sheet."""
    from intellidance.render.frames import still

    image = still(beat.picture, beat.still, theme)
    pieces = [image.reduce(_SHRINK)]
    for first in range(0, len(script), HEIGHT // _LEADING):
        rows = script[first : first + HEIGHT // _LEADING]
        page = still(_page(rows), 0, theme, pieces[0].size)
        pieces.append(page.crop((0, 0, page.width, len(rows) * _LEADING // _SHRINK)))
    return _png(image), _grid([[piece] for piece in pieces], 0, "black")


def _png(image: Image.Image) -> bytes:
    """By FFmpeg, in less than half the time of Pillow, which tries every filter on every row."""
    encoder = av.CodecContext.create("png", "w")
    encoder.width, encoder.height, encoder.pix_fmt = image.width, image.height, "rgb24"
    encoder.options = {"pred": "up", "compression_level": "1", "threads": "1"}
    frame = av.VideoFrame.from_numpy_buffer(np.asarray(image), "rgb24")
    return b"".join(map(bytes, encoder.encode(frame) + encoder.encode(None)))


def _page(rows: list[_Row]) -> Picture:
    paper = Panel(Box(0, 0, WIDTH, HEIGHT), 0, cover=1, border=0)
    lines = [
        Text(text, (_MARGIN, (row + 0.55) * _LEADING), _SIZE, ink=ink)
        for row, (text, ink) in enumerate(rows)
    ]
    return Picture(1, screen=(paper, *lines))


def _grid(rows: list[list[Image.Image]], gap: int, colour: str) -> Image.Image:
    step = rows[0][0].width + gap
    heights = [max(image.height for image in row) + gap for row in rows]
    sheet = Image.new("RGB", (gap + step * len(rows[0]), gap + sum(heights)), colour)
    for index, row in enumerate(rows):
        for column, image in enumerate(row):
            sheet.paste(image, (gap + column * step, gap + sum(heights[:index])))
    return sheet
