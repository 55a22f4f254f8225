"""What to write in place of a mistake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cged.annotation import Label
from cged.diagnosis.folder import AnswerBonuses
from cged.diagnosis.spans.candidates import Candidate
from cged.diagnosis.suggestions.answers import Answers, Question, Shortlist
from cged.text.script import to_traditional
from cged.text.sentences import Sentence

_CONTEXT = 3


class Flag(NamedTuple):
    text: str
    traditional: bool
    sentence: Sentence
    candidate: Candidate

    @property
    def written(self) -> str:
        return "".join(self.sentence.tokens.forms[self.candidate.first : self.candidate.end])


class Advice(NamedTuple):
    suggestions: tuple[str, ...] = ()
    label: Label | None = None


class Suggester:
    def __init__(self, answers: Answers | None, bonuses: AnswerBonuses) -> None:
        self._answers, self._bonuses = answers, bonuses

    def advise(self, flags: Sequence[Flag]) -> Iterator[Advice]:
        questions = [
            Question.about(sentence.tokens.forms, candidate.first, candidate.end, candidate.query)
            for _, _, sentence, candidate in flags
            if candidate.query is not None
        ]
        shortlists = self._answers.shortlists(questions) if self._answers else iter(())
        for flag in flags:
            if flag.candidate.type == "R":
                yield Advice(("",))
            elif flag.candidate.pivot is not None:
                yield _swapped(flag, flag.candidate.pivot)
            elif self._answers and flag.candidate.query is not None:
                yield self._answered(flag, self._answers, next(shortlists))
            else:
                yield Advice()

    def _answered(self, flag: Flag, answers: Answers, shortlist: Shortlist) -> Advice:
        first, end = flag.candidate.first, flag.candidate.end
        written = flag.written
        best = shortlist.best(self._bonuses)
        miswritten = bool(best) and answers.sound_the_same(written, best[0])
        if flag.traditional:
            as_given = _as_given(flag, range(first, end))
            best = [a for a in (_in_traditional(answer, flag) for answer in best) if a != as_given]
        return Advice(tuple(dict.fromkeys(best)), "wrong-character" if miswritten else None)


def _as_given(flag: Flag, positions: Iterable[int]) -> str:
    tokens = flag.sentence.tokens
    return "".join(flag.text[tokens.starts[at] : tokens.ends[at]] for at in positions)


def _swapped(flag: Flag, pivot: int) -> Advice:
    first, end = flag.candidate.first, flag.candidate.end
    swapped = _as_given(flag, [*range(pivot, end), *range(first, pivot)])
    return Advice(() if swapped == _as_given(flag, range(first, end)) else (swapped,))


def _in_traditional(answer: str, flag: Flag) -> str:
    """Converted between its neighbours, which decide between forms such as 發 and 髮."""
    forms, first, end = flag.sentence.tokens.forms, flag.candidate.first, flag.candidate.end
    before, after = (
        "".join(forms[max(first - _CONTEXT, 0) : first]),
        "".join(forms[end:][:_CONTEXT]),
    )
    return to_traditional(before + answer + after)[len(before) : len(before) + len(answer)]
