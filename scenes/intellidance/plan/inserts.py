"""What a lecturer adds to the acts: a title card, a closing card, and interludes between."""

from collections import Counter
from typing import Literal

from intellidance import typeset
from intellidance.motion.cues import Style
from intellidance.plan.components.arranging import column, row
from intellidance.plan.components.artwork import Artwork, Placard, Prose
from intellidance.plan.components.labels import Label, StyleName
from intellidance.plan.options import Direction, Interlude
from intellidance.plan.staging import formations
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.beats import Line
from perceptron_core.errors import InputError

_CARD, _HALF = 1080, 784  # widths: beside the machine, and beside an image
_STILL_LARGE = 62  # the size to which a large label may shrink
_LOGO = 560, 150
_BOW, _GAP = 3.0, 24
_READING, _LOOKING = 0.06, 4.0  # seconds for a character, and for an image


def opening(stage: Stage, title: str, direction: Direction) -> None:
    with (
        stage.act("opening", "house", Counter()),
        stage.beat("opening.showing", **_credit(direction)),
    ):
        _card(stage, direction, title, None).show()
        _machine_alone(stage, 1, "leap")
        stage.wait_for(stage.machine)
        stage.machine.gesture("present")
        stage.still(after="moment")
        stage.wait("thought")


def closing(stage: Stage, title: str, direction: Direction) -> None:
    with (
        stage.act("closing", "house", Counter()),
        stage.beat("closing.showing", **_credit(direction)),
    ):
        card = _card(stage, direction, direction.closing or stage.text("closing.thanks"), title)
        _machine_alone(stage, 1)
        stage.wait("moment")  # for the last act's dancers to leave
        card.show()
        stage.wait_for(stage.machine)
        stage.wait("moment")
        stage.machine.gesture("bow", seconds=_BOW)
        stage.wait_for(stage.machine)
        stage.wait("moment")


def interludes(
    stage: Stage, direction: Direction, act: str, side: Literal["before", "after"]
) -> None:
    for number, own in enumerate(direction.interludes, 1):
        if own.act == act and getattr(own, side):
            _interlude(stage, own, number)


def _interlude(stage: Stage, own: Interlude, number: int) -> None:
    chapter = own.title or stage.text("interlude.chapter")
    words = " ".join(" ".join([own.title or "", own.text or ""]).split())
    action = "showing" if words else "picturing" if own.image else "waiting"
    with (
        stage.act(f"interlude{number}", "house", Counter(), chapter),
        stage.beat(f"interlude.{action}", words=words),
    ):
        stage.title(own.title or "")
        stage.mood("hushed")
        content = _content(stage, own, number)
        if content:
            stage.place(content, "centre" if own.image else "left")
        if own.image:
            stage.company.keep_only()
        else:
            _machine_alone(stage, 1 if content else 3)
        if content:
            stage.wait("moment")  # for the last act's dancers to leave
            content.show()
        shown = stage.clock.now
        for turn, said in enumerate(own.say, 1):
            recording = str(said.recording) if said.recording else None
            stage.speak(Line(f"interlude{number}.say.{turn}", said.speaker, said.words, recording))
            if not own.image:
                stage.machine.gesture("present" if said.speaker == "machine" else "consider")
        stage.listen()
        reading = 2 * bool(content) + _READING * len(words) + _LOOKING * bool(own.image)
        stage.wait_until(shown + (own.seconds or reading))
        stage.wait_for(*stage.company.everyone)


def _credit(direction: Direction) -> dict[str, str]:
    return {"credit": ", ".join(filter(None, (direction.lecturer, direction.course)))}


def _card(stage: Stage, direction: Direction, large: str, under: str | None) -> Placard:
    def label(text: str | None, style: StyleName, lines: int) -> Label | None:
        return Label(text, style, width=_CARD, lines=lines, align="left") if text else None

    stage.title(large)
    logo = Artwork(direction.logo, *_LOGO) if direction.logo else None
    heading = _heading(large, _CARD), label(under, "lead", 2)
    credit = label(direction.lecturer, "figure", 1), label(direction.course, "lead", 2)
    groups = (column(*some, gap="none", align="left") for some in (heading, credit) if any(some))
    return stage.place(Placard(column(logo, *groups, gap="wide", align="left"), _CARD), "left")


def _heading(text: str, width: float) -> Label:
    """Smaller and on more lines, sooner than cut short."""
    is_short = len(typeset.wrap(text[:400], _STILL_LARGE, width, bold=True)) <= 2
    style: StyleName = "large" if is_short else "headline"
    return Label(text, style, width=width, lines=2 if is_short else 3, align="left")


def _machine_alone(stage: Stage, places: int, style: Style = "plain") -> None:
    """With room round it for so many."""
    stage.camera.frame(bodies(formations.line(places)), "low")
    stage.company.keep_only(stage.machine)
    stage.machine.go((0, 0), style)
    stage.machine.change(light=1)


def _content(stage: Stage, own: Interlude, number: int) -> Placard | None:
    if not (own.title or own.text or own.image):
        return None
    room = stage.screen.room().grown(-Placard.PAD, -Placard.PAD)
    width = room.width if own.image else _CARD
    title = _heading(own.title, width) if own.title else None
    height = room.height - (title.height + _GAP if title else 0)
    prose = Prose(own.text, _HALF if own.image else _CARD, height) if own.text else None
    if prose and prose.height > height:
        raise InputError(f"the text of interlude {number} is too long for a card; divide it in two")
    image = Artwork(own.image, _HALF if prose else width, height) if own.image else None
    body = row(prose, image, gap="wide", top=True) if prose or image else None
    whole = column(title, body, gap="usual", align="left" if prose or not image else "centre")
    return Placard(whole, 0 if image else _CARD)
