"""Names and terms that are never flagged."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cged.annotation import Mistake
from cged.text.tokens import normalise


class IgnoreList:
    """A term matches in either script, in any letter case, and across spaces and line breaks."""

    def __init__(self, terms: Iterable[str]) -> None:
        forms = {normalise(term)[0] for term in ([terms] if isinstance(terms, str) else terms)}
        longest_first = sorted(filter(None, forms), key=len, reverse=True)
        self._terms = [re.escape(form) for form in longest_first]
        self._pattern = re.compile(f"(?=({'|'.join(self._terms)}))", re.IGNORECASE)

    def without_ignored(self, text: str, mistakes: list[Mistake]) -> list[Mistake]:
        if not self._terms or not mistakes:
            return mistakes
        normal, offsets = normalise(text)
        # Slot 2i is the gap before character i, and slot 2i + 1 the character itself.
        covered = bytearray(2 * len(text) + 1)
        for found in self._pattern.finditer(normal):
            start, end = offsets[found.start()], offsets[found.end(1) - 1] + 1
            if not _splits_a_word(text, start) and not _splits_a_word(text, end):
                covered[2 * start + 1 : 2 * end] = b"\1" * (2 * (end - start) - 1)
        return [mistake for mistake in mistakes if not _is_covered(mistake, covered)]


def _splits_a_word(text: str, offset: int) -> bool:
    around = text[offset - 1 : offset + 1] if offset else ""
    return len(around) == 2 and around.isascii() and around.isalpha()


def _is_covered(mistake: Mistake, covered: bytearray) -> bool:
    start, end = 2 * mistake.start, 2 * mistake.end
    if mistake.type == "W":
        # Moving a term whole says nothing against the term.
        return bool(covered[start] or covered[end]) or all(covered[start + 1 : end])
    return any(covered[start + 1 : end]) if start < end else bool(covered[start])
