"""A mark as its reader gets it: placed in the text as given, and in the writer's script."""

from __future__ import annotations

from collections.abc import Iterable

from cged.annotation import Mistake
from cged.diagnosis.fixes.choosing import Mark
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.suggestions.answers import Answers
from cged.text.script import to_traditional

_CONTEXT = 3


def as_mistake(mark: Mark, text: str, traditional: bool, answers: Answers | None) -> Mistake:
    best = mark.best
    start, end = best.place
    offered = [suggestion(fix, text, traditional) for fix in mark.fixes]
    likely = {answer for answer in offered[: mark.likely] if answer is not None}
    miswritten = answers and best.answer and answers.is_miswriting(best.written, best.answer)
    return Mistake(
        start,
        end,
        best.span.type,
        best.confidence,
        tuple(answer for answer in dict.fromkeys(offered) if answer is not None),
        "wrong-character" if miswritten else None,
        # What was weighed is the first answer, which may be what stands there in this script.
        sure=mark.sure and (offered[0] is not None or best.helps is None),
        likely_suggestions=max(len(likely), 1),
    )


def suggestion(fix: Fix, text: str, traditional: bool) -> str | None:
    first, end = fix.span.first, fix.span.end
    answer = fix.answer
    if fix.pivot is not None:
        answer = _as_given(fix, text, [*range(fix.pivot, end), *range(first, fix.pivot)])
    elif answer and traditional:
        answer = _in_traditional(answer, fix, text)
    return None if answer == _as_given(fix, text, range(first, end)) else answer


def _as_given(fix: Fix, text: str, positions: Iterable[int]) -> str:
    tokens = fix.reading.sentence.tokens
    return "".join(text[tokens.starts[at] : tokens.ends[at]] for at in positions)


def _in_traditional(answer: str, fix: Fix, text: str) -> str:
    """Converted between its neighbours, which decide between forms such as 發 and 髮."""
    forms, first, end = fix.reading.sentence.tokens.forms, fix.span.first, fix.span.end
    before, after = (
        "".join(forms[max(first - _CONTEXT, 0) : first]),
        "".join(forms[end:][:_CONTEXT]),
    )
    converted = to_traditional(before + answer + after)[len(before) : len(before) + len(answer)]
    given = _as_given(fix, text, range(first, end))
    if not len(answer) == len(fix.written) == len(given):
        return converted
    # A character that the fix leaves alone keeps the writer's form, such as 台 for 臺.
    columns = zip(fix.written, answer, given, converted, strict=True)
    return "".join(own if old == new else other for old, new, own, other in columns)
