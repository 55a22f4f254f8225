"""The evidence for a fix. A new piece is one function here, and a refit of the weigher."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.spans.candidates import logit
from cged.diagnosis.suggestions.answers import Answers
from cged.diagnosis.suggestions.counts import CONTEXT, Counts
from cged.diagnosis.suggestions.words import LONGEST_WORD, Words
from cged.text.features import Vocabulary, padded

Table = NDArray[np.float32]
_LONGEST_COMPARED, _NEAR, _LOWEST_SCORE = 12, 3, -12.0
_KINDS_OF_WORD = (
    "的",
    "地得",
    "了",
    "着过",
    "是在",
    "我你他她它们",
    "不没",
    "都也就才还又再很会",
    "和或而但",
)


class Knowledge(NamedTuple):
    tokens: Vocabulary
    answers: Answers
    counts: Counts
    words: Words


class Case:
    """A fix among the other fixes of its sentence, with what several pieces of evidence share."""

    def __init__(self, fix: Fix, beliefs: dict[str, float], knows: Knowledge) -> None:
        self.fix, self.beliefs, self.knows = fix, beliefs, knows
        self.span, self.reading, self.text = fix.span, fix.reading, fix.reading.text
        self.start, self.removed, self.added = fix.edit
        self.end = fix.edit.end
        self.fluency = (0.0, 0.0)
        """By trigrams, of what is removed and of what is added."""

    def character_scores(self) -> tuple[float, float]:
        """The character head's, for the written and the new characters."""
        outputs, old, new = self.reading.outputs, 0.0, 0.0
        if "characters" not in outputs or self.span.type == "W":
            return old, _LOWEST_SCORE
        replaces = len(self.removed) == len(self.added) > 0
        for at in range(self.start, min(self.end, self.start + LONGEST_WORD)):
            ids, scores = outputs["characters"][at].tolist(), outputs["character_scores"][at]
            pair = self.knows.tokens.ids((self.text[at], self.fix.fixed[at : at + 1]))
            written, right = (float(scores[ids.index(i) if i in ids else -1]) for i in pair)
            old, new = old + written, new + right
        return max(old, _LOWEST_SCORE), max(new, _LOWEST_SCORE) if replaces else _LOWEST_SCORE


def _tagger(case: Case) -> dict[str, float]:
    fix, span = case.fix, case.span
    wrong = case.reading.wrong[span.first : max(span.end, span.first + 1)].tolist()
    return {
        **{f"is {kind}": span.type == kind for kind in "RMSW"},
        "tagged": fix.tagged,
        "span": logit(span.probability),
        "span probability": span.probability,
        "most wrong token": logit(max(wrong), 1e-4),
        "least wrong token": logit(min(wrong), 1e-4),
        "size": math.log(max(span.end - span.first, 1)),
    }


def _answer(case: Case) -> dict[str, float]:
    pooled = min(case.beliefs[case.fix.fixed], 1.0) if case.fix.suggests else 0.0
    return {
        "suggests": case.fix.suggests,
        "answer": logit(case.fix.share, 1e-2),
        "same result": logit(pooled),
        "same result probability": pooled,
        "characters removed": math.log1p(len(case.removed)),
        "characters added": math.log1p(len(case.added)),
    }


def _sentence(case: Case) -> dict[str, float]:
    span, reading = case.span, case.reading
    end = max(span.end, span.first + 1)
    rivals, near, far = 0.0, 0.0, 0.0
    for other in reading.candidates:
        gap = max(other.first - end, span.first - max(other.end, other.first + 1))
        if gap >= _NEAR:
            far = max(far, other.probability)
        elif gap >= 0:
            near = max(near, other.probability)
        elif other[:3] != span[:3]:
            rivals = max(rivals, other.probability)
    return {
        "sentence": logit(reading.probability),
        "length": math.log(len(case.text)),
        "rival span": rivals,
        "span nearby": near,
        "span elsewhere": far,
        "all spans": math.log1p(sum(other.probability for other in reading.candidates)),
        "opens a clause": not case.text[max(case.start - 1, 0) : case.start].isalnum(),
        "closes a clause": not case.text[case.end : case.end + 1].isalnum(),
    }


