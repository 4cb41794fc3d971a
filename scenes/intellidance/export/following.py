"""The film's chapters, guesses, marks and comparisons with their times, for the exports."""

from itertools import groupby
from typing import NamedTuple, TypeVar

from msgspec import Struct

from intellidance.timeline import events as ev
from intellidance.timeline.beats import Beat, Timeline
from intellidance.timeline.frame import FPS

E = TypeVar("E", bound=ev.Event)

_AHEAD = 0.04  # seconds to pause early, since the frame of `Asked` may already show the answer


class Chapter(NamedTuple):
    act: str
    title: str
    start: float
    end: float
    beats: list[tuple[float, Beat]]


class Turn(Struct):
    """One guess, from the dancer's arrival until the sum leaves the screen."""

    example: int
    step: int | None
    start: float
    end: float
    terms: list[ev.Term]
    ask: float  # where the film waits for the class
    total: ev.Total
    guess: ev.Guessed
    told: ev.Told


class Comparison(Struct):
    ids: tuple[int, int]
    start: float
    end: float  # of its chapter, unless something else takes its place


def chapters(timeline: Timeline) -> list[Chapter]:
    found = []
    for act, timed in groupby(timeline.timed(), lambda pair: pair[1].act):
        beats = list(timed)
        end = beats[-1][0] + beats[-1][1].picture.frames / FPS
        found.append(Chapter(act, timeline.acts[act], beats[0][0], end, beats))
    return found


def turns(timeline: Timeline) -> list[Turn]:
    events = list(timeline.events())
    starts = [index for index, event in enumerate(events) if isinstance(event, ev.Scoring)]
    return [_turn(events[start:]) for start in starts]


def marks(timeline: Timeline) -> list[ev.Marked]:
    """Some dancers wear a mark though their example is never shown; the page leaves those out."""
    return [mark for mark in _all(timeline, ev.Marked) if mark.example in timeline.cast]


def comparisons(timeline: Timeline) -> list[Comparison]:
    stops = [chapter.end for chapter in chapters(timeline)]
    stops += [event.at for kind in (ev.Scoring, ev.Compared) for event in _all(timeline, kind)]
    return [
        Comparison((e.a, e.b), e.at, min(stop for stop in stops if stop > e.at))
        for e in _all(timeline, ev.Compared)
        if {e.a, e.b} <= timeline.cast.keys()
    ]


def _all(timeline: Timeline, kind: type[E]) -> list[E]:
    return [event for event in timeline.events() if isinstance(event, kind)]


def _turn(events: list[ev.Event]) -> Turn:
    def first(kind: type[E]) -> E:
        return next(event for event in events if isinstance(event, kind))

    scoring, dismissed = first(ev.Scoring), first(ev.Dismissed)
    return Turn(
        example=scoring.example,
        step=scoring.step,
        start=scoring.at,
        end=dismissed.at,
        terms=[e for e in events[: events.index(dismissed)] if isinstance(e, ev.Term)],
        ask=round(first(ev.Asked).at - _AHEAD, 2),
        total=first(ev.Total),
        guess=first(ev.Guessed),
        told=first(ev.Told),
    )
