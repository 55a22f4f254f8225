"""M2: an `S` line of tokens, then an `A start end|||type|||correction|||…` line for each edit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cged.errors import InputError
from cged.formats.english.token_rows import NO_ERROR, TokenSentence, with_error_types
from cged.messages import Message, notify

LINE = re.compile(r"S |A -?\d+ -?\d+\|\|\|")
_EDIT = re.compile(r"A (-?\d{1,9}) (-?\d{1,9})\|\|\|([^|]+)\|\|\|.*\|\|\|\s*(\d{1,9})\s*$")


def parse(lines: Iterable[str], source: str) -> Iterator[TokenSentence]:
    """Gives the column error_type. Of several annotators, the first to appear is read."""
    tokens: list[str] = []
    types: list[str] = []
    annotators: list[str] = []
    count = 0
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if line == "S" or line.startswith("S "):
            if count:
                yield with_error_types(str(count), tokens, types)
            count += 1
            tokens = line.split()[1:]
            types = [NO_ERROR] * len(tokens)
        elif count and (edit := _EDIT.match(line)):
            start, end, kind = int(edit[1]), int(edit[2]), edit[3]
            if edit[4] not in annotators:
                annotators.append(edit[4])
            if edit[4] != annotators[0] or kind.lower() == "noop":
                continue
            if not (tokens and 0 <= start <= end <= len(tokens)):
                cause = Message("span-outside-sentence", start=start, end=end)
                raise InputError(source, cause, number)
            # A missing word marks the token after the gap, or the last one.
            for position in range(start, end) or [min(start, len(tokens) - 1)]:
                types[position] = kind
        elif line:
            raise InputError(source, Message("not-m2"), number)
    if count:
        yield with_error_types(str(count), tokens, types)
    if len(annotators) > 1:
        notify(source, Message("one-annotator", name=annotators[0], count=len(annotators)))
