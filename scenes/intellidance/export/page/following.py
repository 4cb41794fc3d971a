"""What the page shows beside each beat, on the film's clock, and from which moment."""

from msgspec import Struct
from msgspec.structs import replace

from intellidance.plan.timeline import FPS, Beat, Term, Timeline

_EARLY = 0.1  # seconds by which a question comes before what would answer it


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
    terms: list[Term]
    total: str
    total_at: float | None
    question: Question | None


def follow(timeline: Timeline) -> list[Followed]:
    return [
        Followed(
            start=start,
            end=start + beat.picture.frames / FPS,
            idea=beat.idea,
            marks=_marks(start, beat),
            example=beat.notes.example,
            terms=[replace(term, at=start + term.at) for term in beat.notes.terms],
            total=beat.notes.total,
            total_at=None if beat.notes.total_at is None else start + beat.notes.total_at,
            question=_question(timeline, start, beat),
        )
        for start, beat in timeline.timed()
    ]


def _marks(start: float, beat: Beat) -> list[tuple[float, dict[int, int]]]:
    """A mark earned in this beat is held back until it is pinned on."""
    after, guess = beat.notes.marked, beat.notes.guess
    pins = [sound.at for sound in beat.sounds if sound.name in ("round", "diamond")]
    if not (guess and pins):
        return [(start, after)]
    return [(start, after | {guess.example: after[guess.example] - 1}), (start + pins[0], after)]


def _question(timeline: Timeline, start: float, beat: Beat) -> Question | None:
    if not (guess := beat.notes.guess):
        return None
    verdict = next(sound for sound in beat.sounds if sound.name in ("mistake", "right"))
    name = timeline.positive if guess.guess > 0 else timeline.negative
    said = [s.start for s in beat.speech if s.line.speaker == "machine" and name in s.line.text]
    out = min(guess.at, beat.notes.total_at or guess.at, *said)
    return Question(
        ask=start + out - _EARLY,
        at=start + guess.at,
        guess=guess.guess,
        told=start + verdict.at,
        truth=guess.truth,
        wrong=verdict.name == "mistake",
    )
