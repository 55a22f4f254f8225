"""A fix: one span of a sentence, and one thing that might stand there instead."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from cged.diagnosis.spans.candidates import Candidate, Reading
from cged.diagnosis.suggestions.counts import spelt


class Edit(NamedTuple):
    """What a fix really changes, without the characters that it leaves as they are."""

    start: int
    removed: str
    added: str

    @property
    def end(self) -> int:
        return self.start + len(self.removed)


@dataclass
class Fix:
    reading: Reading
    span: Candidate
    answer: str | None
    """As the network reads text. None if it knows of none, and for W, which has a pivot."""
    share: float = 1.0
    """The answer's probability, given that the span is wrong."""
    pivot: int | None = None
    """For W, the token that should come first."""
    tagged: bool = True
    """False where only the character head proposed it."""
    miswritten: bool = False
    """Whether it only swaps characters for ones that sound or look alike."""
    confidence: float = 0.0
    """The chance that the span and its type are exactly right."""
    helps: float | None = None
    """The chance that the answer is on the way to a correct sentence, if the model weighs that."""

    @property
    def suggests(self) -> bool:
        return self.answer is not None or self.pivot is not None

    @property
    def place(self) -> tuple[int, int]:
        """Its start and end in the text as given."""
        return self.reading.sentence.span(self.span.first, self.span.end)

    @property
    def written(self) -> str:
        return "".join(self.reading.sentence.tokens.forms[self.span.first : self.span.end])

    @cached_property
    def fixed(self) -> str:
        """The sentence with the fix made. This and `edit` need a token for each character."""
        text, first, end = self.reading.text, self.span.first, self.span.end
        if self.pivot is not None:
            return text[:first] + text[self.pivot : end] + text[first : self.pivot] + text[end:]
        return text if self.answer is None else text[:first] + spelt(self.answer) + text[end:]

    @cached_property
    def edit(self) -> Edit:
        text, first, end = self.reading.text, self.span.first, self.span.end
        old, new = text[first:end], self.fixed[first : len(self.fixed) - len(text) + end]
        same = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[same:], new[same:])
        return Edit(first + same, old[same : len(old) - tail], new[same : len(new) - tail])
