"""One JSON object of sentences by id: FCGEC's, with operations, and FlaCGEC's, with targets."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from cged.annotation import Document
from cged.errors import InputError
from cged.formats.corrections.rows import referenced
from cged.formats.jsonl import SURROGATE
from cged.messages import Message

TELLTALE = re.compile(r'\A\s*\{\s*"[^"]*"\s*:\s*\{[^{}]*?"(?:sentence|source)"\s*:')
_MODIFIED = re.compile(r"MOD_(\d+)")
_MOST_CHOICES = 64
"""Of one reference, whose alternative words multiply."""

Record = dict[str, Any]


def parse(text: str, source: str) -> Iterator[Document]:
    try:
        records = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(source, Message("not-json", parser=error.msg), error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError(source, Message("json-too-deep")) from None
    for name, record in records.items():
        try:
            yield _document(_text(name), record)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            line = text.count("\n", 0, max(text.find(f'"{name}"'), 0)) + 1
            raise InputError(source, Message("not-a-keyed-record", name=name), line) from None


def _text(value: str) -> str:
    """Raises TypeError for anything else."""
    return SURROGATE.sub("\ufffd", value)


def _document(name: str, record: Record) -> Document:
    if "sentence" not in record:
        return referenced(name, _text(record["source"]), [_text(record["target"])])
    sentence = _text(record["sentence"])
    if "operation" not in record:  # The test set has no answers.
        return Document(name, sentence, checked=False)
    listed = record["operation"]
    operations = json.loads(listed) if isinstance(listed, str) else listed
    references = [version for each in operations for version in _applied(sentence, each)]
    if not references and int(record.get("error_flag", 0)) == 0:
        references = [sentence]
    return referenced(name, sentence, list(dict.fromkeys(references)))


def _applied(sentence: str, operation: Record) -> Iterator[str]:
    """Switch comes first, and the other operations count places in the sentence that it gives."""
    if operation.keys() - {"Switch", "Delete", "Insert", "Modify"}:
        raise ValueError
    order = operation.get("Switch", range(len(sentence)))
    kept = [[sentence[_within(at, len(sentence))]] for at in order]
    added = [[""] for _ in range(len(kept) + 1)]
    for at in operation.get("Delete", ()):
        kept[_within(at, len(kept))] = [""]
    for change in operation.get("Modify", ()):
        start = _within(change["pos"], len(kept))
        length = int(_MODIFIED.findall(change["tag"])[0])
        for at in range(start, start + length):
            kept[at] = [""]
        kept[start] = _labels(change)
    for change in operation.get("Insert", ()):
        added[_within(change["pos"] + 1, len(added))] = _labels(change)
    slots = [added[0], *(slot for pair in zip(kept, added[1:], strict=True) for slot in pair)]
    return map("".join, islice(product(*slots), _MOST_CHOICES))


def _within(at: int, length: int) -> int:
    if not 0 <= at < length:
        raise IndexError
    return at


def _labels(change: Record) -> list[str]:
    label = change["label"]
    return [_text(each) for each in ([label] if isinstance(label, str) else label)] or [""]
