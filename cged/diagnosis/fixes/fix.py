"""A fix: one span of a sentence, and one thing that might stand there instead."""

from __future__ import annotations

from dataclasses import dataclass, field

from rapidfuzz.distance import Postfix, Prefix

from cged.diagnosis.spans.candidates import Candidate, Reading


@dataclass(slots=True, eq=False)
class Fix:
    """`fixed`, `start`, `removed` and `added` need a token for each character."""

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
    likeness: int = 0
    """The bits of `Likeness`, if it only swaps characters for ones that sound or look alike."""
    confidence: float = 0.0
    """The chance that the span and its type are exactly right."""
    helps: float | None = None
    """The chance that the answer is on the way to a correct sentence, if the model weighs that."""
    fixed: str = field(init=False)
    """The sentence with the fix made."""
    start: int = field(init=False)
    removed: str = field(init=False)
    added: str = field(init=False)
    """What it really changes, without the characters that it leaves as they are."""

    def __post_init__(self) -> None:
        text, first, end = self.reading.text, self.span.first, self.span.end
        old = text[first:end]
        if self.pivot is not None:
            new = text[self.pivot : end] + text[first : self.pivot]
        else:
            new = old if self.answer is None else self.answer
        self.fixed = f"{text[:first]}{new}{text[end:]}"
        if same := Prefix.similarity(old, new):
            old, new = old[same:], new[same:]
        if tail := Postfix.similarity(old, new):
            old, new = old[:-tail], new[:-tail]
        self.start, self.removed, self.added = first + same, old, new

    @property
    def end(self) -> int:
        """Of what is removed."""
        return self.start + len(self.removed)

    @property
    def suggests(self) -> bool:
        return self.answer is not None or self.pivot is not None

    @property
    def miswritten(self) -> bool:
        return self.likeness != 0

    @property
    def place(self) -> tuple[int, int]:
        """Its span's start and end in the text as given."""
        return self.reading.sentence.span(self.span.first, self.span.end)

    @property
    def written(self) -> str:
        return "".join(self.reading.sentence.tokens.forms[self.span.first : self.span.end])
