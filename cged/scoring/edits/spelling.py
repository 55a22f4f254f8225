"""What a sentence contributes to the scores of a spelling set, whose fixes swap characters."""

from __future__ import annotations

from collections.abc import Iterable, Set

from cged.annotation import Document
from cged.formats.corrections.edit import unspaced
from cged.scoring.edits.alignment import alignments

LEVELS = tuple(
    f"{unit}_{task}"
    for unit in ("sentence", "character", "bakeoff")
    for task in ("detection", "correction")
)
_MOST_UNEVEN = 0.02
"""Published spelling sets hold a few references of the wrong length."""

_Swaps = set[tuple[int, int, str]]


def is_spelling_set(gold: Iterable[Document]) -> bool:
    """Whether each text has one reference, as long as itself."""
    even = [
        [len(unspaced(each)) for each in unit.corrections] == [len(unspaced(unit.text or ""))]
        for unit in gold
        if unit.corrections
    ]
    return bool(even) and even.count(False) <= _MOST_UNEVEN * len(even)


def count_sentence(text: str, reference: str, correction: str) -> list[int]:
    """The counts of each of LEVELS."""
    wanted, given = _swaps(text, reference), _swaps(text, correction)
    tasks: list[tuple[Set[object], Set[object]]] = [
        ({swap[:2] for swap in wanted}, {swap[:2] for swap in given}),
        (wanted, given),
    ]
    by_sentence, by_character, by_bakeoff = [], [], []
    for right, guess in tasks:
        whole = int(bool(right) and right == guess)
        by_sentence += [whole, int(bool(guess)), int(bool(right))]
        by_character += [len(right & guess), len(guess), len(right)]
        # The bake-off holds a wrong answer to a faulty sentence against recall only.
        by_bakeoff += [whole, whole or int(bool(guess) and not right), int(bool(right))]
    return by_sentence + by_character + by_bakeoff


def _swaps(text: str, correction: str) -> _Swaps:
    """Each changed character. A change of length is one more item, and shifts no other."""
    if len(text) == len(correction):
        return _swapped(text, 0, correction)
    swaps: _Swaps = set()
    for start, end, new, _ in alignments(text, correction)[0]:
        swaps |= _swapped(text, start, new) if end - start == len(new) else {(start, end, new)}
    return swaps


def _swapped(text: str, start: int, new: str) -> _Swaps:
    return {(at, at + 1, letter) for at, letter in enumerate(new, start) if text[at] != letter}
