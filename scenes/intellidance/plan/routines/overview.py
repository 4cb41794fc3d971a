"""The two classes side by side: a few examples of each, or a table's columns by class."""

from intellidance.explain.classes import is_unnamed
from intellidance.explain.profile import profile
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Cell, Table, column, row
from intellidance.plan.components.cards.face import EXAMPLE_SIZE
from intellidance.plan.components.labels import Label, Space, wrapped
from intellidance.plan.components.plots import Bar
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.reach import sustained
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Shown
from intellidance.timeline.screen import CLASS_INKS

_SIDES = -1, 1
_EXAMPLES, _COLUMNS = 3, 7
_LIST = 800  # pixels across
_PLACES = 0.19, 0.36  # of each side's dancers, as shares of the frame from its middle
_LEAST, _CROWDED = 5, 20  # examples of each class; and in all, of which the crowd is too few


def has_overview(run: Run) -> bool:
    """With two features, the floor will show all the data."""
    hidden = [run.label(example) for example in run.trace.excluded if not run.is_test(example)]
    shown = min(run.sizes[side] - hidden.count(side) for side in _SIDES)
    return shown >= _LEAST and run.end.train > _CROWDED and not run.trace.surface


def overview(stage: Stage, run: Run, casting: Casting) -> None:
    examples = {side: casting.typical(run, side, _EXAMPLES) for side in _SIDES}
    dancers = {side: marked(stage, run, examples[side][:2], before=1) for side in _SIDES}
    is_table = run.start.kind == "vector"
    with stage.scene(), stage.beat("crowd.comparing" if is_table else "crowd.listing"):
        stage.headline("crowd.classes_idea")
        if run.end.test:
            stage.kicker("crowd.split", train=run.end.train, test=run.end.test)
        lists = (_list(stage, run, side, examples[side]) for side in _SIDES)
        whole = stage.place(_table(stage, run) if is_table else row(*lists, gap="wide", top=True))
        everyone = [*dancers[-1], *dancers[1]]
        stage.camera.frame_row(5, "level", steps=sustained(phrases(everyone)))
        stage.company.keep_only(*everyone, stage.machine)
        stage.company.form([stage.machine], [stage.camera.across(0.5)])
        for side, own in dancers.items():
            stage.company.form(own, (stage.camera.across(0.5 + side * x) for x in _PLACES))
            for dancer in own:
                dancer.adagio()
        stage.say("crowd.averages" if is_table else "crowd.several")
        stage.wait("moment")  # for the camera to make room
        whole.show()
        for example in () if is_table else (*examples[-1], *examples[1]):
            stage.event(Shown, example)
        if is_unnamed(run.classes[1], run.start.positive):
            stage.say("crowd.codes")
        stage.listen()
        stage.wait("reading")
        stage.say("crowd.task")
    stage.kicker()


def _head(stage: Stage, run: Run, side: int, width: float) -> Table:
    """The class and its size; where its name is only a stand-in, with its label in the file."""
    name, label = run.classes[side], run.start.positive if side > 0 else run.start.negative
    line = "crowd.size_coded" if is_unnamed(run.classes[1], run.start.positive) else "crowd.size"
    size = stage.text(line, count=run.sizes[side], code=label)
    parts = Label(name, "figure", label=side, width=width), Label(size, "note", width=width)
    return column(*parts, gap="none", align="left")


def _list(stage: Stage, run: Run, side: int, examples: list[int]) -> Table:
    cut = (wrapped(run.exhibit(example).text, EXAMPLE_SIZE, _LIST, 2) for example in examples)
    texts = (column(*map(Label, lines), gap="none", align="left") for lines in cut)
    cells = _head(stage, run, side, _LIST), *texts, Space(_LIST)
    return Table(([cell] for cell in cells), ("left",), down="usual", rules=(1,))


def _table(stage: Stage, run: Run) -> Table:
    contrasts, columns = profile(run, _COLUMNS)
    corner = None
    if len(contrasts) < columns:
        corner = stage.label("crowd.some_columns", "note", shown=len(contrasts), columns=columns)
    rows: list[list[Cell]] = [[corner, *(_head(stage, run, side, 480) for side in _SIDES)]]
    for each in contrasts:
        name = each.name if each.is_category else stage.text("crowd.average", column=each.name)
        cells = (
            row(
                Bar(each.bars[side], CLASS_INKS[side], short=True) if each.bars else None,
                Label(each.texts[side], "strong", width=220),
            )
            for side in _SIDES
        )
        rows.append([Label(name, width=620), *cells])
    return Table(rows, ("right", "left", "left"), "wide", "close", rules=(1,))
