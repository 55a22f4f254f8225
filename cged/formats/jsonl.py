"""Results as JSON lines, both ways."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from cged.annotation import Document, Label, Mistake, MistakeType

# Other readers split lines at these, or a terminal obeys them, and JSON leaves them bare.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
SURROGATE = re.compile("[\ud800-\udfff]")
TOO_DEEP = "JSON that is nested too deeply, or has too long a number"

Record = dict[str, Any]


def as_record(document: Document) -> Record:
    record: Record = {"id": document.id, "text": document.text, "checked": document.checked}
    if document.reason is not None:
        record["reason"] = document.reason
    record["mistakes"] = [
        {
            "start": mistake.start,
            "end": mistake.end,
            "type": mistake.type,
            "confidence": mistake.confidence,
            "suggestions": list(mistake.suggestions),
            **({"label": mistake.label} if mistake.label else {}),
        }
        for mistake in document.mistakes
    ]
    return record


def render(document: Document) -> str:
    """One line, without its line ending."""
    line = json.dumps(as_record(document), ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def parse_records(lines: Iterable[str]) -> Iterator[tuple[int, Record | str]]:
    """Each line's number, and its record or what is wrong with it."""
    for number, line in enumerate(lines, 1):
        # Files that were joined end to end keep their byte-order marks.
        line = line.strip().lstrip("\ufeff").removesuffix(",")
        if line and not line.startswith(("#", "//", "```")):
            try:
                record = json.loads(line, strict=False)
            except json.JSONDecodeError as error:
                yield number, f"not JSON: {error.msg}, at character {error.colno}"
            except (RecursionError, ValueError):
                yield number, TOO_DEEP
            else:
                yield number, record if isinstance(record, dict) else "not a JSON object"


def _field(record: Record, key: str, *types: type, default: Any = ...) -> Any:
    value = record.get(key)
    if value is None and default is not ...:
        return default
    if isinstance(value, float) and value.is_integer() and float not in types:
        value = int(value)
    if type(value) not in types:
        raise ValueError(f"{key!r} cannot be {json.dumps(record[key], ensure_ascii=False)[:40]}")
    return SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


def from_record(record: Record) -> Document:
    text = _field(record, "text", str, default=None)
    return Document(
        str(_field(record, "id", str, int)),
        text,
        tuple(_mistake(entry, text) for entry in _field(record, "mistakes", list)),
        checked=_field(record, "checked", bool, default=True),
        reason=_field(record, "reason", str, default=None),
    )


def _mistake(entry: object, text: str | None) -> Mistake:
    if not isinstance(entry, dict):
        raise ValueError("a mistake is not a JSON object")
    start, end = _field(entry, "start", int), _field(entry, "end", int)
    if not 0 <= start <= end <= (end if text is None else len(text)):
        raise ValueError(f"the span {start} to {end} does not lie in the text")
    if entry["type"] not in get_args(MistakeType):
        raise ValueError(f"unknown type of mistake {entry['type']!r}")
    suggestions = _field(entry, "suggestions", list, default=[])
    if not all(isinstance(suggestion, str) for suggestion in suggestions):
        raise ValueError("a suggestion is not a string")
    confidence = _field(entry, "confidence", float, int, default=None)
    if confidence is not None and not 0 <= confidence <= 1:
        raise ValueError(f"the confidence {confidence} is not between 0 and 1")
    # A later release may add labels; the type still says what the mistake is.
    label = entry["label"] if entry.get("label") in get_args(Label) else None
    return Mistake(start, end, entry["type"], confidence, tuple(suggestions), label)
