"""The grammar points, as the files in `points/` give them."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from cged.grammar.patterns import Pattern

_EXAMPLE = re.compile(r"([^[]*)\[([^>]*)>([^]]*)\]([^[]*)")


@dataclass(frozen=True, slots=True)
class Example:
    """A correct sentence, with the place where a learner writes one of the wrong forms."""

    right: str
    start: int
    end: int
    wrong_forms: tuple[str, ...]

    @classmethod
    def parse(cls, line: str) -> Example:
        shape = _EXAMPLE.fullmatch(line)
        if shape is None:
            raise ValueError(f"An example needs one [right>wrong]: {line}")
        before, right, wrong, after = shape.groups()
        return cls(before + right + after, len(before), len(before + right), (*wrong.split("|"),))

    @property
    def wrong(self) -> str:
        return self.right[: self.start] + self.wrong_forms[0] + self.right[self.end :]


@dataclass(frozen=True, slots=True)
class Point:
    id: str
    examples: tuple[Example, ...]
    make: tuple[Pattern, ...]


def _lines(block: str) -> list[str]:
    return [line.strip() for line in block.splitlines() if line.strip()]


@cache
def points() -> dict[str, Point]:
    found = {}
    for file in sorted((files("cged.grammar") / "points").iterdir(), key=lambda file: file.name):
        for id, entry in tomllib.loads(file.read_text(encoding="utf-8")).items():
            make = tuple(Pattern.parse(id, line) for line in _lines(entry.get("make", "")))
            examples = tuple(map(Example.parse, _lines(entry["examples"])))
            found[id] = Point(id, examples, make)
    return found
