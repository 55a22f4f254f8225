"""What one teacher usually replaces, though the reranker's verdicts may call it needless."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cged.diagnosis.arrays import Floats
from cged.diagnosis.edit import Edit
from cged.diagnosis.lexicon import Lexicon
from cged.diagnosis.lexicon.words import Words

LEAST_BELIEF = 0.1
"""The network judges the context: a habit counts from this belief, and fully from twice it."""
_DOUBT = 3
"""Cases that are held against every habit, so that a few cannot make it sure."""
_CONSISTENT = 0.75
"""A habit that she keeps less often counts for nothing, however low the sure threshold is."""


def belief(edit: Edit) -> float:
    known = edit.features
    return known["span probability"] * known["answer probability"] * (edit.type in "RS")


def whole_words(edits: Sequence[Edit], words: Words) -> list[tuple[str, str]]:
    """What each replaces, and by what. 挺 in 挺拔 is not the word 挺."""
    firsts = words.around([(edit.text, edit.start) for edit in edits])
    lasts = words.around([(edit.text, edit.end - 1) for edit in edits])
    return [
        (edit.text[start:end], edit.applied(start, end))
        for edit, (start, _), (_, end) in zip(edits, firsts, lasts, strict=True)
    ]


def habit_chances(edits: Sequence[Edit], lexicon: Lexicon) -> Floats:
    """For each edit, how likely she is to make it. 0 where it is no habit of hers."""
    chances, habits = np.zeros(len(edits)), lexicon.counts.habits
    if not habits:
        return chances
    places = [at for at, edit in enumerate(edits) if belief(edit) >= LEAST_BELIEF]
    changes = whole_words([edits[at] for at in places], lexicon.words)
    for at, (written, answer) in zip(places, changes, strict=True):
        made, left = habits.get(written, {}).get(answer, (0, 0))
        if (share := made / (made + left + _DOUBT)) >= _CONSISTENT:
            chances[at] = share * min(belief(edits[at]) / LEAST_BELIEF - 1, 1)
    return chances
