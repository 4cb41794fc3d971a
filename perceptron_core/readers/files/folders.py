"""A folder for each class, with a file for each example."""

from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers.files.archives import unpacked_name
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, Table
from perceptron_core.wording import counted, listed

FOLDERS = "a folder for each class"
_SPLITS = {"train", "training", "test", "testing", "dev", "val", "valid", "validation"}
_DATA_SETS = {
    ".csv", ".tsv", ".tab", ".arff", ".xlsx", ".xls", ".ods", ".parquet", ".json", ".jsonl",
    ".conllu", ".fasta", ".fa", ".data", ".gz", ".zip",
}  # fmt: skip


def read_folders(path: Path, files: dict[Path, bytes], reading: Reading, alone: bool) -> Table:
    """The files under a path as examples. Unless it is `alone`, the path may itself be a class."""
    places = {file: file.relative_to(path).parts for file in files}
    depth = 0
    # An archive's outer folder is not a class.
    while len({parts[depth] for parts in places.values() if parts[depth + 1 :]}) == 1:
        depth += 1
    classes = {file: parts[depth] for file, parts in places.items() if parts[depth + 1 :]}
    if not classes and not alone:
        classes = dict.fromkeys(files, unpacked_name(path).name)
    names = sorted(set(classes.values()))
    if any(name.casefold() in _SPLITS for name in names):
        raise InputError(
            f"its folders, {listed(names)}, are parts of a split; name the one to train on, "
            "and give the one to test on with --test",
            path,
        )
    if len(names) < 1 + alone or any(file.suffix.lower() in _DATA_SETS for file in classes):
        raise InputError(
            f"it holds {listed(('/'.join(parts) for parts in places.values()), 6)}; "
            f"{'' if path.is_dir() else 'unpack it and '}name the files to read, "
            "or give a folder for each class with a text file for each example",
            path,
        )
    sources = [Source(file, reading.encoding, files[file]) for file in classes]
    rows = [Row(s.path, 1, [s.path.name, s.text.strip(), classes[s.path]]) for s in sources]
    notes = [f"{source.path.name} is {note}" for source in sources for note in source.notes][:3]
    if loose := len(files) - len(classes):
        notes.append(f"{counted(loose, 'file')} beside the classes' folders left out")
    return Table(
        FOLDERS,
        rows,
        ("file", "text", "folder"),
        {0: "identifier", 2: "label"},
        notes,
        unnamed=(2,),
    )
