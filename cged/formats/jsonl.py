"""JSON lines: cged's own results, both ways, and other programs' records, read like a sheet."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, get_args

from cged.annotation import Document, Label, Mistake, MistakeType
from cged.errors import InputError
from cged.formats import limits, tables
from cged.formats.corpus import parse_corpus
from cged.formats.decoding import split_lines
from cged.formats.submission import Found, NotAnEssay, ReadOptions, Submission

# Other readers split lines at these, or a terminal obeys them, and JSON leaves them bare.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = "JSON that is nested too deeply, or has too long a number"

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


def read(file: Submission, options: ReadOptions) -> Found:
    lines = _one_record_a_line(file)
    first = next((r for _, r in _records(lines()) if not isinstance(r, str)), None)
    if first is None:
        for number, cause in _records(lines()):
            raise InputError(file.source, str(cause), number)
        yield file.essay("")
    elif "mistakes" in first and "id" in first and options.column is None:
        if not file.named and "checked" in first:
            raise NotAnEssay(file.source, "written by cged")
        yield from _results(file, lines())
    elif {"edits", "l1"} <= first.keys() and options.column is None:  # The FCE corpus.
        yield from file.corpus(parse_corpus(file.text(), file.source) or ())
    else:
        yield from _other_records(file, lines, options)


def _one_record_a_line(file: Submission) -> Callable[[], Iterable[str]]:
    """A JSON array, or one indented object, is laid out again."""
    lines = file.lines if file.is_long else partial(split_lines, file.text())
    first = next(filter(None, map(str.strip, lines())), "")
    if first != "{" and not first.startswith("["):
        return lines
    try:
        whole = json.loads("\n".join(lines()), strict=False)
        return [json.dumps(r) for r in (whole if isinstance(whole, list) else [whole])].__iter__
    except json.JSONDecodeError as error:
        raise InputError(file.source, f"not JSON: {error.msg}", error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise InputError(file.source, _TOO_DEEP) from error


def _records(lines: Iterable[str]) -> Iterator[tuple[int, Record | str]]:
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
                yield number, _TOO_DEEP
            else:
                yield number, record if isinstance(record, dict) else "not a JSON object"


def _results(file: Submission, lines: Iterable[str]) -> Found:
    for number, record in _records(lines):
        try:
            if isinstance(record, str):
                raise ValueError(record)
            document = _document(record)
        except KeyError as error:
            yield InputError(file.source, f"the key {error} is missing", number)
        except ValueError as error:
            yield InputError(file.source, str(error), number)
        else:
            yield file.entry(document)


def _field(record: Record, key: str, *types: type, default: Any = ...) -> Any:
    value = record.get(key)
    if value is None and default is not ...:
        return default
    if isinstance(value, float) and value.is_integer() and float not in types:
        value = int(value)
    if type(value) not in types:
        raise ValueError(f"{key!r} cannot be {json.dumps(record[key], ensure_ascii=False)[:40]}")
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value


def _document(record: Record) -> Document:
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


def _other_records(
    file: Submission, lines: Callable[[], Iterable[str]], options: ReadOptions
) -> Found:
    keys: dict[str, None] = {}
    for number, record in _records(lines()):
        if isinstance(record, str):
            yield InputError(file.source, record, number)
        else:
            keys.update(dict.fromkeys(map(_cell, record)))
        if len(keys) > limits.SHEET_COLUMNS:
            cause = f"has more than the limit of {limits.SHEET_COLUMNS:,} different keys"
            raise InputError(file.source, cause, number)

    def rows() -> Iterator[tables.Row]:
        for number, record in _records(lines()):
            if not isinstance(record, str):
                yield number, [_cell(record.get(key)) for key in keys]

    yield from tables.read(file, [tables.Table(rows, header=list(keys))], options)


def _cell(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n\n".join(value)
    if isinstance(value, dict | list):
        return ""
    return _SURROGATE.sub("\ufffd", tables.cell_text(value))
