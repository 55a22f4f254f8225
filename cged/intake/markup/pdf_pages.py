"""The lines on each page of a PDF, and where they lie. Only this module knows PDFium."""

from __future__ import annotations

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby
from typing import Any, NamedTuple

from cged.errors import InputError
from cged.intake import limits
from cged.intake.submission import Submission
from cged.messages import Message

UNKNOWN = "\ufffd"
"""It stands for a glyph whose font does not say which character it is."""

# PDFium may not be called from two threads at once, even for different files.
_ONE_AT_A_TIME = threading.Lock()
_PACKED_STREAM = re.compile(rb"(?<!end)stream\r?\n(?=[\x08-\x78])")
_FLATE_ALONE = re.compile(rb"/Filter\s*\[?\s*/FlateDecode\b")
_NOT_A_PAGE = re.compile(rb"/(?:Type|Subtype|Length1|N)\b")
_BREAKING_HYPHEN = 2


class Line(NamedTuple):
    """Its place is in points from the top left corner of the page as it is shown."""

    text: str
    left: int
    top: int
    bottom: int


class Page(NamedTuple):
    lines: list[Line]
    """In the order in which they were written."""
    height: float
    has_pictures: bool


def read_pages(file: Submission) -> list[Page]:
    import pypdfium2

    data = file.data()
    _charge(data, file)
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PDF_PAGES:
                raise InputError(file.source, Message("too-many-pages", limit=limits.PDF_PAGES))
            if _has_corrupt_page(data):
                raise InputError(file.source, Message("damaged-pdf"))
            return [_page(page, file) for page in document]
    except pypdfium2.PdfiumError as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        cause = Message("password") if error.err_code in locks else Message("damaged-pdf")
        raise InputError(file.source, cause) from error


def _packed_streams(data: bytes) -> Iterator[tuple[bytes, int]]:
    """What each says of itself, and where it starts."""
    for stream in _PACKED_STREAM.finditer(data):
        about = data[max(0, stream.start() - 2000) : stream.start()].rpartition(b" obj")[2]
        yield about, stream.end()


def _has_corrupt_page(data: bytes) -> bool:
    """PDFium gives what it could unpack of a page, and says nothing of the rest."""
    if b"/Encrypt" in data:
        return False
    end = 0
    for about, start in _packed_streams(data):
        if start > end and _FLATE_ALONE.search(about) and not _NOT_A_PAGE.search(about):
            end = data.find(b"endstream", start) % (len(data) + 1)
            try:
                zlib.decompressobj().decompress(data[start:end].rstrip(b"\r\n"))
            except zlib.error:
                return True
    return False


def _charge(data: bytes, file: Submission) -> None:
    """PDFium sets no bound on what it unpacks. It leaves pictures packed."""
    view = memoryview(data)
    for about, position in _packed_streams(data):
        if re.search(rb"/Subtype\s*/Image\b", about):
            continue
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            while not unpacker.eof and (piece := view[position : position + 4096]):
                size = len(unpacker.decompress(piece))
                file.allowance.take(max(size, len(piece)), 0, file.source)
                position += len(piece)


def _page(page: Any, file: Submission) -> Page:
    from pypdfium2 import raw

    with closing(page):
        for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            _give_extent(text)
        lines = list(_lines(page, file))
        # Curves with no text at all are handwriting from a tablet, or text turned into outlines.
        has_pictures = any(
            part.type == raw.FPDF_PAGEOBJ_IMAGE or (not lines and _is_curved(part))
            for part in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH])
        )
        return Page(lines, page.get_height(), has_pictures)


def _give_extent(text: Any) -> None:
    """PDFium drops text that covers no area, as it does where no installed font has its glyphs."""
    from pypdfium2 import raw

    left, bottom, right, top = text.get_bounds()
    if left == right or bottom == top:
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
        raw.FPDFPageObj_SetStrokeWidth(text, 1)
        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)


def _is_curved(path: Any) -> bool:
    from pypdfium2 import raw

    segments = (
        raw.FPDFPath_GetPathSegment(path, index)
        for index in range(raw.FPDFPath_CountSegments(path))
    )
    return raw.FPDF_SEGMENT_BEZIERTO in map(raw.FPDFPathSegment_GetType, segments)


def _lines(page: Any, file: Submission) -> Iterator[Line]:
    from pypdfium2 import PdfPosConv, raw

    text = page.get_textpage()
    file.allowance.take(4 * text.count_chars(), 0, file.source)
    shown = PdfPosConv(page, (0, 0, *map(round, page.get_size()), 0)).to_bitmap

    def character(index: int) -> str:
        code = raw.FPDFText_GetUnicode(text.raw, index)
        if raw.FPDFText_HasUnicodeMapError(text.raw, index) == 1 or not 0 < code <= 0x10FFFF:
            return UNKNOWN
        return "-" if code == _BREAKING_HYPHEN else chr(code)

    characters = list(map(character, range(text.count_chars())))
    for is_break, group in groupby(range(len(characters)), lambda i: characters[i] in "\r\n"):
        indices = list(group)
        first = next((index for index in indices if not characters[index].isspace()), None)
        if is_break or first is None:
            continue
        left, bottom, right, top = text.get_charbox(first, loose=True)
        xs, ys = zip(shown(left, top), shown(right, bottom), strict=True)
        halves = "".join(characters[index] for index in indices).encode("utf-16", "surrogatepass")
        yield Line(halves.decode("utf-16", "replace").rstrip(), min(xs), min(ys), max(ys))
