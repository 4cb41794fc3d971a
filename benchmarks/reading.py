"""How long reading takes, for tables and for texts: `python benchmarks/reading.py`."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import made_up

from perceptron_core.readers import load

# What the rows are, how they are made, and the most of them.
CASES: list[tuple[str, Callable[[Path, int], Path], int]] = [
    ("rows of 50 numbers", partial(made_up.table, columns=50), 100_000),
    ("texts of 100 to 300 words", partial(made_up.texts, shortest=100, longest=300), 50_000),
]


def main() -> None:
    print("| Data | Seconds |\n|---|---|")
    with TemporaryDirectory() as folder:
        for name, make, most in CASES:
            for rows in most // 100, most // 10, most:
                path = make(Path(folder, "data.csv"), rows)
                start = time.process_time()
                loaded = load([path])
                print(f"| {rows:,} {name} | {time.process_time() - start:.2f} |")
                del loaded  # only now, since freeing it is no part of reading


if __name__ == "__main__":
    main()
