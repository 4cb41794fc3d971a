"""fastText: `__label__spam Win a prize`. A line may have several labels."""

import re

from perceptron_core.errors import InputError
from perceptron_core.readers.columns.classes import FASTTEXT, class_key
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.formats.lines import unquoted
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, Table, bounded
from perceptron_core.readers.tables.vocabulary import names_column
from perceptron_core.wording import listed

# The usual conversion script leaves the comma of a CSV file after the label.
_LABEL = re.compile(rf"{FASTTEXT}([^\s,;]+)(?:\s*[,;])?")


def fits(source: Source) -> bool:
    has_header = any(map(names_column, re.split(r"[\t,;]", source.sample[0])))
    return not has_header and source.share(rf"{FASTTEXT}|.*\s{FASTTEXT}\S+\s*$") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    asked = [class_key(name) for name in (reading.positive, reading.negative) if name]
    rows = []
    for number, line in bounded(source.lines(), source.path):
        labels = {class_key(label): label for label in _LABEL.findall(line)}
        if not labels and line.lstrip().startswith("#"):
            continue
        if len(labels) > 1 and not reading.positive:
            cause = f"this line has the labels {listed(labels.values())}; name the one to learn"
            raise InputError(f"{cause} with --positive", source.path, number)
        label = next((labels[key] for key in (*asked, *labels) if key in labels), "")
        rows.append(Row(source.path, number, [label, unquoted(_LABEL.sub("", line).strip())]))
    return Table("fastText", rows, ("label", "text"), {0: "label", 1: "text"}, unnamed=(0,))
