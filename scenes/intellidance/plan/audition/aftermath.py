"""After a pick: where it differs from its rival, and the two marks that a mistake earns."""

from intellidance.explain.auditions import Tryout
from intellidance.explain.phrasing import difference
from intellidance.narration.script import Facts
from intellidance.plan.audition import lineup
from intellidance.plan.components.arranging import row
from intellidance.plan.components.cards.card import Card, Heading, alike
from intellidance.plan.routines import marks
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import CLASS_INKS


def differ(stage: Stage, tryout: Tryout) -> None:
    """Show the pick and its rival in full, light where they differ, and have both dance it."""
    run, turn, phrased = tryout.run, tryout.audition, tryout.phrased(tryout.two)
    exhibits = [run.exhibit(example) for example in tryout.two]
    found, (left, right) = difference(*exhibits), map(tryout.letters.__getitem__, tryout.two)
    spoken = run.names.spoken
    facts: Facts = {"left": left, "right": right, "owner": (left, right)[found.owner]}
    facts |= {"phrase": spoken(found.phrase), "a": spoken(found.sides[0])}
    facts |= {"b": spoken(found.sides[1])}
    with stage.scene(), stage.beat("audition.differing", left=left, right=right):
        stage.headline(f"audition.{found.kind}_idea", **facts)
        qualities = tryout.figures("quality")
        headings = (
            stage.text(
                "audition.picked_card" if example == turn.pick else "audition.passed_card",
                name=tryout.letters[example],
                column=run.start.quality,
                value=qualities[example],
            )
            for example in tryout.two
        )
        each = zip(exhibits, map(Heading, headings), found.lit, found.branches, strict=True)
        cards = alike(Card(own, heading, "half", lit, top) for own, heading, lit, top in each)
        stage.show(row(*cards))
        dancers = lineup.dancers_of(stage, run, tryout.two, tryout.step)
        lineup.line_up(stage, dancers, cards, lineup.steps_of(stage, phrased))
        stage.wait("glance")
        stage.say(f"audition.{found.kind}", **facts)
        for card, lit in zip(cards, found.lit, strict=True):
            card.light(lit, "differs", keep=False)
        stage.wait_until(lineup.perform(stage, dancers, phrased))


def mark(stage: Stage, tryout: Tryout, first: bool) -> None:
    """Close to the camera, the better gets the round mark, and then the pick the diamond."""
    run, turn, phrased = tryout.run, tryout.audition, tryout.phrased(tryout.two)
    dancers = lineup.dancers_of(stage, run, tryout.two, tryout.step)
    after = (tryout.step or 0) + 1
    with stage.scene():
        cards = lineup.cards_for(phrased, (lineup.by_letter(stage, tryout, e) for e in tryout.two))
        stage.place(row(*cards))
        lineup.show(cards, phrased)
        lineup.line_up(stage, dancers, cards)
        for shape, example in ("round", turn.best), ("diamond", turn.pick):
            side, name = tryout.two.index(example), tryout.letters[example]
            with stage.beat(f"audition.pinning_{shape}", name=name):
                stage.headline(f"audition.{shape}_idea", name=name)
                dancers[side].change(pool=1)
                marks.approach(stage, dancers[side])
                stage.say(f"audition.{shape}{'_first' * first}", name=name)
                marks.pin(stage, dancers[side], example, run.marks(example, after))
                title, label = (
                    stage.text(f"audition.{shape}_pinned", name=name),
                    dancers[side].label,
                )
                cards[side].retitle(Heading(title, label, True))
                cards[side].light(phrased[side].lit, CLASS_INKS[label], keep=False)
                stage.wait("glance")
                stage.still()
                stage.wait("glance")
                stage.wait_for(dancers[side])
                if shape == "round":
                    lineup.flourish(dancers[side])
                else:
                    stage.machine.go(stage.camera.across(0.5, -0.8), "turns")
        if first and stage.parts["moral"]:
            with stage.beat("audition.wearing"):
                stage.headline("audition.moral_idea")
                stage.say("audition.moral")
                stage.say("audition.perceptron")
