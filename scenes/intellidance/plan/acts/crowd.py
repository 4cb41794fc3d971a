"""Everyone dances; then one real example is read and danced, and the two classes are seen."""

from intellidance.explain.crowd import commonest_token, data_facts
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import column
from intellidance.plan.components.cards.card import Card, Heading
from intellidance.plan.components.labels import Label
from intellidance.plan.programme import act
from intellidance.plan.routines.flight import opening_leap
from intellidance.plan.routines.marks import marked
from intellidance.plan.routines.overview import has_overview, overview
from intellidance.plan.routines.reading import solo, spell_out
from intellidance.plan.routines.tags import has_known_tags, legend
from intellidance.plan.routines.titles import show_title
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Shared

_STEPS = 5  # of each example that is read
_DOWNSTAGE = -0.72, 1.5


@act(order=1, look="dusk", rank=0, parts={"leap": 1.3, "examples": 1.6, "unison": 7.5})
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
        _example(stage, run, casting.crowd[0], first=True)
        if has_overview(run):
            overview(stage, run, casting)
        elif casting.crowd[1:]:
            _example(stage, run, casting.crowd[1], first=False)


def _opening(stage: Stage, dancers: list[Performer], title: str, subtitle: Label) -> None:
    """One dancer leaps across, close to the camera, which draws back as the others pour in."""
    point, *spots = formations.wedge(len(dancers))
    stage.title("")
    stage.company.keep_only(*dancers)
    if stage.parts["leap"]:
        opening_leap(stage, dancers[0])

    with stage.beat("crowd.entering", dancers=len(dancers)):
        stage.mood("full")
        show_title(stage, title, subtitle)
        stage.camera.frame(bodies([point, *spots], phrases(dancers)), "level", seconds=3)
        stage.company.form(dancers, [point, *spots], ("turns", "leap", "leap"), canon=3)
        for dancer in dancers:
            dancer.dance()
        stage.wait("moment")
        stage.say("crowd.welcome")
        stage.wait_for(*dancers)
        stage.wait("reading")


def _unison(stage: Stage, run: Run, crowd: list[int], dancers: list[Performer]) -> None:
    if not (found := commonest_token(run, crowd)):
        return
    token, having = found
    name = run.names.joined([token])
    alike = [dancer for dancer, example in zip(dancers, crowd, strict=True) if example in having]
    with stage.beat("crowd.in_unison", dancers=len(alike)):
        stage.headline("crowd.together", piece=f"“{name}”")
        spots = [_DOWNSTAGE, *(dancer.spot for dancer in dancers if dancer.spot)]
        stage.camera.frame(bodies(spots), "level")
        stage.machine.go(_DOWNSTAGE)
        stage.machine.gesture("consider")
        stage.wait("glance")
        for dancer in dancers:
            dancer.change(light=1 if dancer in alike else DIM, gold=dancer in alike)
        for dancer in alike:
            dancer.dance([stage.vocabulary.token(token)])
        stage.event(Shared)
        stage.say("crowd.in_common", piece=run.names.spoken(name))
        stage.wait("reading")
        stage.still()


def _example(stage: Stage, run: Run, example: int, first: bool) -> None:
    exhibit, (dancer,) = run.exhibit(example), marked(stage, run, [example], before=1)
    name, (kind, facts) = run.classes[exhibit.label], data_facts(run)
    card = Card(exhibit, Heading(stage.text("film.labelled", name=name), exhibit.label), "full")
    with stage.scene(), stage.beat("crowd.spelling", name=name, example=exhibit.summary):
        stage.headline("crowd.point")
        beside = column(card, legend(stage, exhibit) if first else None)
        solo(stage, dancer, beside, 1 if first else -1)
        if first:
            stage.say(
                "crowd.each_parses" if has_known_tags(exhibit) else f"crowd.each_{kind}", **facts
            )
        else:
            _name(stage, name, exhibit.quotation)
        stage.wait("moment")  # for the others to clear the card's place
        beside.show()
        spell_out(stage, dancer, card, _STEPS)
        dancer.adagio()
        if first:
            _name(stage, name, exhibit.quotation)
        else:
            stage.machine.go(stage.camera.across(0.44, -2.4))
            stage.say("crowd.task")


def _name(stage: Stage, name: str, quotation: str) -> None:
    stage.say("crowd.quoted" if quotation else "crowd.this_one", name=name, example=quotation)
