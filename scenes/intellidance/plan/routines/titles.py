"""The film's title over the stage."""

from intellidance.plan.components.arranging import column
from intellidance.plan.components.labels import Label
from intellidance.plan.staging.stage import Stage


def show_title(stage: Stage, title: str, under: Label) -> None:
    stage.title(title)
    stage.show(column(Label(title, "title"), under), "title")
