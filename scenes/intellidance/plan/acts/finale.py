"""A line of light, each dancer at their own score, and a bow."""

from collections import Counter, defaultdict
from itertools import combinations

from intellidance.plan.pieces import lineup
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.lineup import Lineup
from intellidance.plan.pieces.naming import nameable, part_name, spoken_name
from intellidance.plan.props import CLASS_INKS, WIDTH, Text
from intellidance.plan.show import Show
from perceptron_core.explanation import Part


def finale(show: Show) -> None:
    end = show.story.end
    cast = show.casting.train

    # Everyone to their score.
    show.begin("finale", lineup.VIEW)
    show.kicker()
    show.idea("finale.scores_idea")
    show.wear_marks()
    scores = Lineup(show, cast)
    at = scores.gather()
    show.keep_only([show.machine, *(show.dancers[example] for example in cast)])
    show.go(show.machine, scores.aside())
    scores.divide(1.8)
    scores.name_sides(1.5)
    scores.plot(2)
    facts = {"correct": end.train_correct, "train": end.train}
    show.say("finale.parted" if end.train_correct == end.train else "finale.mixed", 1, **facts)
    show.cut("finale.lining_up", at + 2, None, **facts)
    if show.programme["finale.sides"]:
        _sides(show)

    # The last word, and the bow.
    show.strike("plot", "sides", "favourites", "kicker", "idea")
    show.say("finale.moral" if show.story.steps else "finale.moral_svm")
    show.put("end", fitted(Text(show.title, (WIDTH / 2, 190), 76, bold=True), 1700), 0.5)
    credit = Text(show.script.text("film.credit"), (WIDTH / 2, 275), 32, ink="muted")
    show.put("end", fitted(credit, 1700), 1)
    last = show.length(show.quiet + 1.5)
    for who in (show.machine, *(show.dancers[example] for example in cast)):
        show.gesture(who, "bow", last - 3.5, 3.5)
    show.cut("finale.bowing", last, last - 2)


def _sides(show: Show) -> None:
    """The piece that pairs across the line share most often, and each side's own favourite."""
    story = show.story
    shares: dict[int, Counter[str]] = defaultdict(Counter)
    named: dict[str, Part] = {}
    for a, b in combinations(show.casting.train, 2):
        parts = nameable(story.trace.explain(a, b).parts)
        names = {part_name(story, part): part for part in parts}
        shares[(story.label(a) + story.label(b)) // 2].update(list(names))
        named |= names
    leads = {0: shares[0]} | {y: shares[y] - shares[-y] - shares[0] for y in CLASS_INKS}
    if not all(leads.values()):
        return
    favourites = {side: lead.most_common(1)[0][0] for side, lead in leads.items()}
    said = {side: spoken_name(story, named[name]) for side, name in favourites.items()}
    show.strike("plot")
    show.idea("finale.sides_idea")
    times = {0: show.say("finale.shared", piece=said[0])}
    times[1] = times[-1] = show.say("finale.differ", round=said[1], diamond=said[-1])
    for side, name in favourites.items():
        ink, x = CLASS_INKS.get(side, "shared"), WIDTH / 2 + 430 * side
        pill = Text(name, (x, lineup.AXIS), 38, bold=True, pill=True, ink=ink)
        words = show.script.text("finale.leans" if side else "finale.on_both_sides")
        note = Text(words, (x, lineup.AXIS + 52), 28, ink="muted")
        for text in (pill, note):
            show.put("favourites", fitted(text, 400), times[side])
    show.cut("finale.comparing", 4)
