"""The grammar points, as the files in `points/` give them."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from cged.grammar.patterns import Pattern


@dataclass(frozen=True, slots=True)
class Point:
    id: str
    make: tuple[Pattern, ...]


def _lines(block: str) -> list[str]:
    return [line.strip() for line in block.splitlines() if line.strip()]


@cache
def points() -> dict[str, Point]:
    found = {}
    for file in sorted((files("cged.grammar") / "points").iterdir(), key=lambda file: file.name):
        for id, entry in tomllib.loads(file.read_text(encoding="utf-8")).items():
            make = tuple(Pattern.parse(id, line) for line in _lines(entry.get("make", "")))
            found[id] = Point(id, make)
    return found
