"""Reading a corpus file, whose layout is told from its first lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from cged.annotation import Document
from cged.errors import InputError
from cged.formats import cged_lines, cged_sgml, cged_xml, pairs
from cged.formats.decoding import read_lines, split_lines
from cged.formats.english import conll, conllu, detection_tsv, fce, m2
from cged.formats.english.token_rows import TokenSentence
from cged.formats.fce_tokens import paragraphs
from cged.formats.tab_rows import unquoted
from cged.messages import Message

Unit = Document | TokenSentence
Parser = Callable[[Iterable[str], str], Iterator[Unit]]

_HEAD = 200


@dataclass(frozen=True)
class _Layout:
    line: re.Pattern[str]
    parse: Parser
    telltale: re.Pattern[str] | None = None
    """What at least one line must match, where `line` alone would fit prose too."""

    def fits(self, lines: list[str], share: float) -> bool:
        if self.telltale and not any(map(self.telltale.match, lines)):
            return False
        return sum(bool(self.line.match(line)) for line in lines) >= share * len(lines) > 0


# The most particular first: the last one fits nearly any line with a tab.
_LAYOUTS = (
    _Layout(fce.LINE, lambda lines, source: paragraphs(fce.parse_json(lines, source))),
    _Layout(m2.LINE, m2.parse),
    _Layout(conllu.LINE, conllu.parse, conllu.ROW),
    _Layout(conll.LINE, conll.parse),
    _Layout(detection_tsv.LINE, detection_tsv.parse),
    _Layout(cged_lines.VERDICT_LINE, cged_lines.parse_verdicts, cged_lines.ANSWERED_LINE),
    _Layout(pairs.ROW, pairs.parse),
    _Layout(cged_lines.TEXT_LINE, cged_lines.parse_texts),
)
# Tried only where the file is known to be a corpus: a list of ids without verdicts.
_UNANSWERED = _Layout(cged_lines.VERDICT_LINE, cged_lines.parse_verdicts)


def read_corpus(path: Path) -> Iterator[Document]:
    """The documents of any corpus file. InputError names the line that does not fit."""
    return map(_document, _read_units(path))


def read_token_sentences(path: Path) -> Iterator[TokenSentence]:
    """The sentences of an English corpus file, with all the columns that its format has."""
    for unit in _read_units(path):
        if isinstance(unit, Document):
            raise InputError(path, Message("not-tokens"))
        yield unit


def parse_corpus(text: str, source: str) -> Iterator[Document] | None:
    """The documents of a text in a corpus layout, or None: it may well be an essay."""
    lines = map(unquoted, split_lines(text))
    head = list(islice(lines, _HEAD))
    parser = _parser(head, _LAYOUTS, share=0.9)
    return map(_document, parser(chain(head, lines), source)) if parser else None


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


def _document(unit: Unit) -> Document:
    return unit if isinstance(unit, Document) else unit.document()


def _read_units(path: Path) -> Iterator[Unit]:
    if path.suffix.lower() == ".zip":
        yield from paragraphs(fce.read_answers(path))
        return
    lines = map(unquoted, read_lines(path))
    head = list(islice(lines, _HEAD))
    if parser := _parser(head, (*_LAYOUTS, _UNANSWERED), share=0.5):
        yield from parser(chain(head, lines), str(path))
        return
    for number, line in enumerate(chain(head, lines), 1):
        if line.strip():
            raise InputError(path, Message("not-a-corpus"), number)


def _parser(head: list[str], layouts: Iterable[_Layout], share: float) -> Parser | None:
    """The first layout that at least this share of the lines fit."""
    filled = [line for line in head if line.strip(" \t,;")]
    start = "\n".join(filled)
    if cged_sgml.recognises(start):
        return lambda lines, source: cged_sgml.parse("\n".join(lines), source)
    if cged_xml.recognises(start):
        return lambda lines, source: cged_xml.parse("\n".join(lines), source)
    return next((layout.parse for layout in layouts if layout.fits(filled, share)), None)
