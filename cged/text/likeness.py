"""Which characters look alike, and which syllables sound alike."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

LOOK_ALIKES = Path(__file__).with_name("look_alikes.txt")

_SYLLABLE = re.compile("([zcs]h|[b-df-hj-np-tw-z]|)(.*)")
# Learners confuse aspirated with plain stops, the three rows of sibilants, and l with n and r.
_INITIAL_GROUPS = ("b p", "d t", "g k", "z c zh ch j q", "s sh x", "l n r", "f h")
_GROUP_OF = {initial: group for group in _INITIAL_GROUPS for initial in group.split()}


@cache
def look_alikes() -> dict[str, str]:
    """For each common simplified character, those that look like it, the closest first."""
    return {line[0]: line[1:] for line in LOOK_ALIKES.read_text("utf-8").split()}


@cache
def initial_and_final(syllable: str) -> tuple[str, str]:
    """Of toneless pinyin."""
    found = _SYLLABLE.fullmatch(syllable)
    assert found
    return found[1], found[2]


@cache
def blurred(syllable: str) -> str:
    """The same for syllables that a learner's ear may not tell apart."""
    initial, final = initial_and_final(syllable)
    if initial in ("j", "q", "x"):
        final = re.sub("^i(?=[ao])", "", final).replace("iu", "ou")
    return _GROUP_OF.get(initial, initial)[:1] + final.removesuffix("g").replace("v", "u")
