"""The small language in which the catalogue describes a mistake.

`没|没有 verb [>了] !了|过` reads: after 没 or 没有 and a verb, a learner adds 了, unless 了 or 过
follows. A pattern is parts with spaces between them, and one pair of brackets. In the brackets,
what is right comes before `>`, and the wrong forms after it, with `|` between them. In a wrong
form a digit copies that part of what is right, and `∅` is nothing.

| Part | Matches |
|---|---|
| `没|没有|verb` | one of these words, or a word of that class in `words.toml` |
| `(本张条)` | one of these characters |
| `…`, `……` | a few words of one clause; a longer stretch that may cross a comma |
| `^`, `$` | the start and the end of a clause |
| `part?` | the part, or nothing |
| `!part`, `<!part` | a place that the part does not follow; does not precede |
| `-part` | a place after which the part is not in the clause |
"""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import groupby

_SHAPE = re.compile(r"(?P<before>[^[]*)\[(?P<right>[^>]*)>(?P<wrong>[^]]*)\](?P<after>.*)")
_GAPS = {"…": r"\w{1,9}?", "……": r"[\w，、]{1,24}?"}
_EDGES = {"^": r"(?<![\w、])", "$": r"(?![\w、“《])"}
_LONGEST_WORD = 6


@cache
def word_classes() -> dict[str, frozenset[str]]:
    classes: dict[str, frozenset[str]] = {}
    listed = tomllib.loads((files("cged.grammar") / "words.toml").read_text(encoding="utf-8"))
    for name, words in listed.items():
        classes[name] = frozenset().union(*(classes.get(word, [word]) for word in words.split()))
    return classes


@cache
def _words(part: str) -> frozenset[str]:
    words: set[str] = set()
    for choice in part.split("|"):
        if choice.startswith("("):
            words.update(choice[1:-1])
        elif choice.isascii() and choice.isalpha():
            words.update(word_classes()[choice])
        else:
            words.add(choice)
    return frozenset(words)


def _any_of(words: Iterable[str]) -> str:
    """Longest first, so that a word is preferred to its own beginning."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


@cache
def _expression(part: str) -> str:
    if part.endswith("?"):
        return f"(?:{_expression(part[:-1])})?"
    if part.startswith("<!"):
        by_length = groupby(sorted(_words(part[2:]), key=len), len)
        return "".join(f"(?<!{_any_of(words)})" for _, words in by_length)
    if part.startswith("!"):
        return f"(?!{_expression(part[1:])})"
    if part.startswith("-"):
        return rf"(?!\w*?{_expression(part[1:])})"
    return _GAPS.get(part) or _EDGES.get(part) or f"(?:{_any_of(_words(part))})"


def _is_required(part: str) -> bool:
    return part[0] not in "<!-…^$" and not part.endswith("?")


@dataclass(frozen=True)
class Pattern:
    point: str
    source: str
    before: tuple[str, ...]
    right: tuple[str, ...]
    wrongs: tuple[str, ...]
    after: tuple[str, ...]

    @classmethod
    def parse(cls, point: str, source: str) -> Pattern:
        shape = _SHAPE.fullmatch(source)
        if shape is None:
            raise ValueError(f"A pattern of {point} has no [right>wrong]: {source}")
        before, right, after = (tuple(shape[side].split()) for side in ("before", "right", "after"))
        return cls(point, source, before, right, tuple(shape["wrong"].strip().split("|")), after)

    @property
    def parts(self) -> tuple[str, ...]:
        return (*self.before, *self.right, *self.after)

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        groups = [f"({_expression(part)})" for part in self.parts]
        groups.insert(len(self.before) + len(self.right), "(?P<end>)")
        groups.insert(len(self.before), "(?P<start>)")
        return re.compile("".join(groups))

    def matches(self, text: str) -> Iterator[Match]:
        for found in self._regex.finditer(text):
            yield Match(self, found)


@dataclass(frozen=True, slots=True)
class Match:
    """A place in a correct text where a pattern's mistake can be made."""

    pattern: Pattern
    found: re.Match[str]

    @property
    def span(self) -> tuple[int, int]:
        return self.found.start("start"), self.found.start("end")

    def written(self, wrong: str) -> str:
        first = len(self.pattern.before) + 1
        return "".join(self.found[first + int(c)] if c.isdigit() else c for c in wrong.strip("∅"))

    def outer_cuts(self) -> Iterator[int]:
        """Where the pattern's words meet text that it does not name."""
        yield from self.found.span()
        opening = len(self.pattern.before)
        closing = opening + len(self.pattern.right)
        for index, part in enumerate(self.pattern.parts):
            if part.startswith("…"):
                yield from self.found.span(index + 1 + (index >= opening) + (index >= closing))


class PatternSet:
    """Many patterns, of which a text is matched only against those whose words it has."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        bits: dict[str, int] = {}
        self._needs: list[tuple[int, Pattern]] = []
        for pattern in patterns:
            required = set(filter(_is_required, pattern.parts))
            needs = sum(bits.setdefault(part, 1 << len(bits)) for part in required)
            self._needs.append((needs, pattern))
        self._parts_with: dict[str, int] = defaultdict(int)
        for part, bit in bits.items():
            for word in _words(part):
                self._parts_with[word[:_LONGEST_WORD]] |= bit
                for length in range(1, min(len(word), _LONGEST_WORD)):
                    self._parts_with[word[:length]] |= 0

    def matches(self, text: str) -> Iterator[Match]:
        present = 0
        for start in range(len(text)):
            for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
                if (parts := self._parts_with.get(text[start:end])) is None:
                    break
                present |= parts
        for pattern in [pattern for needs, pattern in self._needs if needs & present == needs]:
            yield from pattern.matches(text)
