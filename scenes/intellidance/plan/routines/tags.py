"""What a parse tree's labels mean, where they are the Penn Treebank's."""

from itertools import zip_longest

from intellidance.explain.exhibits import Exhibit
from intellidance.narration.lines import narration
from intellidance.plan.components.arranging import Cell, Table
from intellidance.plan.components.labels import Label
from intellidance.plan.staging.stage import Stage

_PENN = 0.8  # of a tree's labels, at least, are known if it is one of theirs
_ROWS = 3


def meaning_of(stage: Stage, exhibit: Exhibit, tag: str) -> str:
    """Empty unless this example is such a tree, and the tag is known."""
    return stage.text(_key(tag)) if is_penn(exhibit) and _key(tag) in narration() else ""


def legend(stage: Stage, exhibit: Exhibit) -> Table | None:
    """In two columns, the labels nearest to the top of a tree."""
    if not is_penn(exhibit):
        return None
    tags = [tag for tag in dict.fromkeys(_tags(exhibit)) if _key(tag) in narration()][: 2 * _ROWS]
    cells: list[list[Cell]] = [
        [Label(tag, "note", "text", width=170), stage.label(_key(tag), "note")] for tag in tags
    ]
    blank: list[Cell] = [None, None]
    rows = (a + b for a, b in zip_longest(cells[:_ROWS], cells[_ROWS:], fillvalue=blank))
    return Table(rows, ("right", "left") * 2, down="none")


def _tags(exhibit: Exhibit) -> list[str]:
    """The highest first, without punctuation or a root that only wraps the sentence."""
    tree = exhibit.tree
    nodes = sorted(
        filter(tree.children.__getitem__, exhibit.below(0)), key=lambda n: -tree.heights[n]
    )
    labels = (tree.labels[node] for node in nodes)
    return [label for label in labels if label[:1].isalpha() and label not in ("ROOT", "TOP")]


def is_penn(exhibit: Exhibit) -> bool:
    tags = _tags(exhibit) if exhibit.is_tree else []
    return bool(tags) and sum(_key(tag) in narration() for tag in tags) >= _PENN * len(tags)


def _key(tag: str) -> str:
    """`NP-SBJ` is an NP, and `PRP$` is spelt `PRPS`."""
    return "tags." + tag.partition("-")[0].replace("$", "S")
