"""What the shared task's XML and line formats have in common: spans, answers and ids."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from cged.annotation import Mistake, MistakeType
from cged.messages import Message

_TYPES: dict[str, MistakeType] = {kind: kind for kind in get_args(MistakeType)}
_TYPES |= {"REDUNDANT": "R", "MISSING": "M", "SELECTION": "S", "DISORDER": "W"}
TYPE_PATTERN = f"(?:{'|'.join(_TYPES)})"
"""Until 2015 the task spelt them out."""
_ANSWER = re.compile(r"[^,\s]+")
_OFFSET = re.compile(r"\d{1,9}")
_LOST_CHARACTER = re.compile("\ufffd{2,3}")


class NoSpanError(ValueError):
    """Offsets that are numbers, yet describe no stretch of any text."""


def as_annotated(text: str) -> str:
    """The 2016 files hold a U+FFFD for each piece of a broken character; offsets count one."""
    return _LOST_CHARACTER.sub("\ufffd", text)


def to_type(name: str) -> MistakeType:
    if (name := name.strip().upper()) not in _TYPES:
        raise ValueError(Message("bad-type", value=repr(name)))
    return _TYPES[name]


def to_mistake(start: str, end: str, kind: str, answers: Iterable[str] = ()) -> Mistake:
    """From the task's fields, which count from 1 and include the end, or ValueError(cause)."""
    kind = to_type(kind)
    if not (_OFFSET.fullmatch(start.strip()) and _OFFSET.fullmatch(end.strip())):
        raise ValueError(Message("bad-offsets", start=repr(start), end=repr(end)))
    first, last = int(start), int(end)
    if not 1 <= first <= last:
        raise NoSpanError(Message("no-span", start=first, end=last))
    suggestions = ("",) if kind == "R" else tuple(answers)
    return Mistake(first - 1, last - (kind == "M"), kind, None, suggestions)


def to_offsets(mistake: Mistake) -> tuple[int, int]:
    return mistake.start + 1, max(mistake.start + 1, mistake.end + (mistake.type == "M"))


def answers(mistake: Mistake, top: int | None = None) -> list[str]:
    """The first `top` suggestions of an S or M, split as the official scorer splits them."""
    if mistake.type not in ("S", "M"):
        return []
    return _ANSWER.findall(",".join(mistake.suggestions[:top]))


def merged(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    """One mistake for each span and type, with the answers of all its repeats."""
    pooled: dict[Mistake, dict[str, None]] = {}
    for mistake in mistakes:
        bare = replace(mistake, suggestions=())
        pooled.setdefault(bare, {}).update(dict.fromkeys(mistake.suggestions))
    return tuple(replace(bare, suggestions=tuple(found)) for bare, found in pooled.items())


class UniqueIds:
    """Numbers the repeats of an id (a, a~2, a~3), so that no two texts are scored as one."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def __call__(self, name: str) -> str:
        unique = name
        while unique in self._uses:
            self._uses[name] += 1
            unique = f"{name}~{self._uses[name]}"
        self._uses[unique] = 1
        return unique
