"""What calamine does not tell of an .xlsx file: how far it spreads, and where its pictures lie."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from lxml import etree

from cged.errors import InputError
from cged.intake import limits
from cged.intake.markup.office import Element, Package
from cged.messages import Message

_ADDRESS = re.compile(r"([A-Za-z]{1,4})(\d{1,10})")
_PICTURE_FORMULA = re.compile(r"\b(DISPIMG|IMAGE)\(")
_MAY_HAVE_PICTURES = re.compile(rb"DISPIMG\(|IMAGE\(| vm=")


def too_spread(source: str) -> InputError:
    return InputError(source, Message("too-many-cells", limit=limits.SHEET_CELLS))


def pictures(package: Package) -> dict[str, set[tuple[int, int]]]:
    """By worksheet, the row (from 1) and column (from 0) of cells with a picture."""
    book = package.related("", "officeDocument")
    found = {}
    for sheet in package.xml(book).iter("{*}sheet") if book else ():
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if book and (part := package.linked(book, link)):
            found[sheet.get("name")] = {*_in_cells(package, part), *_on_cells(package, part)}
    return found


def _in_cells(package: Package, part: str) -> Iterator[tuple[int, int]]:
    if not _MAY_HAVE_PICTURES.search(package.data(part)):
        return
    for cell in _elements(package, part, "c"):
        placed = cell.get("vm") or _PICTURE_FORMULA.search(cell.findtext("{*}f") or "")
        if placed and (address := _ADDRESS.fullmatch(cell.get("r", ""))):
            yield int(address[2]), _column_number(address[1]) - 1


def _on_cells(package: Package, part: str) -> Iterator[tuple[int, int]]:
    drawing = package.related(part, "drawing")
    for anchor in package.xml(drawing) if drawing else ():
        if anchor.find("{*}pic") is not None and (corner := anchor.find("{*}from")) is not None:
            yield _number(corner.findtext("{*}row")) + 1, _number(corner.findtext("{*}col"))


def check_extent(package: Package) -> None:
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
                raise too_spread(package.source)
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
