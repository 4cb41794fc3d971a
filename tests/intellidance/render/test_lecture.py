import subprocess
import sys

import av
import numpy as np
import pytest
from manim import tempconfig
from msgspec.structs import replace

from intellidance import Lecture
from intellidance.motion.cues import Travel
from intellidance.render.frames import still
from intellidance.timeline.beats import Figure, Picture
from intellidance.timeline.camera import Camera
from tests.support.pictures import timeline_of

SIZE = 320, 180


def test_a_lecture_shows_each_frame_of_the_film_once(tmp_path):
    lengths = 1, 7, 23  # Manim's own clock is a frame out for many
    runner = Figure(costume=0, cues=(Travel(2, ((-2, 0), (2, 0))),))
    pictures = [
        Picture(frames, figures=(replace(runner, lead=lead),))
        for frames, lead in zip(lengths, (0.3, 0.5, 0.9), strict=True)
    ]
    pictures[2] = replace(pictures[2], camera=Camera(wall=((0.1, 2.0), (0.6, 6.0))))
    settings = {"pixel_width": SIZE[0], "pixel_height": SIZE[1], "frame_rate": 30}
    shown = []
    with tempconfig(settings | {"dry_run": True, "media_dir": tmp_path, "progress_bar": "none"}):
        scene = Lecture()
        scene.renderer.add_frame = lambda frame: shown.append(frame[..., :3].astype(int))
        scene.play_timeline(timeline_of(*pictures))
    ours = [still(each, n, "dark", SIZE) for each in pictures for n in range(each.frames)]
    assert len(shown) == len(ours) == sum(lengths)
    for number, frame in enumerate(shown):
        errors = [np.abs(frame - np.asarray(image)).mean() for image in ours]
        assert np.argmin(errors) == number
        assert errors[number] < 0.2


@pytest.mark.slow
def test_the_stock_manim_command_renders_a_lesson_with_its_sound_twice(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/lesson.toml").write_text(
        'data = ["dances"]\nminutes = 1\nacts = ["crowd"]\nvoice = "none"\n'
    )
    (tmp_path / "class/scenes.py").write_text(
        "from intellidance import Lecture\nclass Mine(Lecture):\n    lesson = 'lesson.toml'\n"
    )
    command = [sys.executable, "-m", "manim", "--silent", "-r", "320,180", "--fps", "10"]
    for _ in range(2):
        subprocess.run([*command, "class/scenes.py", "Mine"], cwd=tmp_path, check=True)
        (path,) = tmp_path.glob("media/videos/scenes/*/Mine.mp4")
        with av.open(path) as film:
            sound = np.concatenate([frame.to_ndarray()[0] for frame in film.decode(audio=0)])
            seconds = film.streams.video[0].frames / 10
            assert len(sound) / film.streams.audio[0].rate == pytest.approx(seconds, abs=0.1)
        assert np.abs(sound).max() > 0.01
        assert "-->" in path.with_suffix(".srt").read_text()
        path.unlink()
