"""Whether a fix helps: whether it lies wholly on the way from a text to a correction of it."""

from __future__ import annotations

from collections.abc import Iterable

from rapidfuzz.distance import Indel, Levenshtein


def helps(text: str, fixed: str, references: Iterable[str]) -> bool:
    """Both distances must agree, or deleting what should be replaced would count as half done."""
    return fixed != text and any(
        all(
            distance(text, fixed) + distance(fixed, reference) == distance(text, reference)
            for distance in (Levenshtein.distance, Indel.distance)
        )
        for reference in references
    )
