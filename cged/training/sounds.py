"""Which characters sound alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from pypinyin import Style, pinyin

from cged.text.script import HAN

_READINGS_PER_CHARACTER = 2
"""Dictionaries list archaic readings after the living ones."""


def characters_by_reading(characters: Iterable[str]) -> dict[str, str]:
    """For each toneless syllable, its characters in the order given."""
    by_reading: dict[str, str] = defaultdict(str)
    for character in dict.fromkeys(characters):
        if HAN.fullmatch(character):
            readings = pinyin(character, Style.NORMAL, heteronym=True)[0]
            for reading in readings[:_READINGS_PER_CHARACTER]:
                by_reading[reading] += character
    return dict(by_reading)


def usual_reading(character: str) -> str | None:
    return pinyin(character, Style.NORMAL)[0][0] if HAN.fullmatch(character) else None


def sound_alikes(characters: Iterable[str]) -> dict[str, list[str]]:
    """Each character's homophones under its usual reading, in the order given."""
    usual = {c: reading for c in characters if (reading := usual_reading(c))}
    groups = defaultdict(list)
    for character, reading in usual.items():
        groups[reading].append(character)
    return {c: [other for other in groups[usual[c]] if other != c] for c in usual}
