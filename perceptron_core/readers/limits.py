"""How much input is accepted."""

from pathlib import Path

from perceptron_core.errors import InputError

MAX_BYTES = 200_000_000  # a file, a folder, or what an archive unpacks to
MAX_LINES = 10_000_000  # a file
MAX_LINE = 2_000_000  # characters: a hundred for each token
MAX_EXAMPLES = 100_000
MAX_CELLS = 50_000_000  # where a format leaves out the empty ones
MAX_TOKENS = 20_000  # an example's tokens, words or features
MAX_DEPTH = 2_000  # a tree's brackets
MAX_INDEX = 10_000_000  # a LIBSVM feature
MAX_NUMBER = 1e150  # its square is still a float


def check_size(size: int, what: str, file: Path) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is over the limit of {MAX_BYTES // 10**6} MB", file)


def check_count(examples: int, file: Path) -> None:
    if examples > MAX_EXAMPLES:
        raise InputError(f"there are more examples than the limit of {MAX_EXAMPLES:,}", file)


def check_cells(cells: int, file: Path) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"the table is over the limit of {MAX_CELLS // 10**6} million cells", file)
