"""The film's title over the stage."""

from intellidance.plan.components.arranging import column
from intellidance.plan.components.labels import Label
from intellidance.plan.staging.stage import Stage


def show_title(stage: Stage, title: str, under: Label) -> None:
    stage.title(title)
    is_new = stage.acts[-2:-1] != ["opening"]  # the lecturer's own card has just shown it
    stage.show(column(Label(title, "title") if is_new else None, under), "title")
