"""Bytes to text, in the encodings that Chinese files are saved in."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from cged.errors import InputError, unreadable
from cged.messages import Message, notify

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs")
MOST_UNDECODABLE = 0.01
_BLOCK = 1 << 20
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)")

# No decoder gives a lone surrogate, so it tells broken bytes from a U+FFFD that the file holds.
_BROKEN, _MARK_BROKEN = "\udfff", "cged.mark-broken"
codecs.register_error(_MARK_BROKEN, lambda error: (_BROKEN, error.end))


def decode(data: bytes, source: str) -> str:
    """The text of a file. A few broken bytes get a notice; over 1% raise InputError."""
    return "".join(_mended([data.decode(_encoding(data), _MARK_BROKEN)], source))


def read_lines(path: Path) -> Iterator[str]:
    """A file's lines without their ends, decoded as they are needed."""
    try:
        with path.open("rb") as file:
            yield from stream_lines(file, str(path))
    except OSError as error:
        raise unreadable(path, error) from error


def stream_lines(stream: IO[bytes], source: str) -> Iterator[str]:
    buffered = io.BufferedReader(stream, _BLOCK)  # type: ignore[type-var]
    with io.TextIOWrapper(buffered, _encoding(buffered.peek()), _MARK_BROKEN) as text:
        for block in _mended(map("".join, iter(lambda: text.readlines(_BLOCK // 4), [])), source):
            yield from split_lines(block)


def split_lines(text: str) -> Iterator[str]:
    """Unlike `str.splitlines`, this keeps U+001D and its kin, which corpus offsets count."""
    return (line[1] for line in _LINE.finditer(text))


def _encoding(start: bytes) -> str:
    import chardet

    guess = chardet.detect(start, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    return guess["encoding"] or "utf-8"


def _mended(blocks: Iterable[str], source: str) -> Iterator[str]:
    """With U+FFFD for the broken bytes, so long as they are few."""
    size = broken = 0
    line = 1
    for block in blocks:
        if not broken:
            line += block.partition(_BROKEN)[0].count("\n")
        size += len(block.encode(errors="replace"))
        broken += block.count(_BROKEN)
        if broken > MOST_UNDECODABLE * size:
            raise InputError(source, Message("undecodable"), line)
        yield block.replace(_BROKEN, "\ufffd")
    if broken:
        notify(source, Message("broken-bytes", count=broken), line)
