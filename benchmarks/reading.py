"""How long reading takes, for tables and for texts: `python benchmarks/reading.py`."""

import random
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from perceptron_core.readers import load


def table(rows: int) -> Iterator[str]:
    chance = random.Random(0)
    yield "".join(f"f{column}," for column in range(50)) + "label"
    for row in range(rows):
        yield "".join(f"{chance.gauss(0, 1):.4f}," for _ in range(50)) + str(row % 2)


def texts(rows: int) -> Iterator[str]:
    """Made-up words by Zipf's law, a tenth of them with a capital and a comma."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklmnop", k=2 + n % 8)) for n in range(50_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for row in range(rows):
        drawn = chance.choices(words, cum_weights=weights, k=chance.randint(100, 300))
        text = " ".join(f"{word.title()}," if chance.random() < 0.1 else word for word in drawn)
        yield f"{('neg', 'pos')[row % 2]}\t{text}."


def main() -> None:
    print("| Data | Seconds |\n|---|---|")
    cases = ("rows of 50 numbers", table, 100_000), ("texts of 100 to 300 words", texts, 50_000)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "data.txt"
        for name, lines, most in cases:
            for rows in most // 100, most // 10, most:
                path.write_text("\n".join(lines(rows)))
                start = time.process_time()
                loaded = load([path])
                print(f"| {rows:,} {name} | {time.process_time() - start:.2f} |")
                del loaded  # only now, since freeing it is no part of reading


if __name__ == "__main__":
    main()