def _character_head(case: Case) -> dict[str, float]:
    written, right = case.character_scores()
    return {
        "written character": logit(1 - math.exp(written), 1e-4),
        "new character": right,
        "new character probability": math.exp(right),
    }


def _likeness(case: Case) -> dict[str, float]:
    old, new, answers = case.removed, case.added, case.knows.answers
    replaces = case.span.type == "S" and len(old) == len(new) > 0
    return {
        "same length": replaces,
        "same sound": replaces and answers.sound_the_same(old, new),
        "near sound": replaces and answers.sound_alike(old, new),
        "same shape": replaces and answers.look_alike(old, new),
        "doubled": not new and bool(old) and old * 2 in case.text,
    }


def _dictionary(case: Case) -> dict[str, float]:
    words, span = case.knows.words, case.span
    before = case.text[max(case.start - LONGEST_WORD + 1, 0) : case.start]
    after = case.text[case.end : case.end + LONGEST_WORD - 1]
    old, new = (words.divide(before + part + after)[0] for part in (case.removed, case.added))
    several = span.end - span.first > 1
    return {
        "word gain": max(min(old - new, 20), -20),
        "was a word": several and case.fix.written in words,
        "makes a word": several and (case.fix.answer or "") in words,
    }


def _training_text(case: Case) -> dict[str, float]:
    (old, new), replacements = case.fluency, case.knows.counts.replacements
    past = replacements.get(case.fix.written, {}).get(case.fix.answer or "", 0)
    return {
        "trigram gain": max(min(new - old, 20), -20),
        "trigrams after": new / (min(len(case.added), _LONGEST_COMPARED) + CONTEXT),
        "past replacements": math.log1p(
            past + replacements.get(case.removed, {}).get(case.added, 0)
        ),
    }


def _kind_of_word(case: Case) -> dict[str, float]:
    """Correctors agree far more on some small words than on others."""
    changed = case.removed or case.added
    small = 0 < len(changed) <= 2
    return {kind: small and changed[0] in kind for kind in _KINDS_OF_WORD}


PIECES: tuple[Callable[[Case], dict[str, float]], ...] = (
    _tagger,
    _answer,
    _sentence,
    _character_head,
    _likeness,
    _dictionary,
    _training_text,
    _kind_of_word,
)


def evidence(proposed: Sequence[Sequence[Fix]], knows: Knowledge) -> tuple[list[str], Table]:
    """The names, and a table of [fixes, names] for every sentence's fixes in turn."""
    cases = []
    for fixes in proposed:
        beliefs: dict[str, float] = defaultdict(float)
        for fix in fixes:
            beliefs[fix.fixed] += fix.span.probability * fix.share
        cases += [Case(fix, beliefs, knows) for fix in fixes]
    if not cases:
        return [], np.zeros((0, 0), np.float32)
    _read_by_trigrams(cases, knows.counts)
    names = [name for piece in PIECES for name in piece(cases[0])]
    rows = [[value for piece in PIECES for value in piece(case).values()] for case in cases]
    return names, np.array(rows, np.float32)


def _read_by_trigrams(cases: Sequence[Case], counts: Counts) -> None:
    """All at once, since a look-up costs little more for many."""
    trigrams = counts.trigrams
    around = np.array([trigrams.around(c.text[: c.start], c.text[c.end :]) for c in cases])
    old, new = (
        trigrams.fluency(around, padded([trigrams.ids(p[:_LONGEST_COMPARED]) for p in parts]))
        for parts in ([c.removed for c in cases], [c.added for c in cases])
    )
    for case, pair in zip(cases, zip(old.tolist(), new.tolist(), strict=True), strict=True):
        case.fluency = pair
