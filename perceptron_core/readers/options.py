"""What a lecturer can say about the data where the files do not."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from perceptron_core.errors import InputError
from perceptron_core.readers.tables.table import Table
from perceptron_core.wording import quoted

FormatName: TypeAlias = Literal[
    "auto", "workbook", "parquet", "arff", "jsonl", "fasttext", "svmtk", "conllu", "fasta",
    "libsvm", "brackets", "timbl", "table", "lines",
]  # fmt: skip
Tokenizing: TypeAlias = Literal["auto", "chars", "padded", "words", "exact"]


@dataclass(frozen=True, kw_only=True)
class Reading:
    test: tuple[Path, ...] = ()
    """A file of test examples. Give one for each class where each file is a class."""
    holdout: float = 0.25
    """The share of each class kept for testing where there is no test file; 0 for none."""
    subset: int | None = None
    """Use only this many of the data's examples, drawn by class with the seed."""
    label: str | None = None
    """The column that holds the class, by name or from 1; `file` where each file is a class."""
    group: str | None = None
    """Rerank: rows with one value in this column are rivals, and `label` is their quality.
    SVM-light's `qid` does this unasked, unless this is `none`."""
    prior: str | None = None
    """In reranking, the column with each candidate's base score, such as a log probability."""
    columns: tuple[str, ...] = ()
    """The columns to learn from, by name or from 1."""
    positive: str | None = None
    """The class with the round mark. Of more than two, it stands against the rest."""
    negative: str | None = None
    """The class with the diamond mark. Any other classes are left out."""
    tokens: Tokenizing = "auto"
    """How texts are cut: into characters; the same with a start and an end mark; words, with case
    folded and punctuation apart; or exactly what stands between spaces."""
    scale: Literal["standard", "none"] = "standard"
    """Whether to standardise numbers, by the training examples alone."""
    missing: Literal["fill", "drop"] = "fill"
    """Whether a missing value is filled in from the training rows, or its row is left out."""
    format: FormatName = "auto"
    """The files' format, where their content leaves doubt."""
    header: Literal["auto", "yes", "no"] = "auto"
    """Whether the first row of a table names its columns."""
    decimal: Literal["auto", "point", "comma"] = "auto"
    """The decimal mark, for numbers such as 1,234."""
    sheet: str | None = None
    """The sheet of a workbook, by name or from 1."""
    encoding: str | None = None
    """The files' encoding, such as cp1250, where it is not told rightly from their content."""
    held: dict[Path, Table] = field(default_factory=dict, hash=False, repr=False)
    """Data in memory, under the names that stand in for files."""

    @property
    def is_grouped(self) -> bool:
        """Whether groups are asked for. A file may also bring its own."""
        return self.group is not None and self.group.casefold() != "none"

    def __post_init__(self) -> None:
        if not 0 <= self.holdout < 1:
            raise InputError(f"holdout is a share from 0 to below 1, not {self.holdout:g}")
        if self.subset is not None and self.subset < 2:
            raise InputError(f"a subset holds at least 2 examples, not {self.subset}")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            cause = f"there is no encoding {quoted(self.encoding or '')}"
            raise InputError(f"{cause}; some usual ones are cp1251, shift_jis and gbk") from None
