"""Scanning the shared tasks' XML and SGML for the elements that carry data.

No XML parser reads the published files as they are: they have no root, lose `<DOC>` tags, hold
control characters and run attributes together. A parser that recovers drops characters, which
shifts every offset after them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from cged.errors import InputError
from cged.formats.cged_units import as_annotated
from cged.messages import Message, notify

_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'/]+))""")
_REFERENCE = re.compile(r"&(?:(amp|lt|gt|quot|apos)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}


class Scanner:
    def __init__(self, *, with_text: tuple[str, ...], others: tuple[str, ...]) -> None:
        names = "|".join(with_text + others)
        self._opening = re.compile(rf"<!--|<({names})\b([^<>]*)>?", re.IGNORECASE)
        # An element whose end is lost must not swallow the next.
        self._closing = {
            name: re.compile(rf"</{name}\s*>|</?DOC>|<(?:{names})\s", re.IGNORECASE)
            for name in with_text
        }

    def elements(self, text: str, source: str) -> Iterator[tuple[int, str, dict[str, str], str]]:
        """Each element's line, name, attributes (still escaped) and content."""
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        line, counted, position = 1, 0, 0
        while opening := self._opening.search(text, position):
            line += text.count("\n", counted, opening.start())
            counted, position = opening.span()
            if opening[1] is None:
                if (position := text.find("-->", position)) < 0:
                    raise InputError(source, Message("never-closed", element="comment"), line)
                continue
            name, content = opening[1].upper(), ""
            if name in self._closing and not opening[2].endswith("/"):
                closing = self._closing[name].search(text, position)
                if not closing or not closing[0].upper().startswith(f"</{name}"):
                    raise InputError(source, Message("never-closed", element=name), line)
                content, position = _content(text[position : closing.start()]), closing.end()
            found = _ATTRIBUTE.findall(opening[2])
            yield line, name, {key.lower(): "".join(value) for key, *value in found}, content


def _content(raw: str) -> str:
    """Drop the line breaks beside the tags. Spaces on the text's own line count in offsets."""
    lines = raw.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip(" \t")]
    raw = "\n".join(lines[filled[0] : filled[-1] + 1] if filled else lines[1:-1])
    if raw.startswith("<![CDATA[") and raw.endswith("]]>"):
        return raw.removeprefix("<![CDATA[").removesuffix("]]>")
    return unescape(as_annotated(raw))


def unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[1]:
            return _NAMED[match[1]]
        code = int(match[2]) if match[2] else int(match[3], 16)
        return chr(code) if code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"

    return _REFERENCE.sub(character, text)


def check_id(given: str, content: str, element: str, source: str, line: int) -> None:
    """A published test set has a unit with neither id nor text. Its reader passes over it."""
    if not given and content.strip():
        cause = Message("missing-attribute", element=element, attribute="id")
        raise InputError(source, cause, line)
    if not given:
        notify(source, Message("blank-unit"), line)
