"""A newcomer meets the marked who decide the guess, each under their card."""

from intellidance.explain.guesses import Pull, Verdict
from intellidance.explain.learned import Leaning
from intellidance.explain.likeness import likeness
from intellidance.explain.run import Run
from intellidance.plan.components.arranging import Table, column, within
from intellidance.plan.components.base import Component
from intellidance.plan.components.cards.card import Card, Format, Heading, alike
from intellidance.plan.components.gauge import Gauge
from intellidance.plan.components.labels import Label, Pill
from intellidance.plan.components.threads import Thread
from intellidance.plan.routines import marks
from intellidance.plan.routines.duet import steps_of, together
from intellidance.plan.routines.reading import solo
from intellidance.plan.routines.turn import Turn
from intellidance.plan.scenery import FADE
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import on_the_floor
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Term
from intellidance.timeline.screen import CLASS_INKS

_FORMATS: tuple[Format, ...] = "words", "half", "third", "quarter"
_UPSTAGE, _ASIDE = -1.6, 0.72
_CLEARING = 1.0  # seconds for the camera to draw back, so that no card comes up over a face
_SHORT_NAME = 9  # characters of a class that leave a narrow card room for a longer heading


class Trial(Turn):
    """Making one sets the stage and brings everyone on, the strongest next to the newcomer."""

    def __init__(self, stage: Stage, run: Run, verdict: Verdict) -> None:
        super().__init__(stage, run, verdict)
        pulls, format = verdict.pulls, _FORMATS[len(verdict.pulls)]
        likenesses = [likeness(pull.pair) for pull in pulls]
        self._marked = [self._dancer(pull) for pull in pulls]
        shown = [verdict.exhibit, *(pull.pair.exhibits[0] for pull in pulls)]
        lit = [r.piece.lit if (r := verdict.shared_with(pull)) else ((), ()) for pull in pulls]
        focus = list(verdict.leaning.places) if verdict.leaning else []
        focus += [place for places in lit for place in places[1]] + shown[0].unlike(shown)
        focus += [place for each in likenesses for place in each.focus(1)]
        # Rows all take the newcomer's, so that they show the same columns.
        theirs = (
            [*own, *x.unlike(shown), *each.focus(0)]
            for x, each, (own, _) in zip(shown[1:], likenesses, lit, strict=True)
        )
        self._card, *self._cards = alike(
            [
                Card(verdict.exhibit, Heading(stage.text("film.newcomer")), format, focus),
                *(
                    Card(x, self._heading(pull), format, focus if x.values else own)
                    for x, pull, own in zip(shown[1:], pulls, theirs, strict=True)
                ),
            ]
        )
        self._terms = [term(stage, pull, self._card.width) for pull in pulls]
        cards = [*self._cards[::-1], self._card]
        sums = [*self._terms[::-1], within(self._card.width, self.rest, self.total)]
        self._gauge = stage.show(Gauge(run.classes), "corner")
        table = Table([cards, sums], top=True)
        if pulls:
            shared = steps_of(stage, likeness((verdict.culprit or pulls[0]).pair))
            stage.place(table)
            stage.camera.frame_row(len(cards), steps=[*on_the_floor(self.newcomer.phrase), *shared])
            dancers = [*self._marked[::-1], self.newcomer]
            stage.company.keep_only(*dancers, stage.machine)
            stage.company.form(dancers, (stage.camera.under(card.box) for card in cards))
        else:
            solo(stage, self.newcomer, table, company=True)
        with stage.scenery.after(_CLEARING if pulls or verdict.step else FADE):
            for card in cards:
                card.show()
        self.newcomer.change(1, 1, pool=1)
        for dancer in self._marked:
            dancer.change(light=DIM + 0.2)
            dancer.gesture("wait", self.newcomer)
        if pulls:
            x, z = stage.camera.under(self._card.box, _UPSTAGE)
            stage.machine.go((round(x - _ASIDE * (1 if pulls[2:] else 1.5), 3), z))
        stage.machine.gesture("consider", self.newcomer)
        stage.machine.change(light=0.85)

    def solo(self) -> None:
        """The newcomer dances a stretch of their example."""
        self.newcomer.dance(on_the_floor(self.newcomer.phrase))

    def weigh(self, danced: bool) -> None:
        """A thread from each of the marked. The culprit may dance a piece with the newcomer."""
        stage, verdict = self.stage, self.verdict
        stage.wait_for(self.newcomer, *self._marked)
        self.total.show()
        each = zip(verdict.pulls, self._marked, self._cards, self._terms, strict=True)
        for pull, dancer, card, pill in each:
            reason, both = verdict.shared_with(pull), (dancer, self.newcomer)
            if reason and danced and pull is (verdict.culprit or verdict.pulls[0]):
                together(stage, both, (card, self._card), reason)
            elif reason:
                dancer.adagio(reason.piece.steps(0, card.exhibit, stage.vocabulary))
                for own, places in zip((card, self._card), reason.piece.lit, strict=True):
                    own.underline(places, "glow" if reason.agrees else "wrong")
            card.underline(pull.pair.unnamed_places((), 0))
            if not verdict.pulls[1:] or (pull is verdict.culprit and verdict.resemblance):
                self._card.underline(pull.pair.unnamed_places((), 1))
            dancer.change(light=1)
            stage.show(
                Thread(dancer.id, self.newcomer.id, CLASS_INKS[pull.side], pull.strength), "world"
            )
            stage.wait("glance")
            pill.show()
            stage.event(Term, pull.pair.ids[0], pull.text)
            stage.wait("instant")
            stage.wait_for(*both)
            for who in both:
                who.change(gold=0)
        self.add_the_rest()

    def guess_by(self, leaning: Leaning) -> None:
        """For a feature that the whole model weighs, which lights in the newcomer's card."""
        piece = self.stage.text(f"testing.{leaning.how}", piece=leaning.spoken)
        self.guess("testing.leans", piece=piece)
        self._card.light(leaning.places, CLASS_INKS[self.verdict.label])

    def read_gauge(self) -> None:
        self._gauge.read(self.verdict.reading)

    def show_truth(self) -> None:
        truth = self.verdict.truth
        self._card.retitle(
            Heading(self.stage.text("film.truth", name=self.run.classes[truth]), truth)
        )

    def pin(self, parting: bool) -> None:
        super().pin(parting)
        is_short = len(self.run.classes[self.verdict.truth]) <= _SHORT_NAME
        text = self.stage.text(
            "film.now_marked" if is_short else "film.marked", name=self.facts["truth"]
        )
        self._card.retitle(Heading(text, self.verdict.truth, marked=True))

    def _heading(self, pull: Pull) -> Heading:
        return marks.heading(self.stage, self.run, pull.pair.ids[0], self.verdict.step)

    def _dancer(self, pull: Pull) -> Performer:
        """One who is already marked meets their own double."""
        exhibit = pull.pair.exhibits[0]
        dancer = self.stage.dancer(
            exhibit, "double" if exhibit.id == self.verdict.example else None
        )
        marks.wear(self.stage, dancer, exhibit.id, self.run.marks(exhibit.id, self.verdict.step))
        return dancer


def term(stage: Stage, pull: Pull, width: float) -> Component:
    """A pull's figure; where its weight is not 1, with the product that makes it."""
    pill = Pill(pull.text, CLASS_INKS[pull.side], width=250)
    if not pull.factors:
        return pill
    weight, value = pull.factors
    lines = stage.text("film.weight", weight=weight), f"× {value}"
    notes = (Label(line, "note", width=240) for line in lines)
    return within(width, pill, column(*notes, gap="none", align="left"))
