"""Two dancers under their cards. They do each shared piece together, and their thread grows."""

from collections.abc import Sequence

from intellidance.explain.likeness import Likeness, Reason
from intellidance.explain.numbers import parsed
from intellidance.motion.cues import Step
from intellidance.plan.components.arranging import row
from intellidance.plan.components.cards.card import Card, Heading, alike
from intellidance.plan.components.labels import Label
from intellidance.plan.components.threads import Tally, Thread
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Compared, Shared
from intellidance.timeline.frame import WIDTH

_LONGEST = 4  # steps of a piece that are danced
_ABOVE_THE_ARCH = 4  # lines of the tally; an arched thread would cross a later one
_HESITANCY = 0.8  # the machine has only just begun
_UPSTAGE, _HAZE = -2.3, -3.1
ONLOOKERS = 0.04, 0.96  # across the frame


class Duet:
    """Making one sets the stage, and brings the two on."""

    def __init__(
        self,
        stage: Stage,
        likeness: Likeness,
        dancers: Sequence[Performer],
        headings: Sequence[Heading],
        watched: bool = True,
    ) -> None:
        self._stage, self.likeness, self.dancers, self._watched = stage, likeness, dancers, watched
        pair, ledger = likeness.pair, likeness.ledger
        self.cards = alike(
            Card(pair.exhibits[side], headings[side], "facing", likeness.focus(side))
            for side in (0, 1)
        )
        rest = stage.text("film.rounding" if ledger.rounding else "film.rest")
        names = [entry.piece.brief if entry.piece else rest for entry in ledger.entries]
        self._tally = Tally(ledger, "1" if likeness.multiplies else "0", names)
        self._entries = list(ledger.entries)
        stage.show(row(self.cards[0], self._tally, self.cards[1], gap="none", top=True))
        stage.event(Compared, *pair.ids)
        self._working = None
        if ledger.working:
            text = f"{ledger.working} = {ledger.result}"
            self._working = stage.place(Label(text, "figure", "shared"), "bottom")

        stage.camera.frame_row(2, steps=steps_of(stage, likeness))
        stage.company.keep_only(*dancers, *[stage.machine] * watched)
        stage.company.form(dancers, (stage.camera.under(card.box) for card in self.cards))
        for dancer in dancers:
            dancer.adagio()
            dancer.change(1, 1, pool=1)
        if watched:
            stage.machine.go(stage.camera.across(0.465, _UPSTAGE))
            stage.machine.gesture("consider")
            stage.machine.change(light=0.8)
        thread = Thread(dancers[0].id, dancers[1].id, arched=watched)
        self._thread = stage.place(thread, "world")

    def gather(self, onlookers: Sequence[Performer]) -> None:
        """They watch from the haze."""
        spots = (self._stage.camera.view.spot(share * WIDTH, _HAZE) for share in ONLOOKERS)
        self._stage.company.form(onlookers, spots)
        for onlooker in onlookers:
            onlooker.change(0, light=DIM)

    def join(self) -> None:
        """Once both are there, the thread is drawn."""
        self._stage.wait_for(*self.dancers)
        self._thread.show()

    def share(self, reason: Reason, hesitancy: float | None = None) -> None:
        """It lights in both cards, both dance it, and it is added. The machine may try it next."""
        stage, pair = self._stage, self.likeness.pair
        peak = together(stage, self.dancers, self.cards, reason)
        stage.wait("instant")
        self.add()
        stage.wait("glance")
        stage.wait_until(peak)
        stage.still()
        if self._watched and hesitancy is not None and reason.agrees:
            steps = reason.piece.steps(0, pair.exhibits[0], stage.vocabulary)[:_LONGEST]
            stage.machine.dance_once(steps[-1:], tempo=BRISK, hesitancy=hesitancy)
            stage.machine.gesture("consider")
        stage.wait_for(*self.dancers)
        for dancer in self.dancers:
            dancer.change(gold=0)

    def light(self, reason: Reason) -> None:
        for card, places in zip(self.cards, reason.piece.lit, strict=True):
            card.light(places, "glow" if reason.agrees else "wrong")

    def add(self) -> None:
        """The next entry joins the tally."""
        entry, ledger = self._entries.pop(0), self.likeness.ledger
        self._tally.add()
        if len(ledger.entries) - len(self._entries) > _ABOVE_THE_ARCH:
            self._thread.hang()
        top = max(abs(parsed(each.so_far)) for each in ledger.entries)
        self._thread.grow(float(parsed(entry.so_far) / (top or 1)))

    def close(self, at_once: bool = False) -> None:
        """All that has not been danced is added, and then worked into the kernel's value."""
        for card in self.cards:
            card.light([])
        agreeing = {reason.piece for reason in self.likeness.reasons if reason.agrees}
        while self._entries:
            if (piece := self._entries[0].piece) and piece in agreeing:
                for card, places in zip(self.cards, piece.lit, strict=True):
                    card.underline(places)
            self.add()
            self._stage.wait(0 if at_once else "glance")

    def encore(self) -> None:
        """All that they share, as one phrase in unison, until the next order."""
        stage, pair = self._stage, self.likeness.pair
        pieces = [reason.piece for reason in self.likeness.reasons if reason.agrees]
        for side, dancer in enumerate(self.dancers):
            steps = (p.steps(side, pair.exhibits[side], stage.vocabulary) for p in pieces)
            dancer.dance([step for some in steps for step in some[:_LONGEST]])
            dancer.change(gold=bool(pieces), pool=1)

    def close_up(self) -> None:
        """With the cards gone, the camera comes as near as their encore allows."""
        stage = self._stage
        stage.camera.frame_row(2, steps=steps_of(stage, self.likeness))
        stage.company.keep_only(*self.dancers)
        stage.company.form(self.dancers, (stage.camera.across(0.28), stage.camera.across(0.72)))
        stage.show(Thread(self.dancers[0].id, self.dancers[1].id, strength=0.8), "world")
        stage.wait_for(*self.dancers)
        self.encore()

    def work_out(self) -> None:
        if self._working:
            self._working.show()


