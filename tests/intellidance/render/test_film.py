from functools import cache
from io import BytesIO

import av
import numpy as np
import pytest
from msgspec.structs import replace

from intellidance.export.film import write_film
from intellidance.render import clip
from intellidance.render.quality import QUALITIES
from intellidance.timeline.beats import Beat, Line, Picture, Spoken, Timeline
from intellidance.timeline.frame import FPS

RATE = 48000
WORDS = "Voilà <b>{un}</b> jeté."


def beat(act, frames, speech=()):
    picture = Picture(frames)
    return Beat(act=act, idea="", action="", picture=picture, still=0, speech=speech)


def film_of(beats):
    return Timeline(
        title="Jeté’s film",
        positive="a",
        negative="b",
        acts={"crowd": "The crowd", "finale": "Finale"},
        speakers={"machine": "Machine", "user": "User"},
        cast={},
        pair=None,
        beats=tuple(beats),
    )


@cache
def grey(start, stop, name):
    """A clip in which each frame's brightness tells its number within the beat."""
    quality = QUALITIES[name]._replace(width=16, height=16)
    levels = (20 + 7 * (frame % 30) for frame in range(start, stop, quality.step))
    return clip.encode((np.full((24, 16), level, np.uint8) for level in levels), quality)


def click_at(frames):
    """Silence, with a click at the start of the last frame."""
    samples = np.zeros((1, frames * RATE // FPS), np.float32)
    samples[0, -RATE // FPS] = 1
    frame = av.AudioFrame.from_ndarray(samples, "fltp", "mono")
    frame.sample_rate, frame.pts, file = RATE, 0, BytesIO()
    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
        container.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()


def write(path, timeline, name):
    clips = clip.cut(timeline, "dark", QUALITIES[name])
    encoded = (grey(each.start, each.stop, name) for each in clips)
    write_film(path, timeline, clips, encoded, click_at(timeline.frames))
    return path


@pytest.fixture
def short():
    speech = (Spoken(Line("key", "user", WORDS), 0.5, 2.0),)
    return film_of(
        [beat("crowd", 1), beat("crowd", 61), beat("finale", 331, speech), beat("finale", 2)]
    )


@pytest.mark.parametrize("name", ["hd", "draft"])
def test_every_frame_of_every_clip_is_shown_at_its_time(tmp_path, short, name):
    with av.open(write(tmp_path / "film.mp4", short, name)) as film:
        frames = list(film.decode(video=0))
        assert film.duration / av.time_base == pytest.approx(short.frames / FPS, abs=1 / FPS)
    shown = [(round(f.time * FPS), round((f.to_ndarray()[:16].mean() - 20) / 7)) for f in frames]
    assert shown == [
        (round(start * FPS) + frame, frame % 30)
        for start, each in short.timed()
        for frame in range(0, each.picture.frames, QUALITIES[name].step)
    ]


def test_the_film_is_what_ordinary_players_expect(tmp_path, short):
    path = write(tmp_path / "film.mp4", short, "hd")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(path) as film:
        video = film.streams.video[0].codec_context
        assert (video.name, video.pix_fmt, film.streams.video[0].base_rate) == (
            "h264",
            "yuv420p",
            FPS,
        )
        assert {video.colorspace, video.color_primaries, video.color_trc, video.color_range} == {1}
        assert film.streams.audio[0].codec_context.name == "aac"
        assert film.metadata["title"] == short.title
        chapters = [(c["metadata"]["title"], c["start"] * c["time_base"]) for c in film.chapters()]
        assert chapters == [("The crowd", 0), ("Finale", pytest.approx(62 / FPS, abs=0.001))]
        (caption,) = (p for p in film.demux(subtitles=0) if p.size > 2)
        assert WORDS.encode() in bytes(caption)
        assert caption.pts * caption.time_base == pytest.approx(62 / FPS + 0.5, abs=0.001)


@pytest.mark.slow
def test_sound_and_picture_agree_at_the_end_of_fifteen_minutes(tmp_path, short):
    timeline = replace(short, beats=tuple(beat("crowd", 97 + n % 7) for n in range(271)))
    assert timeline.frames > 15 * 60 * FPS
    with av.open(write(tmp_path / "film.mp4", timeline, "hd")) as film:
        pictures, loudest = [], (0, 0)
        for frame in film.decode(video=0, audio=0):
            if isinstance(frame, av.VideoFrame):
                pictures.append(frame.time)
            else:
                sound = frame.to_ndarray()[0]
                loudest = max(loudest, (sound.max(), frame.time + sound.argmax() / RATE))
    assert len(pictures) == timeline.frames
    assert loudest[1] == pytest.approx(pictures[-1], abs=0.002)
