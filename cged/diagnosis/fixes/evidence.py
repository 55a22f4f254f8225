"""The evidence for fixes. A new piece is one function here, and a refit of the weigher."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from cged.diagnosis.arrays import (
    Floats,
    Table,
    code_point_rows,
    code_points,
    highest,
    lengths_of,
    offsets_of,
    ranges,
)
from cged.diagnosis.fixes.characters import Tokenwise
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.spans.candidates import Candidate, Reading, logits
from cged.diagnosis.suggestions.counts import CONTEXT
from cged.diagnosis.suggestions.likeness import NEAR_SOUND, SAME_SHAPE, SAME_SOUND
from cged.diagnosis.suggestions.words import LONGEST_WORD
from cged.text.batching import in_portions

Columns = dict[str, ArrayLike]
"""By name, a value for each fix."""
_LONGEST_COMPARED, _NEAR, _LOWEST_SCORE, _MOST_GAIN = 12, 3, -12.0, 20
_FIXES_AT_ONCE = 4096
"""Tuning gives a whole corpus, and each fix is compared with every span of its sentence."""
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


class Spans:
    """Candidates as columns."""

    def __init__(self, spans: Sequence[Candidate]) -> None:
        first, end, kind, probability, _ = zip(*spans, strict=True)
        self.first, self.end, self.probability = map(np.array, (first, end, probability))
        self.kind = code_points("".join(kind))
        self.reach = np.maximum(self.end, self.first + 1)
        """The end, where a gap takes up the token after it."""


class Cases:
    """The fixes of many sentences, with the columns that several pieces of evidence share."""

    def __init__(self, proposed: Sequence[Sequence[Fix]], knows: Knowledge) -> None:
        self.knows, self.readings = knows, [fixes[0].reading for fixes in proposed]
        self.fixes = fixes = list(chain.from_iterable(proposed))
        self.rows = np.repeat(np.arange(len(proposed)), lengths_of(proposed))
        self.spans = Spans([fix.span for fix in fixes])
        self.tokens = Tokenwise(self.readings, knows.characters)
        self.removed, self.added = [fix.removed for fix in fixes], [fix.added for fix in fixes]
        self.removed_size, self.added_size = lengths_of(self.removed), lengths_of(self.added)
        self.replaces = (self.removed_size == self.added_size) & (self.added_size > 0)
        self.written = [fix.written for fix in fixes]
        self.answers = [fix.answer or "" for fix in fixes]
        reach = LONGEST_WORD - 1
        self.before = [fix.reading.text[: fix.start][-reach:] for fix in fixes]
        self.after = [fix.reading.text[fix.start + len(fix.removed) :][:reach] for fix in fixes]


def _tagger(cases: Cases) -> Columns:
    spans, tokens = cases.spans, cases.tokens
    sizes = spans.reach - spans.first
    _, places = ranges(tokens.offsets[cases.rows] + spans.first, sizes)
    wrong, starts = tokens.wrong[places], offsets_of(sizes)
    return {
        **{f"is {kind}": spans.kind == ord(kind) for kind in "RMSW"},
        "tagged": [fix.tagged for fix in cases.fixes],
        "span": logits(spans.probability),
        "span probability": spans.probability,
        "most wrong token": logits(np.maximum.reduceat(wrong, starts), 1e-4),
        "least wrong token": logits(np.minimum.reduceat(wrong, starts), 1e-4),
        "size": np.log(sizes),
    }


def _answer(cases: Cases) -> Columns:
    shares = np.array([fix.share for fix in cases.fixes])
    suggests = np.array([fix.suggests for fix in cases.fixes])
    firsts: dict[tuple[Reading, str], int] = {}
    results = np.array(
        [firsts.setdefault((fix.reading, fix.fixed), at) for at, fix in enumerate(cases.fixes)]
    )
    beliefs = np.bincount(results, cases.spans.probability * shares)[results]
    pooled = np.minimum(beliefs, 1.0) * suggests
    return {
        "suggests": suggests,
        "answer": logits(shares, 1e-2),
        "same result": logits(pooled),
        "same result probability": pooled,
        "characters removed": np.log1p(cases.removed_size),
        "characters added": np.log1p(cases.added_size),
    }


def _sentence(cases: Cases) -> Columns:
    chances = np.array([reading.probability for reading in cases.readings])
    totals = [sum([span.probability for span in r.candidates]) for r in cases.readings]
    rival, nearby, elsewhere = _other_spans(cases)
    return {
        "sentence": logits(chances)[cases.rows],
        "length": np.log(cases.tokens.lengths)[cases.rows],
        "rival span": rival,
        "span nearby": nearby,
        "span elsewhere": elsewhere,
        "all spans": np.log1p(totals)[cases.rows],
        "opens a clause": [not before[-1:].isalnum() for before in cases.before],
        "closes a clause": [not after[:1].isalnum() for after in cases.after],
    }


def _other_spans(cases: Cases) -> Floats:
    """[3, fixes]: the highest probability of those that overlap, that are near, and the rest."""
    candidates, count = [reading.candidates for reading in cases.readings], len(cases.fixes)
    if not any(candidates):
        return np.zeros((3, count))
    own, others = cases.spans, Spans(list(chain.from_iterable(candidates)))
    sizes = lengths_of(candidates)
    fix, other = ranges(offsets_of(sizes)[cases.rows], sizes[cases.rows])
    first, other_first = own.first[fix], others.first[other]
    gaps = np.maximum(other_first - own.reach[fix], first - others.reach[other])
    itself = (first == other_first) & (own.end[fix] == others.end[other])
    itself &= own.kind[fix] == others.kind[other]
    groups = fix + count * (gaps >= 0) + count * (gaps >= _NEAR)
    return highest(groups, others.probability[other] * ~itself, 3 * count, 0.0).reshape(3, count)


def _character_head(cases: Cases) -> Columns:
    written, right = _character_scores(cases)
    return {
        "written character": logits(1 - np.exp(written), 1e-4),
        "new character": right,
        "new character probability": np.exp(right),
    }


def _character_scores(cases: Cases) -> tuple[Floats, Floats]:
    """The character head's, for the written and the new characters."""
    tokens, count = cases.tokens, len(cases.fixes)
    if not tokens.has_head:
        return np.zeros(count), np.full(count, _LOWEST_SCORE)
    judged = cases.spans.kind != ord("W")
    starts = tokens.offsets[cases.rows] + np.array([fix.start for fix in cases.fixes], np.int64)
    fix, places = ranges(starts, np.minimum(cases.removed_size, LONGEST_WORD) * judged)
    added = code_point_rows(cases.added, LONGEST_WORD)[fix, places - starts[fix]]
    old, new = (
        np.maximum(np.bincount(fix, tokens.score_of(places, ids), count), _LOWEST_SCORE)
        for ids in (tokens.written[places], cases.knows.characters.alphabet.ids(added))
    )
    return old, np.where(cases.replaces & judged, new, _LOWEST_SCORE)


