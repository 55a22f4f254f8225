"""Excel workbooks, .xlsx and .xls, and the web pages that some systems export as .xls."""

from __future__ import annotations

import io
import re
import struct
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lxml import etree

from cged.errors import InputError
from cged.intake import archive, limits
from cged.intake.markup import html
from cged.intake.markup.office import Element, Package
from cged.intake.sheets import tables
from cged.intake.submission import Found, ReadOptions, Submission
from cged.messages import Message, notify

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ADDRESS = re.compile(r"([A-Za-z]{1,4})(\d{1,10})")
# The record in which an .xls worksheet declares its last row and column.
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00).\x00(..)\x00\x00", re.S)


def _too_spread(source: str) -> InputError:
    return InputError(source, Message("too-many-cells", limit=limits.SHEET_CELLS))


def read(file: Submission, options: ReadOptions) -> Found:
    data = file.data()
    if data.startswith(b"PK"):
        package = Package(data, file.source)
        archive.charge(package.zipped, file)
        archive.check_sizes(package.zipped, file.source)
        _check_extent(package)
    elif data.startswith(b"\xd0\xcf"):
        extents = (struct.unpack("<IH", rows + width) for rows, width in _DIMENSIONS.findall(data))
        if sum(rows * width for rows, width in extents if width <= 256) > limits.SHEET_CELLS:
            raise _too_spread(file.source)
    else:
        yield from tables.read(file, _web_tables(file), options)
        return
    yield from tables.read(file, _worksheets(data, file.source), options)


def _worksheets(data: bytes, source: str) -> list[tables.Table]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                notify(source, Message("hidden-worksheet", name=about.name))
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheets.append(book.get_sheet_by_name(about.name, load_merged_cells=False))
    except PasswordError as error:
        raise InputError(source, Message("password")) from error
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine is no Exception.
        raise InputError(source, Message("damaged-workbook")) from error
    if sum(sheet.height * sheet.width for sheet in sheets) > limits.SHEET_CELLS:
        raise _too_spread(source)
    return [tables.Table(partial(_rows, sheet), sheet.name) for sheet in sheets if sheet.start]


def _rows(sheet: CalamineSheet) -> Iterator[tables.Row]:
    # iter_rows keeps the empty rows above the first cell, but not the empty columns left of it.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") < len(cells):
            yield number, margin + list(map(tables.cell_text, cells))


def _check_extent(package: Package) -> None:
    """calamine fills in every cell up to the farthest, and copies each shared string."""
    names = package.zipped.namelist()
    shared = [
        sum(map(len, string.itertext()))
        for name in names
        if name.lower().endswith("sharedstrings.xml")
        for string in _elements(package, name, "si")
    ]
    cells = characters = 0
    for name in names:
        if b"sheetData" not in package.data(name):
            continue
        height = width = row_number = 0
        for row in _elements(package, name, "row"):
            row_number = _number(row.get("r")) or row_number + 1
            column = 0
            for cell in row:
                address = _ADDRESS.fullmatch(cell.get("r", ""))
                column = _column_number(address[1]) if address else column + 1
                if len(cell):
                    height = max(height, int(address[2]) if address else row_number)
                    width = max(width, column)
                if cell.get("t") == "s" and (index := _number(cell.findtext("{*}v"))) < len(shared):
                    characters += shared[index]
            if cells + height * width > limits.SHEET_CELLS:
                raise _too_spread(package.source)
            if characters > limits.SHEET_CHARACTERS:
                cause = Message("too-many-characters", limit=limits.SHEET_CHARACTERS)
                raise InputError(package.source, cause)
        cells += height * width


def _elements(package: Package, part: str, name: str) -> Iterator[Element]:
    stream = io.BytesIO(package.data(part))
    try:
        for _, element in etree.iterparse(stream, tag=f"{{*}}{name}", resolve_entities=False):
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise package.damaged() from error


def _number(digits: str | None) -> int:
    return int(digits) if digits and re.fullmatch(r"\s*[0-9]{1,12}\s*", digits) else 0


def _column_number(letters: str) -> int:
    return sum(26**place * (ord(c) - 64) for place, c in enumerate(reversed(letters.upper())))


def _web_tables(file: Submission) -> list[tables.Table]:
    root = html.parse(file.text(limits.MARKUP_BYTES), file.source)
    found = [
        [
            (number, [html.text_of(cell) for cell in row.iterchildren("td", "th")])
            for number, row in enumerate(table.xpath("./tr | ./*/tr"), 1)
        ]
        for table in root.xpath("//table[not(ancestor::table)]")
    ]
    return [tables.Table(rows.__iter__, str(number)) for number, rows in enumerate(found, 1)]
