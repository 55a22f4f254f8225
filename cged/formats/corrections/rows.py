"""Rows of MuCGEC's `id<TAB>text<TAB>references…`, and the same without the id."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Indel

from cged.annotation import Document
from cged.errors import InputError
from cged.formats.cged_units import UniqueIds
from cged.formats.corrections.edit import unspaced
from cged.messages import Message
from cged.text.script import HAN

CORRECT, NOT_ANNOTATED = "没有错误", "无法标注"

_HEADER = re.compile(
    r"(?:[^\t]*\t)?(?:source|src|original|text|sentence|原句|原文|病句)\t", re.IGNORECASE
)
_BREAK = re.compile("[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_COMPARED = 500
_LONGER_THAN_A_NAME = 5


def referenced(name: str, text: str, references: Sequence[str]) -> Document:
    """A correct sentence has a verdict and no corrections; one that was not annotated, neither."""
    usable = [text if each == CORRECT else each for each in references if each != NOT_ANNOTATED]
    if usable and all(each == text for each in usable):
        return Document(name, text)
    return Document(name, text, checked=False, corrections=tuple(usable))


def resembles(text: str, correction: str) -> bool:
    """Whether one could be a correction of the other. Unrelated sentences share far less."""
    old, new = (unspaced(each[:_COMPARED]) for each in (text, correction))
    return new in (CORRECT, NOT_ANNOTATED) or Indel.normalized_similarity(old, new) >= 0.4


def fits(lines: Sequence[str], *, has_ids: bool, surely: bool) -> bool:
    """Other tables have as many columns, but not the same Chinese sentence in two of them.

    It is `surely` this layout, and no teacher's sheet, only with no header and few exceptions.
    """
    rows = [line.split("\t")[has_ids:] for line in lines if surely or not _HEADER.match(line)]
    shortest = _LONGER_THAN_A_NAME if surely else 1
    alike = [
        len(row) > 1
        and len(row[0]) >= shortest
        and bool(HAN.search(row[0]))
        and resembles(*row[:2])
        for row in rows
    ]
    return any(alike[: 1 if surely else None]) and sum(alike) >= (0.8 if surely else 0.5) * len(
        rows
    )


def parse(lines: Iterable[str], source: str, *, has_ids: bool = True) -> Iterator[Document]:
    """Without ids, a row's id is its line number."""
    unique = UniqueIds()
    for number, line in enumerate(lines, 1):
        if not line.strip() or (number == 1 and _HEADER.match(line)):
            continue
        fields = [field.strip() for field in line.lstrip("\ufeff").split("\t")]
        name = fields.pop(0) if has_ids else str(number)
        references = list(filter(None, fields[1:]))
        if not name or len(fields) < 2 or bool(fields[0]) != bool(references):
            raise InputError(source, Message("not-a-corrected-row"), number)
        yield referenced(unique(name), fields[0], references)


def render(*fields: str) -> str:
    """One row with its line end. A tab or a line break inside a field becomes a space."""
    return "\t".join(_BREAK.sub(" ", field) for field in fields) + "\n"
