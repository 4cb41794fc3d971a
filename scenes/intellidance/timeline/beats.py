"""The film as beats, each saying who does what where, in what light, seen from where.

A beat holds all that shapes its frames. Times are seconds from the start of their beat.
"""

from collections.abc import Iterator
from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from intellidance.motion.cues import Cue
from intellidance.timeline.camera import Camera
from intellidance.timeline.curves import Curve
from intellidance.timeline.events import Event
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import ScreenNode
from intellidance.timeline.world import WorldNode

Speaker: TypeAlias = Literal["machine", "user"]


class Line(msgspec.Struct, frozen=True):
    """One turn in the dialogue."""

    key: str  # its name in the script, by which a lesson replaces it
    speaker: Speaker
    text: str  # as captions show it; it may hold users' words
    recording: str | None = None  # a sound file to play for it
    classes: tuple[str, ...] = ()  # positive, negative: a voice may not be able to say them


class Spoken(msgspec.Struct, frozen=True):
    line: Line
    start: float
    seconds: float


class Wording(msgspec.Struct, frozen=True):
    """One use of a line of the script, spoken or written, with the facts that filled it."""

    key: str
    facts: dict[str, str | int]
    text: str


class Figure(msgspec.Struct, frozen=True, kw_only=True):
    """One body on stage. Its cues start `lead` seconds before the beat; it is seen during them."""

    id: int = 0  # by which threads and pins hold on to it
    costume: int | None  # None is the machine's silver
    cues: tuple[Cue, ...]
    lead: float = 0.0
    wakes: float | None = None  # until then it hangs still, in the pose of that moment
    light: Curve = 1.0  # at 0 it has the haze's colour
    pool: Curve = 0.0  # a beam, and its pool on the floor
    gold: Curve = 0.0  # the glow of a shared piece
    label: int = 0  # its class, for its mark and its lift
    pinned: Curve = 0.0  # the mark's size
    count: Curve = 0.0  # the marks earned, shown from two
    solid: Curve = 1.0  # below 1, a silhouette fading out
    tint: Curve = 0.0  # of that silhouette, from the haze's colour to its costume's
    height: Curve = 0.0  # of the ground that it stands on
    lift: Curve = 0.0  # the opacity of a platform at that height


class Light(msgspec.Struct, frozen=True):
    """The theme's looks, each with its share of the light."""

    looks: tuple[tuple[str, Curve], ...] = (("house", 1.0),)


class Picture(msgspec.Struct, frozen=True):
    """All that is seen in a beat: equal pictures give equal frames."""

    frames: int
    camera: Camera = Camera()
    light: Light = Light()
    figures: tuple[Figure, ...] = ()
    world: tuple[WorldNode, ...] = ()
    screen: tuple[ScreenNode, ...] = ()


class Beat(msgspec.Struct, frozen=True, kw_only=True):
    act: str
    idea: str  # the headline on screen; neighbouring beats that share it make one slide
    action: str  # what happens, in words, for the transcript and alt text
    picture: Picture
    still: int  # the frame that best stands for the beat
    speech: tuple[Spoken, ...] = ()
    events: tuple[Event, ...] = ()
    wordings: tuple[Wording, ...] = ()


class Timeline(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    positive: str
    negative: str
    acts: dict[str, str]  # each act in the film, with its chapter title
    speakers: dict[Speaker, str]  # their names in captions
    cast: dict[int, int]  # the costume of each example that can be read, in order of appearance
    pair: tuple[int, int] | None  # the examples that `fragments` takes apart
    beats: tuple[Beat, ...]
    wordings: tuple[Wording, ...] = ()  # those outside any beat, such as the speakers' names

    @property
    def frames(self) -> int:
        return sum(beat.picture.frames for beat in self.beats)

    def timed(self) -> list[tuple[float, Beat]]:
        """Each beat with its start in the film, in seconds."""
        timed, frame = [], 0
        for beat in self.beats:
            timed.append((frame / FPS, beat))
            frame += beat.picture.frames
        return timed

    def events(self) -> Iterator[Event]:
        """All of them, in order, on the film's clock."""
        for start, beat in self.timed():
            yield from (replace(event, at=round(start + event.at, 2)) for event in beat.events)
