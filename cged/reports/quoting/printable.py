"""Making users' text harmless to show, without moving any offset."""

from __future__ import annotations

import re

# Controls, bidirectional overrides, lone surrogates (undecodable file names) and non-characters.
_HARMFUL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_LINE_BREAKS = "\r\x0b\x0c\x85"
_CONTROL_PICTURES = 0x2400


def _stand_in(match: re.Match[str]) -> str:
    character = match.group()
    if character == "\r" and match.string.startswith("\n", match.end()):
        return "\u200b"
    if character in _LINE_BREAKS:
        return "\n"
    return chr(_CONTROL_PICTURES + ord(character)) if character < " " else "\ufffd"


def printable(text: str) -> str:
    """The text at the same length, with no control character left but tabs and line feeds."""
    return _HARMFUL.sub(_stand_in, text)


def one_line(text: str) -> str:
    """As `printable`, with spaces for tabs and line breaks."""
    return re.sub("[\t\n\u2028\u2029]", " ", printable(text))
