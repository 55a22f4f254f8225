"""Bytes to text, in the encodings that Chinese files are saved in."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from cged.errors import InputError, unreadable
from cged.messages import Message, notify

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs")
MOST_UNDECODABLE = 0.01
_BLOCK = 1 << 20
_PIECE = 1 << 16


def decode(data: bytes, source: str) -> str:
    """The text of a file. A few broken bytes get a notice; over 1% raise InputError."""
    return "".join(_decode_blocks([data], source))


def read_lines(path: Path) -> Iterator[str]:
    """A file's lines without their ends, decoded as they are needed."""
    try:
        with path.open("rb") as file:
            yield from stream_lines(file, str(path))
    except OSError as error:
        raise unreadable(path, error) from error


def stream_lines(stream: IO[bytes], source: str) -> Iterator[str]:
    return _lines(_decode_blocks(iter(partial(stream.read, _BLOCK), b""), source))


def split_lines(text: str) -> Iterator[str]:
    """Unlike `str.splitlines`, this keeps U+001D and its kin, which corpus offsets count."""
    return _lines(text[start : start + _PIECE] for start in range(0, len(text), _PIECE))


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    after_return = False
    for piece in pieces:
        rest = piece.removeprefix("\n") if after_return else piece
        after_return = piece.endswith("\r")
        *whole, last = rest.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in whole:
            yield "".join([*unfinished, line])
            unfinished = []
        unfinished.append(last)
    if any(unfinished):
        yield "".join(unfinished)


def _decode_blocks(blocks: Iterable[bytes], source: str) -> Iterator[str]:
    import chardet

    blocks = iter(blocks)
    first = next(blocks, b"")
    guess = chardet.detect(first, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    decoder = codecs.getincrementaldecoder(guess["encoding"] or "utf-8")
    # The difference between the two tells broken bytes from a U+FFFD that the file really holds.
    replacing, dropping = decoder("replace"), decoder("ignore")
    size = broken = 0
    line = 1
    for block in chain([first], blocks, [b""]):
        text, intact = replacing.decode(block, not block), dropping.decode(block, not block)
        if not broken:
            line += _whole_lines_in_common(text, intact)
        size += len(block)
        broken += len(text) - len(intact)
        if broken > MOST_UNDECODABLE * size:
            raise InputError(source, Message("undecodable"), line)
        yield text
    if broken:
        notify(source, Message("broken-bytes", count=broken), line)


def _whole_lines_in_common(first: str, second: str) -> int:
    if first == second:
        return first.count("\n")
    pairs = zip(first.split("\n"), second.split("\n"), strict=False)
    return next(number for number, (one, other) in enumerate(pairs) if one != other)
