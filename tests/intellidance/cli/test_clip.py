"""`clip`, on a film in which each frame's number can be read from a bar's length."""

from io import BytesIO
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from intellidance.export.film import write_film
from intellidance.render import clip
from intellidance.render.quality import QUALITIES
from intellidance.timeline.beats import Beat, Picture, Timeline

ACTS = {"crowd": "The data", "learning": "Trial-and-error", "finale": "The end"}
WIDTH, HEIGHT, RATE = 256, 64, 48_000
TIMELINE = Timeline(
    title="Bars", positive="a", negative="b", acts=ACTS, speakers={}, cast={}, pair=None,
    beats=tuple(Beat(act=act, idea="", action="", picture=Picture(60), still=0) for act in ACTS),
)  # fmt: skip


def tones():
    """Six seconds, of which second n has a pitch of 200 (n + 1) Hz."""
    time, file = np.arange(6 * RATE) / RATE, BytesIO()
    samples = 0.5 * np.sin(2 * np.pi * 200 * (time // 1 + 1) * time)
    frame = av.AudioFrame.from_ndarray(samples[None].astype("f4"), "fltp", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    with av.open(file, "w", "mp4") as sound:
        stream = sound.add_stream("aac", RATE, layout="mono")
        sound.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    folders = {}
    for name in "hd", "draft":
        quality = QUALITIES[name]._replace(width=WIDTH, height=HEIGHT)
        clips = [
            clip.Clip(beat.picture, 60 * at, 60 * at + 60, "dark", quality)
            for at, beat in enumerate(TIMELINE.beats)
        ]

        def encoded(each):
            planes = np.full((len(each.frames), HEIGHT * 3 // 2, WIDTH), 128, np.uint8)
            planes[:, :HEIGHT] = np.where(np.arange(WIDTH) < np.c_[each.frames], 235, 16)[:, None]
            return clip.encode(planes, each.quality)

        folders[name] = tmp_path_factory.mktemp(name)
        write_film(folders[name] / "lecture.mp4", TIMELINE, clips, map(encoded, clips), tones())
    return folders


def number(image):
    return int((np.asarray(image.convert("L")).mean(axis=0) > 128).sum())


def numbers(path):
    with av.open(path) as film:
        return [number(frame.to_image()) for frame in film.decode(video=0)]


def pitches(path):
    """Of its first and its last tenth of a second."""
    with av.open(path) as film:
        length = round(film.streams.video[0].duration * film.streams.video[0].time_base * RATE)
        sound = np.concatenate([frame.to_ndarray()[0] for frame in film.decode(audio=0)])
    assert abs(len(sound) - length) < 2048
    ends = sound[: RATE // 10], sound[length - RATE // 10 : length]
    return [10 * np.abs(np.fft.rfft(end, RATE // 10)).argmax() for end in ends]


@pytest.mark.parametrize(
    ("when", "start", "stop"),
    [
        ("0:01.5-0:04.2", 45, 126),
        ("1-2", 30, 60),
        ("learning", 60, 120),
        ("Trial-and-Error", 60, 120),
        ("learning-finale", 60, 180),
        ("crowd – 0:03", 0, 90),
        ("0:05-", 150, 180),
    ],
)
def test_an_mp4_has_just_those_frames_and_their_sound(cli, films, when, start, stop):
    assert cli("clip", films["hd"], when, "-o", "slides/cut.mp4").status == 0
    assert numbers("slides/cut.mp4") == list(range(start, stop))
    assert pitches("slides/cut.mp4") == [200 * (frame // 30 + 1) for frame in (start, stop - 1)]


def test_an_act_is_not_encoded_again(cli, films):
    def packets(path):
        with av.open(path) as film:
            return [bytes(packet) for packet in film.demux(video=0) if packet.size]

    cli("clip", films["hd"], "learning", "-o", "cut.mp4")
    assert packets("cut.mp4") == packets(films["hd"] / "lecture.mp4")[60:120]


def test_a_draft_keeps_its_pace_and_a_width_its_proportions(cli, films):
    cli("clip", films["draft"] / "lecture.mp4", "1.5-2.5", "-o", "cut.mp4")
    assert numbers("cut.mp4") == [frame // 2 * 2 for frame in range(45, 75)]
    cli("clip", films["draft"], "crowd", "-o", "cut.mp4", "--width", 129)
    with av.open("cut.mp4") as film:
        assert next(film.decode(video=0)).to_image().size == (128, 32)


@pytest.mark.parametrize("suffix", ["gif", "webp"])
@pytest.mark.parametrize("quality", ["hd", "draft"])
def test_an_animation_loops_at_the_films_pace(cli, films, suffix, quality):
    assert cli("clip", films[quality], "0:01-0:03", "-o", f"cut.{suffix}").status == 0
    with Image.open(f"cut.{suffix}") as image:
        shown = [(number(f), f.info["duration"]) for f in ImageSequence.Iterator(image)]
        assert (image.format.lower(), image.info["loop"]) == (suffix, 0)
    assert [frame for frame, _ in shown] == list(range(30, 90, 2))
    assert sum(milliseconds for _, milliseconds in shown) == pytest.approx(2000, abs=20)


@pytest.mark.parametrize(("when", "frame"), [("0", 0), ("0:02.1", 63), ("0:06", 179)])
def test_a_still_is_that_very_frame(cli, films, when, frame):
    assert cli("clip", films["hd"], when, "-o", "still.PNG").status == 0
    with Image.open("still.PNG") as image:
        assert (image.format, image.size, number(image)) == ("PNG", (WIDTH, HEIGHT), frame)


@pytest.mark.parametrize("name", ["cut.mp4", "cut.gif", "cut.webp", "cut.png"])
def test_it_replaces_an_earlier_clip_and_nothing_else(cli, films, name):
    first, second = ("1", "2") if name.endswith("png") else ("1-2", "2-3")
    cli("clip", films["hd"], first, "-o", name)
    earlier = Path(name).read_bytes()
    assert cli("clip", films["hd"], second, "-o", name).status == 0
    assert Path(name).read_bytes() != earlier
    Path(name).write_text("my own")
    assert "never overwritten" in cli("clip", films["hd"], first, "-o", name).err
    assert Path(name).read_text() == "my own"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("film lerning -o a.gif", "did you mean 'learning'?"),
        ("film 1-0:75 -o a.gif", "'0:75' is no time"),
        ("film 0:03-0:07 -o a.gif", "the film ends at 0:06"),
        ("film 3-3 -o a.mp4", "must end after it starts"),
        ("film 0:03 -o a.mp4", "give a range such as 0:03-0:06"),
        ("film 1-2 -o a.png", "a still takes one time"),
        ("film 1-2 -o a.avi", "ends in one of .mp4"),
        ("film 1-2 -o a.gif --width 9000", "the film's 256"),
        ("film 1-2 -o film/lecture.mp4", "never overwritten"),
        ("film 1-2", "--output"),
        (". 1-2 -o a.gif", "no film in this folder"),
        ("lost 1-2 -o a.gif", "no such folder"),
        ("film/notes.txt 1-2 -o a.gif", "not a film"),
        ("film/half.mp4 4-5 -o a.gif", "cut short"),
    ],
)
def test_what_cannot_be_cut_is_refused(cli, films, arguments, message):
    whole = (films["hd"] / "lecture.mp4").read_bytes()
    Path("film").mkdir()
    files = {"lecture.mp4": whole, "half.mp4": whole[: len(whole) // 2], "notes.txt": b"Notes"}
    for name, data in files.items():
        Path("film", name).write_bytes(data)
    status, _, error = cli("clip", *arguments.split())
    assert (status, message in error) == (2, True), error
    assert {path.name: path.read_bytes() for path in Path().rglob("*.*")} == files
