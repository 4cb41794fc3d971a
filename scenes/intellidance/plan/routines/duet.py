"""Two dancers under their cards. They do each shared piece together, and their thread grows."""

from collections.abc import Sequence

from intellidance.explain.columns import rescaling
from intellidance.explain.likeness import Likeness, Reason
from intellidance.explain.numbers import parsed
from intellidance.explain.pair import Pair
from intellidance.explain.pieces import SharedPiece
from intellidance.motion.cues import Step
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.cards.card import Card, Heading, alike, in_both
from intellidance.plan.components.labels import Label, Slot, set_off
from intellidance.plan.components.threads import Tally, Thread
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.routines.tags import meaning_of
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Compared, Shared
from intellidance.timeline.frame import WIDTH

_LONGEST = 4  # steps of a piece that are danced
_CHEST = 0.86  # its height, on the toes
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
        names = [set_off(entry.piece.brief) if entry.piece else rest for entry in ledger.entries]
        self._tally = Tally(ledger, "1" if likeness.multiplies else "0", names)
        self._entries = list(ledger.entries)
        stage.show(row(self.cards[0], self._tally, self.cards[1], gap="none", top=True))
        stage.event(Compared, *pair.ids)
        self._workings: dict[SharedPiece | None, Table] = {}  # of columns; and of the whole
        is_point = len(pair.exhibits[0].values) == 2  # on a plane, no earlier duet has shown them
        for entry in ledger.entries if watched or is_point else ():
            if text := rescaling(pair, entry):
                gloss = "distance_gloss" if likeness.multiplies else "rescaled_gloss"
                self._workings[entry.piece] = _working(text, stage.text(f"likeness.{gloss}"))
        if ledger.working:
            glosses = [stage.text(f"likeness.{x}_gloss") for x in likeness.last_steps]
            text = f"{ledger.working} = {ledger.result}"
            self._workings[None] = _working(text, "  ·  ".join(glosses))
        if self._workings:
            stage.place(Slot(*self._workings.values()), "bottom")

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
        self._show_working(reason.piece)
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
        for card, places in zip(self.cards, in_both(self.cards, reason.piece.lit), strict=True):
            card.light(places, "glow" if reason.agrees else "wrong")

    def add_shown(self, reason: Reason) -> None:
        """It lights and is added, with time to read its working if it has one."""
        self.light(reason)
        self._show_working(reason.piece)
        self.add()
        self._stage.wait("reading" if reason.piece in self._workings else "glance")
        if reason.piece in self._workings:
            self._stage.still()

    def add(self) -> None:
        """The next entry joins the tally."""
        entry, ledger = self._entries.pop(0), self.likeness.ledger
        self._tally.add()
        chests = [(who.spot[0], _CHEST, who.spot[1]) for who in self.dancers if who.spot]
        if self._thread.top(*self._stage.camera.view.project(chests)) < self._tally.bottom:
            self._thread.hang()
        top = max(abs(parsed(each.so_far)) for each in ledger.entries)
        self._thread.grow(float(parsed(entry.so_far) / (top or 1)))

    def close(self, at_once: bool = False) -> None:
        """All that has not been danced is added, and then worked into the kernel's value."""
        for card in self.cards:
            card.light([])
        pair, agrees = self.likeness.pair, {r.piece: r.agrees for r in self.likeness.reasons}
        while self._entries:
            piece = self._entries[0].piece
            lit = piece.lit if piece else [sorted(pair.unnamed_places(agrees, n)) for n in (0, 1)]
            if not piece or agrees.get(piece):
                for card, places in zip(self.cards, in_both(self.cards, lit), strict=True):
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
        self._show_working(None)

    def _show_working(self, piece: SharedPiece | None) -> None:
        for each, working in self._workings.items():
            (working.show if each is piece else working.hide)()


def _working(text: str, gloss: str) -> Table:
    return column(
        Label(text, "figure", "shared"), Label(gloss, "note") if gloss else None, gap="none"
    )


def dance_out(stage: Stage, duet: Duet, pieces: int) -> None:
    """The machine's first comparison: so many pieces are danced, and the rest added."""
    shared, pair = duet.likeness, duet.likeness.pair
    for reason in shared.reasons[:pieces]:
        with stage.beat("likeness.dancing", piece=reason.name):
            tell(stage, pair, reason)
            duet.share(reason, _HESITANCY)
    with stage.beat("likeness.adding", value=pair.value):
        line = "likeness.worked" if shared.ledger.working else "likeness.total"
        stage.headline(f"{line}_idea", total=shared.ledger.total, value=pair.value)
        stage.say(line, value=pair.value)
        duet.close()
        duet.work_out()
        stage.wait("moment")


def name_the_kernel(stage: Stage, duet: Duet) -> None:
    stage.headline("learning.likeness")
    duet.close_up()
    stage.say("likeness.kernel")
    stage.still(after="reading")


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
    lit = in_both(cards, reason.piece.lit)
    for side, (dancer, card) in enumerate(zip(dancers, cards, strict=True)):
        card.light(lit[side], "glow" if reason.agrees else "wrong")
        steps = reason.piece.steps(side, card.exhibit, stage.vocabulary)
        times = dancer.dance_once(steps[:_LONGEST], tempo=BRISK if steps[1:] else 1)
        dancer.adagio(steps[:_LONGEST])
        dancer.change(gold=reason.agrees, light=1)
    if reason.agrees:
        stage.event(Shared)
    return times[len(times) // 2].peak if times else stage.clock.now


def tell(stage: Stage, pair: Pair, reason: Reason) -> None:
    """Name a piece in the headline, and by voice."""
    kind, facts = str(reason.kind), dict(zip("ab", reason.cells, strict=True))
    if kind == "shape" and (meaning := meaning_of(stage, pair.exhibits[0], reason.piece.brief)):
        kind, facts = "phrase", {"meaning": meaning}
    stage.say(f"likeness.{kind}", piece=reason.spoken, **facts)
    stage.headline(f"likeness.{kind}_idea", piece=reason.name, **facts)
