"""The film as a Scene for the stock `manim` command."""

import inspect
from pathlib import Path
from tempfile import TemporaryDirectory

from manim import Animation, Scene, VGroup, config, tempconfig

from intellidance.audio.music import Music
from intellidance.audio.speech import Voices
from intellidance.audio.track import track
from intellidance.lesson import Lesson, gather
from intellidance.planning import plan
from intellidance.stage.manim_paths import Sheet, Sheets
from intellidance.stage.painting import Layer
from intellidance.stage.picture import PictureView
from intellidance.storage.store import Store
from intellidance.study import examine
from intellidance.timeline import captions
from intellidance.timeline.beats import Beat, Timeline
from intellidance.timeline.frame import FPS


class Lecture(Scene):
    """Subclass it and set `lesson`. At `--fps 30` its frames are those of `intellidance render`.

    To add scenes of your own before or after, override `construct` and call it through `super()`.
    """

    lesson: Lesson | Path | str = "dances"
    """A lesson.toml or a data file beside the scene's file, a sample's name, or a Lesson."""

    def construct(self) -> None:
        lesson = self._gathered()
        store = Store(lesson.cache_dir)
        with TemporaryDirectory() as scratch, store.bounded():
            trace = examine(lesson)
            voices, music = Voices(lesson.voice, store), Music(lesson.music)
            timeline = plan(lesson, trace, voices.seconds)
            sound = Path(scratch) / "sound.m4a"
            sound.write_bytes(track(timeline, voices, music, store))
            # Manim ignores a sound that follows a play from its cache.
            self.renderer.skip_animations = self.skip_animations
            self.add_sound(str(sound))
        for caption in captions.of_film(timeline):
            text, seconds = "\n".join(caption.lines), caption.end - caption.start
            self.add_subcaption(text, seconds, caption.start)
        self.play_timeline(timeline, lesson.theme)

    def play_timeline(self, timeline: Timeline, theme: str = "dark") -> None:
        """The pictures alone, at whatever frame rate Manim has been given."""
        start = 0
        # Manim's cache cannot tell one beat from another, and drops the sound on a second run.
        with tempconfig({"disable_caching": True}):
            for beat in timeline.beats:
                self._play_beat(beat, start, theme)
                start += beat.picture.frames

    def _play_beat(self, beat: Beat, start: int, theme: str) -> None:
        rate, length = config.frame_rate, beat.picture.frames
        ticks = range(round(start * rate / FPS), round((start + length) * rate / FPS))
        frames = [min(max(int(tick * FPS / rate) - start, 0), length - 1) for tick in ticks]
        if frames:
            view = PictureView(beat.picture, theme, width=config.pixel_width)
            self.clear()
            backdrop = PictureView(beat.picture, theme, range(1)).layers(0)[0]
            self.add(Sheet().show(backdrop.coats))  # on its own, Manim paints it just once
            self.play(_Frames(view, frames, backdrop))

    def _gathered(self) -> Lesson:
        if isinstance(self.lesson, Lesson):
            return gather(self.lesson)
        beside = Path(inspect.getfile(type(self))).parent / self.lesson
        return gather(beside if beside.exists() else self.lesson)


class _Frames(Animation):
    """Shows the given frames of a picture, one at each tick of Manim's clock."""

    def __init__(self, view: PictureView, frames: list[int], backdrop: Layer) -> None:
        self._group, self._sheets = VGroup(), Sheets()
        # Half a tick short, since Manim's clock adds a frame for many whole lengths.
        super().__init__(self._group, run_time=max(len(frames) - 0.5, 1) / config.frame_rate)
        self._view, self._frames, self._backdrop = view, frames, backdrop

    def begin(self) -> None:
        """The group stays empty: Manim goes on drawing whatever it holds at the start."""

    def update_mobjects(self, dt: float) -> None:
        """Nothing has an updater."""

    def interpolate(self, alpha: float) -> None:
        tick = min(round(alpha * self.run_time * config.frame_rate), len(self._frames) - 1)
        layers = self._view.layers(self._frames[tick])
        changing = [layer for layer in layers if layer.key != self._backdrop.key]
        self._group.submobjects = [*self._sheets.show(changing)]
