"""The title; rival candidates, one by one and side by side; and what reranking is."""

from intellidance.explain.auditions import Tryout
from intellidance.explain.phrasing import Phrased, difference
from intellidance.plan.audition import lineup
from intellidance.plan.audition.casting import CHORUS, Bill
from intellidance.plan.components.cards.card import Card, Heading
from intellidance.plan.routines.flight import opening_leap
from intellidance.plan.routines.reading import solo
from intellidance.plan.routines.titles import show_title
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage

_WHOLE = 9  # words, at most, of a tree that is drawn from its root


def crowd(stage: Stage, bill: Bill) -> None:
    _title(stage, bill)
    tryout = bill.example
    if tryout.is_of_parses and stage.parts["solos"]:
        _solos(stage, tryout)
    if stage.parts["task"]:
        _task(stage, tryout)


def _title(stage: Stage, bill: Bill) -> None:
    run = bill.run
    dancers = lineup.dancers_of(stage, run, bill.company[:CHORUS], before=1)
    stage.title("")
    stage.company.keep_only(*dancers)
    if stage.parts["leap"]:
        opening_leap(stage, dancers[0])
    with stage.scene(), stage.beat("audition.entering", dancers=len(dancers)):
        stage.mood("full")
        under = stage.label("audition.subtitle", "lead", groups=run.end.train_groups)
        show_title(stage, bill.title, under)
        spots = formations.vee(len(dancers), apart=0.95)[::-1]
        stage.camera.frame(bodies(spots, phrases(dancers)), "low", seconds=3)
        stage.company.form(dancers, spots, ("turns", "leap", "leap"), canon=3)
        for dancer in dancers:
            dancer.dance()
        stage.say("audition.welcome")
        if not stage.parts["task"]:
            stage.say("audition.reranking")
        stage.wait_for(*dancers)
        stage.wait("moment")


def _solos(stage: Stage, tryout: Tryout) -> None:
    """Two parses, one after the other. Each run of words lights in the tree as it is danced."""
    first, best = tryout.audition.first, tryout.audition.best
    two = [first, tryout.ids[1] if best == first else best]
    exhibits, phrased = [tryout.run.exhibit(e) for e in two], tryout.phrased(two)
    found = difference(*exhibits)
    pauses_differ = len({tuple(map(len, own.breaths)) for own in phrased}) > 1
    lines = "parse", "other_pauses" if pauses_differ else "same_words"
    lineup.announce(stage, tryout, placed=False)
    stage.kicker()
    for side, (exhibit, own) in enumerate(zip(exhibits, phrased, strict=True)):
        (dancer,) = lineup.dancers_of(stage, tryout.run, [exhibit.id], before=1)
        with stage.scene(), stage.beat("audition.phrasing", example=exhibit.summary):
            stage.headline("audition.same_words_idea" if side else "audition.parse_idea")
            heading = Heading(stage.text("audition.letter_card", name=tryout.letters[exhibit.id]))
            branch = found.branches[side] if len(exhibit.places) > _WHOLE else 0
            card = Card(exhibit, heading, "full", found.lit[side] + own.focus, branch)
            solo(stage, dancer, card, -1 if side else 1)
            stage.camera.frame(bodies([(0, 0)], lineup.steps_of(stage, [own])), "low")  # with leaps
            card.show()
            stage.say(f"audition.{lines[side]}")
            times = lineup.breathe(stage, dancer, own)
            highlight = lineup.highlight(stage, [own], [times])
            for places, timed in zip(own.breaths, times, strict=True):
                stage.wait_until(timed[0].start)
                card.light(places, "differs", keep=False)
                if highlight in timed:
                    stage.wait_until(highlight.peak)
                    stage.still()
            stage.wait_for(dancer)


def _task(stage: Stage, tryout: Tryout) -> None:
    start, turn, phrased = tryout.run.start, tryout.audition, tryout.phrased(tryout.ids)
    dancers = lineup.dancers_of(stage, tryout.run, tryout.ids, before=1)
    first, best = tryout.letters[turn.first], tryout.letters[turn.best]

    with stage.scene():
        with stage.beat("audition.lining_up", **lineup.announce(stage, tryout, placed=False)):
            stage.headline("audition.rivals_idea")
            cards = lineup.cards_for(
                phrased, (lineup.by_letter(stage, tryout, e) for e in tryout.ids)
            )
            priors = [
                lineup.tag(stage, "prior", value, column=start.prior) if start.prior else None
                for value in tryout.figures("prior").values()
            ]
            qualities = lineup.quality_tags(stage, tryout)
            stage.place(lineup.under(cards, priors, qualities))
            lineup.show(cards, phrased)
            lineup.line_up(stage, dancers, cards, lineup.steps_of(stage, phrased))
            if not (tryout.is_of_parses and stage.parts["solos"]):
                stage.say("audition.each")
            stage.say(f"audition.{'parses' if tryout.is_of_parses else 'rivals'}", size=turn.size)
            end = lineup.perform(stage, dancers, phrased)
            if tryout.is_of_parses:
                _explain_brackets(stage, phrased)
            elif any(own.lit for own in phrased):
                stage.say("audition.lit")
            stage.wait_until(end)
        with stage.beat("audition.favouring", name=first):
            stage.headline("audition.first_idea", name=first)
            line = "audition.by_prior" if start.prior else "audition.by_order"
            stage.say(line, name=first, column=start.prior or "")
            for tag in filter(None, [*priors, *qualities]):
                tag.show()
            lineup.single_out(stage, dancers, dancers[tryout.ids.index(turn.first)])
        with stage.beat("audition.grading", name=best):
            stage.headline("audition.graded_idea")
            stage.say(
                "audition.f1"
                if tryout.is_of_parses and tryout.run.is_graded_by_f1
                else "audition.graded",
                column=start.quality,
            )
            for quality in qualities:
                quality.next()
            stage.say(f"audition.{'first' if best == first else 'other'}_is_best", name=best)
            stage.headline("audition.best_idea", name=best)
            lineup.single_out(stage, dancers, dancers[tryout.ids.index(turn.best)])
        with stage.beat("audition.watching"):
            stage.headline("audition.reranking_idea")
            stage.say("audition.reranking")
            stage.machine.change(light=1)
            stage.company.form(dancers, (stage.camera.under(card.box) for card in cards))
            for dancer in dancers:
                dancer.adagio()
            stage.say("audition.task")


def _explain_brackets(stage: Stage, phrased: list[Phrased]) -> None:
    labels = {label for own in phrased for label in own.labels}
    if labels:
        stage.say("audition.brackets")
    if "NP" in labels:
        stage.say("audition.noun_phrase")
    if any(own.has_breaks for own in phrased):
        stage.say("audition.breaks")
