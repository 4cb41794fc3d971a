"""A lecturer's own cards, lines and images."""

import pickle
from io import BytesIO
from itertools import groupby
from pathlib import Path

import av
import numpy as np
import pytest
from manim import tempconfig
from PIL import Image as Bitmap

from intellidance import Lecture, render_lesson
from intellidance.cli import main
from intellidance.lesson import gather
from intellidance.plan.layout import faults
from intellidance.planning import plan
from intellidance.render.clip import cut
from intellidance.render.frames import still
from intellidance.render.keys import keys_of
from intellidance.render.quality import QUALITIES
from intellidance.storage.store import Store
from intellidance.study import study
from intellidance.timeline.beats import Picture
from intellidance.timeline.frame import FPS, SAFE, Box
from intellidance.timeline.screen import Image, Panel, Text
from tests.support.pictures import timeline_of

HEAD = 'data = ["strings"]\nminutes = 1\nacts = ["crowd", "cost"]\n'
MARKUP = r"{positive} <b>&amp; $x_1$ #box[a] \n *it*"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{}</svg>'
RED, BLUE = (200, 30, 40), (20, 60, 160)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()


def film(keys):
    Path("class/lesson.toml").write_text(HEAD + keys, "utf-8")
    lesson = gather("class")
    return plan(lesson, study(lesson, say=lambda _: None))


def halves(name, mode="RGB", **options):
    """Red on the left and blue on the right, twice as wide as it is high."""
    if name.endswith(".svg"):
        boxes = (
            f'<rect x="{x}" width="20" height="20" fill="rgb{c}"/>'
            for x, c in ((0, RED), (20, BLUE))
        )
        Path("class", name).write_text(SVG.format("".join(boxes)))
    else:
        image = Bitmap.new("RGB", (400, 200), RED)
        image.paste(BLUE, (200, 0, 400, 200))
        image.convert(mode).save(Path("class", name), **options)
    return name


def texts(beat):
    nodes = (
        node for node in beat.picture.screen if isinstance(node, Text) and node.act == beat.act
    )
    return " ".join(node.text.strip("\u200e") for node in nodes)


def image_in(beat):
    (image,) = (node for node in beat.picture.screen if isinstance(node, Image))
    return image


def test_cards_and_interludes_come_where_they_are_put_and_move_nothing_else():
    Path("class/me.wav").touch()
    plain, timeline = (
        film(""),
        film(f"""lecturer = '{MARKUP}'\ncourse = "Course 101"\nclosing = "See you"
        [[interludes]]\nbefore = "cost"
        say = ['{MARKUP}', {{machine = "Hm.", recording = "me.wav"}}]
        [[interludes]]\nafter = "Crowd"\ntitle = "Discuss"\ntext = '{MARKUP}'\nseconds = 30
        [[interludes]]\nafter = "table"\ntitle = "Nowhere"
        """),
    )
    assert list(timeline.acts.values())[2:4] == ["Discuss", "Interlude"]
    acts = {act: list(beats) for act, beats in groupby(timeline.beats, lambda beat: beat.act)}
    assert list(acts) == ["opening", "crowd", "interlude2", "interlude1", "cost", "closing"]
    assert texts(acts["opening"][0]) == f"{timeline.title} {MARKUP} Course 101"
    assert texts(acts["closing"][0]) == f"See you {timeline.title} {MARKUP} Course 101"
    assert texts(acts["interlude2"][0]) == f"Discuss {MARKUP}"
    assert 30 < acts["interlude2"][0].picture.frames / FPS <= 34
    lines = [spoken.line for spoken in acts["interlude1"][0].speech]
    assert [(line.speaker, line.text, line.recording) for line in lines] == [
        ("user", MARKUP, None),
        ("machine", "Hm.", str(Path("class/me.wav"))),
    ]
    assert [b.action for b in acts["crowd"] + acts["cost"]] == [b.action for b in plain.beats]
    assert faults(timeline) == []


