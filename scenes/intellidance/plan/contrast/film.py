"""The contrast's screenplay: two halves learn, weigh a pair, disagree, and are tabled."""

from collections.abc import Callable
from dataclasses import replace

from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan.casting import Casting, Pair
from intellidance.plan.contrast.halves import VIEW, Half, dance_both, name_both
from intellidance.plan.contrast.sides import Sides, company, disputed, judged, results
from intellidance.plan.contrast.training import training
from intellidance.plan.numbers import number
from intellidance.plan.options import Direction
from intellidance.plan.pieces.lettering import class_label, fitted, quoted
from intellidance.plan.pieces.naming import part_name
from intellidance.plan.pieces.threads import thread
from intellidance.plan.programme import Programme
from intellidance.plan.props import WIDTH, Stroke, Text
from intellidance.plan.reel import reel
from intellidance.plan.script import Script, check, estimate_seconds
from intellidance.plan.show import Show
from intellidance.plan.timeline import Line, Timeline

_MIDDLE = WIDTH / 2


def script_for(sides: Sides, direction: Direction) -> Script:
    check(direction.lines, direction.recordings)
    classes = sides[0].story.classes
    always = {"positive": classes[1], "negative": classes[-1]}
    return Script(always, direction.lines, direction.recordings)


def direct_contrast(
    sides: Sides,
    pair: Pair,
    direction: Direction,
    seconds_of: Callable[[Line], float] = estimate_seconds,
    captions: bool = False,
) -> Timeline:
    """Both traces' pools hold the pair, and the second holds those who are `judged`."""
    story, script = sides[1].story, script_for(sides, direction)
    cast, few = company(sides, pair), judged(sides)
    everyone = list(dict.fromkeys([*cast, *few]))
    vocabulary = Vocabulary([story.items[e] for e in everyone], direction.movements)
    changed, *more = sides[0].setting
    what = script.text(f"contrast.{'several' if more else changed}")
    casting, title = Casting(everyone, [], [], [pair]), script.text("contrast.title", what=what)
    show = Show(story, casting, vocabulary, Programme(), script, seconds_of, title)
    halves = [Half(show, sides[0], -1), Half(show, sides[1], 1)]

    show.begin("contrast", VIEW)
    _opening(show, halves, cast, what)
    training(show, halves, cast)
    _pair(show, halves, pair)
    _verdicts(show, halves, sides, few)
    _table(show, halves, sides, cast)
    return reel(show, captions, ["contrast"], everyone)


def _opening(show: Show, halves: list[Half], cast: list[int], what: str) -> None:
    show.kicker()
    show.idea("contrast.title", what=what)
    show.say("contrast.ask", 0.5, what=what)
    at = show.say("contrast.twice")
    show.go(show.machine, VIEW.spot(_MIDDLE, -2.6), then="consider")
    seam = Stroke(((_MIDDLE, 185), (_MIDDLE, 545)), 2, drawn=0, ink="faint", layer="floor")
    show.change(show.put("seam", seam, 1), "drawn", 1, 1.3, 1)
    floor = Stroke(((_MIDDLE, 790), (_MIDDLE, 960)), 3, ink="faint", layer="floor")
    show.put("seam", floor, 2)
    dance_both(show, halves, cast)
    name_both(halves, 1)
    a, b = (half.side.described for half in halves)
    show.cut("contrast.entering", at + 2, None, a=a, b=b)


def _pair(show: Show, halves: list[Half], pair: Pair) -> None:
    """The same two dancers, and the thread between them, under each setting."""
    show.idea("contrast.pair_idea")
    dance_both(show, halves, pair)
    a, b = values = [number(half.story.trace.value(*pair)) for half in halves]
    for half, value in zip(halves, values, strict=True):
        half.label("pair", pair, 935, 2)
        left, right = half.places(2)
        arc = show.put("pair", thread((left, 520), (right, 520), 6, "shared", 110), 1.5)
        show.change(arc, "drawn", 1, 1.8, 1)
        pill = Text(f"K = {value}", (half.x, 437), 44, bold=True, pill=True, ink="shared")
        show.put("pair", fitted(pill, 700), 2.3)
        for example in pair:
            show.turn(half.dancers[example], 1.5, pool=1)
        if parts := [part for part in half.story.trace.explain(*pair).parts if part.size]:
            largest = max(parts, key=lambda part: (part.size, abs(part.weight)))
            words = show.script.text("contrast.piece", piece=quoted(part_name(half.story, largest)))
            show.put("pair", fitted(Text(words, (half.x, 355), ink="muted"), 740), 3)
    same_kernel = len({half.story.start.kernel for half in halves}) == 1
    line = "same_kernel" if same_kernel else "same_value" if a == b else "values"
    show.say(f"contrast.{line}", 1.5, a=a, b=b)
    show.cut("contrast.pairing", 8, None, a=a, b=b)
    show.strike("pair")
    for half in halves:
        for example in pair:
            show.turn(half.dancers[example], pool=0)


