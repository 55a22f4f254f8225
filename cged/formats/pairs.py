"""Sentences with their corrections, in the layout of the NLPCC 2018 release of Lang-8.

A row is `id<TAB>n<TAB>original<TAB>correction 1…n`, where n is 0 for a correct sentence.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from cged.annotation import Document
from cged.formats.decoding import read_lines
from cged.formats.tab_rows import unquoted
from cged.messages import Message, notify

ROW = re.compile(r"[^\t]*\t *\d{1,4}(?:\.0)? *\t[^\t]")


def read_pairs(path: Path) -> Iterator[Document]:
    """Stream a file in the Lang-8 layout, or of plain lines, each of which is a correct text."""
    lines = map(unquoted, read_lines(path))
    head = list(islice(lines, 200))
    filled = [line for line in head if line.strip()]
    if 2 * sum(bool(ROW.match(line)) for line in filled) >= len(filled) > 0:
        yield from parse(chain(head, lines), str(path))
        return
    for number, line in enumerate(chain(head, lines), 1):
        if text := line.strip():
            yield Document(str(number), text)


def parse(lines: Iterable[str], source: str) -> Iterator[Document]:
    """A document's id is its line number: Lang-8's own ids count the sentences of each essay.

    A corrected row has no spans, and so no verdict, until it is aligned.
    """
    skipped = first_skipped = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        fields = [field.strip() for field in line.rstrip().split("\t")]
        counted = len(fields) >= 3 and fields[1].removesuffix(".0") == str(len(fields) - 3)
        if not (counted and all(fields[2:])):
            skipped += 1
            first_skipped = first_skipped or number
            continue
        corrections = tuple(fields[3:])
        yield Document(str(number), fields[2], checked=not corrections, corrections=corrections)
    if skipped:
        notify(source, Message("miscounted-pairs", count=skipped), first_skipped)
