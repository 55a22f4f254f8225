"""The shared task's line formats: texts to diagnose, and verdicts (truth or predictions)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from cged.annotation import Document, Mistake
from cged.errors import InputError
from cged.formats.cged_units import UniqueIds, answers, as_annotated, merged, to_mistake, to_offsets

TEXT_LINE = re.compile(
    r"\(sid=(?P<sid>[^()\t]+)\)[\t ]?|(?P<id>[^\s,，。！？：；、]{1,100}) *\t", re.IGNORECASE
)
VERDICT_LINE = re.compile(
    r"[^,]+,\s*(?:correct[,\s]*$|\d+\s*,\s*\d+\s*,\s*[RMSWE]\s*(?:,|$)|$)", re.IGNORECASE
)
_UNSAFE_IN_ID = re.compile(r"[%,\x00-\x1f\x7f-\x9f]|^\s|\s$")


def parse_texts(lines: Iterable[str], source: str) -> Iterator[Document]:
    """`(sid=ID)<TAB>text` or `ID<TAB>text`. The documents have no verdict."""
    unique = UniqueIds()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if not (start := TEXT_LINE.match(line)):
            raise InputError(source, "expected an id, a tab and a text", number)
        name = (start["sid"] or start["id"]).strip()
        yield Document(unique(name), as_annotated(line[start.end() :]), checked=False)


def parse_verdicts(lines: Iterable[str], source: str) -> Iterator[Document]:
    """`ID, correct` or `ID, start, end, type, answer…`. An id alone has no verdict."""
    mistakes: dict[str, list[Mistake]] = {}
    answered: set[str] = set()
    for number, line in enumerate(lines, 1):
        if not line.replace(",", "").strip():
            continue
        try:
            name, is_answered, found = _verdict(line)
        except ValueError as error:
            raise InputError(source, str(error), number) from None
        mistakes.setdefault(name, []).extend(found)
        if is_answered:
            answered.add(name)
    for name, found in mistakes.items():
        yield Document(name, None, merged(found), checked=name in answered)


def render(document: Document, top: int = 1) -> str:
    """A document's verdict lines, each with its line end, and `top` answers to an S or M."""
    name = _UNSAFE_IN_ID.sub(lambda unsafe: quote(unsafe[0]), document.id)
    if not document.checked:
        return f"{name},\n"
    rows = [
        [name, *map(str, to_offsets(mistake)), mistake.type, *answers(mistake, top)]
        for mistake in document.mistakes
        if not mistake.from_rule
    ]
    return "".join(", ".join(row) + "\n" for row in rows or [[name, "correct"]])


def _verdict(line: str) -> tuple[str, bool, list[Mistake]]:
    name, *fields = (field.strip() for field in line.split(","))
    if name and fields:
        name = unquote(name)
        if not any(fields):
            return name, False, []
        if fields[0].lower() == "correct" and not any(fields[1:]):
            return name, True, []
        if len(fields) >= 3:
            start, end, kind, *rest = fields
            return name, True, [to_mistake(start, end, kind, " ".join(rest).split())]
    raise ValueError("expected 'ID, correct' or 'ID, start, end, type'")
