"""The textbook's words; both sides at their scores; the machine's leap; and a bow."""

from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Table
from intellidance.plan.programme import act
from intellidance.plan.routines.flight import closing_leap
from intellidance.plan.routines.gathering import in_a_vee
from intellidance.plan.routines.marks import marked
from intellidance.plan.routines.scores import line_up
from intellidance.plan.routines.titles import curtain_call
from intellidance.plan.staging.company import around
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage

_WORDS = "dancer", "mark", "marked", "thread", "pieces", "lift"
_BOW, _DANCERS = 3.0, 6


@act(
    order=10,
    look="dusk",
    rank=0,
    parts={"terms": 1.02, "leap": 3.4, "glossary": 2.8, "scores": 6.8},
)
def finale(stage: Stage, run: Run, casting: Casting) -> None:
    examples = casting.crowd[:_DANCERS]
    if stage.parts["glossary"]:
        _glossary(stage, marked(stage, run, examples[:4]))
    if stage.parts["scores"]:
        examples = _scores(stage, run, casting)[:_DANCERS]
    dancers = marked(stage, run, sorted(examples, key=run.score))

    stage.light("dawn")
    stage.company.keep_only(*dancers, stage.machine)
    moral = "finale.moral_svm" if run.is_svm else "finale.moral"
    if stage.parts["leap"]:
        closing_leap(stage, dancers, moral)

    with stage.beat("finale.bowing"):
        company = around(stage.machine, dancers)
        curtain_call(stage, company, casting.title, stage.label("film.credit", "lead"))
        if not stage.parts["leap"]:
            stage.say(moral)
        if stage.parts["terms"] and "fragments" not in stage.acts:
            stage.say("finale.convolution")
        stage.wait_for(*company)
        stage.listen(0.6)
        for number, dancer in enumerate(company):
            dancer.gesture("bow", seconds=_BOW, delay=0.5 * (abs(number - len(dancers) // 2) > 1))
        stage.still(after="moment")
        stage.wait_for(*company)


def _glossary(stage: Stage, dancers: list[Performer]) -> None:
    with stage.scene(), stage.beat("finale.translating"):
        stage.headline("finale.words_idea")
        rows = [[stage.label(f"finale.{side}_head", "kicker") for side in ("stage", "book")]]
        rows += [
            [stage.label(f"finale.stage_{w}"), stage.label(f"finale.book_{w}", "strong")]
            for w in _WORDS
        ]
        stage.show(Table(rows, ("right", "left"), "wide", "close", rules=(1,)))
        in_a_vee(stage, dancers, 1.2)
        stage.say("finale.words")
        stage.listen()
        stage.wait("moment")


def _scores(stage: Stage, run: Run, casting: Casting) -> list[int]:
    """Returns those who found room."""
    end = run.end
    with stage.scene(), stage.beat("finale.lining_up"):
        stage.headline("finale.scores_idea")
        stage.light("void")
        _, dancers = line_up(stage, run, casting.trained)
        line = "finale.parted" if end.train_correct == end.train else "finale.mixed"
        stage.say(line, correct=end.train_correct, train=end.train)
        stage.mood("full")
        stage.wait("thought")
        stage.wait("reading")
    return list(dancers)
