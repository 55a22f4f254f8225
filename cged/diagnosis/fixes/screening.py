"""Passing over the sentences that are clearly clean, before any fix is proposed."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from cged.diagnosis.fixes.characters import Tokenwise
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.folder import OperatingPoint
from cged.diagnosis.spans.candidates import Reading

_MISWRITING_DISCOUNT = 0.5
"""A wrong character's fix helps more often than the heads believe."""
_LEAST_CHANCE = 0.01


def suspects(readings: Sequence[Reading], knows: Knowledge, point: OperatingPoint) -> list[int]:
    """The rows that may get a mark at the usual settings.

    A sentence under its threshold gets only a fix that is likely to help. That takes a span or a
    character which is as likely, or a like character in which the two heads put some belief.
    """
    rows = {row for row, r in enumerate(readings) if r.probability >= point.sentence_threshold}
    if readings and (least := point.helpful_threshold) is not None:
        for row, reading in enumerate(readings):
            if reading.candidates and reading.candidates[0].probability >= least:
                rows.add(row)
        tokens, between = Tokenwise(readings, knows.characters), knows.answers.likeness.between
        needed = np.maximum(_MISWRITING_DISCOUNT * least - tokens.wrong, _LEAST_CHANCE)
        for row, at, right, score in tokens.rivals(np.log(needed)):
            if math.exp(score) >= least or between(readings[row].text[at], right):
                rows.add(row)
    return sorted(rows)
