"""The small language in which the catalogue describes a mistake.

`没|没有 verb [>了] !了|过` reads: after 没 or 没有 and a verb, a learner adds 了, unless 了 or 过
follows. A pattern is parts with spaces between them, and one pair of brackets. In the brackets,
what is right comes before `>`, and the wrong forms after it, with `|` between them. In a wrong
form a digit copies that part of what is right, and `∅` is nothing. A pattern that only recognises
may also have a class as a wrong form. An exact rule reads the other way: `[written>fix]`.

| Part | Matches |
|---|---|
| `没|没有|verb` | one of these words, or a word of that class in `lists/words.toml` |
| `(本张条)` | one of these characters |
| `…`, `……` | a few words of one clause; a longer stretch that may cross a comma |
| `^`, `$` | the start and the end of a clause; either may be one of the choices |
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
from itertools import chain, groupby

_SHAPE = re.compile(r"(?P<before>[^[]*)\[(?P<right>[^>]*)>(?P<wrong>[^]]*)\](?P<after>.*)")
_GAPS = {"…": r"\w{1,9}?", "……": r"[\w，、]{1,24}?"}
_EDGES = {"^": r"(?<![\w、])", "$": r"(?![\w、“《])"}
_LONGEST_WORD = 6


def list_lines(name: str) -> list[str]:
    """The lines of a file in `lists/`, without its comments."""
    text = (files("cged.grammar") / "lists" / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


@cache
def word_classes() -> dict[str, frozenset[str]]:
    classes: dict[str, frozenset[str]] = {}
    listed = tomllib.loads("\n".join(list_lines("words.toml")))
    for name, words in listed.items():
        classes[name] = frozenset().union(*(classes.get(word, [word]) for word in words.split()))
    return classes


@cache
def words_of(part: str) -> frozenset[str]:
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
        by_length = groupby(sorted(words_of(part[2:]), key=len), len)
        return "".join(f"(?<!{_any_of(words)})" for _, words in by_length)
    if part.startswith("!"):
        return f"(?!{_expression(part[1:])})"
    if part.startswith("-"):
        return rf"(?!\w*?{_expression(part[1:])})"
    if part in _GAPS:
        return _GAPS[part]
    words = words_of(part)
    edges = [expression for edge, expression in _EDGES.items() if edge in words]
    return f"(?:{'|'.join(filter(None, [_any_of(words - _EDGES.keys()), *edges]))})"


def _is_required(part: str) -> bool:
    return part[0] not in "<!-…^$" and not part.endswith("?") and not _has_edge(part)


def _has_edge(part: str) -> bool:
    return not _EDGES.keys().isdisjoint(part.split("|"))


def _is_class(form: str) -> bool:
    return form.startswith("(") or (form.isascii() and form.isalpha())


@dataclass(frozen=True)
class Pattern:
    point: str
    source: str
    before: tuple[str, ...]
    inside: tuple[str, ...]
    forms: tuple[str, ...]
    after: tuple[str, ...]

    @classmethod
    def parse(cls, point: str, source: str) -> Pattern:
        shape = _SHAPE.fullmatch(source)
        if shape is None:
            raise ValueError(f"A pattern of {point} has no [right>wrong]: {source}")
        before, right, after = (tuple(shape[side].split()) for side in ("before", "right", "after"))
        if any(int(digit) > len(right) for digit in re.findall(r"\d", shape["wrong"])):
            raise ValueError(f"A pattern of {point} copies a part that it lacks: {source}")
        return cls(point, source, before, right, tuple(shape["wrong"].strip().split("|")), after)

    @property
    def parts(self) -> tuple[str, ...]:
        return (*self.before, *self.inside, *self.after)

    @cached_property
    def specificity(self) -> tuple[int, int]:
        """More parts that name words, then fewer words in them, say more about a mistake."""
        required = list(filter(_is_required, self.parts))
        return len(required), -sum(len(words_of(part)) for part in required)

    def _source(self) -> str:
        groups = [f"(?P<p{i}>{_expression(part)})" for i, part in enumerate(self.parts)]
        groups.insert(len(self.before) + len(self.inside), "(?P<end>)")
        groups.insert(len(self.before), "(?P<start>)")
        return "".join(groups)

    def group(self, digit: str) -> str:
        return f"p{len(self.before) + int(digit) - 1}"

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self._source())

    def matches(self, text: str) -> Iterator[Match]:
        for found in self._regex.finditer(text):
            yield Match(self, found)

    @cached_property
    def _pair_regex(self) -> re.Pattern[str]:
        """Matches a right text and a wrong one, a line each, that differ only in the brackets."""
        forms = [
            _expression(form)
            if _is_class(form)
            else re.sub(r"\d", lambda digit: f"(?P={self.group(digit[0])})", form.strip("∅"))
            for form in self.forms
        ]
        source = self._source().replace("(?P<start>)", ")(?P<start>)")
        source = source.replace("(?P<end>)", "(?P<end>)(?P<tail>")
        return re.compile(rf"(?P<head>.*?{source}.*)\n(?P=head)(?:{'|'.join(forms)})(?P=tail)")

    def relating(self, right: str, wrong: str) -> Match | None:
        """Where it turns `right` into `wrong`, if it can. Neither has a line break."""
        found = self._pair_regex.fullmatch(f"{right}\n{wrong}")
        return Match(self, found) if found else None

    @cached_property
    def writes(self) -> frozenset[str]:
        """The characters that its forms can add to a text."""
        added = [words_of(form) if _is_class(form) else [form] for form in self.forms]
        if any(re.search(r"(\d).*\1", form) for form in self.forms):
            added += map(words_of, self.inside)
        return frozenset("".join(chain.from_iterable(added)))

    @cached_property
    def drops(self) -> frozenset[str] | None:
        """The characters that its forms can take from a text, or None for any."""
        parts = [
            part.removesuffix("?")
            for number, part in enumerate(self.inside, 1)
            if not all(str(number) in form for form in self.forms)
        ]
        if any(part in _GAPS for part in parts):
            return None
        return frozenset("".join(word for part in parts for word in words_of(part)))


@dataclass(frozen=True, slots=True)
class Match:
    pattern: Pattern
    found: re.Match[str]

    @property
    def span(self) -> tuple[int, int]:
        """Of the brackets."""
        return self.found.start("start"), self.found.start("end")

    def written(self, form: str) -> str:
        group = self.pattern.group
        return "".join(self.found[group(c)] if c.isdigit() else c for c in form.strip("∅"))

    def outer_cuts(self) -> Iterator[int]:
        """Where the pattern's words meet text that it does not name."""
        yield from self.found.span()
        for index, part in enumerate(self.pattern.parts):
            if part.startswith("…"):
                yield from self.found.span(f"p{index}")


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
            for word in words_of(part):
                self._parts_with[word[:_LONGEST_WORD]] |= bit
                for length in range(1, min(len(word), _LONGEST_WORD)):
                    self._parts_with[word[:length]] |= 0

    def candidates(self, text: str) -> list[Pattern]:
        present = 0
        for start in range(len(text)):
            for end in range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1):
                if (parts := self._parts_with.get(text[start:end])) is None:
                    break
                present |= parts
        return [pattern for needs, pattern in self._needs if needs & present == needs]

    def matches(self, text: str) -> Iterator[Match]:
        for pattern in self.candidates(text):
            yield from pattern.matches(text)
