"""A place in a film: one beat, with the turn and the pair that it is about."""

from collections import Counter
from functools import cache, cached_property

from intellidance.timeline.events import Asked, Auditioning, Compared, Marked, Scoring, Shown, Term
from intellidance.timeline.frame import FPS
from perceptron_core.trace.reranked import RerankTrace
from tests.support.films import key_of
from tests.support.truth import examples, rivals, runs
from tests.support.truth.sights import Sight, moments


class Place:
    def __init__(self, film, index):
        self.film, self.index, self.beat = film, index, film.timeline.beats[index]
        self.trace, self.action = film.traces[-1], key_of(self.beat.wordings[-1])
        self.classes = {1: film.timeline.positive, -1: film.timeline.negative}
        self.act = [beat for beat in film.timeline.beats if beat.act == self.beat.act]
        self.so_far = [b for b in film.timeline.beats[: index + 1] if b.act == self.beat.act]
        self.from_here = self.act[len(self.so_far) - 1 :]
        self.sight = cache(lambda time: Sight(film, self.beat.picture, time))
        self.facts, self.text = {}, ""  # of the wording that is being checked

    def __str__(self):
        return f"beat {self.index + 1} ({self.action})"

    @cached_property
    def end(self):
        """An act's last beat may run on for a second over a cleared stage, to fill its bar."""
        last = (self.beat.picture.frames - 1) / FPS
        times = [last, last - 1] if len(self.from_here) == 1 and last > 1 else [last]
        return max(map(self.sight, times), key=lambda each: len(each.everything + each.dancers))

    @cached_property
    def sights(self):
        return [*map(self.sight, moments(self.beat.picture, self.end.time)), self.end]

    def events(self, kind, beats=None):
        beats = [self.beat] if beats is None else beats
        return [event for beat in beats for event in beat.events if isinstance(event, kind)]

    def wordings(self, *keys):
        """In this act, so far."""
        return [each for beat in self.so_far for each in beat.wordings if key_of(each) in keys]

    def words(self, *keys):
        return {each.text for each in self.wordings(*keys)}

    def example(self, id):
        return examples.example(self.trace, id)

    @property
    def shown(self):
        return list(dict.fromkeys(event.example for event in self.events(Shown, self.so_far)))

    @property
    def run(self):
        return runs.run(self.trace)

    @property
    def sides(self):
        return [runs.run(trace) for trace in self.film.traces]

    @property
    def side(self):
        """The half of a contrast that the wording names."""
        return self.sides["AB".index(self.facts["side"])]

    @property
    def turn(self):
        last = self.events(Scoring, self.so_far)[-1]
        return runs.turn(self.run, last.example, last.step)

    @property
    def next_turn(self):
        """This beat's, or the one that it leads up to."""
        first = self.events(Scoring, self.from_here)[0]
        return runs.turn(self.run, first.example, first.step)

    @property
    def staged(self):
        """The marked examples whose terms are shown in this turn."""
        terms = next(self.events(Term, [b]) for b in self.from_here if self.events(Asked, [b]))
        return [term.example for term in terms if term.example is not None]

    def marks(self, time, run=None):
        """Those that are due at this time in the beat."""
        run = run or self.run
        unlearned = "contrast.entering", "plane.laying_out", "plane.widening"
        if self.beat.act == "crowd" or self.action in unlearned:
            return run.marks(before=1)
        if self.beat.act != "learning" or not self.events(Scoring, self.from_here):
            return run.marks()
        is_pinned = any(mark.pinned and mark.at <= time for mark in self.events(Marked))
        return run.marks(self.next_turn.step + is_pinned)

    @property
    def pair(self):
        compared = [(each.a, each.b) for each in self.events(Compared, self.so_far)]
        return examples.pair(self.trace, *(compared or [self.film.timeline.pair])[-1])


class AuditionPlace(Place):
    """In the film of a reranking run."""

    @property
    def run(self):
        return rivals.contest(self.trace)

    @cached_property
    def _announced(self):
        return [(e.group, e.step, e.examples) for e in self.events(Auditioning, self.so_far)][-1:]

    @property
    def round(self):
        return rivals.round_of(self.run, *self._announced[-1])

    @property
    def audition(self):
        """All the places of this act that are about the same one."""
        act = (each for each in places(self.film) if each.beat.act == self.beat.act)
        return [each for each in act if each._announced == self._announced]

    @property
    def before(self):
        return places(self.film)[self.index - 1]

    @property
    def is_swayed(self):
        """Whether only two of its candidates are seen, beside an earlier mistake."""
        return self.action in ("audition.recalling", "likeness.meeting")

    @property
    def figures(self):
        return [each for each in self.beat.picture.figures if each.costume is not None]

    def standing(self, sight):
        """Where across the frame each dancer is, with their example."""
        view = sight.picture.camera.at(sight.time)
        return [(view.project((x, 0, z))[0], who) for who, (x, z), _ in sight.candidates]

    def marks(self, time, run=None):
        if self.beat.act == "crowd":
            return self.run.marks(before=1)
        after = "audition.writing", "audition.counting", "audition.dividing"
        if not self._announced or not self.round.step or self.action in after:
            return self.run.marks()
        earlier = (each for each in self.audition if each.index <= self.index)
        events = ((each, mark) for each in earlier for mark in each.events(Marked))
        pinned = [m.example for at, m in events if m.pinned and (at is not self or m.at <= time)]
        return self.run.marks(self.round.step) + Counter(pinned)


@cache
def places(film):
    kind = AuditionPlace if isinstance(film.traces[-1], RerankTrace) else Place
    return [kind(film, index) for index in range(len(film.timeline.beats))]