def dance_out(stage: Stage, duet: Duet, pieces: int) -> None:
    """The machine's first comparison: so many pieces are danced, and the rest added."""
    shared, pair = duet.likeness, duet.likeness.pair
    for reason in shared.reasons[:pieces]:
        with stage.beat("likeness.dancing", piece=reason.name):
            tell(stage, reason)
            duet.share(reason, _HESITANCY)
    with stage.beat("likeness.adding", value=pair.value):
        stage.headline("likeness.total_idea")
        stage.say(
            "likeness.worked" if shared.ledger.working else "likeness.total", value=pair.value
        )
        duet.close()
        duet.work_out()
        stage.wait("moment")


def steps_of(stage: Stage, likeness: Likeness) -> list[Step]:
    """All that the two would do, to dance what they share."""
    pieces, exhibits = (reason.piece for reason in likeness.reasons), likeness.pair.exhibits
    both = (piece.steps(n, exhibits[n], stage.vocabulary) for piece in pieces for n in (0, 1))
    return [step for steps in both for step in steps[:_LONGEST]]


def together(
    stage: Stage, dancers: Sequence[Performer], cards: Sequence[Card], reason: Reason
) -> float:
    """Both start a piece at once, in gold if it makes them more alike. Returns its peak.

    Then they go on with it slowly.
    """
    stage.wait_for(*dancers)
    for side, (dancer, card) in enumerate(zip(dancers, cards, strict=True)):
        card.light(reason.piece.lit[side], "glow" if reason.agrees else "wrong")
        steps = reason.piece.steps(side, card.exhibit, stage.vocabulary)
        times = dancer.dance_once(steps[:_LONGEST], tempo=BRISK if steps[1:] else 1)
        dancer.adagio(steps[:_LONGEST])
        dancer.change(gold=reason.agrees, light=1)
    if reason.agrees:
        stage.event(Shared)
    return times[len(times) // 2].peak if times else stage.clock.now


def tell(stage: Stage, reason: Reason) -> None:
    """Name a piece in the headline, and by voice."""
    facts = dict(zip("ab", reason.cells, strict=True))
    stage.say(f"likeness.{reason.kind}", piece=reason.spoken, **facts)
    stage.headline(f"likeness.{reason.kind}_idea", piece=reason.name)
