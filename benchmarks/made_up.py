"""Large made-up data for the benchmarks. The classes overlap, so that no learner converges."""

from pathlib import Path

import numpy as np

_VOCABULARY = 50_000
_MISLABELLED = 0.05


def texts(path: Path, count: int, shortest: int, longest: int) -> Path:
    """Words by Zipf's law, each a little commoner in one class than in the other."""
    chance = np.random.default_rng(0)
    letters = chance.choice(list("abcdefghijklmnopqrstuvwxyz"), (_VOCABULARY, 10))
    words = np.array(
        ["".join(row[: 3 + rank.bit_length() // 3]) for rank, row in enumerate(letters)], object
    )
    lean = chance.normal(scale=0.1, size=_VOCABULARY)
    shares = [np.cumsum(np.exp(sign * lean) / np.arange(2, _VOCABULARY + 2)) for sign in (-1, 1)]
    with path.open("w") as file:
        file.write("text,label\n")
        for number in range(count):
            share, size = shares[number % 2], chance.integers(shortest, longest + 1)
            text = " ".join(words[share.searchsorted(chance.random(size) * share[-1])])
            is_good = number % 2 != (chance.random() < _MISLABELLED)
            file.write(f"{text},{'good' if is_good else 'bad'}\n")
    return path


def table(path: Path, count: int, columns: int) -> Path:
    """The class is the sign of a weighted sum of the columns, one product of two, and noise."""
    chance = np.random.default_rng(0)
    weights, rows = chance.normal(size=columns), chance.normal(size=(count, columns))
    signal = rows @ weights / np.linalg.norm(weights) + 0.5 * rows[:, 0] * rows[:, 1]
    labels = np.where(signal + chance.normal(scale=0.7, size=count) > 0, "yes", "no")
    with path.open("w") as file:
        file.write(",".join([*(f"x{column + 1}" for column in range(columns)), "label\n"]))
        for row, label in zip(rows.round(3).tolist(), labels, strict=True):
            file.write(f"{','.join(map(str, row))},{label}\n")
    return path
