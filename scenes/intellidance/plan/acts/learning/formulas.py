"""The perceptron's formula, grown piece by piece from what the class has just seen."""

from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import column, row
from intellidance.plan.components.labels import Formula, Slot
from intellidance.plan.components.threads import Thread
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging import formations
from intellidance.plan.staging.reach import bodies, hands
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import CLASS_INKS, Pin

_SUM = "sum_i alpha_i y_i"
# Each stage of the formula: its line, its left side, its right side, and the term of each dancer.
_STAGES = (
    ("update", "w arrow.l w +", "y x", None),
    ("sum", f"w = {_SUM}", "x_i", "x_{}"),
    ("dot", f"w dot x = {_SUM}", "(x_i dot x)", "x_{} dot x"),
    ("kernel", f"f(x) = {_SUM}", "K(x_i, x)", "K(x_{}, x)"),
)
_BENEATH, _DANCERS = -0.17, 3


def formulas(stage: Stage, run: Run, casting: Casting) -> None:
    stages = _STAGES[run.is_svm :]  # an SVM makes no updates
    examples = casting.marked[:_DANCERS]
    with stage.scene():
        stage.kicker()
        stage.headline("learning.symbols")
        last = ["text"] * (len(stages) - 1) + ["shared"]
        rules = [
            row(Formula(s[1]), Formula(s[2], ink), gap="close")
            for s, ink in zip(stages, last, strict=True)
        ]
        glosses = [stage.label(f"formula.gloss_{name}", "kicker") for name, *_ in stages]
        formula, gloss = Slot(*rules), Slot(*glosses)
        stage.place(column(formula, gloss, gap="usual"))
        dancers = marked(stage, run, examples)
        unmarked = [example for example in casting.trained if not run.marks(example)]
        newcomer, *_ = *marked(stage, run, unmarked[:1]), stage.machine
        spots = formations.diagonal(len(examples) + 1, apart=1.15)
        beneath = [(x, 1.6 * _BENEATH, z) for x, z in spots]
        stage.camera.frame([*bodies(spots), *hands(spots), *beneath], "low")
        stage.company.keep_only(*dancers, newcomer)
        stage.company.form([*dancers, newcomer], spots)
        for dancer in *dancers, newcomer:
            dancer.adagio()

        for name, _, _, term in stages:
            with stage.scene(), stage.beat(f"formula.writing_{name}"):
                stage.say(f"formula.{name}")
                formula.next()
                gloss.next()
                # In the update, x is one who earned a mark.
                x = dancers[-1] if name == "update" and dancers else newcomer
                if name != "sum":
                    stage.show(Formula("x", style="figure"), Pin(y=_BENEATH, figure=x.id))
                for dancer in *dancers, newcomer:
                    dancer.change(pool=dancer is x and name != "sum")
                for dancer in dancers if name == "kernel" else ():
                    stage.show(
                        Thread(dancer.id, newcomer.id, CLASS_INKS[dancer.label], 0.4), "world"
                    )
                for number, (example, dancer) in enumerate(zip(examples, dancers, strict=True), 1):
                    if term:
                        sign = run.signed_weight(example)
                        text = Formula(
                            f"{sign} {term.format(number)}", CLASS_INKS[dancer.label], "figure"
                        )
                        stage.show(text, Pin(y=_BENEATH, figure=dancer.id))
