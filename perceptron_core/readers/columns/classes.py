"""From labels as they were typed to a positive and a negative class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_core.errors import InputError
from perceptron_core.examples import Label
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row
from perceptron_core.wording import listed, quoted, shortened, suggestion

_OBVIOUS = ("+", "1", "yes", "true", "positive", "pos")


def class_key(label: str) -> str:
    """Equal for `Spam` and `spam`, for `+1` and `1.0`, and for `no` and C4.5's `no.`"""
    key = " ".join(unicodedata.normalize("NFKC", label).casefold().replace("−", "-").split())
    key = key.rstrip(". ") or key
    whole = re.fullmatch(r"(?:\+|(-))?(\d+)(?:[.,]0+)?", key)
    return (whole[1] or "") + whole[2] if whole else key


@dataclass(frozen=True)
class Classes:
    positive: str
    negative: str
    names: tuple[str, ...]  # these two, and any others
    signs: dict[str, Label | None]  # for each label as typed; None for a class left out
    notes: list[str]


def choose_classes(
    train: Sequence[Row], test: Sequence[Row], column: int, where: str, reading: Reading
) -> Classes:
    """`where` names the label's column for messages."""
    typed = Counter(row.cells[column] for row in train)
    keys = {label: class_key(label) for label in {*typed, *(row.cells[column] for row in test)}}
    if len({keys[label] for label in typed}) == 1 and all(len(label) == 1 for label in typed):
        keys = {label: label for label in keys}  # the classes are `A` and `a`
    spellings: dict[str, list[str]] = {}
    for label in sorted(typed, key=lambda label: (-typed[label], len(label), label.swapcase())):
        spellings.setdefault(keys[label], []).append(label)
    names = {key: _shown(spellings[key][0]) for key in sorted(spellings)}
    try:
        sizes = {key: sum(typed[label] for label in spellings[key]) for key in names}
        positive, negative = _sides(names, sizes, where, reading)
    except InputError as error:
        raise InputError(error.cause, train[0].file) from None
    for row in test:
        if keys[label := row.cells[column]] not in names and len(names) == 2:
            raise row.error(
                f"no training example has the class {quoted(label)}; "
                f"{suggestion(label, names.values())}"
            )
    signs: dict[str, Label | None] = {
        label: 1 if key == positive else -1 if negative in (key, None) else None
        for label, key in keys.items()
    }
    notes = [
        f"{listed(map(quoted, alike))} are one class" for alike in spellings.values() if alike[1:]
    ]
    rest = "the rest" if "other" in names else "other"
    other = rest if negative is None else names[negative]
    return Classes(
        names[positive], other, tuple(dict.fromkeys([*names.values(), other])), signs, notes
    )


def _shown(label: str) -> str:
    """Without C4.5's full stop, or the decimals of a class that was saved as `1.000`."""
    return re.sub(r"^([+-]?\d+)\.0+$", r"\1", label.rstrip(". ") or label)


def _sides(
    names: dict[str, str], sizes: dict[str, int], where: str, reading: Reading
) -> tuple[str, str | None]:
    """The keys of the two classes; None for the rest of several."""
    if len(names) == 1:
        raise InputError(
            f"every example has the class {quoted(next(iter(names.values())))} ({where}); "
            "two classes are needed"
        )
    positive, negative = _find(reading.positive, names), _find(reading.negative, names)
    if positive is None and len(names) > 2:
        classes = listed((f"{shortened(names[key])} ({sizes[key]:,})" for key in names), 20)
        raise InputError(
            f"there are {len(names):,} classes ({where}): {classes}. Name one with --positive to "
            "set it against the rest, or two with --positive and --negative; "
            "or name another column with --label"
        )
    if positive is None:
        others = [key for key in names if key != negative]
        obvious = ("y",) if set(names) == {"y", "n"} else _OBVIOUS
        positive = next((key for key in obvious if key in others), others[0])
    if positive == negative:
        raise InputError("--positive and --negative name the same class")
    if len(names) == 2:
        negative = next(key for key in names if key != positive)
    return positive, negative


def _find(wanted: str | None, names: dict[str, str]) -> str | None:
    if wanted is None:
        return None
    for key in wanted, class_key(wanted):
        if key in names:
            return key
    raise InputError(f"there is no class {quoted(wanted)}; {suggestion(wanted, names.values())}")
