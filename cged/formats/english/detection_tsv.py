"""English error detection data: `token<TAB>c` or `token<TAB>i`, and a gap after each sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cged.errors import InputError
from cged.formats.english.token_rows import TokenSentence, blocks
from cged.messages import Message

# No csv module here: the published files leave quotation marks unescaped.
LINE = re.compile(r"\s*(\S+)\s+([ci])\s*$", re.IGNORECASE)


def parse(lines: Iterable[str], source: str) -> Iterator[TokenSentence]:
    for name, block in blocks(lines):
        tokens, incorrect = [], []
        for number, line in block:
            if not (row := LINE.match(line)):
                raise InputError(source, Message("not-detection-row"), number)
            tokens.append(row[1])
            incorrect.append(row[2].lower() == "i")
        yield TokenSentence(name, tuple(tokens), tuple(incorrect))
