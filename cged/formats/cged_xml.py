"""The shared task's XML.

No XML parser reads the published files as they are: they have no root, lose `<DOC>` tags, hold
control characters and run attributes together. A parser that recovers drops characters, which
shifts every offset after them. So this module scans for the three elements that carry data.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cged.annotation import Document, Mistake
from cged.errors import InputError
from cged.formats.cged_units import (
    NoSpanError,
    UniqueIds,
    as_annotated,
    merged,
    to_mistake,
    to_offsets,
)
from cged.messages import Message, notify

_TELLTALE = re.compile(r"<TEXT\s[^<>]*\bid\s*=|<DOC>\s*<TEXT\b", re.IGNORECASE)
_OPENING = re.compile(r"<!--|<(TEXT|CORRECTION|ERROR|/DOC)\b([^<>]*)>?", re.IGNORECASE)
_CLOSING = {
    "TEXT": re.compile(r"</TEXT\s*>|<(?:TEXT|CORRECTION|ERROR)\s", re.IGNORECASE),
    "CORRECTION": re.compile(r"</CORRECTION\s*>|</?DOC>|<(?:TEXT|ERROR)\s", re.IGNORECASE),
}
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_REFERENCE = re.compile(r"&(?:(amp|lt|gt|quot|apos)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_UNSAFE = re.compile(r'[&<>"\x00-\x1f\ud800-\udfff\ufffd-\uffff]')


@dataclass
class _Unit:
    id: str
    text: str
    mistakes: list[Mistake] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)

    def document(self) -> Document:
        corrections = tuple(self.corrections)
        return Document(self.id, self.text, merged(self.mistakes), corrections=corrections)


def recognises(head: str) -> bool:
    return head.lstrip().startswith("<") and bool(_TELLTALE.search(head))


def parse(text: str, source: str) -> Iterator[Document]:
    """A unit starts at its TEXT, whatever became of its `<DOC>`."""
    unique = UniqueIds()
    unit: _Unit | None = None
    for line, name, attributes, content in _elements(text, source):
        if unit and name in ("TEXT", "/DOC"):
            yield unit.document()
            unit = None
        if name == "/DOC":
            continue
        if name == "TEXT":
            if not (given := _unescape(attributes.get("id", "")).strip()):
                raise InputError(
                    source, Message("missing-attribute", element=name, attribute="id"), line
                )
            unit = _Unit(unique(given), content)
        elif unit is None:
            raise InputError(source, Message("no-text-before", element=name), line)
        elif name == "CORRECTION":
            unit.corrections += [content] if content.strip() else []
        elif attributes.get("type") == "":
            notify(source, Message("untyped-mistake"), line)
        else:
            try:
                unit.mistakes.append(_mistake(attributes))
            except NoSpanError as error:
                notify(source, Message("mistake-left-out", cause=error.args[0]), line)
            except ValueError as error:
                raise InputError(source, error.args[0], line) from None
            else:
                # Published test sets have a few, and the official scorer counts them.
                if unit.mistakes[-1].end > len(unit.text):
                    notify(source, Message("mistake-past-end"), line)
    if unit:
        yield unit.document()


def render(documents: Iterable[Document]) -> Iterator[str]:
    """One DOC for each document that has a text and a verdict."""
    for document in documents:
        if document.text is None or not document.checked:
            continue
        lines = ["<DOC>", f'<TEXT id="{_escape(document.id)}">', _escape(document.text), "</TEXT>"]
        for correction in document.corrections:
            lines += ["<CORRECTION>", _escape(correction), "</CORRECTION>"]
        lines += [_error(mistake) for mistake in document.mistakes if not mistake.from_rule]
        yield "\n".join([*lines, "</DOC>", ""])


def _elements(text: str, source: str) -> Iterator[tuple[int, str, dict[str, str], str]]:
    """Each element's line, name, attributes (still escaped) and content."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    line, counted, position = 1, 0, 0
    while opening := _OPENING.search(text, position):
        line += text.count("\n", counted, opening.start())
        counted, position = opening.span()
        if opening[1] is None:
            if (position := text.find("-->", position)) < 0:
                raise InputError(source, Message("never-closed", element="comment"), line)
            continue
        name, content = opening[1].upper(), ""
        if name in _CLOSING and not opening[2].endswith("/"):
            closing = _CLOSING[name].search(text, position)
            if not closing or not closing[0].upper().startswith(f"</{name}"):
                raise InputError(source, Message("never-closed", element=name), line)
            content, position = _content(text[position : closing.start()]), closing.end()
        pairs = _ATTRIBUTE.findall(opening[2])
        yield line, name, {key.lower(): double or single for key, double, single in pairs}, content


def _content(raw: str) -> str:
    """Drop the line breaks beside the tags. Spaces on the text's own line count in offsets."""
    lines = raw.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip(" \t")]
    raw = "\n".join(lines[filled[0] : filled[-1] + 1] if filled else lines[1:-1])
    if raw.startswith("<![CDATA[") and raw.endswith("]]>"):
        return raw.removeprefix("<![CDATA[").removesuffix("]]>")
    return _unescape(as_annotated(raw))


def _mistake(attributes: dict[str, str]) -> Mistake:
    try:
        fields = [attributes[name] for name in ("start_off", "end_off", "type")]
    except KeyError as missing:
        cause = Message("missing-attribute", element="ERROR", attribute=missing.args[0])
        raise ValueError(cause) from None
    answer = attributes.get("answer", "")
    choices = re.split("[，,]", answer)
    # A comma with nothing on one side is part of the answer, not a separator.
    answers = [_unescape(each.strip()) for each in (choices if all(choices) else [answer])]
    return to_mistake(fields[0], fields[1], fields[2], filter(None, answers))


def _error(mistake: Mistake) -> str:
    start, end = to_offsets(mistake)
    answers = [
        re.sub(r"[，,\s]", _reference, _escape(each)) for each in mistake.suggestions if each
    ]
    answer = f' answer="{"，".join(answers)}"' if answers else ""
    return f'<ERROR start_off="{start}" end_off="{end}" type="{mistake.type}"{answer}></ERROR>'


def _reference(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _escape(text: str) -> str:
    return _UNSAFE.sub(_reference, text)


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[1]:
            return _NAMED[match[1]]
        code = int(match[2]) if match[2] else int(match[3], 16)
        return chr(code) if code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"

    return _REFERENCE.sub(character, text)
