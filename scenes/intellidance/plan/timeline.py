"""The film as plain data: beats, each a whole number of bars, saying who does what where.

A beat holds all that shapes its frames. Times are seconds from the start of their beat.
"""

from typing import Literal, TypeAlias

import msgspec

from intellidance.motion.cues import Cue
from intellidance.plan.props import Curve, Prop

FPS = 30

Speaker: TypeAlias = Literal["machine", "user"]
SoundName: TypeAlias = Literal["mistake", "round", "diamond", "right", "shared"]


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


class Sound(msgspec.Struct, frozen=True):
    name: SoundName
    at: float


class Shot(msgspec.Struct, frozen=True):
    """The camera, by what it makes of the line z = 0."""

    x: Curve = 0.0  # the place on it that is mid-screen
    scale: Curve = 320.0  # pixels to a body height there
    floor: Curve = 850.0  # its y on screen
    distance: Curve = 6.0  # from the camera, in body heights
    eye: Curve = 1.3  # the camera's height
    wall: Curve = 620.0  # the y at which the floor meets the backdrop


class Figure(msgspec.Struct, frozen=True, kw_only=True):
    """One body on stage. Its cues start `lead` seconds before the beat; it is seen during them."""

    costume: int | None  # None is the machine's silver
    cues: tuple[Cue, ...]
    lead: float
    light: Curve = 1.0  # 0 is lost in the dark
    pool: Curve = 0.0  # a pool of light on the floor
    gold: Curve = 0.0  # the glow of a shared piece
    echoes: Curve = 0.0  # fading after-images
    mark: int = 0  # its label; 0 for none
    pinned: Curve = 0.0  # the mark's size
    count: Curve = 0.0  # the marks earned, shown from two
    solid: Curve = 1.0  # below 1, a silhouette fading out
    slide: Curve = 0.0  # a fragment's offset along x, as it leaves the dancer it came from


class Picture(msgspec.Struct, frozen=True):
    """All that is seen in a beat: equal pictures give equal frames."""

    frames: int
    shot: Shot
    figures: tuple[Figure, ...]
    props: tuple[Prop, ...]


class Term(msgspec.Struct, frozen=True):
    """One summand of a score, as shown; `example` is None for those off stage and for a bias."""

    example: int | None
    text: str
    at: float = 0.0  # when it appears
    caption: str = ""  # what it is, where it belongs to no dancer


class Guess(msgspec.Struct, frozen=True):
    """A guess that the machine announces in this beat, at `at` seconds."""

    at: float
    example: int
    step: int | None  # None in testing
    guess: int
    truth: int


class Notes(msgspec.Struct, frozen=True):
    """The state of the lesson at the end of a beat, for those who follow along."""

    marked: dict[int, int] = {}  # example to count, for the whole cast
    example: int | None = None  # who is being scored
    terms: tuple[Term, ...] = ()
    total: str = ""
    total_at: float | None = None  # when the total appears, if it does in this beat
    guess: Guess | None = None


class Beat(msgspec.Struct, frozen=True, kw_only=True):
    act: str
    idea: str  # the headline on screen; neighbouring beats that share it make one slide
    action: str  # what happens, in words, for the transcript and alt text
    picture: Picture
    still: int  # the frame that best stands for the beat
    speech: tuple[Spoken, ...] = ()
    sounds: tuple[Sound, ...] = ()
    notes: Notes = Notes()


class Timeline(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    positive: str
    negative: str
    acts: dict[str, str]  # each act in the film, with its chapter title
    speakers: dict[Speaker, str]  # their names in captions
    cast: dict[int, str]  # each example on stage, with its name in the film
    pair: tuple[int, int] | None  # the examples that `fragments` takes apart
    beats: tuple[Beat, ...]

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
