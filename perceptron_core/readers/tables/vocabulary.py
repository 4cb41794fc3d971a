"""What people call their columns."""

import re

SURE_LABELS = ("label", "labels", "class", "target")
LABELS = (
    *SURE_LABELS, "gold", "outcome", "diagnosis", "survived", "species", "variety", "sentiment",
    "polarity", "category", "y",
)  # fmt: skip
TEXTS = ("text", "sentence", "sequence", "seq", "message", "review", "tweet", "tree", "parse")
_KEYS = ("id", "uuid", "guid")
_NAMES = ("idx", "index", "key", "name", "no", "nr", "number", "accession")
_ALONE = ("", "#", "row", "rownames", "unnamed: 0", "sample", "subject", "patient")


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)] or [""]


def names_key(name: str) -> bool:
    """True of `id` and `PatientId`: no feature, even where its values repeat."""
    return _words(name)[-1] in _KEYS or _words(name)[0] in _KEYS


def names_identifier(name: str) -> bool:
    """True of `sample_name` and the blank over a data frame's index: no feature if all differ."""
    return name.casefold() in _ALONE or _words(name)[-1] in _NAMES


def names_label(name: str) -> bool:
    return bool(({*LABELS} - {"y"}) & set(_words(name)))


def names_quantity(name: str) -> bool:
    """True of what may well be measured in steps of one."""
    return bool(re.fullmatch(r"[txyz]\d*|(?i:age|dose|hours?|time|years?)\b.*", name))


def names_date(name: str) -> bool:
    return bool({"date", "datetime", "timestamp"} & set(_words(name)))


def names_column(cell: str) -> bool:
    return cell.casefold() in {*LABELS, *TEXTS, "id", "name"} - {"y"}