def _verdicts(show: Show, halves: list[Half], sides: Sides, few: list[int]) -> None:
    """Each side's final guess over a dancer's head, and the truth at their feet."""
    story, examples = show.story, disputed(sides)
    show.idea("contrast.dispute_idea" if examples else "contrast.accord_idea")
    show.say("contrast.disagree", 0.5)
    at = dance_both(show, halves, few)
    for half in halves:
        half.label("verdicts", few, 322, at - 0.5)
        for example, x in zip(few, half.places(len(few)), strict=True):
            _verdict(show, half, example, x, at - 0.5)
    if examples:
        split = story.trace.examples[examples[0]].split
        wins = sum(sides[0].guess(example) == story.label(example) for example in examples)
        total = story.end.test if split == "test" else story.end.train
        facts = {"count": len(examples), "total": total, "a": wins, "b": len(examples) - wins}
        show.say(f"contrast.dispute_{split}", at - 1, **facts)
    else:
        show.say("contrast.accord", at - 1, total=len(story.trace.examples))
    show.cut("contrast.judging", at + 6)
    show.strike("verdicts")


def _verdict(show: Show, half: Half, example: int, x: float, at: float) -> None:
    story, verdict = half.story, half.story.trace.scores[example]
    truth, say = story.label(example), show.script.text
    grounds = say("contrast.score", score=number(verdict.score, True))
    if verdict.votes:
        grounds = say("contrast.votes", share=f"{max(verdict.votes) / sum(verdict.votes):.0%}")
    show.put("verdicts", fitted(Text(grounds, (x, 370), 28, ink="muted"), 236), at)
    guess = Text(story.classes[verdict.guess], (x, 422), 36, bold=True)
    class_label(show, "verdicts", verdict.guess, fitted(guess, 190), at, hollow=True)
    key, ink = ("film.right", "right") if verdict.guess == truth else ("contrast.wrong", "wrong")
    show.put("verdicts", fitted(Text(say(key), (x, 474), 30, bold=True, ink=ink), 236), at + 1.5)
    told = Text(say("film.truth", name=story.classes[truth]), (x, 935), 28, ink="muted")
    show.put("verdicts", fitted(told, 236), at + 1.5)


def _table(show: Show, halves: list[Half], sides: Sides, cast: list[int]) -> None:
    show.idea("contrast.table_idea")
    dance_both(show, halves, cast)
    show.strike("seam")
    show.frame(replace(VIEW, floor=925))  # so that no leap reaches the table
    for index, (name, *values) in enumerate(results(sides, show.script)):
        y, at = 310 + 45 * index, 0.3 + 0.3 * index
        show.put("table", fitted(Text(name, (_MIDDLE, y), 30, ink="muted"), 520), at)
        for half, value in zip(halves, values, strict=True):
            show.put("table", fitted(Text(value, (half.x, y), 34, bold=True), 340), at)
        if index:
            ends = (halves[0].x - 170, y - 22.5), (halves[1].x + 170, y - 22.5)
            show.put("table", Stroke(ends, 1.5, ink="faint", opacity=0.6, layer="floor"), at)

    loser, winner = sorted(sides, key=lambda side: side.story.end.test_correct)
    worse, better = loser.story.end.test_correct, winner.story.end.test_correct
    total = show.story.end.test
    line = "untested" if not total else "draw" if better == worse else "wins"
    show.say(f"contrast.{line}", 1, side=winner.name, better=better, worse=worse, total=total)
    show.say("contrast.caution" if total else "contrast.advice")
    last = show.length(show.quiet + 1.5)
    for who in (show.machine, *(half.dancers[example] for half in halves for example in cast)):
        show.gesture(who, "bow", last - 3.5, 3.5)
    show.cut("contrast.closing", last, last - 4)