def test_the_fullest_cards_keep_the_layout_and_all_their_words():
    words, image = " ".join(f"word{n}" for n in range(40)), halves("logo.png")
    title = words[:100].strip()
    timeline = film(
        f'title = "{title}"\nlecturer = "{words[:60]}"\ncourse = "{title}"\nlogo = "{image}"\n'
        f'closing = "{title}"\nvoice = "none"\n'
        f'[[interludes]]\nafter = "cost"\ntitle = "{title}"\ntext = "{words}"\nimage = "{image}"\n'
        f'[[interludes]]\nafter = "cost"\ntitle = "{title}"\ntext = "{words}\\n{title}"\n'
    )
    assert faults(timeline) == []
    for beat in (beat for beat in timeline.beats if beat.act not in ("crowd", "cost")):
        boxes = [node.box for node in beat.picture.screen if isinstance(node, Image | Panel)]
        assert "…" not in texts(beat) and Box.around([SAFE, *boxes[-2:]]) == SAFE


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.png", "RGB"), ("a.png", "P"), ("a.jpg", "RGB"), ("a.jpg", "CMYK"), ("a.svg", None)],
)
def test_a_logo_is_drawn_in_its_own_colours_and_proportions(name, mode):
    beat = film(f'logo = "{halves(name, mode)}"').beats[0]
    box = image_in(beat).box
    assert box.width / box.height == pytest.approx(2, abs=0.02)
    for width in 854, 1920:
        frame, scale = (
            still(beat.picture, beat.still, "light", (width, width * 9 // 16)),
            width / 1920,
        )
        for share, colour in (0.25, RED), (0.75, BLUE):
            x, y = box.left + share * box.width, box.centre[1]
            assert frame.getpixel((x * scale, y * scale)) == pytest.approx(
                colour, abs=26 if mode == "P" else 4
            )


def test_a_photo_stands_upright():
    exif = Bitmap.Exif()
    exif[0x0112] = 6
    box = image_in(film(f'logo = "{halves("a.jpg", exif=exif)}"').beats[0]).box
    assert box.height == 2 * box.width


@pytest.mark.parametrize(("ink", "is_dark"), [("#000", False), ("#fff", True)])
def test_a_clear_logo_gets_a_plate_that_it_stands_out_from(ink, is_dark):
    Path("class/a.svg").write_text(SVG.format(f'<circle cx="9" cy="9" r="8" fill="{ink}"/>'))
    grey = Bitmap.open(BytesIO(image_in(film('logo = "a.svg"').beats[0]).png)).convert("L")
    plate, middle = (grey.getpixel((x, grey.height // 2)) for x in (5, grey.width // 2))
    assert (plate < 40, abs(plate - middle) > 200) == (is_dark, True)


def test_a_clip_carries_its_logo_and_is_keyed_by_it(tmp_path):
    def clips(**options):
        return cut(film(f'logo = "{halves("a.png", **options)}"'), "dark", QUALITIES["draft"])

    first, again, grey = clips(), clips(compress_level=0), clips(mode="L")
    keys = [keys_of(each, Store(tmp_path)) for each in (first, again, grey)]
    assert keys[0] == keys[1]
    changed = [a != b for a, b in zip(keys[0], keys[2], strict=True)]
    assert changed[0] and changed[-1] and not all(changed)
    before = still(first[0].picture, 60, size=(320, 180))
    Path("class/a.png").unlink()
    assert still(pickle.loads(pickle.dumps(first[0])).picture, 60, size=(320, 180)) == before


def test_manims_own_camera_draws_an_image_as_ours_does(tmp_path):
    pixels, png = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8), BytesIO()
    Bitmap.fromarray(pixels).convert("RGBA").save(png, "PNG")
    image = Image(png.getvalue(), Box(600, 300, 780, 420), opacity=((0, 0.5), (1 / FPS, 1)))
    picture, shown = Picture(2, screen=(image,)), []
    settings = {"pixel_width": 320, "pixel_height": 180, "frame_rate": 30, "dry_run": True}
    with tempconfig(settings | {"media_dir": tmp_path, "progress_bar": "none"}):
        scene = Lecture()
        scene.renderer.add_frame = lambda frame: shown.append(frame[50:70, 100:130, :3].astype(int))
        scene.play_timeline(timeline_of(picture))
    ours = [np.asarray(still(picture, n, size=(320, 180)))[50:70, 100:130] for n in (0, 1)]
    assert np.abs(np.array(shown) - ours).max() <= 3
    assert np.abs(shown[1] - pixels).max() <= 2 < np.abs(shown[0] - pixels).mean()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "there is no such image"),
        (b"", "not a PNG, JPEG or SVG"),
        (b"%PDF-1.7", "not a PNG, JPEG or SVG"),
        (b"<svg><rect", "this SVG cannot be drawn"),
        (SVG.format("").encode(), "blank"),
        ("half", "damaged"),
        ("vast", "too many pixels"),
    ],
)
def test_a_bad_image_is_refused_before_any_work(capsys, content, message):
    path = Path("class", halves("a.png"))
    if content == "vast":
        Bitmap.new("1", (10_000, 10_000)).save(path)
    elif content is None:
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:200] if content == "half" else content)
    assert main(["render", "strings", "--logo", str(path)]) == 2
    out, err = capsys.readouterr()
    assert (out, f"{path}: " in err, message in err, Path("out").exists()) == (
        "",
        True,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('title = "Hi"', "line 8: an interlude comes either `before` or `after`"),
        ('after = "cots"\ntitle = "Hi"', "line 8: there is no act 'cots'; did you mean 'cost'"),
        ('after = "cost"', "line 8: an interlude needs"),
        ('after = "cost"\ntitel = "Hi"', "line 8: interludes has no key 'titel'; did you mean"),
        ('after = "cost"\nsay = [{recording = "a.wav"}]', "line 8: a line in `say` has"),
        ('after = "cost"\nsay = "Hi"\nseconds = 0', "line 8: an interlude's seconds"),
        ('after = "cost"\nsay = {user = "Hi", recording = "a.wav"}', "no such recording for 'Hi'"),
        (f'after = "cost"\ntext = "{"word " * 200}"', "interlude 2 is too long for a card"),
    ],
)
def test_a_mistake_in_an_interlude_is_named(capsys, keys, message):
    first = '[[interludes]]\nafter = "crowd"\ntitle = "Fine"\n\n'
    Path("lesson.toml").write_text(f"{HEAD}{first}[[interludes]]\n{keys}")
    assert main(["script", "lesson.toml"]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.slow
def test_the_cards_reach_the_film_its_chapters_and_its_page(capsys):
    own = [
        {"after": act, "title": "<i>Aside</i>", "say": "A <b>word</b>."}
        for act in ("crowd", "table")
    ]
    result = render_lesson(
        "strings", acts=["crowd"], minutes=1, quality="draft", voice="none", lecturer="Your name",
        logo=Path("class", halves("a.svg")), interludes=own, export=["slides"],
    )  # fmt: skip
    assert "interlude 2 is left out" in capsys.readouterr().out
    with av.open(result.path) as file:
        titles = [chapter["metadata"]["title"] for chapter in file.chapters()]
    assert titles == ["Title", "The data", "<i>Aside</i>", "Closing"]
    page = Path("out/index.html").read_text()
    assert "Aside" in page and "<i>Aside" not in page and "<b>word" not in page
