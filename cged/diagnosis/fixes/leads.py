"""Leads: the places where the network sees something, before any fix is made for them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cged.diagnosis.arrays import Floats
from cged.diagnosis.fixes.characters import Tokenwise
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.spans.candidates import Candidate, Reading

_LEAST_SCORE, _LEAST_SCORE_IF_ALIKE = -2.5, -5.0
"""Log probabilities of the character head."""
_MISWRITING_DISCOUNT, _LEAST_CHANCE = 0.5, 0.01
"""A wrong character's fix helps more often than the heads believe."""


class Rival(NamedTuple):
    """Another character for the one that is written."""

    at: int
    right: str
    likeness: int


class Leads(NamedTuple):
    """Of one sentence."""

    reading: Reading
    spans: list[Candidate]
    rivals: Sequence[Rival] = ()


def all_leads(readings: Sequence[Reading], knows: Knowledge) -> list[Leads]:
    if not readings:
        return []
    tokens = Tokenwise(readings, knows.characters)
    rivals = _rivals(tokens, knows, _LEAST_SCORE, _LEAST_SCORE_IF_ALIKE)
    return [Leads(r, r.candidates, each) for r, each in zip(readings, rivals, strict=True)]


def strong_leads(readings: Sequence[Reading], knows: Knowledge, chance: float) -> list[Leads]:
    """Only those whose fix may have this chance of helping.

    That takes a span or a character which is as likely. A wrong character needs less, and the
    tagger's belief in it adds to the character head's.
    """
    if not readings:
        return []
    tokens = Tokenwise(readings, knows.characters)
    chosen_wrongly = np.zeros(len(tokens.written))
    for reading, offset in zip(readings, tokens.offsets.tolist(), strict=True):
        for first, end, kind, probability, _ in reading.candidates:
            if kind == "S":
                chosen_wrongly[offset + first : offset + end] += probability
    if_alike = np.log(np.maximum(_MISWRITING_DISCOUNT * chance - chosen_wrongly, _LEAST_CHANCE))
    rivals = _rivals(tokens, knows, math.log(max(chance, _LEAST_CHANCE)), if_alike)
    return [_strong(*pair, chance) for pair in zip(readings, rivals, strict=True)]


def _rivals(
    tokens: Tokenwise, knows: Knowledge, least_score: float, if_alike: float | Floats
) -> list[list[Rival]]:
    between = knows.answers.likeness.between
    rivals: list[list[Rival]] = [[] for _ in tokens.lengths]
    for row, at, written, right, score in tokens.others(if_alike):
        if (likeness := between(written, right)) or score >= least_score:
            rivals[row].append(Rival(at, right, likeness))
    return rivals


def _strong(reading: Reading, rivals: list[Rival], chance: float) -> Leads:
    """A less likely span counts only where it is the likeliest to bear out the character head."""
    doubted, spans = {rival.at for rival in rivals}, []
    for span in reading.candidates:
        covered = range(span.first, span.end) if span.type == "S" else ()
        least = chance * (_MISWRITING_DISCOUNT if covered else 1.0)
        if span.probability >= least or not doubted.isdisjoint(covered):
            spans.append(span)
            doubted.difference_update(covered)
    return Leads(reading, spans, rivals)
