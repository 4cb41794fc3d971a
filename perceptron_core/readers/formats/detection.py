"""Tell a file's format from its content, and read it."""

from importlib import import_module
from typing import get_args

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import FormatName, Reading
from perceptron_core.readers.tables.table import Table


def read_table(source: Source, reading: Reading) -> Table:
    """Read with the first of the formats, in the order of `FormatName`, that fits."""
    names = get_args(FormatName)[1:] if reading.format == "auto" else [reading.format]
    formats = [import_module(f"perceptron_core.readers.formats.{name}") for name in names]
    format = next((format for format in formats[:-1] if format.fits(source)), formats[-1])
    table: Table = format.read(source, reading)
    if not table.rows:
        raise InputError("there are no examples in it", source.path)
    table.notes += source.notes
    return table
