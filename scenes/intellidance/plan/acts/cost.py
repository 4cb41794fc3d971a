"""The threads become a web, and the web the Gram matrix."""

from itertools import combinations

from intellidance import typeset
from intellidance.explain.gram import gram, possible_pairs
from intellidance.explain.numbers import raised
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.labels import STYLES, Label, Space
from intellidance.plan.components.plots import Tile
from intellidance.plan.components.threads import Thread
from intellidance.plan.programme import act
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging import formations
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Shown

_DANCERS, _NAMES = 7, 760


@act(order=3, look="steel", rank=6.4)
def cost(stage: Stage, run: Run, casting: Casting) -> None:
    examples, end = casting.crowd[:_DANCERS], run.end
    dancers = dict(zip(examples, marked(stage, run, examples), strict=True))
    cells, exponent = gram(run, examples)
    met = [pair for pair in combinations(examples, 2) if cells[pair].met]
    spots = formations.ring(len(examples))

    with stage.beat("cost.weaving", pairs=len(met)):
        stage.headline("cost.web_idea")
        stage.camera.frame(bodies(spots), "raised", -9)
        stage.company.keep_only(*dancers.values())
        stage.company.form(dancers.values(), spots, ("turns",))
        for dancer in dancers.values():
            dancer.adagio()
        stage.say("cost.ask")
        stage.wait_for(*dancers.values())
        stage.camera.frame(bodies(spots), "raised", 9, seconds=4)
        stage.say("cost.web" if met else "cost.no_web")
        for a, b in met:
            stage.show(
                Thread(dancers[a].id, dancers[b].id, strength=cells[a, b].strength / 2), "world"
            )
            stage.wait(2 / len(met))
        stage.wait("moment")

    facts = {"pairs": end.pairs, "possible": possible_pairs(end.train), "train": end.train}
    with stage.beat("cost.tabling", **facts):
        stage.headline("cost.gram_idea")
        rows = [
            [
                row(
                    _start(run.exhibit(a).text), Label(str(n), "note", "text"), Space(0), gap="wide"
                ),
                *(Tile(cells[a, b].text, cells[a, b].shade, cells[a, b].met) for b in examples),
            ]
            for n, a in enumerate(examples, 1)
        ]
        scale = stage.label("cost.scale", power=f"10{raised(exponent)}") if exponent else None
        heads = [
            row(scale, stage.label("cost.unmet", "note"), gap="wide"),
            *(Label(str(n), "note") for n in range(1, len(rows) + 1)),
        ]
        table = stage.place(Table([heads, *rows], ("right",), "none", "none"))
        counts = (
            stage.label("cost.count", "figure", **facts),
            stage.label("cost.count_note", "note", **facts),
        )
        count = stage.place(column(*counts, align="left"), "left")
        stage.camera.frame(bodies(spots), "raised")
        stage.say("cost.gram")
        stage.wait("moment")  # for the camera to make room
        table.show()
        for example in examples:
            stage.event(Shown, example)
        if run.memorises:
            stage.say("cost.bonus")
        stage.say("cost.run", **facts)
        count.show()

    with stage.beat("cost.pondering"):
        stage.headline("cost.growth_idea")
        stage.say("cost.worst")


def _start(text: str) -> Label:
    """Cut at its end, since a cut in a row's middle would join one column to another's value."""
    return Label(typeset.fit(text, STYLES["kicker"].size, _NAMES), "kicker", "text")
