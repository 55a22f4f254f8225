"""Results as JSON lines, both ways."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from cged.annotation import Document, Label, Mistake, MistakeType, Student
from cged.messages import Message

# Other readers split lines at these, or a terminal obeys them, and JSON leaves them bare.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
SURROGATE = re.compile("[\ud800-\udfff]")

_MARKS_AT_ONCE, _CHARACTERS_AT_ONCE = 1000, 20_000

Record = dict[str, Any]


def as_record(document: Document) -> Record:
    record: Record = {
        "id": document.id,
        "student": document.student.name,
        "text": document.text,
        "checked": document.checked,
    }
    if document.cause is not None:
        record |= {"reason": document.reason, "cause": document.cause.as_json()}
    record["mistakes"] = list(map(_mistake_record, document.mistakes))
    if document.earlier_text is not None:
        followed = [
            {**_mistake_record(each.mark), "outcome": each.outcome, "now": [each.start, each.end]}
            for each in document.earlier
        ]
        record["earlier"] = {"text": document.earlier_text, "marks": followed}
    return record


def _mistake_record(mistake: Mistake) -> Record:
    optional = {"label": mistake.label, "by": mistake.by, "new": mistake.new}
    return {
        "start": mistake.start,
        "end": mistake.end,
        "type": mistake.type,
        "confidence": mistake.confidence,
        "chance": mistake.chance,
        "suggestions": list(mistake.suggestions),
        "sure": mistake.sure,
        "likely_suggestions": mistake.likely_suggestions,
        "point": mistake.point,
        **{key: value for key, value in optional.items() if value is not None},
    }


def render(document: Document) -> str:
    """One line, without its line ending."""
    return "".join(render_pieces(document))


def render_pieces(document: Document) -> Iterator[str]:
    """The same line. A book's would take far more memory all at once than the book."""
    text, marks = document.text or "", document.mistakes
    if len(text) <= _CHARACTERS_AT_ONCE:
        yield as_line(as_record(document))
        return
    bare = render(replace(document, text="", mistakes=()))
    head, opening, rest = bare.partition('"text": "')
    yield head + opening
    for at in range(0, len(text), _CHARACTERS_AT_ONCE):
        yield as_line(text[at : at + _CHARACTERS_AT_ONCE])[1:-1]
    head, opening, tail = rest.partition('"mistakes": [')
    yield head + opening
    for at in range(0, len(marks), _MARKS_AT_ONCE):
        records = map(_mistake_record, marks[at : at + _MARKS_AT_ONCE])
        yield ", " * bool(at) + ", ".join(map(as_line, records))
    yield tail


def as_line(record: Record | str) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def parse_records(lines: Iterable[str]) -> Iterator[tuple[int, Record | Message]]:
    """Each line's number, and its record or what is wrong with it."""
    for number, line in enumerate(lines, 1):
        # Files that were joined end to end keep their byte-order marks.
        line = line.strip().lstrip("\ufeff").removesuffix(",")
        if line and not line.startswith(("#", "//", "```")):
            try:
                record = json.loads(line, strict=False)
            except json.JSONDecodeError as error:
                yield number, Message("line-not-json", parser=error.msg, column=error.colno)
            except (RecursionError, ValueError):
                yield number, Message("json-too-deep")
            else:
                yield number, record if isinstance(record, dict) else Message("not-an-object")


def _field(record: Record, key: str, *types: type, default: Any = ...) -> Any:
    value = record.get(key)
    if value is None and default is not ...:
        return default
    if isinstance(value, float) and value.is_integer() and float not in types:
        value = int(value)
    if type(value) not in types:
        shown = json.dumps(record[key], ensure_ascii=False)[:40]
        raise ValueError(Message("bad-value", key=key, value=shown))
    return SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


def student_in(record: Record) -> Student | None:
    name = _field(record, "student", str, int, default=None)
    return None if name is None else Student(str(name))


def _reason(record: Record) -> str | None:
    """Earlier releases wrote no code, and a later one may write a code unknown to this one."""
    reason: str | None = _field(record, "reason", str, default=None)
    with suppress(ValueError):
        if (cause := Message.from_json(record.get("cause"))) == reason:
            return cause
    return reason


def from_record(record: Record) -> Document:
    """Raises KeyError for a missing key, and a ValueError that holds any other cause."""
    text = _field(record, "text", str, default=None)
    return Document(
        str(_field(record, "id", str, int)),
        text,
        tuple(_mistake(entry, text) for entry in _field(record, "mistakes", list)),
        checked=_field(record, "checked", bool, default=True),
        reason=_reason(record),
    )


def _mistake(entry: object, text: str | None) -> Mistake:
    if not isinstance(entry, dict):
        raise ValueError(Message("mistake-not-an-object"))
    start, end = _field(entry, "start", int), _field(entry, "end", int)
    if not 0 <= start <= end <= (end if text is None else len(text)):
        raise ValueError(Message("span-outside-text", start=start, end=end))
    if entry["type"] not in get_args(MistakeType):
        raise ValueError(Message("unknown-type", value=repr(entry["type"])))
    suggestions = _field(entry, "suggestions", list, default=[])
    if not all(isinstance(suggestion, str) for suggestion in suggestions):
        raise ValueError(Message("suggestion-not-text"))
    confidence = _field(entry, "confidence", float, int, default=None)
    if confidence is not None and not 0 <= confidence <= 1:
        raise ValueError(Message("bad-confidence", value=str(confidence)))
    chance = _field(entry, "chance", float, int, default=None)
    if chance is not None and not 0 <= chance <= 1:
        raise ValueError(Message("bad-value", key="chance", value=str(chance)))
    # A later release may add labels; the type still says what the mistake is.
    label = entry["label"] if entry.get("label") in get_args(Label) else None
    sure = _field(entry, "sure", bool, default=None)
    if (likely := _field(entry, "likely_suggestions", int, default=1)) < 0:
        raise ValueError(Message("bad-value", key="likely_suggestions", value=str(likely)))
    point = _field(entry, "point", str, default=None)
    place, by = (start, end, entry["type"]), _field(entry, "by", str, default=None)
    return Mistake(
        *place, confidence, tuple(suggestions), label, sure, likely, point, chance=chance, by=by
    )
