"""Everyone dances; then one real example of each class is read, and danced."""

from intellidance.explain.crowd import commonest_token, data_facts
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import row
from intellidance.plan.components.cards.card import Card, Heading, alike
from intellidance.plan.components.labels import Label
from intellidance.plan.programme import act
from intellidance.plan.routines.marks import marked
from intellidance.plan.routines.reading import spell_out
from intellidance.plan.routines.titles import show_title
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Shared

_STEPS = 4  # of each example that is read


@act(order=1, look="dusk", rank=0, parts={"examples": 1.6, "unison": 7.5})
def crowd(stage: Stage, run: Run, casting: Casting) -> None:
    dancers = marked(stage, run, casting.crowd, before=1)
    kind, facts = data_facts(run)
    with stage.scene():
        _opening(
            stage, dancers, casting.title, stage.label(f"crowd.subtitle_{kind}", "lead", **facts)
        )
    stage.kicker()
    if stage.parts["unison"]:
        _unison(stage, run, casting.crowd, dancers)
    if stage.parts["examples"]:
        _examples(stage, run, casting.crowd[:2], kind, facts["count"])


def _opening(stage: Stage, dancers: list[Performer], title: str, subtitle: Label) -> None:
    """One dancer leaps across, close to the camera, which draws back as the others pour in."""
    spots = formations.wedge(len(dancers))
    with stage.beat("crowd.entering", dancers=len(dancers)):
        stage.title(title)
        stage.camera.frame_row(1)
        stage.company.keep_only(*dancers)
        x, z = last = spots.pop()
        dancers[0].go(last, "leap", start=(-x, z))
        dancers[0].dance()
        stage.wait("reading")
        stage.mood("full")
        show_title(stage, title, subtitle)
        stage.camera.frame(bodies([*spots, last], phrases(dancers)), "level", seconds=4)
        stage.company.form(dancers[1:], spots, ("turns", "leap", "leap"), canon=4)
        for dancer in dancers[1:]:
            dancer.dance()
        stage.say("crowd.welcome")
        stage.wait_for(*dancers)
        stage.wait("reading")


def _unison(stage: Stage, run: Run, crowd: list[int], dancers: list[Performer]) -> None:
    if not (found := commonest_token(run, crowd)):
        return
    token, having = found
    alike = [dancer for dancer, example in zip(dancers, crowd, strict=True) if example in having]
    with stage.beat("crowd.in_unison", dancers=len(alike)):
        stage.headline("crowd.together")
        stage.machine.go((-0.72, 1.5))
        stage.machine.gesture("consider")
        stage.wait("glance")
        for dancer in dancers:
            dancer.change(light=1 if dancer in alike else DIM, gold=dancer in alike)
        for dancer in alike:
            dancer.dance([stage.vocabulary.token(token)])
        stage.event(Shared)
        stage.say("crowd.in_common", piece=run.names.spoken(run.names.joined([token])))
        stage.wait("reading")
        stage.still()


def _examples(stage: Stage, run: Run, examples: list[int], kind: str, count: int | str) -> None:
    exhibits, dancers = list(map(run.exhibit, examples)), marked(stage, run, examples, before=1)
    headings = (
        Heading(stage.text("film.labelled", name=run.classes[x.label]), x.label) for x in exhibits
    )
    cards = alike(Card(x, heading, "half") for x, heading in zip(exhibits, headings, strict=True))
    stage.show(row(*cards))
    steps = [step for x in exhibits for step in x.steps(stage.vocabulary, x.excerpt(_STEPS))]
    stage.camera.frame_row(2, steps=steps)
    stage.company.keep_only(*dancers, stage.machine)
    stage.company.form(dancers, (stage.camera.under(card.box) for card in cards))
    stage.machine.go(stage.camera.across(0.5, -2.4))
    stage.machine.gesture("consider")
    stage.headline("crowd.point")

    for first, dancer, card in zip((True, False), dancers, cards, strict=False):
        name, quotation = run.classes[card.exhibit.label], card.exhibit.quotation
        with stage.beat("crowd.spelling", name=name, example=card.exhibit.summary):
            if first:
                stage.say(f"crowd.each_{kind}", count=count)
            for other in dancers:
                other.change(pool=other is dancer, light=1 if other is dancer else DIM + 0.15)
            stage.say(
                "crowd.quoted" if quotation else "crowd.this_one", name=name, example=quotation
            )
            stage.still(after="moment")
            spell_out(stage, dancer, card, _STEPS)
            if not first:
                stage.say("crowd.task")
                stage.machine.gesture("present", dancer)
