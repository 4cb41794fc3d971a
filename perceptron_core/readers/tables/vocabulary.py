"""What people call their columns and their classes."""

import re

SURE_LABELS = ("label", "labels", "target", "class")
LABELS = (
    *SURE_LABELS, "gold", "outcome", "diagnosis", "survived", "species", "variety", "sentiment",
    "polarity", "y",
)  # fmt: skip
# Often the class, and often a feature.
MAYBE_LABELS = (
    "category", "type", "kind", "group", "status", "result", "response", "decision", "verdict",
    "default", "churn", "attrition", "spam", "fraud", "play", "passed", "output",
)  # fmt: skip
QUALITIES = ("label", "target", "quality", "relevance")  # of rival candidates
TRAITS = ("sex", "gender", "male", "female", "m", "f")  # as names or values: seldom the class
TEXTS = ("text", "sentence", "sequence", "seq", "message", "review", "tweet", "tree", "parse")

# Classes, the surest first.
POSITIVES = (
    "+", "1", "yes", "true", "positive", "pos", "spam", "malignant", "fraud", "toxic", "poisonous",
    "sick", "ill", "case", "abnormal", "good",
)  # fmt: skip
NEGATIVES = (
    "-", "0", "-1", "no", "false", "negative", "neg", "ham", "benign", "healthy", "normal",
    "control", "none", "other",
)  # fmt: skip

_KEYS = {"id", "uuid", "guid"}
_PERSONAL = {
    "name", "surname", "forename", "firstname", "lastname", "fullname", "username", "email",
    "mail", "phone", "telephone", "address", "ssn",
}  # fmt: skip
_CODES = {
    *_PERSONAL, "idx", "index", "key", "no", "nr", "num", "number", "accession", "code", "serial",
    "ref", "ticket", "customer", "client", "account", "invoice", "zip", "postcode",
}  # fmt: skip
_ROW_NAMES = {
    "", "#", "row", "rownames", "unnamed: 0", "__index_level_0__", "sample", "subject", "patient",
    "student", "participant", "case", "obs",
}  # fmt: skip
_QUANTITIES = {
    "age", "dose", "hour", "time", "year", "day", "month", "week", "income", "salary", "price",
    "cost", "amount", "balance", "size", "area", "length", "width", "height", "weight", "mass",
    "distance", "speed", "pressure", "temperature", "score", "count", "total", "population",
}  # fmt: skip


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)] or [""]


def names_key(name: str) -> bool:
    """True of `id` and `PatientId`: no feature, even where its values repeat."""
    return _words(name)[-1] in _KEYS or _words(name)[0] in _KEYS


def names_person(name: str) -> bool:
    """True of `Surname` and `first_name`, which many rows may share."""
    return _words(name)[-1] in _PERSONAL


def names_identifier(name: str) -> bool:
    """True of `ticket` and the blank over a data frame's index: no feature if most differ."""
    return name.casefold() in _ROW_NAMES or _words(name)[-1] in _CODES


def names_label(name: str) -> bool:
    return bool(({*LABELS, "category"} - {"y"}) & set(_words(name)))


def names_quantity(name: str) -> bool:
    """True of what is measured, though it may rise from row to row."""
    words = {word.removesuffix("s") for word in _words(name)} | set(_words(name))
    return bool(re.fullmatch(r"[txyz]\d*", name) or words & _QUANTITIES)


def names_date(name: str) -> bool:
    return bool({"date", "datetime", "timestamp"} & set(_words(name)))


def names_column(cell: str) -> bool:
    """True of a usual heading, such as `label` or `text`, which shows that a row is a header."""
    return cell.casefold() in {*LABELS, *TEXTS, "category", "id", "name"} - {"y"}
