"""Spreadsheets: xlsx, xls and ods."""

import io
import re
import zipfile
import zlib
from typing import TYPE_CHECKING, Any

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source, tidy
from perceptron_core.readers.limits import MAX_BYTES, MAX_CELLS
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.grid import find_table
from perceptron_core.readers.tables.table import Row, Table
from perceptron_core.wording import listed, quoted, suggestion

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def fits(source: Source) -> bool:
    return source.data.startswith((_ZIP, _OLE))


def read(source: Source, reading: Reading) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = [_named(source, book.sheet_names, reading.sheet)] if reading.sheet else shown
        merges = b"opendocument" not in source.data[:100]  # the library has none for ods
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=merges) for name in names}
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot open it as a workbook: {error}", source.path) from None
    # A cover or a page of notes is not a table.
    tables = [name for name, sheet in sheets.items() if sheet.height > 3 and sheet.width > 1]
    tables = tables or [name for name, sheet in sheets.items() if sheet.height]
    if not tables:
        raise InputError("the workbook is empty", source.path)
    if len(tables) > 1:
        cause = f"several sheets hold tables: {listed(tables)}; choose one with --sheet"
        raise InputError(cause, source.path)
    grid = enumerate(_unmerged(sheets[tables[0]], merges), 1)
    rows = (Row(source.path, line, [_text(cell) for cell in cells]) for line, cells in grid)
    return find_table(f"the sheet {quoted(tables[0])}", source.path, rows, reading)


def _unmerged(sheet: "CalamineSheet", merges: bool) -> list[list[Any]]:
    """A cell merged down a column holds for each of its rows. One merged across is a heading."""
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else ():
        if left == right < len(grid[0]):
            for cells in grid[top + 1 : bottom + 1]:
                cells[left] = grid[top][left]
    return grid


def _check_size(source: Source) -> None:
    """A sheet is loaded whole, with every empty cell between its corners."""
    if not source.data.startswith(_ZIP):
        return
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > 5 * MAX_BYTES:
            raise InputError("unpacked, the workbook is over the limit of 1 GB", source.path)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as sheet:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', sheet.read(4096))
                if corner and _area(corner[1], corner[2]) > MAX_CELLS:
                    cell = (corner[1] + corner[2]).decode()
                    cause = f"a sheet reaches to cell {cell}, over the limit of 50 million cells"
                    raise InputError(cause, source.path)


def _area(letters: bytes, row: bytes) -> int:
    return int(row) * sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))


def _named(source: Source, names: list[str], wanted: str) -> str:
    choices = {str(n): name for n, name in enumerate(names, 1)} | {name: name for name in names}
    if wanted not in choices:
        cause = f"there is no sheet {quoted(wanted)}; {suggestion(wanted, names)}"
        raise InputError(cause, source.path)
    return choices[wanted]


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return tidy(str(cell)).strip()
