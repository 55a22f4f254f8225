"""Proposing fixes: answers for the tagger's spans, and the character head's own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.folder import AnswerBonuses
from cged.diagnosis.spans.candidates import Candidate, Reading, answer_query
from cged.diagnosis.suggestions.answers import Answers, Question, Shortlist
from cged.diagnosis.suggestions.words import Words
from cged.text.features import Vocabulary
from cged.text.script import HAN

_LEAST_SCORE, _LEAST_SCORE_IF_ALIKE = -2.5, -5.0
"""Log probabilities of the character head."""
_OTHER_PIVOTS, _LEAST_PIVOT_SHARE = 1, 0.05
_LEAST_BELIEF = 0.008
"""Weighing takes time, so a runner-up needs this probability of span and answer together."""


class Proposer:
    def __init__(
        self,
        tokens: Vocabulary,
        answers: Answers | None,
        bonuses: AnswerBonuses,
        words: Words | None = None,
    ) -> None:
        """With `words`, it proposes more freely, since its fixes will be weighed."""
        self._tokens, self._answers, self._bonuses, self._words = tokens, answers, bonuses, words

    def propose(self, readings: Sequence[Reading]) -> list[list[Fix]]:
        """For each sentence. The fixes of one span stand together, the likeliest first."""
        questions = [
            Question.about(
                reading.sentence.tokens.forms,
                span.first,
                span.end,
                answer_query(reading.outputs["answer_states"], span.first, span.end),
            )
            for reading in (readings if self._answers else ())
            for span in reading.candidates
            if span.type in "SM"
        ]
        shortlists = self._answers.shortlists(questions) if self._answers else None
        proposed = []
        for reading in readings:
            fixes = [fix for c in reading.candidates for fix in self._of(reading, c, shortlists)]
            if self._answers and self._words:
                fixes = self._with_characters(reading, fixes, self._answers, self._words)
            proposed.append(fixes)
        return proposed

    def _of(
        self, reading: Reading, span: Candidate, shortlists: Iterator[Shortlist] | None
    ) -> list[Fix]:
        fixes = []
        if span.type == "R":
            fixes = [Fix(reading, span, "")]
        elif span.type == "W" and "pivots" in reading.outputs:
            fixes = self._swaps(reading, span)
        elif span.type in "SM" and shortlists:
            best = next(shortlists).best(self._bonuses)
            least = _LEAST_BELIEF / span.probability if self._words else 0.0
            fixes = [
                Fix(reading, span, answer, share)
                for rank, (answer, share) in enumerate(best.items())
                if share >= least or not rank
            ]
        return fixes or [Fix(reading, span, None)]

    def _swaps(self, reading: Reading, span: Candidate) -> list[Fix]:
        scores = reading.outputs["pivots"][span.first : span.end]
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        best, *others = np.argsort(-shares, kind="stable").tolist()
        likely = [at for at in others[:_OTHER_PIVOTS] if shares[at] >= _LEAST_PIVOT_SHARE]
        # The span's own first token stands for "no swap corrects it".
        return [
            Fix(reading, span, None, float(shares[at]), pivot=span.first + at)
            for at in ([best, *likely] if self._words else [best])
            if at
        ]

    def _with_characters(
        self, reading: Reading, tagged: list[Fix], answers: Answers, words: Words
    ) -> list[Fix]:
        fixes: dict[tuple[object, ...], Fix] = {}
        for fix in (*tagged, *self._characters(reading, answers)):
            if fix.span.type == "S" and answers.is_miswriting(*fix.edit[1:]):
                fix = _over_its_word(fix, words)
                fix.miswritten = True
            elif not fix.tagged and len(_over_its_word(fix, words).written) > 1:
                # One character of another word is half a fix.
                continue
            same = fixes.setdefault((*fix.span[:3], fix.answer, fix.pivot), fix)
            if same is not fix and fix.tagged:
                # The tagger divided its belief between the character and the word.
                belief = same.span.probability * same.share + fix.span.probability * fix.share
                total = min(same.span.probability + fix.span.probability, 1.0)
                same.span = same.span._replace(probability=total)
                same.share = min(belief / total, 1.0)
        return list(fixes.values())

    def _characters(self, reading: Reading, answers: Answers) -> Iterator[Fix]:
        if "characters" not in reading.outputs:
            return
        text, own, entries = reading.text, reading.sentence.own, self._tokens.entries
        ids, scores = (reading.outputs[n][: len(text)] for n in ("characters", "character_scores"))
        others = ids != np.array(self._tokens.ids(text))[:, None]
        places, ranks = np.nonzero(others & (scores >= _LEAST_SCORE_IF_ALIKE))
        for at, index, score in zip(
            places.tolist(), ids[places, ranks].tolist(), scores[places, ranks], strict=True
        ):
            written, right = text[at], entries[int(index)]
            known = at in own and written in self._tokens and HAN.match(written)
            likely = score >= _LEAST_SCORE or answers.is_miswriting(written, right)
            if known and likely and HAN.match(right):
                span = Candidate(at, at + 1, "S", 0.0, reading.probability)
                yield Fix(reading, span, right, 0.0, tagged=False)


def _over_its_word(fix: Fix, words: Words) -> Fix:
    """A wrong character's mark covers its word, as the shared task's do."""
    first = min(fix.span.first, words.around(fix.fixed, fix.edit.start)[0])
    end = max(fix.span.end, words.around(fix.fixed, fix.edit.end - 1)[1])
    span = fix.span._replace(first=first, end=end)
    return Fix(fix.reading, span, fix.fixed[first:end], fix.share, tagged=fix.tagged)
