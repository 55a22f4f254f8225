"""What one cell of a sheet says."""

from __future__ import annotations

import re
from html import unescape

from cged.intake.markup import html
from cged.intake.markup.grid import PICTURE
from cged.text.script import han_as_written

_NOT_SUBMITTED = re.compile(r"\s*([(（](空|跳过|跳過)[)）]|-3|-|—+|#?n/a|null)?\s*", re.IGNORECASE)
# WPS leaves the first for a picture in a cell, forms give an upload as its address or
# its name, and chats as a word in brackets.
_PICTURE = re.compile(
    r"\s*(=?@?(_xlfn\.)?(DISPIMG|IMAGE)\(.*\)|[^\n。，！？]+\.(jpe?g|png|heic|webp)(\?\S*)?"
    r"|([\[【]([图圖]片|照片|image|photo|picture)[\]】]\s*)+)\s*",
    re.IGNORECASE,
)
_EDITORS_TAGS = "p|div|span|font|strong|em|b|i|u|li|h[1-6]|td|ruby|a"
_MARKUP = re.compile(rf"</({_EDITORS_TAGS})\s*>|<br\s*/?>|<img\s+\w+=|^\s*<p[ >]", re.IGNORECASE)
_EDITORS_ENTITY = re.compile(r"&(nbsp|[lr][ds]quo|hellip|mdash|middot|quot|#\d+|#x[0-9a-fA-F]+);")
_OPEN_LINE_END = re.compile(r"(?<=[^\s。！？])[ \t\u3000]*\n(?=[^\n])")


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def answer(cells: list[str], column: int) -> str:
    cell = at(cells, column)
    return "" if len(cell) < 20 and _NOT_SUBMITTED.fullmatch(cell) else cell


def shown(cell: str, source: str) -> str:
    """As its writer saw it: platforms export the HTML that their editors store."""
    if cell.lstrip().startswith("&lt;") and _MARKUP.search(unescape(cell)):
        cell = unescape(cell)
    if "<" in cell and _MARKUP.search(cell):
        is_page = cell.lstrip().startswith("<") and cell.rstrip().endswith(">")
        return html.cell_text(html.parse(cell if is_page else html.typed_tags_kept(cell), source))
    if "&" in cell and _EDITORS_ENTITY.search(cell):
        return unescape(cell)
    return PICTURE if len(cell) < 2000 and _PICTURE.fullmatch(cell) else cell


def is_prose(cell: str) -> bool:
    start = cell[:400]
    if han := len(han_as_written(start)):
        return han >= 12 or (han >= 3 and bool(re.search("[。！？，!?]|[^\x00-\x7f][.,]", start)))
    return len(re.findall(r"[A-Za-z]+\s", start)) >= 5


def paragraphs_apart(cell: str) -> str:
    """A line break in a cell was typed, so a blank line keeps it from passing for a wrap."""
    return _OPEN_LINE_END.sub("\n\n", re.sub(r"\r\n?", "\n", cell))
