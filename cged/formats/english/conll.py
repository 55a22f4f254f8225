"""CoNLL-2000 (`word POS chunk`) and CoNLL-2003, which adds a column of names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cged.errors import InputError
from cged.formats.english.token_rows import TokenSentence, blocks
from cged.messages import Message

LINE = re.compile(r"\s*\S+\s+\S+(?:\s+(?:O|[BI]-\S+|-X-)){1,2}\s*$")


def parse(lines: Iterable[str], source: str) -> Iterator[TokenSentence]:
    """Gives the columns pos and chunk, and entity where there is one."""
    for name, block in blocks(line * (not line.startswith("-DOCSTART-")) for line in lines):
        rows = [line.split() for _, line in block]
        for (number, line), row in zip(block, rows, strict=True):
            if not LINE.match(line) or len(row) != len(rows[0]):
                raise InputError(source, Message("not-conll"), number)
        tokens, *columns = zip(*rows, strict=True)
        labels = dict(zip(("pos", "chunk", "entity"), columns, strict=False))
        yield TokenSentence(name, tokens, None, labels)
