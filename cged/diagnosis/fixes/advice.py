"""A mark as its reader gets it: placed in the text as given, and in the writer's script."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cged.annotation import Mistake
from cged.diagnosis.fixes.choosing import Mark
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.spans.candidates import Candidate
from cged.text.script import to_traditional
from cged.text.sentences import Sentence

_CONTEXT = 3


class Offer(NamedTuple):
    """A fix's answer or its pivot."""

    answer: str | None
    pivot: int | None


class Advice(NamedTuple):
    """What is kept of a mark. It holds for its sentence wherever that stands, in either script."""

    span: Candidate
    confidence: float
    offers: list[Offer]
    likely: int
    sure: bool
    weighed: bool
    miswritten: bool

    @classmethod
    def of(cls, mark: Mark) -> Advice:
        best, offers = mark.best, [Offer(fix.answer, fix.pivot) for fix in mark.fixes]
        weighed = best.helps is not None
        return cls(
            best.span, best.confidence, offers, mark.likely, mark.sure, weighed, best.miswritten
        )


class Setting(NamedTuple):
    """A sentence where it stands."""

    sentence: Sentence
    text: str
    traditional: bool

    def mistake(self, advice: Advice) -> Mistake:
        span = advice.span
        offered = [self.suggestion(span, offer) for offer in advice.offers]
        likely = {answer for answer in offered[: advice.likely] if answer is not None}
        return Mistake(
            *self.sentence.span(span.first, span.end),
            span.type,
            advice.confidence,
            tuple(answer for answer in dict.fromkeys(offered) if answer is not None),
            "wrong-character" if advice.miswritten else None,
            # What was weighed is the first answer, which may be what stands there in this script.
            sure=advice.sure and (offered[0] is not None or not advice.weighed),
            likely_suggestions=max(len(likely), 1),
        )

    def suggestion(self, span: Candidate, offer: Offer | Fix) -> str | None:
        answer, given = offer.answer, self._as_given(range(span.first, span.end))
        if offer.pivot is not None:
            moved = [*range(offer.pivot, span.end), *range(span.first, offer.pivot)]
            answer = self._as_given(moved)
        elif answer and self.traditional:
            answer = self._in_traditional(answer, span, given)
        return None if answer == given else answer

    def _as_given(self, positions: Iterable[int]) -> str:
        tokens = self.sentence.tokens
        return "".join([self.text[tokens.starts[at] : tokens.ends[at]] for at in positions])

    def _in_traditional(self, answer: str, span: Candidate, given: str) -> str:
        """Converted between its neighbours, which decide between forms such as 發 and 髮."""
        forms, first, end = self.sentence.tokens.forms, span.first, span.end
        before = "".join(forms[max(first - _CONTEXT, 0) : first])
        written, after = "".join(forms[first:end]), "".join(forms[end : end + _CONTEXT])
        converted = to_traditional(before + answer + after)[len(before) : len(before) + len(answer)]
        if not len(answer) == len(written) == len(given):
            return converted
        # A character that the fix leaves alone keeps the writer's form, such as 台 for 臺.
        columns = zip(written, answer, given, converted, strict=True)
        return "".join(own if old == new else other for old, new, own, other in columns)
