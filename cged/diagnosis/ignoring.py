"""Names and terms that are never marked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cged.annotation import Mistake
from cged.text.english import splits_a_word
from cged.text.tokens import normalise


class IgnoreList:
    """A term matches in either script, in any letter case, and across spaces and line breaks."""

    def __init__(self, terms: Iterable[str]) -> None:
        listed = [terms] if isinstance(terms, str) else terms
        self._terms = {_lower(normalise(term)[0]) for term in listed} - {""}
        self._lengths = {len(term) for term in self._terms}

    def without_ignored(self, text: str, mistakes: list[Mistake]) -> list[Mistake]:
        if not self._terms or not mistakes:
            return mistakes
        # Slot 2i is the gap before character i, and slot 2i + 1 the character itself.
        covered = bytearray(2 * len(text) + 1)
        for start, end in self._occurrences(text):
            if not splits_a_word(text, start) and not splits_a_word(text, end):
                covered[2 * start + 1 : 2 * end] = b"\1" * (2 * (end - start) - 1)
        return [mistake for mistake in mistakes if not _is_covered(mistake, covered)]

    def _occurrences(self, text: str) -> Iterator[tuple[int, int]]:
        normal, offsets = normalise(text)
        normal = _lower(normal)
        for length in self._lengths:
            for first in range(len(normal) - length + 1):
                if normal[first : first + length] in self._terms:
                    yield offsets[first], offsets[first + length - 1] + 1


def _lower(text: str) -> str:
    # İ is the one letter whose lower case is longer, which would move the offsets.
    return text.replace("İ", "I").lower()


def _is_covered(mistake: Mistake, covered: bytearray) -> bool:
    start, end = 2 * mistake.start, 2 * mistake.end
    if mistake.type == "W":
        # Moving a term whole says nothing against the term.
        return bool(covered[start] or covered[end]) or all(covered[start + 1 : end])
    return any(covered[start + 1 : end]) if start < end else bool(covered[start])