def _likeness(cases: Cases) -> Columns:
    bits = np.array([fix.likeness for fix in cases.fixes])
    return {
        "same length": cases.replaces & (cases.spans.kind == ord("S")),
        "same sound": bits & SAME_SOUND > 0,
        "near sound": bits & NEAR_SOUND > 0,
        "same shape": bits & SAME_SHAPE > 0,
        "doubled": [_is_doubled(fix) for fix in cases.fixes],
    }


def _is_doubled(fix: Fix) -> bool:
    return not fix.added and bool(fix.removed) and 2 * fix.removed in fix.reading.text


def _dictionary(cases: Cases) -> Columns:
    words, several = cases.knows.words, cases.spans.end - cases.spans.first > 1
    stretches = zip(2 * cases.before, cases.removed + cases.added, 2 * cases.after, strict=True)
    old, new = words.costs(list(map("".join, stretches))).reshape(2, -1)
    was_a_word, makes_a_word = words.are_words(cases.written + cases.answers).reshape(2, -1)
    return {
        "word gain": (old - new).clip(-_MOST_GAIN, _MOST_GAIN),
        "was a word": several & was_a_word,
        "makes a word": several & makes_a_word,
    }


def _training_text(cases: Cases) -> Columns:
    trigrams, replacements = cases.knows.counts.trigrams, cases.knows.counts.replacements
    around = np.tile(trigrams.around(cases.before, cases.after), (2, 1))
    parts = trigrams.spellings(cases.removed + cases.added, _LONGEST_COMPARED)
    old, new = trigrams.fluency(around, parts).reshape(2, -1)
    changes = zip(cases.written + cases.removed, cases.answers + cases.added, strict=True)
    past = [replacements[was].get(now, 0) if was in replacements else 0 for was, now in changes]
    return {
        "trigram gain": (new - old).clip(-_MOST_GAIN, _MOST_GAIN),
        "trigrams after": new / (np.minimum(cases.added_size, _LONGEST_COMPARED) + CONTEXT),
        "past replacements": np.log1p(np.reshape(past, (2, -1)).sum(0)),
    }


def _kind_of_word(cases: Cases) -> Columns:
    """Correctors agree far more on some small words than on others."""
    changed = [fix.removed or fix.added for fix in cases.fixes]
    firsts = code_point_rows(changed, 1)[:, 0] * (lengths_of(changed) <= 2)
    return {kind: (code_points(kind)[:, None] == firsts).any(0) for kind in _KINDS_OF_WORD}


PIECES: tuple[Callable[[Cases], Columns], ...] = (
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
    if not any(proposed):
        return [], np.zeros((0, 0), np.float32)
    tables = []
    for portion in in_portions([fixes for fixes in proposed if fixes], len, _FIXES_AT_ONCE):
        cases = Cases(portion, knows)
        columns = {name: column for piece in PIECES for name, column in piece(cases).items()}
        tables.append(np.array(list(columns.values()), np.float32))
    return list(columns), np.hstack(tables).T
