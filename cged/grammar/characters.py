"""Whether two characters are easy to take for one another."""

from __future__ import annotations

import re
from functools import cache
from itertools import permutations

from cged.grammar.dictionary import entries
from cged.grammar.patterns import list_lines

# The contrasts that learners, and many speakers, do not hear.
_BLURS = ((r"(?<=[zcs])h|(?<=n)g$", ""), ("^l", "n"), ("ü", "u"))


@cache
def readings(character: str) -> frozenset[str]:
    return frozenset(entry.syllables[0] for entry in entries(character))


def _toneless(character: str) -> set[str]:
    return {reading[:-1] for reading in readings(character)}


@cache
def _blurred(syllable: str) -> str:
    for contrast, merged in _BLURS:
        syllable = re.sub(contrast, merged, syllable)
    return syllable


def same_syllable(first: str, second: str) -> bool:
    return not _toneless(first).isdisjoint(_toneless(second))


def sound_alike(first: str, second: str) -> bool:
    return not set(map(_blurred, _toneless(first))).isdisjoint(map(_blurred, _toneless(second)))


@cache
def _look_alike_pairs() -> frozenset[tuple[str, ...]]:
    groups = [group for line in list_lines("look_alikes.txt") for group in line.split()]
    return frozenset(pair for group in groups for pair in permutations(group, 2))


def look_alike(first: str, second: str) -> bool:
    return (first, second) in _look_alike_pairs()
