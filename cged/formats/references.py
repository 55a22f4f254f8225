"""Sentences with their reference corrections, in the layouts of the correction data sets."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from cged.annotation import Document
from cged.errors import InputError
from cged.formats.decoding import read_lines

_CORRECT, _CANNOT_BE_CORRECTED = "没有错误", "无法标注"


def read_references(path: Path) -> Iterator[Document]:
    """MuCGEC's rows of `id<TAB>text<TAB>references…`."""
    for number, line in enumerate(read_lines(path), 1):
        fields = line.strip().split("\t")
        if len(fields) >= 3:
            corrections = tuple(f for f in fields[2:] if f not in (_CORRECT, _CANNOT_BE_CORRECTED))
            correct = _CORRECT in fields and not corrections
            yield Document(fields[0], fields[1], checked=correct, corrections=corrections)
        elif line.strip():
            raise InputError(path, "needs an id, a text and a reference, with tabs between", number)


def read_flacgec(path: Path) -> Iterator[Document]:
    """An object of rows, each with a `source` and a `target`."""
    try:
        for key, row in json.loads("\n".join(read_lines(path))).items():
            yield Document(key, row["source"], checked=False, corrections=(row["target"],))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(path, "is not in FlaCGEC's layout", line) from error
