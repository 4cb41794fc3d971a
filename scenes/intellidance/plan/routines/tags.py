"""What a parse tree's labels mean, in the Penn Treebank and in Universal Dependencies."""

import re
from itertools import zip_longest

from intellidance.explain.exhibits import Exhibit
from intellidance.narration.lines import narration
from intellidance.plan.components.arranging import Cell, Table
from intellidance.plan.components.labels import Label
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import Panel

_KNOWN = 0.8  # of a tree's labels, at least, are known if it follows one of the two
_ROWS = 3


class _Legend(Table):
    """On a panel, since it may lie across the bright horizon."""

    def show(self) -> None:
        self.put([Panel(self.box.grown(16, 5), border=0)])
        super().show()


def meaning_of(stage: Stage, exhibit: Exhibit, tag: str) -> str:
    """Empty unless this example is such a tree, and the tag is known."""
    return stage.text(_key(tag)) if has_known_tags(exhibit) and _key(tag) in narration() else ""


def legend(stage: Stage, exhibit: Exhibit) -> Table | None:
    """In two columns, the labels nearest to the top of a tree."""
    if not has_known_tags(exhibit):
        return None
    tags = [tag for tag in dict.fromkeys(_tags(exhibit)) if _key(tag) in narration()][: 2 * _ROWS]
    cells: list[list[Cell]] = [
        [Label(tag, "note", "text", width=170), stage.label(_key(tag), "note")] for tag in tags
    ]
    blank: list[Cell] = [None, None]
    rows = (a + b for a, b in zip_longest(cells[:_ROWS], cells[_ROWS:], fillvalue=blank))
    return _Legend(rows, ("right", "left") * 2, down="none")


def _tags(exhibit: Exhibit) -> list[str]:
    """The highest first, without punctuation or a root that only wraps the sentence."""
    tree = exhibit.tree
    nodes = sorted(
        filter(tree.children.__getitem__, exhibit.below(0)), key=lambda n: -tree.heights[n]
    )
    labels = (tree.labels[node] for node in nodes)
    return [label for label in labels if label[:1].isalpha() and label not in ("ROOT", "TOP")]


def has_known_tags(exhibit: Exhibit) -> bool:
    tags = _tags(exhibit) if exhibit.is_tree else []
    return bool(tags) and sum(_key(tag) in narration() for tag in tags) >= _KNOWN * len(tags)


def _key(tag: str) -> str:
    """`NP-SBJ` is an NP, `nmod:poss` an nmod, and `PRP$` is spelt `PRPS`."""
    return "tags." + re.split("[-:]", tag)[0].replace("$", "S")
