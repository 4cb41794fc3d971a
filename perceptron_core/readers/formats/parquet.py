"""Parquet, by the optional pyarrow. Lists and structs become columns as they do in JSON."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source, tidy
from perceptron_core.readers.formats.jsonl import cells_of
from perceptron_core.readers.limits import MAX_BYTES, check_cells, check_count, check_size
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table, from_records


def fits(source: Source) -> bool:
    return source.data.startswith(b"PAR1") and b"\0" in source.data


def read(source: Source, reading: Reading) -> Table:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        cause = "Parquet needs the `parquet` extra: run `pip install pyarrow`"
        raise InputError(cause, source.path) from None
    try:
        file = ParquetFile(pyarrow.BufferReader(source.data))
        table = from_records("Parquet", source.path, enumerate(_records(source, file), 1))
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"cannot open it as Parquet: {error}", source.path) from None
    table.decimal = "point"
    return table


def _records(source: Source, file: Any) -> Iterator[dict[str, str]]:
    from pyarrow.types import is_primitive

    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
    stored = sum(chunk.total_uncompressed_size for chunk in chunks)
    check_count(file.metadata.num_rows, source.path)
    check_cells(sum(chunk.num_values for chunk in chunks), source.path)
    check_size(stored, "unpacked, the file", source.path)
    # A value that is stored once may stand in every row, so larger files get smaller batches.
    size = 0
    for batch in file.iter_batches(min(4096, 5 * MAX_BYTES // (stored + 1))):
        columns = {
            tidy(name).strip(): _decoded(column)
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
        }
        plain = {
            name: c.cast("string").fill_null("").to_numpy(zero_copy_only=False).tolist()
            for name, c in columns.items()
            if is_primitive(c.type)
        }
        others = {name: c.to_pylist() for name, c in columns.items() if name not in plain}
        for row in range(batch.num_rows):
            record = {}
            for name in columns:
                if name in plain:
                    record[name] = plain[name][row]
                else:
                    record.update(cells_of(name, others[name][row]))
            size += len(record) + sum(map(len, record.values()))  # as it would be in CSV
            check_size(size, "unpacked, the file", source.path)
            yield record


def _decoded(column: Any) -> Any:
    """Some writers store texts as bytes. Other bytes, such as images, are left as they are."""
    if str(column.type) in ("binary", "large_binary"):
        with suppress(ValueError):
            return column.cast("large_string")
    return column
