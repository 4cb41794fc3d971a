"""From labels as they were typed to a positive and a negative class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from perceptron_core.errors import InputError
from perceptron_core.examples import Label
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import is_number
from perceptron_core.readers.tables.table import Row
from perceptron_core.readers.tables.vocabulary import NEGATIVES, POSITIVES
from perceptron_core.wording import listed, quoted, shortened, suggestion

FASTTEXT = "__label__"


def class_key(label: str) -> str:
    """Equal for `Spam` and `spam`, for `+1` and `1.0`, and for `no` and C4.5's `no.`"""
    key = " ".join(unicodedata.normalize("NFKC", label).casefold().replace("−", "-").split())
    return re.sub(r"^\+(?=\d+$)", "", _bare(key))


def _bare(label: str) -> str:
    """Without what a format adds: quotes, a prefix, a full stop, or the decimals of `1.0e+00`."""
    bare = re.sub(r"^'(.+)'$", r"\1", label).removeprefix(FASTTEXT).rstrip(". ") or label
    return re.sub(r"^([+-]?\d+)(?:[.,]0+)?(?:[eE][+-]?0+)?$", r"\1", bare)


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
    names = {key: _bare(spellings[key][0]) for key in sorted(spellings)}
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
        cut = {key: shortened(name) for key, name in names.items()}
        shown = cut if len(set(cut.values())) == len(cut) else names
        classes = ", ".join(f"{shown[key]} ({sizes[key]:,})" for key in list(names)[:20])
        classes += f" and {len(names) - 20:,} more" * (len(names) > 20)
        raise InputError(
            f"there are {len(names):,} classes ({where}): {classes}. Name one with --positive to "
            "set it against the rest, or two with --positive and --negative; "
            "or name another column with --label"
        )
    if positive is None:
        positive = _likely_positive({key: sizes[key] for key in names if key != negative})
    if positive == negative:
        raise InputError("--positive and --negative name the same class")
    if len(names) == 2:
        negative = next(key for key in names if key != positive)
    return positive, negative


def _likely_positive(sizes: dict[str, int]) -> str:
    """The class with a usual positive name, or opposite a negative one; else the rarer."""
    if set(sizes) in ({"y", "n"}, {"t", "f"}):
        return max(sizes)
    if usual := [key for key in POSITIVES if key in sizes]:
        return usual[0]

    def is_negative(key: str) -> bool:
        words = re.split(r"[\s_.-]+", key)
        denies = any(re.fullmatch(rf"(not?|non|un|in)[\s_.-]*{re.escape(k)}", key) for k in sizes)
        return denies or key in NEGATIVES or words[0] in ("no", "not", "non") or "negative" in words

    return min(sizes, key=lambda key: (is_negative(key), sizes[key]))


def matching(wanted: str, keys: Collection[str]) -> list[str]:
    """The class of that name, or else those that begin with it, since messages shorten names."""
    if whole := [key for key in (wanted, class_key(wanted)) if key in keys]:
        return whole[:1]
    start = class_key(wanted.removesuffix("…"))
    return [key for key in keys if start and key.startswith(start) and not is_number(key)]


def _find(wanted: str | None, names: dict[str, str]) -> str | None:
    if wanted is None:
        return None
    found = matching(wanted, names)
    if len(found) > 1:
        choices = ", ".join(repr(names[key]) for key in found[:12])
        raise InputError(f"several classes begin with {quoted(wanted)}: {choices}")
    if not found:
        raise InputError(
            f"there is no class {quoted(wanted)}; {suggestion(wanted, names.values())}"
        )
    return found[0]
