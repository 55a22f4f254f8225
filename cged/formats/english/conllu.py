"""CoNLL-U, the ten-column format of Universal Dependencies."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cged.errors import InputError
from cged.formats.english.token_rows import TokenSentence, blocks
from cged.messages import Message

ROW = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]+){9}\s*$")
LINE = re.compile(rf"#|{ROW.pattern}")


def parse(lines: Iterable[str], source: str) -> Iterator[TokenSentence]:
    """Gives the columns pos (Penn-style), upos and relation."""
    for name, block in blocks(lines):
        rows = []
        for number, line in block:
            if not LINE.match(line):
                raise InputError(source, Message("not-conllu"), number)
            fields = line.split("\t")
            # Ids such as 1-2 and 8.1 stand for no word of their own.
            if fields[0].isdecimal():
                rows.append((fields[1].replace(" ", "_"), fields[3], fields[4], fields[7]))
        if rows:
            tokens, upos, pos, relation = zip(*rows, strict=True)
            yield TokenSentence(
                name, tokens, None, {"pos": pos, "upos": upos, "relation": relation}
            )
