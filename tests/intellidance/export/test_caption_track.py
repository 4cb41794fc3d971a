"""The MP4's own caption track: its language, and whether players show it unasked."""

import av
import numpy as np
import pytest

from intellidance.audio.music import Music
from intellidance.audio.speech import Voices
from intellidance.audio.track import track
from intellidance.export.captions import track_for
from intellidance.export.film import write_film
from intellidance.render import clip
from intellidance.render.quality import QUALITIES
from intellidance.storage.store import Store
from intellidance.timeline.beats import Beat, Line, Picture, Spoken, Timeline

KEYS = "crowd.welcome", "testing.yes.1", "testing.yes.2"
SPEECH = tuple(Spoken(Line(key, "user", "Words"), at, 1) for at, key in enumerate(KEYS))
TIMELINE = Timeline(
    title="trak",
    positive="a",
    negative="b",
    acts={"crowd": "The crowd"},
    speakers={"machine": "Machine", "user": "User"},
    cast={},
    pair=None,
    beats=(Beat(act="crowd", idea="", action="", picture=Picture(90), still=0, speech=SPEECH),),
)


@pytest.mark.parametrize(
    ("voice", "reworded", "language", "is_on"),
    [
        (None, [], "eng", True),
        ("none", ["crowd.welcome"], "eng", False),
        ("none", ["testing.yes"], "und", False),
        (None, KEYS, "eng", True),
        ("de_DE-thorsten-medium,de_DE-eva_k-x_low", KEYS, "deu", True),
        ("my_voices/fr_FR-siwis-low.onnx", KEYS, "fra", True),
    ],
)
def test_it_has_a_language_and_is_off_where_the_picture_has_captions(
    tmp_path, voice, reworded, language, is_on
):
    quality, store = QUALITIES["draft"]._replace(width=16, height=16), Store(tmp_path)
    clips = clip.cut(TIMELINE, "dark", quality)
    write_film(
        tmp_path / "film.mp4",
        TIMELINE,
        clips,
        (clip.encode(np.zeros((len(each.frames), 24, 16), np.uint8), quality) for each in clips),
        track(TIMELINE, Voices("none", store), Music("none"), store),
        track_for(TIMELINE, voice, reworded),
    )
    with av.open(tmp_path / "film.mp4") as film:
        video, audio, captions = film.streams.video[0], film.streams.audio[0], film.streams[2]
        defaults = [
            av.stream.Disposition.default in s.disposition for s in (video, audio, captions)
        ]
        assert (captions.type, defaults) == ("subtitle", [True, True, is_on])
        assert (captions.language or "und") == language
        assert sum(b"Words" in bytes(packet) for packet in film.demux(captions)) == len(KEYS)
