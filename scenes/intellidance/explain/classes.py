"""Names for the two classes that can stand in a sentence."""

import re
from collections.abc import Mapping
from itertools import zip_longest

from perceptron_core.wording import shortened

_LONGEST = 20  # characters
_YES, _NO = {"1", "+1", "1.0", "+", "yes", "y", "true"}, {"0", "-1", "0.0", "-", "no", "n", "false"}
_SAYS_NOTHING = {
    "answer", "att", "attr", "attribute", "binary", "category", "class", "decision", "diagnosis",
    "gold", "group", "label", "labels", "outcome", "output", "polarity", "response", "result",
    "sentiment", "status", "target", "true", "type", "value", "var", "variable", "y",
}  # fmt: skip


def class_names(
    positive: str, negative: str, column: str | None, given: Mapping[str, str]
) -> dict[int, str]:
    """A bare label, such as `1` or `no`, takes its meaning from the column's name."""
    labels = {1: positive, -1: negative}
    given = {label.casefold(): name for label, name in given.items()}
    topic = _topic(column)
    answers = {side: _answer(label) for side, label in labels.items()}
    if set(answers.values()) == {True, False} and topic:
        names = {side: topic if yes else f"not {topic}" for side, yes in answers.items()}
    elif answers == {1: True, -1: False}:
        names = {1: "positive", -1: "negative"}
    else:
        names = {
            s: f"{topic or 'class'} {x}" if _is_bare(x) else x.replace("_", " ")
            for s, x in labels.items()
        }
    return _distinct({side: given.get(labels[side].casefold(), names[side]) for side in labels})


def is_unnamed(name: str, label: str) -> bool:
    """Whether the positive class's name is only a stand-in, which tells a student nothing."""
    return name != label and name in ("positive", f"class {label}")


def _topic(column: str | None) -> str:
    """Without a key in brackets. A choice, such as `yes/no`, names no topic."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]+|\(.*\)", " ", column or "").strip(" ?").lower()
    is_empty = len(words) < 2 or "/" in words or _SAYS_NOTHING.issuperset(re.findall(r"\w+", words))
    return "" if is_empty else words.removeprefix("is ")


def _answer(label: str) -> bool | None:
    return True if label.casefold() in _YES else False if label.casefold() in _NO else None


def _is_bare(label: str) -> bool:
    wordy = re.search(r"[^\W\d_]{2}", label) and _answer(label) is None
    return label.isascii() and not wordy


def _distinct(names: dict[int, str]) -> dict[int, str]:
    """Long names are cut short, at the end if that tells them apart and else at the start."""
    short = {side: shortened(name, _LONGEST) for side, name in names.items()}
    if short[1] != short[-1] or names[1] == names[-1]:
        return short
    pairs = zip_longest(*names.values())
    same = max(next(n for n, (a, b) in enumerate(pairs) if a != b) - 4, 0)
    return {side: shortened("…" + name[same:], _LONGEST) for side, name in names.items()}
