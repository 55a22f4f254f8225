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
class _Rows:
    line: re.Pattern[str]
    parse: Parser
    telltale: re.Pattern[str] | None = None
    """What at least one line must match, where `line` alone would fit prose too."""

    def fits(self, lines: list[str], share: float) -> bool:
        if self.telltale and not any(map(self.telltale.match, lines)):
            return False
        return sum(bool(self.line.match(line)) for line in lines) >= share * len(lines) > 0


@dataclass(frozen=True)
class _Markup:
    telltale: re.Pattern[str]
    parse_whole: Callable[[str, str], Iterator[Unit]]

    def fits(self, lines: list[str], share: float) -> bool:
        head = "\n".join(lines)
        return head.lstrip().startswith("<") and bool(self.telltale.search(head))

    def parse(self, lines: Iterable[str], source: str) -> Iterator[Unit]:
        return self.parse_whole("\n".join(lines), source)


_Layout = _Rows | _Markup

# The most particular first: the last one fits nearly any line with a tab.
_LAYOUTS: tuple[_Layout, ...] = (
    _Markup(cged_sgml.TELLTALE, cged_sgml.parse),
    _Markup(cged_xml.TELLTALE, cged_xml.parse),
    _Rows(fce.LINE, lambda lines, source: paragraphs(fce.parse_json(lines, source))),
    _Rows(m2.LINE, m2.parse),
    _Rows(conllu.LINE, conllu.parse, conllu.ROW),
    _Rows(conll.LINE, conll.parse),
    _Rows(detection_tsv.LINE, detection_tsv.parse),
    _Rows(cged_lines.VERDICT_LINE, cged_lines.parse_verdicts, cged_lines.ANSWERED_LINE),
    _Rows(pairs.ROW, pairs.parse),
    _Rows(cged_lines.TEXT_LINE, cged_lines.parse_texts),
)
# Tried only where the file is known to be a corpus: a list of ids without verdicts.
_UNANSWERED = _Rows(cged_lines.VERDICT_LINE, cged_lines.parse_verdicts)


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
    return next((layout.parse for layout in layouts if layout.fits(filled, share)), None)
