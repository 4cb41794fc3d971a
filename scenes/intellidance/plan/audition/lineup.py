"""Rival candidates side by side under their cards, each dancing the words in their own phrasing."""

from collections.abc import Iterable, Sequence
from itertools import chain

from intellidance import typeset
from intellidance.explain.auditions import RerankRun, Tryout
from intellidance.explain.pair import Pair
from intellidance.explain.phrasing import Phrased
from intellidance.motion.cues import Step
from intellidance.motion.skeleton import COUNT
from intellidance.narration.script import Facts
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.base import Component
from intellidance.plan.components.cards.card import Card, Format, Heading, alike
from intellidance.plan.components.labels import Pill, Slot
from intellidance.plan.routines.marks import wear
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.staging.performer import DIM, Performer, Timed
from intellidance.plan.staging.reach import reach_of, sustained
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Auditioning
from intellidance.timeline.frame import SMALLEST, WIDTH

_FORMATS: dict[int, Format] = {2: "rival", 3: "third", 4: "narrow"}
_UPSTAGE, _ASIDE = -2.6, -1.2  # where the machine watches, and the passed over wait
_TAG, _VALUE = 360, 90  # pixels: for a tag's text at most, and for its figure at least


def announce(stage: Stage, tryout: Tryout, placed: bool = True) -> Facts:
    """Start this audition's beats: record the event and set the kicker. Returns its facts."""
    turn, trace = tryout.audition, tryout.run.trace
    stage.event(Auditioning, turn.group, turn.step, tuple(tryout.letters))
    facts: Facts = {"shown": len(tryout.ids), "size": turn.size}
    if turn.step and placed:
        epoch, place = trace.turn(turn.step)
        stage.kicker(
            "audition.place" + "_few" * (len(tryout.ids) < turn.size),
            epoch=epoch,
            turn=place,
            **facts,
        )
    else:
        stage.kicker("audition.few" if len(tryout.ids) < turn.size else None, **facts)
    return facts | {"example": tryout.run.exhibit(turn.first).summary}


def said(stage: Stage) -> set[str]:
    """The keys of the lines in the beats so far."""
    return {spoken.line.key for beat in stage.beats for spoken in beat.speech}


def dancers_of(
    stage: Stage, run: RerankRun, examples: Iterable[int], before: int | None = None
) -> list[Performer]:
    """With the marks that they had before a step, or have in the end."""
    dancers = {example: stage.dancer(run.exhibit(example)) for example in examples}
    for example, dancer in dancers.items():
        wear(stage, dancer, example, run.marks(example, before))
    return list(dancers.values())


def pair_of(
    stage: Stage, run: RerankRun, pair: Pair, meeting: Tryout | None
) -> tuple[list[Performer], list[Heading]]:
    """The pair's dancers and headings, with their marks at the meeting, or else in the end."""
    before = meeting.step if meeting else None
    if meeting:
        stage.event(Auditioning, meeting.audition.group, before, tuple(meeting.letters))
    headings = [by_mark(stage, run, example, before) for example in pair.ids]
    return dancers_of(stage, run, pair.ids, before), headings


def by_mark(stage: Stage, run: RerankRun, example: int, before: int | None = None) -> Heading:
    if not run.marks(example, before):
        return Heading(stage.text("audition.candidate"))
    shape = run.label(example)
    return Heading(stage.text(f"audition.{'round' if shape > 0 else 'diamond'}_card"), shape, True)


def by_letter(stage: Stage, tryout: Tryout, example: int) -> Heading:
    key = "first_card" if example == tryout.audition.first else "letter_card"
    return Heading(stage.text(f"audition.{key}", name=tryout.letters[example]))


def cards_for(phrased: Sequence[Phrased], headings: Iterable[Heading]) -> list[Card]:
    format = _FORMATS[len(phrased)]
    both = zip(phrased, headings, strict=True)
    return alike(Card(each.exhibit, heading, format, each.focus) for each, heading in both)


def quality_tags(stage: Stage, tryout: Tryout) -> list[Slot]:
    """Each is a question mark at first."""
    name = tryout.run.start.quality
    return [
        Slot(
            tag(stage, "quality", "?", "muted", name),
            tag(stage, "quality", value, "right" if tryout.is_best(example) else "wrong", name),
        )
        for example, value in tryout.figures("quality").items()
    ]


