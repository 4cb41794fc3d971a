"""The film's title over the stage."""

from intellidance.plan.components.arranging import column
from intellidance.plan.components.labels import Label
from intellidance.plan.staging import formations
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage


def show_title(stage: Stage, title: str, under: Label) -> None:
    stage.title(title)
    is_new = stage.acts[-2:-1] != ["opening"]  # the lecturer's own card has just shown it
    stage.show(column(Label(title, "title") if is_new else None, under), "title")


def curtain_call(stage: Stage, company: list[Performer], title: str, credit: Label) -> None:
    """They dance into one line under the title, ready to bow."""
    spots = formations.line(len(company), apart=0.72)
    show_title(stage, title, credit)
    stage.mood("full")
    stage.camera.frame(bodies(spots), "low", seconds=3)
    stage.company.form(company, spots, ("turns", "leap"))
