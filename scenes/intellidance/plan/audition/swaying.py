"""How marks sway a pick: two rivals between the two of an earlier mistake, and their sums."""

from intellidance.explain.auditions import Round, Sway
from intellidance.narration.script import Facts
from intellidance.plan.audition import lineup
from intellidance.plan.components.arranging import Table, row
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label, Slot
from intellidance.plan.components.threads import Thread
from intellidance.plan.staging.performer import DIM
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.frame import SAFE
from intellidance.timeline.screen import CLASS_INKS, Panel

_SHAPES = {"round": 1, "diamond": -1}
_FIGURE, _HEAD = 200, 280  # pixels


def swayed(stage: Stage, round: Round, sway: Sway, opening: str, slowly: bool) -> list[Slot]:
    """`slowly` explains each term. Returns the qualities, which in training are still hidden."""
    contest, marked = round.contest, (sway.precedent.round, sway.precedent.diamond)
    ids = [marked[0], *round.ids, marked[1]]
    dancers = dict(zip(ids, lineup.dancers_of(stage, contest, ids, round.step), strict=True))
    earlier, favoured = round.phrased(marked), round.letters[sway.favoured]
    phrased = dict(zip(ids, [earlier[0], *round.phrased(round.ids), earlier[1]], strict=True))
    with stage.beat("audition.recalling", **lineup.announce(stage, round)):
        stage.headline("audition.sway_idea")
        headings = [lineup.by_mark(stage, contest, e, round.step) for e in marked]
        headings[1:1] = (lineup.by_letter(stage, round, e) for e in round.ids)
        cards = lineup.cards_for([*phrased.values()], headings)
        stage.place(row(*cards))
        lineup.show(cards, [*phrased.values()])
        by_id = dict(zip(ids, cards, strict=True))
        for example in marked:
            by_id[example].light(phrased[example].lit, CLASS_INKS[contest.label(example)], False)
        sums = stage.place(_sums(stage, round, sway))
        lineup.line_up(stage, [*dancers.values()], cards)
        for example in round.ids:
            dancers[example].adagio(lineup.steps_of(stage, [phrased[example]]))
        for example in marked:
            dancers[example].change(light=DIM + 0.2)
        stage.say(opening)
        if round.audition.averaged and "audition.stand_in" not in lineup.said(stage):
            stage.say("audition.stand_in")
        stage.say("audition.recalls_first" if slowly else "audition.recalls")
        stage.wait_for(*dancers.values())

    names, *terms, scores, qualities = ([*filter(None, c)] for c in zip(*sums.rows, strict=True))
    with stage.beat("audition.weighing", name=favoured):
        sums.put([Panel(sums.box.grown(24, 4), border=0)])  # raised hands pass behind it
        _show(names)
        if sway.weight:
            is_average = contest.start.learner != "perceptron" and not round.step
            stage.say(f"audition.{'on_average' if is_average else 'repeated'}", weight=sway.weight)
        for example, (name, shape), cells in zip(marked, _SHAPES.items(), terms, strict=False):
            if slowly:
                stage.say(f"audition.{name}_counts")
            dancers[example].change(light=1)
            dancers[example].adagio(lineup.steps_of(stage, [phrased[example]]))
            for rival in round.ids:
                ends, strength = (dancers[example].id, dancers[rival].id), sway.strengths
                stage.show(Thread(*ends, CLASS_INKS[shape], strength[example, rival]), "world")
            stage.wait("glance")
            _show(cells)
            stage.wait("moment")
        if slowly and not stage.parts["duet"]:
            stage.say("likeness.kernel")
        (other,) = (example for example in round.ids if example != sway.favoured)
        line = "mirrors" if sway.is_mirror else "favours"
        facts = {"name": favoured, "other": round.letters[other]}
        stage.say(f"audition.{line}", **facts)
        stage.headline("audition.favours_idea", name=favoured)
        for example, shape in zip((sway.favoured, other), (1, -1) * sway.is_mirror, strict=False):
            by_id[example].light(phrased[example].lit, CLASS_INKS[shape], False)
        stage.listen()
        for name, cells in zip(sway.columns[2:], terms[2:], strict=True):
            if name == "prior" and slowly:
                stage.say("audition.prior_counts")
            _show(cells)
            stage.wait("glance")
        stage.listen()
        _show(scores + qualities)
        stage.wait("moment" if round.step else "reading")
        stage.still()
        for example in marked:
            dancers[example].gesture("wait")
            dancers[example].change(light=DIM + 0.2)
    return [each for each in qualities if isinstance(each, Slot)]


def _show(cells: list[Component]) -> None:
    for cell in cells:
        cell.show()


def _sums(stage: Stage, round: Round, sway: Sway) -> Table:
    """A row for each of the two: its terms, its score and its quality."""
    start, qualities = round.contest.start, round.figures("quality")
    facts: Facts = {"others": sway.others, "column": start.prior or "", "weight": sway.weight}
    heads = []
    for name in sway.columns:
        key = ("weighted" if sway.weight else "likeness") if name in _SHAPES else name
        text, shape = stage.text(f"audition.{key}_head", **facts), _SHAPES.get(name, 0)
        heads.append(Label(text, "note", width=_HEAD, label=shape, hollow=False))
    score = stage.label(f"audition.{'average' if round.audition.averaged else 'score'}_tag", "note")
    quality = Label(stage.text("audition.quality_tag", column=start.quality), "note", width=_FIGURE)
    rows: list[list[Component | None]] = [[None, *heads, score, quality]]
    for example in round.ids:
        terms = (
            Label(term, "body", CLASS_INKS.get(_SHAPES.get(name, 0), "muted"), width=_FIGURE)
            for term, name in zip(sway.terms[example], sway.columns, strict=True)
        )
        ink = "right" if round.is_best(example) else "wrong"
        total = Label(f"= {sway.totals[example]}", "strong", width=_FIGURE)
        grade: Component = Label(qualities[example], "strong", ink, width=_FIGURE)
        if round.step:  # a test is looked into afterwards
            grade = Slot(Label("?", "strong", "muted"), grade)
        rows.append([Label(round.letters[example], "strong"), *terms, total, grade])
    roomy = Table(rows, across="wide", down="none")
    return roomy if roomy.width <= SAFE.width else Table(rows, down="none")