def tag(stage: Stage, kind: str, value: str, ink: str = "text", column: str = "") -> Component:
    """A figure, after the name of what it measures."""
    room = _TAG - max(typeset.width(f" {value}", SMALLEST, True), _VALUE)
    name = stage.text(f"audition.{kind}_tag", column=typeset.fit(column, SMALLEST, room, True))
    return Pill(f"{name} {value}", ink, "strong")


def under(cards: Sequence[Card], *tags: Sequence[Component | None]) -> Table:
    """Each card over its tags, which stand side by side if there is room."""
    own = [[*filter(None, each)] for each in zip(*tags, strict=True)]
    fits = all(row(*each, gap="close").width <= cards[0].width for each in own)
    return Table([cards, [row(*each, gap="close") if fits else column(*each) for each in own]])


def show(cards: Sequence[Card], phrased: Sequence[Phrased]) -> None:
    for card, own in zip(cards, phrased, strict=True):
        card.show()
        card.light(own.lit, "differs", keep=False)


def steps_of(stage: Stage, phrased: Iterable[Phrased]) -> list[Step]:
    breaths = ((each.exhibit, places) for each in phrased for places in each.breaths)
    return [step for own, places in breaths for step in own.steps(stage.vocabulary, places)]


def line_up(
    stage: Stage, dancers: Sequence[Performer], cards: Sequence[Card], steps: Iterable[Step] = ()
) -> None:
    """They dance on to the spots under their cards; the machine watches from a gap behind."""
    stage.camera.frame_row(len(dancers), steps=steps)
    stage.company.keep_only(*dancers, stage.machine)
    spots = (stage.camera.under(card.box) for card in cards)
    stage.company.form(dancers, spots, ("leap", "turns", "chasse"))
    gap = cards[len(cards) // 2 - 1].box._replace(right=cards[len(cards) // 2].box.right)
    stage.machine.go(stage.camera.under(gap, _UPSTAGE))
    stage.machine.gesture("consider")
    stage.machine.change(light=0.8)


def flourish(dancer: Performer) -> None:
    """The dancer slowly does the two widest steps of their phrase."""
    dancer.adagio(sorted(dict.fromkeys(sustained(dancer.phrase)), key=_extent)[-2:])


def _extent(step: Step) -> float:
    reach = reach_of([step])
    return reach.wide + reach.tall


def single_out(stage: Stage, dancers: Iterable[Performer], chosen: Performer) -> None:
    """One comes down into the light, and the others step back, all still under their cards."""
    for dancer in dancers:
        assert dancer.spot
        (x, z), is_chosen = dancer.spot, dancer is chosen
        if z != (depth := 0 if is_chosen else _ASIDE):
            across = float(stage.camera.view.project((x, 0, z))[0]) / WIDTH
            dancer.go(stage.camera.across(across, depth), "turns" if is_chosen else "plain")
        dancer.change(light=1 if is_chosen else DIM + 0.2, pool=is_chosen)
        if is_chosen:
            flourish(dancer)
        else:
            dancer.gesture("wait", chosen)


def breathe(stage: Stage, dancer: Performer, phrased: Phrased) -> list[list[Timed]]:
    """Dance each run of steps, with a rest after it. Returns the steps' times, run by run."""
    times = []
    for places in phrased.breaths:
        times.append(
            dancer.dance_once(phrased.exhibit.steps(stage.vocabulary, places), tempo=BRISK)
        )
        dancer.gesture("wait", seconds=COUNT)
    dancer.gesture("wait")
    return times


def highlight(
    stage: Stage, phrased: Sequence[Phrased], breaths: Sequence[list[list[Timed]]]
) -> Timed | None:
    """The first candidate's widest step, for a still; if possible, one that the others lack."""
    own, *others = (
        list(zip(steps_of(stage, [each]), chain(*times), strict=True))
        for each, times in zip(phrased, breaths, strict=True)
    )
    apart = [each for each in own if not all(each in other for other in others)]
    return max(apart or own, key=lambda each: _extent(each[0]))[1] if own else None


def perform(stage: Stage, dancers: Sequence[Performer], phrased: Sequence[Phrased]) -> float:
    """All start together, and fall out of step where their pauses differ. Returns the end time."""
    stage.wait_for(*dancers)
    breaths = [breathe(stage, dancer, own) for dancer, own in zip(dancers, phrased, strict=True)]
    end = max(dancer.free for dancer in dancers)
    for dancer in dancers:
        dancer.adagio()
    if step := highlight(stage, phrased, breaths):
        stage.wait_until(step.peak)
        stage.still()
    return end
