"""What an act is written with: a clock, a company, props and two voices.

An act gives orders, with times in seconds from the start of the beat, and then cuts.
"""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from math import ceil

from msgspec.structs import replace

from intellidance import typeset
from intellidance.motion.cues import GestureName, Spot, Step
from intellidance.motion.skeleton import BAR
from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan import boxes
from intellidance.plan.casting import Casting, Pair
from intellidance.plan.company import Company
from intellidance.plan.dial import Dial
from intellidance.plan.performer import Performer
from intellidance.plan.programme import Programme
from intellidance.plan.props import Prop, Text
from intellidance.plan.scenery import Placed, Scenery
from intellidance.plan.script import Script
from intellidance.plan.story import Story
from intellidance.plan.timeline import (
    FPS,
    Beat,
    Line,
    Notes,
    Picture,
    Shot,
    Sound,
    SoundName,
    Spoken,
)
from intellidance.plan.view import View

DIM = 0.45
_BREATH = 0.3  # between two lines
_HEADLINE = 1030  # pixels; the score's scale has the rest


@dataclass
class _Draft:
    speech: list[Spoken] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)


class Show:
    def __init__(
        self,
        story: Story,
        casting: Casting,
        vocabulary: Vocabulary,
        programme: Programme,
        script: Script,
        seconds_of: Callable[[Line], float],
        title: str,
    ) -> None:
        self.story, self.casting, self.vocabulary = story, casting, vocabulary
        self.programme, self.script, self.title = programme, script, title
        self.company = Company(story, casting, vocabulary)
        self.dancers, self.machine = self.company.dancers, self.company.machine
        self.view = View()
        self.now = 0.0  # the start of the beat being written, in the film
        self.act = ""
        self.notes = Notes()
        self.row: list[int] = []  # the marked who have a seat on stage, from left to right
        self.pair = casting.pairs[0]  # the first that `fragments` takes apart
        self.seen: dict[Pair, str] = {}  # kernel values that `learning` showed, as shown
        self._seconds_of = seconds_of
        self.scenery = Scenery()
        self.camera = {name: Dial(value) for name, value in asdict(self.view).items()}
        self._headings: dict[str, str] = {}
        self._taught: set[str] = set()
        self._draft = _Draft()
        self.beats: list[Beat] = []  # their pictures are filled in at the end

    # Words

    def say(self, key: str, at: float = 0.0, /, **facts: object) -> float:
        """Speak a line at this time or once the last is over. Returns its start."""
        line = self.script.line(key, **facts)
        start = round(max(at, self.quiet), 2)
        if line.text.strip() or line.recording:
            self._draft.speech.append(Spoken(line, start, self._seconds_of(line)))
        return start

    @property
    def quiet(self) -> float:
        """When the next line could start."""
        speech = self._draft.speech
        return _BREATH + (speech[-1].start + speech[-1].seconds if speech else 0)

    def name(self, example: int) -> str:
        return self.script.text("film.dancer", number=list(self.dancers).index(example) + 1)

    def first_time(self, idea: str) -> bool:
        """Whether an idea has yet to be explained; asking counts as explaining it."""
        new = idea not in self._taught
        self._taught.add(idea)
        return new

    def sound(self, name: SoundName, at: float) -> None:
        self._draft.sounds.append(Sound(name, round(at, 2)))

    # Props

    def put(self, group: str, prop: Prop, at: float = 0.0) -> Placed:
        return self.scenery.put(group, prop, self.now + at)

    def change(self, placed: Placed, name: str, value: float, at: float, seconds: float) -> None:
        placed.to(name, value, self.now + at, seconds)

    def strike(self, *groups: str, at: float = 0.0) -> None:
        for group in groups:
            self.scenery.strike(group, self.now + at)

    def kicker(self, detail: str = "") -> None:
        """The small line over the headline: the act, and where in it we are."""
        text = " · ".join(filter(None, (self.script.text(f"{self.act}.chapter"), detail)))
        self._heading("kicker", Text(text, (boxes.LEFT, 74), 30, "left", ink="muted"), 0)

    def idea(self, key: str, at: float = 0.0, /, **facts: object) -> None:
        text = self.script.text(key, **facts)
        size = max(34.0, min(46.0, 46 * _HEADLINE // max(typeset.width(text, 46, True), 1)))
        self._heading("idea", Text(text, (boxes.LEFT, 126), size, "left", True), at)

    def _heading(self, group: str, heading: Text, at: float) -> None:
        if self._headings.get(group) != heading.text:
            self._headings[group] = heading.text
            self.strike(group, at=at)
            text = typeset.fit(heading.text, heading.size, _HEADLINE, heading.bold)
            self.put(group, replace(heading, text=text), at)

    # Bodies

    def go(self, who: Performer, to: Spot, at: float = 0.0, then: GestureName = "wait") -> float:
        """Returns the arrival."""
        return self.company.go(who, to, self.now + at, then) - self.now

    def leave(self, *performers: Performer, at: float = 0.0) -> None:
        for who in performers:
            self.company.leave(who, self.now + at)

    def keep_only(self, performers: Iterable[Performer]) -> None:
        kept = set(performers)
        self.leave(*(who for who in self.company.on_stage() if who not in kept))

    def dance(
        self,
        who: Performer,
        at: float = 0.0,
        steps: tuple[Step, ...] | None = None,
        tempo: float = 1.0,
    ) -> float:
        """Their own phrase unless given other steps, until the next order. Returns its start."""
        return who.dance(self.now + at, steps, tempo) - self.now

    def gesture(
        self,
        who: Performer,
        name: GestureName,
        at: float = 0.0,
        seconds: float = 0.0,
        toward: Performer | None = None,
    ) -> float:
        """Returns when its `seconds` are over."""
        return who.gesture(name, self.now + at, seconds, toward.spot if toward else None) - self.now

    def turn(self, who: Performer, at: float = 0.0, seconds: float = 0.5, **dials: float) -> None:
        """Ease a figure's light, pool, glow or mark to new values."""
        for name, value in dials.items():
            who.dials[name].to(value, self.now + at, seconds)

    def wear_marks(self, before: int | None = None, at: float = 0.0) -> None:
        """Give every dancer the marks that they had before a step, or have in the end."""
        for example, who in self.dancers.items():
            count = self.story.marks(example, before)
            self.turn(who, at, pinned=min(count, 1))
            self.turn(who, at, 0, count=count)

    def frame(self, view: View, seconds: float = 2.0) -> None:
        """Move the camera."""
        self.company.views = self.company.views[0], view
        self.view = view
        for name, value in asdict(view).items():
            self.camera[name].to(value, self.now, seconds if self.now else 0)

    # Time

    def begin(self, act: str, view: View) -> None:
        """Clear the stage of the last act's props and lights."""
        self.act, self.notes = act, Notes()
        self.strike(*self.scenery.groups())
        self._headings.clear()
        self.frame(view)
        for who in self.company.on_stage():
            self.turn(who, 0, 1, light=1, pool=0, gold=0)

    def length(self, least: float = 0.0) -> float:
        """The beat's length if cut now: the first bar line after `least` and the last word."""
        return BAR * max(1, ceil(max(least, self.quiet - _BREATH + 0.1) / BAR - 1e-6))

    def cut(
        self, action: str, least: float = 0.0, still: float | None = None, /, **facts: object
    ) -> None:
        """End the beat, saying what happened in it and which moment best stands for it."""
        seconds = self.length(least)
        frames = round(seconds * FPS)
        counts = {e: round(who.dials["count"].last) for e, who in self.dancers.items()}
        beat = Beat(
            act=self.act,
            idea=self._headings.get("idea", self.title),
            action=self.script.text(action, **facts),
            picture=Picture(frames, Shot(), (), ()),
            still=min(round((seconds - 0.6 if still is None else still) * FPS), frames - 1),
            speech=tuple(self._draft.speech),
            sounds=tuple(self._draft.sounds),
            notes=replace(self.notes, marked={e: n for e, n in counts.items() if n}),
        )
        self.beats.append(beat)
        terms = tuple(replace(term, at=0.0) for term in self.notes.terms)
        total_at = self.notes.total_at and 0.0
        self._draft = _Draft()
        self.notes = replace(self.notes, terms=terms, total_at=total_at, guess=None)
        self.now += seconds
        self.company.views = self.view, self.view
        for who in self.company.everyone:
            who.draw_breath(self.now)
