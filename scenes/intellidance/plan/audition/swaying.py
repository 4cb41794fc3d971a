"""How marks sway a pick: two rivals stand between an earlier round mark and diamond."""

from intellidance import typeset
from intellidance.explain.auditions import Sway, Tryout
from intellidance.narration.script import Facts
from intellidance.plan.audition import lineup
from intellidance.plan.components.arranging import Table, row
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label, Slot
from intellidance.plan.components.threads import Thread
from intellidance.plan.staging.performer import DIM
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.frame import SAFE, SMALLEST
from intellidance.timeline.screen import CLASS_INKS, Panel

_SHAPES = {"round": 1, "diamond": -1}
_FIGURE, _HEAD = 200, 280  # pixels


def swayed(stage: Stage, tryout: Tryout, sway: Sway, opening: str, slowly: bool) -> list[Slot]:
    """`slowly` explains each term. Returns the qualities, which in training are still hidden."""
    run, marked = tryout.run, (sway.precedent.round, sway.precedent.diamond)
    ids = [marked[0], *tryout.ids, marked[1]]
    dancers = dict(zip(ids, lineup.dancers_of(stage, run, ids, tryout.step), strict=True))
    earlier, favoured = tryout.phrased(marked), tryout.letters[sway.favoured]
    phrased = dict(zip(ids, [earlier[0], *tryout.phrased(tryout.ids), earlier[1]], strict=True))
    with stage.beat("audition.recalling", **lineup.announce(stage, tryout)):
        stage.headline("audition.sway_idea")
        headings = [lineup.by_mark(stage, run, e, tryout.step) for e in marked]
        headings[1:1] = (lineup.by_letter(stage, tryout, e) for e in tryout.ids)
        cards = lineup.cards_for([*phrased.values()], headings)
        stage.place(row(*cards))
        lineup.show(cards, [*phrased.values()])
        by_id = dict(zip(ids, cards, strict=True))
        for example in marked:
            by_id[example].light(phrased[example].lit, CLASS_INKS[run.label(example)], False)
        sums = stage.place(_sums(stage, tryout, sway))
        lineup.line_up(stage, [*dancers.values()], cards)
        for example in tryout.ids:
            dancers[example].adagio(lineup.steps_of(stage, [phrased[example]]))
        for example in marked:
            dancers[example].change(light=DIM + 0.2)
        stage.say(opening)
        if tryout.audition.averaged and "audition.stand_in" not in lineup.said(stage):
            stage.say("audition.stand_in")
        stage.say("audition.recalls_first" if slowly else "audition.recalls")
        stage.wait_for(*dancers.values())

    names, *terms, scores, qualities = ([*filter(None, c)] for c in zip(*sums.rows, strict=True))
    with stage.beat("audition.weighing", name=favoured):
        sums.put([Panel(sums.box.grown(24, 4), border=0)])  # raised hands pass behind it
        _show(names)
        if sway.weight:
            is_average = run.start.learner != "perceptron" and not tryout.step
            stage.say(f"audition.{'on_average' if is_average else 'repeated'}", weight=sway.weight)
        for example, (name, shape), cells in zip(marked, _SHAPES.items(), terms, strict=False):
            if slowly:
                stage.say(f"audition.{name}_counts")
            dancers[example].change(light=1)
            dancers[example].adagio(lineup.steps_of(stage, [phrased[example]]))
            for rival in tryout.ids:
                ends, strength = (dancers[example].id, dancers[rival].id), sway.strengths
                stage.show(Thread(*ends, CLASS_INKS[shape], strength[example, rival]), "world")
            stage.wait("glance")
            _show(cells)
            stage.wait("moment")
        if slowly and not stage.parts["duet"]:
            stage.say("likeness.kernel")
        (other,) = (example for example in tryout.ids if example != sway.favoured)
        line = "mirrors" if sway.is_mirror else "favours"
        facts = {"name": favoured, "other": tryout.letters[other]}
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
        stage.wait("moment" if tryout.step else "reading")
        stage.still()
        for example in marked:
            dancers[example].gesture("wait")
            dancers[example].change(light=DIM + 0.2)
    return [each for each in qualities if isinstance(each, Slot)]


def _show(cells: list[Component]) -> None:
    for cell in cells:
        cell.show()


def _sums(stage: Stage, tryout: Tryout, sway: Sway) -> Table:
    """A row for each of the two: its terms, its score and its quality."""
    start, qualities = tryout.run.start, tryout.figures("quality")
    prior = typeset.fit(start.prior or "", SMALLEST, _HEAD - 10)  # with room for a comma
    facts: Facts = {"others": sway.others, "column": prior, "weight": sway.weight}
    heads = []
    for name in sway.columns:
        key = ("weighted" if sway.weight else "likeness") if name in _SHAPES else name
        text, shape = stage.text(f"audition.{key}_head", **facts), _SHAPES.get(name, 0)
        heads.append(Label(text, "note", width=_HEAD, lines=2, label=shape, hollow=False))
    score = stage.label(
        f"audition.{'average' if tryout.audition.averaged else 'score'}_tag", "note"
    )
    column = typeset.fit(start.quality, SMALLEST, _HEAD)
    quality = Label(stage.text("audition.quality_tag", column=column), "note", width=_HEAD)
    rows: list[list[Component | None]] = [[None, *heads, score, quality]]
    for example in tryout.ids:
        terms = (
            Label(term, "body", CLASS_INKS.get(_SHAPES.get(name, 0), "muted"), width=_FIGURE)
            for term, name in zip(sway.terms[example], sway.columns, strict=True)
        )
        ink = "right" if tryout.is_best(example) else "wrong"
        total = Label(f"= {sway.totals[example]}", "strong", width=_FIGURE)
        grade: Component = Label(qualities[example], "strong", ink, width=_FIGURE)
        if tryout.step:  # a test is looked into afterwards
            grade = Slot(Label("?", "strong", "muted"), grade)
        rows.append([Label(tryout.letters[example], "strong"), *terms, total, grade])
    roomy = Table(rows, across="wide", down="none")
    return roomy if roomy.width <= SAFE.width else Table(rows, down="none")
