"""An example as written must be the one that the kernel read."""

import math
from collections.abc import Sequence

from perceptron_core.examples import Attribute, Item, Tokens, Vector
from perceptron_core.readers.tables.numbers import parse_number
from perceptron_core.tokens import END, START, Tokenizer
from perceptron_core.trace.events import Written
from perceptron_core.trees import Tree
from perceptron_core.verify.cursor import require, require_fields


def check_written(
    said: Written, item: Item, tokenizer: Tokenizer | None, columns: Sequence[Attribute] = ()
) -> None:
    if not isinstance(item, Vector):
        require_fields(said, cells=())
        _check_text(said, item.words if isinstance(item, Tree) else item, tokenizer == "words")
    elif said.cells:
        require_fields(said, text="", spans=())
        require(len(said.cells) == len(columns), "it should have a cell for each column")
        values = item.entries()
        for cell, column in zip(said.cells, columns, strict=True):
            row = [values.get(feature, 0.0) for feature in column.features]
            agrees = _is_number if column.kind == "number" else _is_category
            # What was filled in for a missing value is a premise, like the vector itself.
            holds = cell is None or agrees(cell, column, row)
            require(holds, f"{cell!r} is not the example's {column.name!r}")
    else:
        require_fields(said, spans=())
        _check_pairs(said.text, item)


def _check_text(said: Written, tokens: Tokens, folded: bool) -> None:
    require(len(said.spans) == len(tokens), "it should have a span for each token")
    done = 0
    for token, (start, stop) in zip(tokens, said.spans, strict=True):
        require(done <= start <= stop <= len(said.text), "its spans should follow each other")
        require(not said.text[done:start].strip(), "some of its text is in no token")
        piece, done = said.text[start:stop], stop
        spellings = (piece, piece.casefold().replace("’", "'")) if folded else (piece,)
        is_mark = token in (START, END) and not piece
        require(is_mark or token in spellings, f"{piece!r} is not the token {token!r}")
    require(not said.text[done:].strip(), "some of its text is in no token")


def _is_number(cell: str, column: Attribute, row: Sequence[float]) -> bool:
    value = column.mean + column.scale * row[0]
    readings = (parse_number(cell, mark) for mark in ("point", "comma"))
    slack = 1e-9 * (abs(column.mean) + abs(value))
    return any(number is not None and abs(number - value) <= slack for number in readings)


def _is_category(cell: str, column: Attribute, row: Sequence[float]) -> bool:
    """A cell may differ from its category in case and spacing. One that training lacks is all 0."""
    named = [name for name, value in zip(column.categories, row, strict=True) if value]
    if not named:
        return cell not in column.categories
    spelt = (" ".join(each.split()).casefold() for each in (cell, *named))
    return sum(row) == len(named) == 1 and len(set(spelt)) == 1


def _check_pairs(text: str, item: Vector) -> None:
    """Sparse features are scaled by amounts that the trace lacks, so only signs are checked."""
    signs = {index: math.copysign(1, value) for index, value in item.entries().items() if value}
    stated = {}
    for pair in (pair for pair in text.split() if not pair.startswith("qid:")):
        index, _, value = pair.partition(":")
        number, is_index = parse_number(value), index.isdecimal() and len(index) <= 20
        require(is_index and number is not None, f"{pair!r} is not index:value")
        if number:
            stated[int(index)] = math.copysign(1, number)
    shifted = ({index - first: sign for index, sign in stated.items()} for first in (0, 1))
    require(signs in shifted, "its text lists other features than its vector")
