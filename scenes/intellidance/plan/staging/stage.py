"""What an act gives its orders to.

Every order takes effect at the stage's present moment, and only waiting moves that on.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec.structs import replace

from intellidance.motion.skeleton import BAR
from intellidance.motion.vocabulary import Vocabulary
from intellidance.narration.script import Fact, Script, capitalised
from intellidance.plan.animated import Animated, Clock
from intellidance.plan.components.base import Component, Site
from intellidance.plan.components.labels import Label, StyleName
from intellidance.plan.scenery import Scenery
from intellidance.plan.staging.company import Company
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.screen import Screen, Where
from intellidance.plan.staging.shots import Operator
from intellidance.timeline.beats import Beat, Line, Picture, Spoken
from intellidance.timeline.events import Event, Mood
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import Pin

C = TypeVar("C", bound=Component)
Pause: TypeAlias = Literal["instant", "glance", "moment", "reading", "thought"]

_PAUSES: dict[Pause, float] = {
    "instant": 0.3,
    "glance": 0.6,
    "moment": 1.2,
    "reading": 2.5,
    "thought": 4,
}
_BREATH = 0.35  # between two lines
_RELIGHTING = 2.5  # seconds


class Stage:
    def __init__(
        self, script: Script, vocabulary: Vocabulary, seconds_of: Callable[[Line], float]
    ) -> None:
        self.script, self.vocabulary, self._seconds_of = script, vocabulary, seconds_of
        self.clock = Clock()
        self.scenery = Scenery(self.clock)
        self.screen = Screen(Site(self.scenery, self.event))
        self.camera = Operator(self.clock, self.screen.room)
        self.company = Company(self.clock, vocabulary, self.camera.wing)
        self.machine, self.dancer = self.company.machine, self.company.dancer
        self.looks: dict[str, Animated] = {}
        self.beats: list[Beat] = []  # their pictures are filled in at the end
        self.parts: Counter[str] = Counter()  # of this act, those that the film has room for
        self.acts: list[str] = []  # so far, this one last
        self._chapters: dict[str, str] = {}  # their titles, where a lecturer gave one
        self._start, self._quiet = 0.0, 0.0  # of this beat; the end of the last line
        self._speech: list[Spoken] = []
        self._events: list[Event] = []
        self._still: float | None = None
        self._idea, self._headline, self._headed = "", "", False

    # Structure

    @contextmanager
    def act(self, name: str, look: str, parts: Counter[str], chapter: str = "") -> Iterator[None]:
        """Whatever the act puts up leaves with it. It ends on a bar line, as its music does."""
        self.scenery.act, self.parts, self._idea = name, parts, ""
        self.acts.append(name)
        self._chapters[name] = chapter
        self.light(look)
        with self.scene():
            self.kicker()
            yield
            if self.clock.now % BAR:
                last = self.beats.pop()
                self.beats.append(_lengthened(last, -self.clock.now % BAR))
                self.clock.now = self._start = self.clock.now + -self.clock.now % BAR
            self.screen.clear_headings()

    @contextmanager
    def scene(self) -> Iterator[None]:
        """Whatever is put up within it leaves at its end."""
        earlier = self.screen.count
        yield
        self.screen.clear(earlier)

    @contextmanager
    def beat(self, action: str, /, **facts: Fact) -> Iterator[None]:
        """A stretch of film, with the line that describes it. It lasts whole seconds."""
        yield
        seconds = max(1, ceil(max(self.clock.now, self._quiet + 0.15) - self._start - 1e-6))
        still = seconds - 0.2 if self._still is None else min(self._still, seconds - 0.1)
        beat = Beat(
            act=self.scenery.act,
            idea=self._idea,
            action=self.text(action, **facts),
            picture=Picture(seconds * FPS),
            still=round(still * FPS),
            speech=tuple(self._speech),
            events=tuple(sorted(self._events, key=lambda event: event.at)),
            wordings=tuple(self.script.used),
        )
        self.beats.append(beat)
        self._idea, self._headed = self._headline, False
        self._speech, self._events, self._still, self.script.used = [], [], None, []
        self.clock.now = self._start = self._start + seconds
        for who in self.company.everyone:
            who.draw_breath()

    def still(self, after: Pause | None = None) -> None:
        """This moment, or one just after it, best stands for the beat."""
        self._still = self.clock.now - self._start + (_PAUSES[after] if after else 0)

    def event(self, kind: Callable[..., Event], *fields: Any) -> None:
        self._events.append(kind(round(self.clock.now - self._start, 2), *fields))

    # Time

    def wait(self, pause: Pause | float) -> None:
        self.wait_until(self.clock.now + (_PAUSES[pause] if isinstance(pause, str) else pause))

    def wait_until(self, time: float) -> None:
        """In whole hundredths, so that a beat is the same wherever in the film it comes to lie."""
        self.clock.now = max(self.clock.now, round(time + 1e-6, 2))

    def wait_for(self, *performers: Performer) -> None:
        """Until they have done as they were told."""
        self.wait_until(max((who.free for who in performers), default=0))

    def listen(self, share: float = 1.0) -> None:
        """Until the last line has been spoken, or so much of it."""
        if self._speech:
            self.wait_until(self._quiet - (1 - share) * self._speech[-1].seconds)

    # Words

    def text(self, key: str, /, **facts: Fact) -> str:
        return self.script.text(key, **facts)

    def say(self, key: str, /, **facts: Fact) -> None:
        """Wait until the last line is over, and start this one."""
        self.speak(self.script.line(key, **facts))

    def speak(self, line: Line) -> None:
        self.wait_until(max(self._quiet + _BREATH, self._start + 0.2))
        if line.text.strip() or line.recording:
            seconds = self._seconds_of(line)
            self._speech.append(Spoken(line, round(self.clock.now - self._start, 2), seconds))
            self._quiet = self.clock.now + seconds
            if line.speaker == "machine":
                self.machine.speak(self._quiet)

    def chapter(self, act: str) -> str:
        return self._chapters[act] or self.text(f"{act}.chapter")

    def kicker(self, key: str | None = None, /, **facts: Fact) -> None:
        """The small line over the headline: the act, and where in it we are."""
        parts = self.chapter(self.scenery.act), key and self.text(key, **facts)
        self.screen.heading("kicker", " · ".join(filter(None, parts)))

    def headline(self, key: str, /, **facts: Fact) -> None:
        text = capitalised(self.text(key, **facts))
        if not self._headed:  # a beat goes by its first headline, which tells no outcome
            self._idea, self._headed = text, True
        self._headline = text
        self.screen.heading("headline", text)

    def title(self, text: str) -> None:
        """The film's title takes the place of the headings."""
        self._idea, self._headline, self._headed = text, text, True
        self.screen.clear_headings()

    # Things to see

    def light(self, look: str) -> None:
        self.looks.setdefault(look, Animated(0))
        for name, share in self.looks.items():
            share.to(float(name == look), self.clock.now, _RELIGHTING if self.clock.now else 0)

    def mood(self, mood: Literal["hushed", "full"]) -> None:
        """For the music, until the beat's end."""
        self.event(Mood, mood)

    def place(self, component: C, where: Where | Pin = "top") -> C:
        """Give it its place, and keep that room from the camera. It is not seen until shown."""
        self.screen.place(component, where)
        return component

    def show(self, component: C, where: Where | Pin = "top") -> C:
        self.place(component, where).show()
        return component

    def label(self, key: str, style: StyleName = "body", /, **facts: Fact) -> Label:
        return Label(self.text(key, **facts), style)


def _lengthened(beat: Beat, seconds: float) -> Beat:
    return replace(beat, picture=Picture(beat.picture.frames + round(seconds * FPS)))
