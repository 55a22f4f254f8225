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
from functools import cache, cached_property, reduce
from importlib.resources import files
from itertools import chain, groupby, pairwise, product, starmap
from operator import add, or_

_SHAPE = re.compile(r"(?P<before>[^[]*)\[(?P<right>[^>]*)>(?P<wrong>[^]]*)\](?P<after>.*)")
_GAPS = {"…": r"\w{1,9}?", "……": r"[\w，、]{1,24}?"}
_EDGES = {"^": r"(?<![\w、])", "$": r"(?![\w、“《])"}
_MOST_JOINTS = 100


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
def expression(part: str) -> str:
    """One part of a pattern, as a regular expression."""
    if part.endswith("?"):
        return f"(?:{expression(part[:-1])})?"
    if part.startswith("<!"):
        by_length = groupby(sorted(words_of(part[2:]), key=len), len)
        return "".join(f"(?<!{_any_of(words)})" for _, words in by_length)
    if part.startswith("!"):
        return f"(?!{expression(part[1:])})"
    if part.startswith("-"):
        return rf"(?!\w*?{expression(part[1:])})"
    if part in _GAPS:
        return _GAPS[part]
    words = words_of(part)
    edges = [source for edge, source in _EDGES.items() if edge in words]
    return f"(?:{'|'.join(filter(None, [_any_of(words - _EDGES.keys()), *edges]))})"


@cache
def _is_required(part: str) -> bool:
    return part[0] not in "<!-…^$" and not part.endswith("?") and not _has_edge(part)


def _has_edge(part: str) -> bool:
    return not _EDGES.keys().isdisjoint(part.split("|"))


@cache
def _openings(part: str) -> frozenset[str]:
    return frozenset(word[:2] for word in words_of(part))


@cache
def _joints(first: str, second: str) -> frozenset[str]:
    """The pairs of characters where two parts meet. None if they are too many to tell much."""
    ends, starts = {word[-1] for word in words_of(first)}, {word[0] for word in words_of(second)}
    few = len(ends) * len(starts) <= _MOST_JOINTS
    return frozenset(map("".join, product(ends, starts)) if few else ())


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

    @property
    def clues(self) -> list[frozenset[str]]:
        """A text that it matches holds one or two characters from each of these sets."""
        pairs = (pair for pair in pairwise(self.parts) if all(map(_is_required, pair)))
        clues = [*starmap(_joints, pairs), *map(_openings, filter(_is_required, self.parts))]
        return list(dict.fromkeys(filter(None, clues)))

    def _source(self) -> str:
        groups = [f"(?P<p{i}>{expression(part)})" for i, part in enumerate(self.parts)]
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
            expression(form)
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

    @property
    def writes(self) -> frozenset[str]:
        """The characters that its forms can add to a text."""
        added = [words_of(form) if _is_class(form) else [form] for form in self.forms]
        if any(re.search(r"(\d).*\1", form) for form in self.forms):
            added += map(words_of, self.inside)
        return frozenset("".join(chain.from_iterable(added)))

    @property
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

    @property
    def sides(self) -> tuple[str, str]:
        """What a match from `relating` has in the brackets: in the wrong text, then the right."""
        right, wrong = self.found.string.split("\n")
        start, end = self.span
        return wrong[start : len(wrong) - len(right) + end], right[start:end]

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
    """Many patterns, of which a text is matched only against those whose clues it has."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        # One number holds a row of bits for the patterns' first clues, one for the second, and on.
        self._patterns, count = patterns, len(patterns)
        rows: dict[frozenset[str], int] = defaultdict(int)
        for index, pattern in enumerate(patterns):
            for row, clue in enumerate(pattern.clues):
                rows[clue] |= 1 << (row * count + index)
        self._needed = reduce(or_, rows.values(), 0)
        self._met_by: dict[str, int] = {}
        for clue, bits in rows.items():
            for run in clue:
                self._met_by[run] = self._met_by.get(run, 0) | bits
        # Megabytes of clues, which only this index needed.
        _openings.cache_clear()
        _joints.cache_clear()

    @cached_property
    def _changers(self) -> tuple[dict[str, int], dict[str, int], int]:
        """As bits, the patterns that write each character, that drop it, and that drop any."""
        writing: dict[str, int] = defaultdict(int)
        dropping: dict[str, int] = defaultdict(int)
        dropping_any = 0
        for index, pattern in enumerate(self._patterns):
            bit = 1 << index
            for character in pattern.writes:
                writing[character] |= bit
            if (drops := pattern.drops) is None:
                dropping_any |= bit
            for character in drops or ():
                dropping[character] |= bit
        return writing, dropping, dropping_any

    def relating(self, before: str, right: str, wrong: str, after: str) -> Iterator[Match]:
        """A match of each pattern that turns `right` into `wrong`, between these neighbours."""
        writing, dropping, dropping_any = self._changers
        able = -1
        for character in {*right, *wrong}:
            if (more := wrong.count(character) - right.count(character)) > 0:
                able &= writing.get(character, 0)
            elif more:
                able &= dropping.get(character, 0) | dropping_any
        right, wrong = before + right + after, before + wrong + after
        for pattern in self.candidates(right, able) if able else ():
            if match := pattern.relating(right, wrong):
                yield match

    def candidates(self, text: str, among: int = -1) -> Iterator[Pattern]:
        """`among` has a bit for each pattern that may be one."""
        runs = chain(text, map(add, text, text[1:]))
        unmet = self._needed ^ reduce(or_, filter(None, map(self._met_by.get, runs)), 0)
        left = among & ((1 << len(self._patterns)) - 1)
        while unmet and left:
            left &= ~unmet
            unmet >>= len(self._patterns)
        while left:
            lowest = left & -left
            yield self._patterns[lowest.bit_length() - 1]
            left ^= lowest

    def matches(self, text: str) -> Iterator[Match]:
        for pattern in self.candidates(text):
            yield from pattern.matches(text)
