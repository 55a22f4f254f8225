"""How large, and how deeply packed, an input may be. All are far above what a school sends."""

from __future__ import annotations

from typing import IO

from cged.errors import InputError
from cged.messages import Message

MB = 1 << 20
FILE_BYTES = 256 * MB
MARKUP_BYTES = 64 * MB
"""One web page, or one XML part of a Word file or workbook."""
MARKUP_TAGS = 1_000_000
"""In a web page or a part of a Word file: each takes memory, however short it is."""
MARKDOWN_BYTES = 2 * MB
MARKDOWN_DEPTH = 50
ARCHIVE_BYTES = 4096 * MB
"""All that a ZIP file unpacks to, with the archives and Office files inside it."""
ARCHIVE_RATIO = 100
ARCHIVE_ALLOWANCE = 64 * MB
"""What any archive may unpack to, whatever the ratio."""
ARCHIVE_ENTRIES = 50_000
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 50
PDF_PAGES = 1_000
SHEET_CELLS = 10_000_000
"""From A1 to the last filled row and column, empty cells included, over all worksheets."""
SHEET_COLUMNS = 1_000
SHEET_CHARACTERS = 50_000_000


def too_large(source: str, limit: int) -> InputError:
    return InputError(source, Message("too-large", limit=limit // MB))


def check_tags(markup: bytes, source: str) -> bytes:
    if markup.count(b"<") - markup.count(b"</") > MARKUP_TAGS:
        raise InputError(source, Message("too-many-tags", limit=MARKUP_TAGS))
    return markup


def read_at_most(stream: IO[bytes], limit: int, source: str) -> bytes:
    # In pieces, because one `read(limit)` would reserve the whole limit.
    pieces, size = [], 0
    while piece := stream.read(16 * MB):
        size += len(piece)
        if size > limit:
            raise too_large(source, limit)
        pieces.append(piece)
    return b"".join(pieces)


class Allowance:
    """What is left for one file on disk to unpack to. Everything inside it draws on the same."""

    def __init__(self, packed_bytes: int) -> None:
        self._limit = min(ARCHIVE_BYTES, max(ARCHIVE_ALLOWANCE, ARCHIVE_RATIO * packed_bytes))
        self._bytes = self._entries = 0

    def take(self, size: int, entries: int, source: str) -> None:
        if self._bytes + size > self._limit:
            raise InputError(source, Message("packed-too-tightly", limit=self._limit // MB))
        if self._entries + entries > ARCHIVE_ENTRIES:
            raise InputError(source, Message("too-many-files", limit=ARCHIVE_ENTRIES))
        self._bytes += size
        self._entries += entries
