"""Reading a corpus file, whose layout is told from its first lines and never from its name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from cged.annotation import Document
from cged.errors import InputError
from cged.formats import cged_lines, cged_xml, pairs
from cged.formats.decoding import read_lines, split_lines

Parser = Callable[[Iterable[str], str], Iterator[Document]]

_HEAD = 200
# The most particular first: the last one fits nearly any line with a tab.
_LAYOUTS: tuple[tuple[re.Pattern[str], Parser], ...] = (
    (cged_lines.VERDICT_LINE, cged_lines.parse_verdicts),
    (pairs.ROW, pairs.parse),
    (cged_lines.TEXT_LINE, cged_lines.parse_texts),
)


def read_corpus(path: Path) -> Iterator[Document]:
    """The documents of any corpus file. InputError names the line that does not fit."""
    lines = read_lines(path)
    head = list(islice(lines, _HEAD))
    if parser := _parser(head, share=0.5):
        yield from parser(chain(head, lines), str(path))
    elif any(line.strip() for line in chain(head, lines)):
        cause = "is in no corpus layout: expected CGED XML, 'ID<TAB>text', 'ID, start, end, type'"
        raise InputError(path, f"{cause}, Lang-8 pairs or an English corpus format")


def parse_corpus(text: str, source: str) -> Iterator[Document] | None:
    """The documents of a text in a corpus layout, or None: it may well be an essay."""
    parser = _parser(list(islice(split_lines(text), _HEAD)), share=0.9)
    return parser(split_lines(text), source) if parser else None


def with_texts(verdicts: Iterable[Document], texts: Iterable[Document]) -> list[Document]:
    """Join a truth file to its input file, in the input's order. Unmatched units are kept."""
    by_id = {verdict.id: verdict for verdict in verdicts}
    joined = [
        replace(by_id.pop(given.id), text=given.text)
        if given.id in by_id
        else Document(given.id, given.text, checked=False)
        for given in texts
    ]
    return [*joined, *by_id.values()]


def _parser(head: list[str], share: float) -> Parser | None:
    """The layout that at least this share of the lines fit."""
    filled = [line for line in head if line.strip(" \t,")]
    if cged_xml.recognises("\n".join(filled)):
        return lambda lines, source: cged_xml.parse("\n".join(lines), source)
    for pattern, parser in _LAYOUTS:
        if sum(bool(pattern.match(line)) for line in filled) >= share * len(filled) > 0:
            return parser
    return None
