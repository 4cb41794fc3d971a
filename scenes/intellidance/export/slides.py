"""Slides: one for each idea or guess, whose clip fills it and plays on arrival."""

from bisect import bisect_left
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu

from intellidance.export import excerpt
from intellidance.export.following import turns
from intellidance.theme import load_theme
from intellidance.timeline.beats import Beat, Timeline
from intellidance.timeline.captions import plain
from intellidance.timeline.frame import FPS

_WIDTH, _HEIGHT = Emu(12_192_000), Emu(6_858_000)  # PowerPoint's widescreen
_TITLE_ONLY = 5  # among the layouts of python-pptx's template
_LONGEST_PROPERTY = 255


def write_slides(timeline: Timeline, film: Path, theme: str, path: Path) -> None:
    deck = _empty_deck(plain(timeline.title), theme)
    guesses = turns(timeline)
    arrivals = [turn.start for turn in guesses]
    questions = [int(turn.ask * FPS) for turn in guesses if turn.step is None]

    def topic(timed: tuple[float, Beat]) -> tuple[str, str, int]:
        start, beat = timed
        return beat.act, beat.idea, bisect_left(arrivals, start + beat.picture.frames / FPS)

    for _, run in groupby(timeline.timed(), topic):
        beats = {round(start * FPS): beat for start, beat in run}
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        _fill(slide, beats, _poster_frame(beats, questions), timeline, film)
    deck.save(str(path))


def _empty_deck(title: str, theme: str) -> Any:
    """Widescreen and in the film's colours, so that slides added by hand match."""
    deck = Presentation()
    master, stretch = deck.slide_master, _WIDTH / (deck.slide_width or _WIDTH)
    deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
    for page in (master, *deck.slide_layouts):
        for offset in page.element.xpath(".//p:spPr/a:xfrm/a:off"):
            offset.x = round(offset.x * stretch)
        for extent in page.element.xpath(".//p:spPr/a:xfrm/a:ext"):
            extent.cx = round(extent.cx * stretch)
    for size in deck.element.xpath("p:sldSz"):
        del size.attrib["type"]
    if theme == "dark":
        master.element.xpath("p:clrMap")[0].attrib.update({"bg1": "dk1", "tx1": "lt1"})
    wall = load_theme(theme).wall[1].lstrip("#")
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor.from_string(wall)  # type: ignore[no-untyped-call]
    _list_the_notes_master(deck)
    about = deck.core_properties
    about.title, about.last_modified_by, about.author = title[:_LONGEST_PROPERTY], "", ""
    about.comments = "Made with IntelliDance"
    return deck


def _list_the_notes_master(deck: Any) -> None:
    """python-pptx leaves this out, and Keynote refuses a deck that has notes without it."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{link}"/>'
    listed = parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
    deck.element.xpath("p:sldMasterIdLst")[0].addnext(listed)


def _poster_frame(beats: dict[int, Beat], questions: list[int]) -> int:
    """The still of the beat with most on screen; in a test, the last frame before the answer."""
    last = max(beats)
    frames = range(min(beats), last + beats[last].picture.frames)
    fullest = max(beats, key=lambda first: (len(beats[first].picture.screen), first))
    return next((frame for frame in questions if frame in frames), fullest + beats[fullest].still)


def _fill(slide: Any, beats: dict[int, Beat], still: int, timeline: Timeline, film: Path) -> None:
    """`beats` are by their first frames. The title lies under the clip, which shows it too."""
    start, last = min(beats), max(beats)
    chapter = timeline.acts[beats[start].act]
    title = plain(beats[start].idea or chapter)
    slide.shapes.title.text = title

    poster = BytesIO()
    excerpt.poster(film, still).save(poster, "JPEG", quality=92)
    clip = BytesIO(excerpt.clip(film, start, last + beats[last].picture.frames))
    movie = slide.shapes.add_movie(clip, 0, 0, _WIDTH, _HEIGHT, poster, "video/mp4")
    movie.name = title
    actions = dict.fromkeys(plain(beat.action) for beat in beats.values())
    movie.element.xpath(".//p:cNvPr")[0].set("descr", " ".join(actions))
    for trigger in slide.element.xpath("p:timing//p:video//p:cond"):
        trigger.set("delay", "0")

    script = [
        plain(f"{timeline.speakers[spoken.line.speaker]}: {spoken.line.text}")
        for beat in beats.values()
        for spoken in beat.speech
    ]
    slide.notes_slide.notes_text_frame.text = "\n".join([plain(chapter), *(script or actions)])
