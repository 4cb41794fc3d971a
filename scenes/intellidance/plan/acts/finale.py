"""Both sides dance at their scores; the stage's words beside the textbook's; a bow."""

from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Table
from intellidance.plan.programme import act
from intellidance.plan.routines.marks import marked
from intellidance.plan.routines.scores import line_up
from intellidance.plan.routines.titles import show_title
from intellidance.plan.staging import formations
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage

_WORDS = "dancer", "mark", "marked", "thread", "pieces", "lift"
_BOW, _DANCERS = 3.0, 6


@act(order=10, look="dawn", rank=0, parts={"terms": 1.02, "glossary": 2.8, "scores": 5.8})
def finale(stage: Stage, run: Run, casting: Casting) -> None:
    examples = casting.crowd[:_DANCERS]
    if stage.parts["scores"]:
        with stage.scene(), stage.beat("finale.lining_up"):
            stage.headline("finale.scores_idea")
            examples = list(line_up(stage, run, casting.trained)[1])[:_DANCERS]
            end = run.end
            stage.say(
                "finale.parted" if end.train_correct == end.train else "finale.mixed",
                correct=end.train_correct,
                train=end.train,
            )
            stage.mood("full")
            stage.wait("thought")
            stage.wait("reading")

    dancers = marked(stage, run, sorted(examples, key=run.score))
    company = [*dancers[: len(dancers) // 2], stage.machine, *dancers[len(dancers) // 2 :]]
    if stage.parts["glossary"]:
        with stage.scene(), stage.beat("finale.translating"):
            stage.headline("finale.words_idea")
            rows = [[stage.label(f"finale.{side}_head", "kicker") for side in ("stage", "book")]]
            rows += [
                [stage.label(f"finale.stage_{w}"), stage.label(f"finale.book_{w}", "strong")]
                for w in _WORDS
            ]
            stage.show(Table(rows, ("right", "left"), "wide", "close", rules=(1,)))
            _line(stage, company)
            stage.say("finale.words")
            stage.listen()
            stage.wait("moment")

    with stage.beat("finale.bowing"):
        show_title(stage, casting.title, stage.label("film.credit", "lead"))
        _line(stage, company)
        stage.say("finale.moral_svm" if run.is_svm else "finale.moral")
        if stage.parts["terms"] and "fragments" not in stage.acts:
            stage.say("finale.convolution")
        stage.wait_for(*company)
        stage.mood("full")
        stage.listen(0.6)
        for number, dancer in enumerate(company):
            dancer.gesture("bow", seconds=_BOW, delay=0.5 * (abs(number - len(dancers) // 2) > 1))
        stage.still(after="moment")
        stage.wait_for(*company)


def _line(stage: Stage, company: list[Performer]) -> None:
    spots = formations.line(len(company), apart=0.72)
    stage.camera.frame(bodies(spots), "low", seconds=3)
    stage.company.keep_only(*company)
    stage.company.form(company, spots, ("leap", "turns"), canon=2)
