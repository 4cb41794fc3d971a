"""The dynamic program: why nobody lists the pieces."""

from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.programme import Need, act
from intellidance.plan.routines import marks
from intellidance.plan.routines.tables import can_tabulate, tabulate
from intellidance.plan.staging.stage import Stage

_A_TABLE = Need(
    lambda run, casting: any(can_tabulate(run, pair) for pair in casting.pairs),
    "two examples that share something under a built-in kernel that is not linear; "
    "rows may have twelve columns at most",
)


@act(order=7, look="void", rank=4.6, parts={"cell": (7.8, 10.2)}, needs=_A_TABLE)
def table(stage: Stage, run: Run, casting: Casting) -> None:
    pair = next(pair for pair in casting.pairs if can_tabulate(run, pair))
    headings = (marks.heading(stage, run, example) for example in pair.ids)
    slow = 2 + stage.parts["cell"]  # a cell that stands alone, and one that is fed
    tabulate(stage, run, pair, marks.marked(stage, run, pair.ids), headings, slow)
