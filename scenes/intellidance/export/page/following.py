"""What the page shows beside each beat, on the film's clock, and from which moment."""

from msgspec import Struct
from msgspec.structs import replace

from intellidance.timeline import events as ev
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS


class Question(Struct):
    ask: float  # the last moment at which neither the total nor the guess is out
    at: float
    guess: int
    told: float
    truth: int
    wrong: bool  # not `guess != truth`: a tie may count as a mistake


class Followed(Struct):
    start: float
    end: float
    idea: str
    marks: list[tuple[float, dict[int, int]]]  # each dancer's count, from these moments on
    example: int | None
    terms: list[ev.Term]
    total: str
    total_at: float | None
    question: Question | None


def follow(timeline: Timeline) -> list[Followed]:
    followed: list[Followed] = []
    counts: dict[int, int] = {}
    example: int | None = None
    terms: list[ev.Term] = []
    for start, beat in timeline.timed():
        marks, found = [(start, counts)], dict[type, ev.Event]()
        for event in (replace(event, at=start + event.at) for event in beat.events):
            found[type(event)] = event
            if isinstance(event, ev.Marked):
                marks.append((event.at, counts := counts | {event.example: event.count}))
            elif isinstance(event, ev.Scoring):
                example, terms = event.example, []
            elif isinstance(event, ev.Term):
                terms = [*terms, event]
        total, guess, told = (found.get(kind) for kind in (ev.Total, ev.Guessed, ev.Told))
        end = start + beat.picture.frames / FPS
        followed.append(Followed(start, end, beat.idea, marks, example, terms, "", None, None))
        if (
            isinstance(total, ev.Total)
            and isinstance(guess, ev.Guessed)
            and isinstance(told, ev.Told)
        ):
            question = Question(
                found[ev.Asked].at, guess.at, guess.label, told.at, told.label, told.mistake
            )
            followed[-1] = replace(
                followed[-1], total=total.text, total_at=total.at, question=question
            )
        if ev.Dismissed in found:
            example, terms = None, []
    return followed
