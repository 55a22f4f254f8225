"""Proposing fixes: answers for the tagger's spans, and the character head's own."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.fixes.leads import Leads
from cged.diagnosis.folder import AnswerBonuses
from cged.diagnosis.spans.candidates import Candidate, Reading, answer_query
from cged.diagnosis.suggestions.answers import Answers, Question
from cged.diagnosis.suggestions.words import Words

_OTHER_PIVOTS, _LEAST_PIVOT_SHARE = 1, 0.05
_LEAST_BELIEF = 0.008
"""Weighing takes time, so a runner-up needs this probability of span and answer together."""


def tagged_fixes(
    leads: Sequence[Leads],
    answers: Answers | None,
    bonuses: AnswerBonuses,
    *,
    weighed: bool = False,
) -> list[list[Fix]]:
    """For each sentence. The fixes of one span stand together, the likeliest first."""
    ranked = _ranked_answers(leads, answers, bonuses) if answers else repeat({})
    proposed = []
    for reading, spans, _ in leads:
        fixes: list[Fix] = []
        for span in spans:
            if span.type == "R":
                found = [Fix(reading, span, "")]
            elif span.type in "SM":
                least = _LEAST_BELIEF / span.probability if weighed else 0.0
                found = [
                    Fix(reading, span, answer, share)
                    for rank, (answer, share) in enumerate(next(ranked).items())
                    if share >= least or not rank
                ]
            else:
                found = _swaps(reading, span, _OTHER_PIVOTS if weighed else 0)
            fixes += found or [Fix(reading, span, None)]
        proposed.append(fixes)
    return proposed


def _ranked_answers(
    leads: Sequence[Leads], answers: Answers, bonuses: AnswerBonuses
) -> Iterator[dict[str, float]]:
    questions = [
        Question.about(
            reading.sentence.tokens.forms,
            first,
            end,
            answer_query(reading.outputs["answer_states"], first, end),
        )
        for reading, spans, _ in leads
        for first, end, kind, _, _ in spans
        if kind in "SM"
    ]
    return chain.from_iterable(each.best(bonuses) for each in answers.shortlists(questions))


def _swaps(reading: Reading, span: Candidate, most_others: int) -> list[Fix]:
    if span.type != "W" or "pivots" not in reading.outputs:
        return []
    scores = reading.outputs["pivots"][span.first : span.end].tolist()
    best, *others = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    odds = [math.exp(score - scores[best]) for score in scores]
    total = sum(odds)
    likely = [at for at in others[:most_others] if odds[at] / total >= _LEAST_PIVOT_SHARE]
    # The span's own first token stands for "no swap corrects it".
    return [
        Fix(reading, span, None, odds[at] / total, pivot=span.first + at)
        for at in (best, *likely)
        if at
    ]


def propose(leads: Sequence[Leads], knows: Knowledge, bonuses: AnswerBonuses) -> list[list[Fix]]:
    """For each sentence, freely, since these fixes will be weighed."""
    proposed = tagged_fixes(leads, knows.answers, bonuses, weighed=True)
    for (reading, _, rivals), fixes in zip(leads, proposed, strict=True):
        for fix in fixes:
            if fix.span.type == "S":
                fix.likeness = knows.answers.likeness.between(fix.removed, fix.added)
        for at, right, likeness in rivals:
            span = Candidate(at, at + 1, "S", 0.0, reading.probability)
            fixes.append(Fix(reading, span, right, 0.0, tagged=False, likeness=likeness))
    _widen([f for fixes in proposed for f in fixes if f.likeness or not f.tagged], knows.words)
    return [_merged(fixes) for fixes in proposed]


def _widen(fixes: Sequence[Fix], words: Words) -> None:
    """A wrong character's mark covers its word, as the shared task's do."""
    long = [fix for fix in fixes if len(fix.removed) > 1]
    found = words.around([(f.fixed, f.start) for f in fixes] + [(f.fixed, f.end - 1) for f in long])
    for fix, (start, stop) in zip([*fixes, *long], found, strict=True):
        first, end, kind, probability, of_sentence = fix.span
        if start < first or stop > end:
            fix.span = Candidate(min(first, start), max(end, stop), kind, probability, of_sentence)
            fix.answer = fix.fixed[fix.span.first : fix.span.end]


def _merged(proposed: Sequence[Fix]) -> list[Fix]:
    fixes: dict[tuple[object, ...], Fix] = {}
    for fix in proposed:
        first, end, kind, probability, _ = fix.span
        if not (fix.tagged or fix.likeness) and end - first > 1:
            # One character of another word is half a fix.
            continue
        same = fixes.setdefault((first, end, kind, fix.answer, fix.pivot), fix)
        if same is not fix and fix.tagged:
            # The tagger divided its belief between the character and the word.
            belief = same.span.probability * same.share + probability * fix.share
            total = min(same.span.probability + probability, 1.0)
            same.span = same.span._replace(probability=total)
            same.share = min(belief / total, 1.0)
    return list(fixes.values())
