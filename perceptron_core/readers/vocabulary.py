"""What people call their columns."""

import re

LABELS = (
    "label", "labels", "class", "target", "gold", "outcome", "diagnosis", "survived", "species",
    "variety", "sentiment", "polarity", "category", "y",
)  # fmt: skip
TEXTS = ("text", "sentence", "sequence", "seq", "message", "review", "tweet", "tree", "parse")
_IDENTIFIERS = ("id", "idx", "index", "uuid", "guid", "key", "name", "no", "nr", "accession")
_ALONE = ("", "#", "row", "rownames", "unnamed: 0", "number", "sample", "subject", "patient")


def names_identifier(name: str) -> bool:
    """True of `id`, `PassengerId`, `sample_name` and the blank over a data frame's index."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name) or [""]
    return name.casefold() in _ALONE or words[-1].lower() in _IDENTIFIERS or words[0] == "id"


def names_column(cell: str) -> bool:
    return cell.casefold() in {*LABELS, *TEXTS, "id", "name"} - {"y"}
