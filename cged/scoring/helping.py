"""Whether a fix helps: whether it lies wholly on the way from a text to a correction of it."""

from __future__ import annotations

from collections.abc import Iterable

from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix


def helps(text: str, fixed: str, references: Iterable[str]) -> bool:
    """Both distances must agree, or deleting what should be replaced would count as half done."""
    return fixed != text and any(
        all(
            distance(text, fixed) + distance(fixed, reference) == distance(text, reference)
            for distance in (Levenshtein.distance, Indel.distance)
        )
        for reference in references
    )


def helps_alone(text: str, fixed: str, references: Iterable[str]) -> bool:
    """Whether it helps and is no half of a fix: neither part of a move, nor beside the rest."""
    start = Prefix.similarity(text, fixed)
    end = len(fixed) - Postfix.similarity(text[start:], fixed[start:])
    return any(
        helps(text, fixed, [reference])
        and _surplus(text, fixed) + _surplus(fixed, reference) == _surplus(text, reference)
        and not any(
            step.tag != "equal" and step.src_start <= end and start <= step.src_end
            for step in Levenshtein.opcodes(fixed, reference)
        )
        for reference in references
    )


def _surplus(one: str, other: str) -> int:
    """The characters that only one of them has, wherever they stand."""
    return Indel.distance(sorted(one), sorted(other))
