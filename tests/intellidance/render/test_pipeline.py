import base64
import re

import av
import pytest
from PIL import Image

from intellidance import render_lesson
from intellidance.lesson import gather
from intellidance.pipeline import storyboard
from intellidance.render.frames import still
from perceptron_core.errors import InputError

SHORT = {"minutes": 1, "acts": ["crowd", "fragments"], "voice": "none", "quality": "draft"}


def test_a_storyboard_has_a_full_size_still_for_each_beat(tmp_path):
    result = storyboard("dances", tmp_path, minutes=1, acts=["crowd"], theme="light", jobs=1)
    stills = sorted((tmp_path / "stills").iterdir())
    assert set(result.files) == {tmp_path / "storyboard.png", *stills}
    for path, beat in zip(stills, result.timeline.beats, strict=True):
        with Image.open(path) as image:
            assert image.tobytes() == still(beat.picture, beat.still, "light").tobytes()
    assert result._repr_html_().startswith('<img src="data:image/png;base64,')


@pytest.mark.parametrize("bad", [{"jobs": 0}, {"voice": "nobody"}, {"music": "absent.mp3"}])
def test_bad_options_are_refused_and_leave_nothing_behind(tmp_path, bad):
    with pytest.raises(InputError):
        render_lesson("dances", tmp_path / "new" / "folder", **bad)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_render_writes_everything_and_later_ones_draw_only_what_changed(tmp_path, capsys):
    lesson = gather("dances", cache_dir=tmp_path / "cache", **SHORT)
    result = render_lesson(lesson, tmp_path, export=["slides", "worksheet", "spreadsheet"])
    assert {path.name for path in result.files if path.stat().st_size} == {
        *("lecture.mp4", "lecture.vtt", "lecture.srt", "transcript.md", "trace.jsonl"),
        *("index.html", "slides.pptx", "worksheet.pdf", "answers.pdf", "perceptron.xlsx"),
    }
    with av.open(result.path) as film:
        assert film.streams.video[0].frames == result.timeline.frames // 2
    first = result.path.read_bytes()
    assert base64.b64encode(first).decode() in result._repr_html_()

    key = result.timeline.beats[-1].speech[0].line.key
    assert render_lesson(lesson, tmp_path).path.read_bytes() == first
    changed = render_lesson(lesson, tmp_path, lines={key: "Look."}).path.read_bytes()
    assert changed != first
    drawn = re.findall(r"(\d+) of \d+ clips", capsys.readouterr().out)
    assert int(drawn[0]) > 1
    assert drawn[1] == "0"
    assert 0 < int(drawn[2]) < int(drawn[0])
    fresh = render_lesson(lesson, tmp_path, lines={key: "Look."}, cache_dir=tmp_path / "empty")
    assert fresh.path.read_bytes() == changed
