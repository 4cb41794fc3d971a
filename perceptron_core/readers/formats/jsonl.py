"""JSON Lines, or one JSON array of objects. Keys are columns."""

import json
import re
from collections.abc import Iterator

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source, tidy
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table, from_records

_BETWEEN = re.compile(r"(?:[\s,\[\]]+|(?:#|//).*)*+")


def fits(source: Source) -> bool:
    lines = [line for line in source.sample if not line.startswith("//")]
    opening = re.match(r'\[?\s*\{\s*"', "".join(lines[:3]).lstrip())
    return bool(opening) or source.share(r'\{\s*"') >= 0.5


def read(source: Source, reading: Reading) -> Table:
    table = from_records("JSON Lines", source.path, _records(source))
    table.decimal = "point"
    return table


def _records(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    text, line, start, end = source.text, 1, 0, 0
    decoder = json.JSONDecoder()
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
            record = dict(cells_of("", value)) if isinstance(value, dict) else None
        except json.JSONDecodeError as error:
            raise InputError(f"this is not valid JSON: {error.msg}", source.path, line) from None
        except RecursionError:
            raise InputError("the JSON is nested too deeply", source.path, line) from None
        except ValueError:
            raise InputError("a text or a number is malformed", source.path, line) from None
        if record is None:
            raise InputError("expected a JSON object", source.path, line)
        if record:
            yield line, record


def cells_of(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A list of numbers is a column for each; a list of tokens is a text."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from cells_of(f"{name}.{key}" if name else key, inner)
    elif isinstance(value, list) and all(isinstance(token, str) for token in value):
        yield from cells_of(name, " ".join("_".join(token.split()) for token in value))
    elif isinstance(value, list) and all(isinstance(entry, tuple) for entry in value):
        yield from cells_of(name, dict(value))  # a map in Parquet
    elif isinstance(value, list):
        for place, inner in enumerate(value, 1):
            yield from cells_of(f"{name} {place}", inner)
    else:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        text = "" if value is None or isinstance(value, bytes) else text
        (name + text).encode()  # refuses a lone surrogate
        yield tidy(name).strip(), tidy(text).strip()
