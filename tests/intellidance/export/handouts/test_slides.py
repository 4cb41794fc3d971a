from io import BytesIO

import av
import numpy as np
import pytest
from PIL import Image
from pptx import Presentation

from intellidance.audio.music import Music
from intellidance.audio.signal import RATE
from intellidance.audio.speech import Voices
from intellidance.audio.track import track
from intellidance.export.film import write_film
from intellidance.export.slides import write_slides
from intellidance.render import clip
from intellidance.render.quality import QUALITIES
from intellidance.storage.store import Store
from intellidance.timeline import events as ev
from intellidance.timeline.beats import Beat, Line, Picture, Spoken, Timeline
from intellidance.timeline.frame import FPS

MARKUP = '<a:t> & "quotes" {x}'
IDEAS = [("One", 2), ("One", 4), (MARKUP + "\x01", 2), ("Three", 7), ("Three", 7)]
A_TEST = (
    ev.Scoring(0, 0, None),
    ev.Asked(3),
    ev.Total(3, "+1"),
    ev.Guessed(4, 1),
    ev.Told(5, 1, False),
    ev.Dismissed(6),
)
SPANS = [(0, 6), (6, 8), (8, 15), (15, 22)]


@pytest.fixture(scope="module", params=["hd", "draft"])
def made(request, tmp_path_factory):
    """A tiny film whose frames grow brighter through each clip, and its slides."""
    folder, quality = tmp_path_factory.mktemp("slides"), QUALITIES[request.param]
    beats = tuple(
        Beat(
            act="crowd",
            idea=idea,
            action=f"Action {i} {MARKUP}",
            picture=Picture(seconds * FPS),
            still=40,
            speech=(Spoken(Line("key", "user", f"Line {i} {MARKUP}"), 0, 1),),
            events=A_TEST if idea == "Three" else (),
        )
        for i, (idea, seconds) in enumerate(IDEAS)
    )
    timeline = Timeline(
        title=MARKUP * 20,
        positive="a",
        negative="b",
        acts={"crowd": "The crowd"},
        speakers={"machine": "Machine", "user": "User"},
        cast={},
        pair=None,
        beats=beats,
    )
    quality = quality._replace(width=64, height=36)

    def encoded(each):
        planes = np.full((len(each.frames), 54, 64), 128, np.uint8)
        planes[:, :36] = (16 + np.array(each.frames) // 2)[:, None, None]
        return clip.encode(planes, quality)

    store, film = Store(folder), folder / "lecture.mp4"
    sound = track(timeline, Voices("none", store), Music(), store)
    clips = clip.cut(timeline, "dark", quality)
    write_film(film, timeline, clips, map(encoded, clips), sound)
    write_slides(timeline, film, "dark", folder / "slides.pptx")
    return film, folder / "slides.pptx"


def related(slide, kind):
    return next(r.target_part.blob for r in slide.part.rels.values() if r.reltype.endswith(kind))


def frame_of_poster(slide):
    return 2 * np.mean(Image.open(BytesIO(related(slide, "image")))) * 219 / 255


def decoded(mp4):
    with av.open(BytesIO(mp4)) as file:
        pictures = [(round(f.time * FPS), f.to_ndarray().tobytes()) for f in file.decode(video=0)]
    with av.open(BytesIO(mp4)) as file:
        return pictures, np.concatenate([f.to_ndarray()[0] for f in file.decode(audio=0)])


def test_each_idea_and_each_guess_has_a_title_alt_text_notes_and_a_poster(made):
    slides = list(Presentation(made[1]).slides)
    assert [slide.shapes.title.text for slide in slides] == ["One", MARKUP, "Three", "Three"]
    notes = slides[0].notes_slide.notes_text_frame.text
    assert notes == f"The crowd\nUser: Line 0 {MARKUP}\nUser: Line 1 {MARKUP}"
    assert slides[1].element.xpath(".//p:pic//@descr") == [f"Action 2 {MARKUP}"]
    for slide in slides[:2]:
        assert frame_of_poster(slide) == pytest.approx(40, abs=7)


def test_the_poster_of_a_test_is_the_moment_of_asking(made):
    assert 3 * FPS - 12 < frame_of_poster(Presentation(made[1]).slides[2]) < 3 * FPS + 1


def test_each_clip_is_its_stretch_of_the_film_exactly(made):
    pictures, sound = decoded(made[0].read_bytes())
    for slide, (start, stop) in zip(Presentation(made[1]).slides, SPANS, strict=True):
        own_pictures, own_sound = decoded(related(slide, "video"))
        assert own_pictures == [
            (frame - start * FPS, pixels)
            for frame, pixels in pictures
            if start <= frame / FPS < stop
        ]
        expected = sound[start * RATE : stop * RATE]
        assert 0 <= len(own_sound) - len(expected) < 1024
        assert np.allclose(own_sound[: len(expected)], expected, atol=1e-3)


def test_the_deck_lists_its_notes_master_where_keynote_looks(made):
    deck = Presentation(made[1])
    order = [child.tag.partition("}")[2] for child in deck.element]
    assert order[:3] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst"]
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.notes_master.part


@pytest.mark.slow
def test_libreoffice_opens_the_deck(made, libreoffice):
    [pdf] = libreoffice([made[1]], "pdf")
    assert b"/Count 4" in pdf.read_bytes()
